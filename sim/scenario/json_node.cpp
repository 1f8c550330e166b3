#include "sim/scenario/json_node.h"

#include <cmath>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace gcsim::json {

Node Node::parse(std::string_view text, const std::string& source) {
  constexpr int kDeepest = 100;
  constexpr std::size_t kMostKeys = 10'000;  // Finding a key takes time in proportion to their number.
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw PlacedError(source + ": the file is saved as UTF-16; expected UTF-8");
  }
  std::vector<std::set<std::string>> open_objects;
  const auto check = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kDeepest) throw PlacedError(fmt::format("{}: nested more than {} deep", source, kDeepest));
    if (event == Json::parse_event_t::object_start) open_objects.emplace_back();
    if (event == Json::parse_event_t::object_end) open_objects.pop_back();
    if (event != Json::parse_event_t::key) return true;
    if (!open_objects.back().insert(parsed.get<std::string>()).second) {
      throw PlacedError(fmt::format("{}: the key {} is given twice in one object", source, parsed.dump()));
    }
    if (open_objects.back().size() > kMostKeys) {
      throw PlacedError(fmt::format("{}: an object has more than {} keys", source, kMostKeys));
    }
    return true;
  };
  try {
    return {Json::parse(text, check, /*allow_exceptions=*/true, /*ignore_comments=*/true), source};
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();  // "[json.exception.parse_error.101] parse error at line 3, ..."
    const bool closed_early = message.find("unexpected '}'") != std::string_view::npos ||
                              message.find("unexpected ']'") != std::string_view::npos;
    throw PlacedError(fmt::format("{}: {:.300}{}", source, message.substr(message.find(' ') + 1),
                                  closed_early ? " (JSON allows no comma before a closing bracket)" : ""));
  }
}

Node::Node(Json document, std::string source)
    : value_(std::make_shared<const Json>(std::move(document))), source_(std::move(source)) {}

Kind Node::kind() const {
  if (value_->is_boolean()) return Kind::boolean;
  if (value_->is_number()) return Kind::number;
  if (value_->is_string()) return Kind::text;
  if (value_->is_array()) return Kind::list;
  return value_->is_object() ? Kind::object : Kind::null;
}

std::string Node::spelling() const {
  if (value_->is_string()) return value_->get<std::string>();
  if (const auto whole = whole_number()) return std::to_string(*whole);
  return value_->dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<double> Node::number() const {
  return value_->is_number() ? std::optional{value_->get<double>()} : std::nullopt;
}

std::optional<std::uint64_t> Node::whole_number() const {
  if (value_->is_number_unsigned()) return value_->get<std::uint64_t>();
  const std::optional<double> real = number();  // Such as 1e6.
  if (!real || *real < 0 || *real > 0x1p53 || *real != std::floor(*real)) return std::nullopt;
  return static_cast<std::uint64_t>(*real);
}

std::vector<Node> Node::items() const {
  if (!value_->is_array()) fail_expecting("a list");
  std::vector<Node> nodes;
  for (const Json& item : *value_) nodes.push_back(child(item, std::to_string(nodes.size())));
  return nodes;
}

std::vector<std::pair<std::string, Node>> Node::members() const {
  if (!value_->is_object()) fail_expecting("an object");
  std::vector<std::pair<std::string, Node>> nodes;
  for (const auto& item : value_->items()) nodes.emplace_back(item.key(), child(item.value(), item.key()));
  return nodes;
}

std::optional<Node> Node::member(std::string_view key) const {
  const auto found = value_->find(std::string(key));
  return found == value_->end() ? std::nullopt : std::optional{child(*found, key)};
}

Node Node::holding(std::string_view text) const {
  Node node = *this;
  node.value_ = Json::accept(text) ? parse(text, source_).value_ : std::make_shared<const Json>(text);
  return node;
}

Node Node::in_list() const { return {Json::array({*value_}), source_}; }

void Node::fail(std::string_view message) const {
  throw PlacedError(fmt::format("{}: {}{}{}", source_, path_, path_.empty() ? "" : ": ", message));
}

void Node::fail_expecting(std::string_view what) const {
  fail(fmt::format("expected {}, not {:.60}", what, value_->dump(-1, ' ', false, Json::error_handler_t::replace)));
}

Node Node::child(const Json& value, std::string_view step) const {
  Node node = *this;
  node.value_ = {value_, &value};
  node.path_ += fmt::format("{}{}", path_.empty() ? "" : ".", step);
  return node;
}

}  // namespace gcsim::json
