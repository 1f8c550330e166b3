#include "sim/logs/options_file.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "model/flags/options.h"
#include "model/input_error.h"
#include "model/limits.h"
#include "sim/traces/line_reader.h"
#include "sim/traces/words.h"

namespace gcsim {
namespace {

constexpr std::size_t kLongestShown = 200;

struct FoundOption {
  std::string text;
  std::uint64_t line;
  std::string program;  // If not empty, the main class or jar that it follows: it is that program's argument.
};

// What web pages, word processors and markup make of a command line's characters; and the zeros that
// separate its words in /proc.
std::string in_plain_characters(std::string_view line) {
  return absl::StrReplaceAll(std::string(line), {{{"\0", 1}, " "},
                                                 {"\u2010", "-"},
                                                 {"\u2011", "-"},
                                                 {"\u2013", "-"},
                                                 {"\u2014", "-"},
                                                 {"\u2212", "-"},
                                                 {"\u00a0", " "},
                                                 {"\u2018", "'"},
                                                 {"\u2019", "'"},
                                                 {"\u201c", "\""},
                                                 {"\u201d", "\""},
                                                 {"&quot;", "\""},
                                                 {"\\\"", "\""}});
}

// Finds options by their own shape and not by the syntax around them, so that it needs to know no language.
class OptionScanner {
 public:
  explicit OptionScanner(const Jdk& jdk) : jdk_(jdk) {}

  void scan(std::string_view typed, std::uint64_t number) {
    std::string line = in_plain_characters(typed);
    absl::StripAsciiWhitespace(&line);
    std::string_view rest = line;
    const bool continues = rest.ends_with('\\') || rest.ends_with('^') || rest.ends_with(" `");
    if (continues) rest.remove_suffix(1);
    if (!in_markup_comment_ && (is_comment(rest) || !applies_to_jdk(rest))) return;
    while (!rest.empty()) step(rest, number);
    if (!continues) command_ = {};
  }

  std::vector<FoundOption> take() { return std::move(found_); }

 private:
  // How far a `java` command has come.
  struct JavaCommand {
    bool begun = false;
    bool owed_a_path = false;
    std::string program;
  };

  // Takes the pattern's match off the front of the text.
  template <class... Captures>
  static bool consume(std::string_view& text, const RE2& pattern, Captures*... captures) {
    re2::StringPiece rest(text.data(), text.size());
    if (!RE2::Consume(&rest, pattern, captures...)) return false;
    text = {rest.data(), rest.size()};
    return true;
  }

  static bool is_comment(std::string_view line) {
    static const RE2 comment(R"((?i)@?rem\b|::|;|//|@?echo\s[^>]*$)", RE2::Latin1);
    return consume(line, comment);
  }

  // Takes off a prefix such as "8:", "8-13:" or "9-:".
  [[nodiscard]] bool applies_to_jdk(std::string_view& line) const {
    static const RE2 prefix(R"((\d{1,3})(-?)(\d{0,3}):-)", RE2::Latin1);
    unsigned first = 0;
    std::string dash;
    std::string last;
    std::string_view rest = line;
    if (!consume(rest, prefix, &first, &dash, &last)) return true;
    line.remove_prefix(line.size() - rest.size() - 1);
    if (dash.empty()) return jdk_.version == first;
    return jdk_.version >= first && (last.empty() || jdk_.version <= std::stoul(last));
  }

