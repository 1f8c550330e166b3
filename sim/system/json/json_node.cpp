#include "sim/system/json/json_node.h"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "sim/system/json/json_parser.h"

namespace gcsim::json {
namespace {

std::size_t count_values(const Json& value) {
  std::size_t count = 1;
  if (value.is_structured()) {
    for (const Json& part : value) count += count_values(part);
  }
  return count;
}

// How many values were written before the one at `path`, such as ".phases.0", if that is `wanted`. A key may have dots.
std::optional<std::size_t> values_before(const Json& value, std::string_view path, const Json& wanted) {
  if (path.empty()) return value == wanted ? std::optional<std::size_t>{0} : std::nullopt;
  if (!value.is_structured()) return std::nullopt;
  std::size_t before = 1;
  for (const auto& item : value.items()) {
    if (const std::string step = "." + item.key(); path.starts_with(step)) {
      if (const auto inside = values_before(item.value(), path.substr(step.size()), wanted)) return before + *inside;
    }
    before += count_values(item.value());
  }
  return std::nullopt;
}

}  // namespace

Node Node::parse(std::string_view text, const std::string& source) {
  Node node({}, source);
  node.text_ = std::make_shared<const ParsedText>(parse_text(text, source));
  node.value_ = {node.text_, &node.text_->document};
  return node;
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

std::size_t Node::value_count() const { return count_values(*value_); }

Node Node::holding(std::string_view text) const {
  Node node = *this;
  node.value_ = Json::accept(text) ? parse(text, source_).value_ : std::make_shared<const Json>(text);
  return node;
}

Node Node::changed_to(Json document) const {
  Node node = *this;
  node.value_ = std::make_shared<const Json>(std::move(document));
  return node;
}

Node Node::in_list() const { return {Json::array({*value_}), source_}; }

void Node::fail(std::string_view message) const { throw PlacedError(fmt::format("{}: {}", place(), message)); }

void Node::fail_expecting(std::string_view what) const {
  fail(fmt::format("expected {}, not {:.60}", what, value_->dump(-1, ' ', false, Json::error_handler_t::replace)));
}

// A value that an override or an axis has put there has no line.
std::string Node::place() const {
  if (path_.empty()) return source_;
  const auto index = text_ ? values_before(text_->document, "." + path_, *value_) : std::nullopt;
  return index ? fmt::format("{}:{}: {}", source_, text_->lines[*index], path_) : fmt::format("{}: {}", source_, path_);
}

Node Node::child(const Json& value, std::string_view step) const {
  Node node = *this;
  node.value_ = {value_, &value};
  node.path_ += fmt::format("{}{:.100}", path_.empty() ? "" : ".", step);
  return node;
}

}  // namespace gcsim::json
