#include "sim/system/json/json_parser.h"

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "sim/system/limits.h"

namespace gcsim::json {
namespace {

// Builds the document from the library's events. Its own builders take quadratic time for the keys of an object, or,
// with a callback, for a list of objects.
class Parser final : public Json::json_sax_t {
 public:
  Parser(std::string_view text, const std::string& source) : text_(text), source_(source), stream_(std::string(text)) {}

  ParsedText run() {
    // The library would take it for the end.
    if (const std::size_t zero = text_.find('\0'); zero != std::string_view::npos) {
      throw PlacedError(fmt::format("{}:{}: expected text, but here is a zero byte", source_,
                                    1 + std::ranges::count(text_.substr(0, zero), '\n')));
    }
    Json::sax_parse(stream_, this, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return {std::move(open_.front().value.front()), std::move(lines_)};
  }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(checked(value)); }
  bool binary(binary_t& value) override { return add(value); }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool end_object() override { return close(); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    auto& [object, keys] = open_.back();
    if (!keys.insert(checked(name)).second) fail(fmt::format("the key \"{:.100}\" is given twice in one object", name));
    if (keys.size() > limits::kJsonKeys) fail(fmt::format("an object has more than {} keys", limits::kJsonKeys));
    object.get_ref<Json::object_t&>().emplace_back(name, nullptr);
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
    if (const std::string_view stray = typographic_in_line_at(position); !stray.empty()) {
      throw PlacedError(fmt::format(
          "{}:{}: this line has {}, as a word processor or a web page writes; JSON needs plain \" and plain blanks",
          source_, 1 + std::ranges::count(text_.substr(0, position - 1), '\n'), stray));
    }
    const std::string_view message = error.what();  // "[json.exception.parse_error.101] parse error at line 3, ..."
    const bool closed_early = message.find("unexpected '}'") != std::string_view::npos ||
                              message.find("unexpected ']'") != std::string_view::npos;
    throw PlacedError(fmt::format("{}: {:.300}{}", source_, message.substr(message.find(' ') + 1),
                                  closed_early ? " (JSON allows no comma before a closing bracket)" : ""));
  }

 private:
  struct Container {
    Json value;
    std::set<std::string> keys;
  };

  [[nodiscard]] std::string_view typographic_in_line_at(std::size_t position) const {
    const std::size_t at = std::min(position - 1, text_.size());
    const std::size_t start = text_.substr(0, at).rfind('\n') + 1;
    const std::string_view line = text_.substr(start, text_.find('\n', at) - start);
    const auto has = [&](std::string_view character) { return line.find(character) != std::string_view::npos; };
    if (has("\u201C") || has("\u201D") || has("\u201E") || has("\u2018")) return "typographic quotes";
    return has("\u00A0") ? "no-break spaces" : "";
  }

  void begin_value() {
    if (lines_.size() == limits::kJsonValues) fail(fmt::format("more than {} values", limits::kJsonValues));
    lines_.push_back(line());
  }

  bool add(Json value) {
    begin_value();
    return attach(std::move(value));
  }

  bool attach(Json value) {
    Json& parent = open_.back().value;
    (parent.is_array() ? parent.emplace_back() : parent.back()) = std::move(value);
    return true;
  }

  // A zero would cut a file's name or a message short.
  std::string checked(const std::string& text) {
    if (text.find('\0') != std::string::npos) fail(R"(expected text without the character \u0000)");
    return text;
  }

  bool open(Json empty) {
    if (open_.size() > limits::kJsonDepth) fail(fmt::format("nested more than {} deep", limits::kJsonDepth));
    begin_value();
    open_.push_back({std::move(empty)});
    return true;
  }

  bool close() {
    Json value = std::move(open_.back().value);
    open_.pop_back();
    return attach(std::move(value));
  }

  std::size_t line() {
    // The parser has read one character past a number.
    const std::string_view read = text_.substr(0, static_cast<std::size_t>(stream_.tellg()) - 1);
    return line_ += std::ranges::count(read.substr(std::exchange(counted_, read.size())), '\n');
  }

  [[noreturn]] void fail(std::string_view message) {
    throw PlacedError(fmt::format("{}:{}: {}", source_, line(), message));
  }

  std::string_view text_;
  const std::string& source_;
  std::istringstream stream_;
  std::vector<Container> open_{Container{Json::array()}};  // The first is a list that receives the document.
  std::vector<std::size_t> lines_;
  std::size_t line_ = 1;
  std::size_t counted_ = 0;  // The characters that `line_` has passed.
};

}  // namespace

ParsedText parse_text(std::string_view text, const std::string& source) { return Parser(text, source).run(); }

}  // namespace gcsim::json
