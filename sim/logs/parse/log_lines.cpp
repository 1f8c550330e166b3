#include "sim/logs/parse/log_lines.h"

#include <algorithm>
#include <array>
#include <string>

#include <absl/strings/str_replace.h>
#include <nlohmann/json.hpp>

#include "sim/system/limits.h"
#include "sim/system/words.h"

namespace gcsim {
namespace {

using Json = nlohmann::json;
using Visit = std::function<void(const LogLine&)>;

// Unlike a trace, a log is read whatever else is in it: a program's endless line is taken in parts, and the zeros that
// a log gets when it is truncated under a running JVM are skipped.
void for_each_line(ByteReader& bytes, const Visit& visit) {
  std::uint64_t number = 1;
  for (bool more = true; more;) {
    more = bytes.grow();
    for (std::string_view text = bytes.window(); !text.empty(); text = bytes.window()) {
      std::size_t end = text.find('\n');
      const bool ended = end != std::string_view::npos;
      if (!ended && more) {
        if (Bytes{text.size()} < limits::kLine) break;
        end = text.rfind('\r');
      }
      std::string_view line = text.substr(0, end);
      bytes.consume(std::min(line.size() + 1, text.size()));
      line.remove_prefix(std::min(line.find_first_not_of('\0'), line.size()));
      visit({.text = line, .number = number, .ended = ended});
      if (ended) ++number;
    }
  }
}

std::string without_colours(std::string_view text) {
  std::string plain;
  for (std::size_t escape = text.find("\x1b["); escape != std::string_view::npos; escape = text.find("\x1b[")) {
    plain += text.substr(0, escape);
    const std::size_t letter = text.find_first_not_of("0123456789;:?", escape + 2);
    text.remove_prefix(letter == std::string_view::npos ? text.size() : letter + 1);
  }
  return plain += text;
}

// "[pod/shop-1/app] " of kubectl, "app-1  | " of Docker Compose, or "web1 java[4711]: " of syslog.
std::string_view source_in_prefix(std::string_view line) {
  constexpr std::size_t kLongestPrefix = 200;
  line = line.substr(0, kLongestPrefix);
  if (line.starts_with("[pod/")) return line.substr(0, line.find(']'));
  const std::string_view word = line.substr(0, line.find(' '));
  const std::size_t after_word = line.find_first_not_of(' ', word.size());
  if (after_word != std::string_view::npos && line[after_word] == '|' && !word.empty() && is_letter(word[0]) &&
      std::ranges::none_of(word, [](char c) { return c == ':' || (c >= 'A' && c <= 'Z'); })) {
    return word;
  }
  const std::size_t close = line.find("]: ");
  if (close == std::string_view::npos || close == 0 || !is_digit(line[close - 1])) return {};
  const std::size_t open = line.find_last_not_of("0123456789", close - 1);
  if (open == std::string_view::npos || open == 0 || line[open] != '[' || !is_letter(line[open - 1])) return {};
  const std::size_t before_program = line.rfind(' ', open);
  if (before_program == std::string_view::npos || before_program == 0) return {};
  const std::size_t host = line.rfind(' ', before_program - 1) + 1;
  // Without a host, that word is the time.
  const std::size_t start =
      line.substr(host, before_program - host).find(':') == std::string_view::npos ? host : before_program;
  return line.substr(start, close - start);
}

void visit_plain(LogLine line, const Visit& visit) {
  std::string plain;
  std::string_view text = line.text;
  if (text.find('\x1b') != std::string_view::npos) text = plain = without_colours(text);
  // Text that was copied from a web page.
  constexpr const char* kHardBlank = "\xC2\xA0";
  if (text.find(kHardBlank) != std::string_view::npos)
    text = plain = absl::StrReplaceAll(std::string(text), {{kHardBlank, " "}});
  const std::string_view source = line.source;
  while (!text.empty()) {
    line.text = take_until_carriage_return(text);
    line.source = source.empty() ? source_in_prefix(line.text) : source;
    visit(line);
  }
}

// What a JSON record of a log gatherer holds.
class GatheredRecord {
 public:
  explicit GatheredRecord(const Json& record) { look_through(record, 0); }

  std::string message;
  std::string source;

 private:
  // journald gives a message with control characters as an array of bytes.
  static std::string text_of(const Json& value) {
    if (value.is_string()) return value.get<std::string>();
    std::string text;
    for (const Json& byte : value) {
      if (value.is_array() && byte.is_number_unsigned()) text += static_cast<char>(byte.get<unsigned>());
    }
    return text;
  }

  // The message is the field with one of the usual names, or else the longest.
  void look_through(const Json& object, int depth) {
    constexpr int kDeepest = 3;
    constexpr auto kMessageKeys = std::to_array<std::string_view>(
        {"log", "message", "@message", "msg", "textPayload", "line", "body", "content", "text", "_raw"});
    constexpr auto kSourceKeys =
        std::to_array<std::string_view>({"_HOSTNAME", "_PID", "container_id", "container_name", "pod_name"});
    for (const auto& field : object.items()) {
      const auto is_key = [&](std::string_view name) { return same_word(field.key(), name); };
      if (field.value().is_object()) {
        if (depth < kDeepest) look_through(field.value(), depth + 1);
        continue;
      }
      std::string text = text_of(field.value());
      const bool named = std::ranges::any_of(kMessageKeys, is_key);
      if (std::ranges::any_of(kSourceKeys, is_key)) {
        source += text + ' ';
      } else if (named == message_is_named_ ? text.size() > message.size() : named) {
        message = std::move(text);
        message_is_named_ = named;
      }
    }
  }

  bool message_is_named_ = false;
};

void visit_record(const Json& json, const LogLine& line, std::string_view prefix_source, const Visit& visit) {
  const GatheredRecord record(json);
  for (std::string_view text = record.message; !text.empty();) {
    const std::string_view part = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    visit_plain({part, record.source.empty() ? prefix_source : record.source, line.number}, visit);
  }
}

// Returns whether the line ends in a JSON record, or in a list of them.
bool visit_json(const LogLine& line, const Visit& visit) {
  std::size_t start = line.text.find('{');
  if (start == std::string_view::npos || line.text.find('"', start) == std::string_view::npos) return false;
  if (start > 0 && line.text[start - 1] == '[' && line.text.find("}]") != std::string_view::npos) --start;
  const std::string_view text = line.text.substr(start, line.text.find_last_not_of(", \r") + 1 - start);
  const Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (json.is_discarded()) return false;
  // A program can print JSON into the middle of an entry.
  const std::string_view prefix = line.text.substr(0, start);
  if (prefix.find("[GC") != std::string_view::npos || prefix.find("[Full GC") != std::string_view::npos) return false;
  const std::string plain_prefix = without_colours(prefix);
  const std::string_view source = source_in_prefix(plain_prefix);
  if (json.is_object()) visit_record(json, line, source, visit);
  for (const Json& each : json) {
    if (json.is_array() && each.is_object()) visit_record(each, line, source, visit);
  }
  return true;
}

}  // namespace

void for_each_log_line(ByteReader& bytes, const Visit& visit) {
  bytes.begin_text();
  for_each_line(bytes, [&](const LogLine& line) {
    if (!visit_json(line, visit)) visit_plain(line, visit);
  });
}

}  // namespace gcsim