  void step(std::string_view& rest, std::uint64_t line) {
    // A quote belongs to an option only where it opens a value, as in -Dname="a b", or a variable. The search for a
    // closing bracket ends at the next opening one, or a line of unclosed ones would take quadratic time.
    static const RE2 option(R"((?:-J)?(-[A-Za-z](?:[=:]"[^\s",][^"]*"|[=:]'[^\s',][^']*'|"[$%][^"]*"|)"
                            R"(\$\{[^{}]*\}|\$\([^()]*\)|\{\{[^{}]*\}\}|[^\s"'`<;&|])*))",
                            RE2::Latin1);
    static const RE2 word(R"(([^\s"'`<>;&|=,:\[\]()#-][^\s"'`<>;&|=,:\[\]()]*|--[a-z][^\s"'=]*))", RE2::Latin1);
    static const RE2 end_of_command(R"(;\s|&&|\|)", RE2::Latin1);
    std::string text;
    if (in_markup_comment_ || rest.starts_with("<!--")) {
      const std::size_t end = rest.find("-->");
      in_markup_comment_ = end == std::string_view::npos;
      rest.remove_prefix(in_markup_comment_ ? rest.size() : end + 3);
    } else if (rest.starts_with('#')) {
      rest = {};
    } else if (command_.owed_a_path) {
      static const RE2 path(R"([\s,"']*(?:\s"[^"]*"|[^\s"']*))", RE2::Latin1);
      consume(rest, path);
      command_.owed_a_path = false;
    } else if (consume(rest, option, &text)) {
      take_option(text, rest, line);
    } else if (consume(rest, word, &text)) {
      take_word(text);
    } else if (consume(rest, end_of_command)) {
      command_ = {};
    } else {
      rest.remove_prefix(1);
    }
  }

  void take_option(std::string text, std::string_view rest, std::uint64_t line) {
    static const RE2 ours(R"(-XX:.*|-X[a-z].*|-m[sx]\d.*)", RE2::Latin1);
    static const RE2 only_a_prefix(R"(-Xm[snx]|-XX:[+-]?)", RE2::Latin1);
    static const RE2 list_tail(R"(([,\])]|\\n)+$)", RE2::Latin1);
    if (text == "-jar") command_.begun = true;
    if (text == "-cp" || text == "-classpath") command_.owed_a_path = true;
    RE2::Replace(&text, list_tail, "");
    if (text.ends_with('}') && !absl::StrContains(text, '{')) text.pop_back();  // ${OPTS:--Xmx1g}
    // A script that searches its options for "-Xmx" gives none.
    const bool is_pattern = RE2::FullMatch(text, only_a_prefix) && (rest.starts_with('"') || rest.starts_with('\''));
    if (!RE2::FullMatch(text, ours) || is_pattern) return;
    std::erase_if(text, [](char c) { return c == '"' || c == '\''; });
    for (const absl::string_view each : absl::StrSplit(absl::StrReplaceAll(text, {{",-X", "\n-X"}}), '\n')) {
      if (found_.size() == limits::kJvmOptions) {
        throw InputError(fmt::format("expected at most {} JVM options", limits::kJvmOptions));
      }
      found_.push_back({std::string(each), line, command_.program});
    }
  }

  void take_word(const std::string& word) {
    static const RE2 launcher(R"((.*[/\\])?javaw?(\.exe)?|\$\{?JAVA(CMD)?\}?|%JAVA%)", RE2::Latin1);
    static const RE2 program(R"(.*\.[jw]ar|([a-z]\w*\.)+\w+|[A-Z]\w*[a-z]\w*)", RE2::Latin1);
    if (RE2::FullMatch(word, launcher)) {
      command_ = {.begun = true};
    } else if (command_.begun && command_.program.empty() && RE2::FullMatch(word, program)) {
      command_.program = word.substr(0, kLongestShown);
    }
  }

  Jdk jdk_;
  JavaCommand command_;
  bool in_markup_comment_ = false;
  std::vector<FoundOption> found_;
};

void check(const FoundOption& option, bool ignore_unknown, const std::string& file, const Jdk& jdk) {
  std::vector<std::string> options{option.text};
  if (ignore_unknown) options.emplace_back(kIgnoreUnknownOption);
  try {
    parse_options(options, jdk);
  } catch (const InputError& error) {
    const bool has_variable = option.text.find_first_of("$%{") != std::string::npos;
    throw InputError(fmt::format("{}:{}: {}{}", file, option.line, error.what(),
                                 has_variable ? "; variables are not expanded, so write the value in" : ""));
  }
}

}  // namespace

PastedOptions read_options_file(const std::filesystem::path& path, const Jdk& jdk) {
  OptionScanner scanner(jdk);
  LineReader reader{ByteReader(path)};
  for (Lines lines = reader.peek(); lines.count > 0; lines = reader.peek()) {
    for (std::size_t i = 0; i < lines.count; ++i) {
      try {
        for (std::string_view line = lines[i]; !line.empty();) {
          scanner.scan(take_until_carriage_return(line), reader.first_unconsumed_line() + i);
        }
      } catch (const InputError& error) {
        reader.consume(i);
        reader.fail(error.what());
      }
    }
    reader.consume(lines.count);
  }

  const std::vector<FoundOption> found = scanner.take();
  const bool ignore_unknown = std::ranges::count(found, kIgnoreUnknownOption, &FoundOption::text) > 0;
  PastedOptions pasted;
  for (const FoundOption& option : found) {
    if (option.program.empty()) {
      check(option, ignore_unknown, reader.name(), jdk);
      pasted.options.push_back(option.text);
    } else {
      pasted.warnings.push_back(fmt::format("{}:{}: {} comes after {}, so it is the program's and not the JVM's",
                                            reader.name(), option.line, option.text, option.program));
    }
  }
  if (found.empty()) {
    throw InputError(fmt::format("{}: found no JVM option for JDK {} outside comments; expected ones such as -Xmx1g",
                                 reader.name(), jdk.version));
  }
  return pasted;
}

std::vector<std::string> options_in_line(std::string_view line, const Jdk& jdk) {
  OptionScanner scanner(jdk);
  scanner.scan(line, 1);
  std::vector<std::string> options;
  for (FoundOption& option : scanner.take()) {
    if (option.program.empty()) options.push_back(std::move(option.text));
  }
  return options;
}

}  // namespace gcsim
