#include "sim/scenario/json_check.h"

#include <algorithm>
#include <set>
#include <sstream>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "sim/limits.h"
#include "sim/scenario/json_node.h"

namespace gcsim::json {
namespace {

// A pass of its own, because the parser that takes a callback needs quadratic time for a list of objects.
class Checker final : public Json::json_sax_t {
 public:
  Checker(std::string_view text, const std::string& source)
      : text_(text), source_(source), stream_(std::string(text)) {}

  void run() { Json::sax_parse(stream_, this, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true); }

  bool null() override { return count_value(); }
  bool boolean(bool /*value*/) override { return count_value(); }
  bool number_integer(number_integer_t /*value*/) override { return count_value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count_value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count_value(); }
  bool string(string_t& value) override { return check_characters(value) && count_value(); }
  bool binary(binary_t& /*value*/) override { return count_value(); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    check_characters(name);
    std::set<std::string>& keys = keys_of_open_.back();
    if (!keys.insert(name).second) fail(fmt::format("the key \"{:.100}\" is given twice in one object", name));
    if (keys.size() > limits::kJsonKeys) fail(fmt::format("an object has more than {} keys", limits::kJsonKeys));
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view message = error.what();  // "[json.exception.parse_error.101] parse error at line 3, ..."
    const bool closed_early = message.find("unexpected '}'") != std::string_view::npos ||
                              message.find("unexpected ']'") != std::string_view::npos;
    throw PlacedError(fmt::format("{}: {:.300}{}", source_, message.substr(message.find(' ') + 1),
                                  closed_early ? " (JSON allows no comma before a closing bracket)" : ""));
  }

 private:
  bool count_value() {
    if (++values_ > limits::kJsonValues) fail(fmt::format("more than {} values", limits::kJsonValues));
    return true;
  }

  // A zero would cut a file's name or a message short.
  bool check_characters(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) fail(R"(expected text without the character \u0000)");
    return true;
  }

  bool open() {
    if (keys_of_open_.size() == limits::kJsonDepth) fail(fmt::format("nested more than {} deep", limits::kJsonDepth));
    keys_of_open_.emplace_back();
    return count_value();
  }

  bool close() {
    keys_of_open_.pop_back();
    return true;
  }

  [[noreturn]] void fail(std::string_view message) {
    // The parser has read one character past a number.
    const std::string_view read = text_.substr(0, static_cast<std::size_t>(stream_.tellg()) - 1);
    throw PlacedError(fmt::format("{}:{}: {}", source_, std::ranges::count(read, '\n') + 1, message));
  }

  std::string_view text_;
  const std::string& source_;
  std::istringstream stream_;
  std::vector<std::set<std::string>> keys_of_open_;
  std::size_t values_ = 0;
};

}  // namespace

void check_text(std::string_view text, const std::string& source) { Checker(text, source).run(); }

}  // namespace gcsim::json
