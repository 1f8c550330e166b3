#include "sim/options/base/word.h"

#include <algorithm>

#include "model/config/jdks/jdks.h"
#include "model/config/other_flags.h"
#include "model/config/spellings.h"
#include "sim/options/base/pattern.h"

namespace gcsim {
namespace {

bool names_launcher(std::string_view text) {
  static const Pattern launcher(R"re((?i)"?(([^-].*)?[/\\])?javaw?(\.exe)?"?|)re"
                                R"re("?(\$[{(]?|%|\$env:)\w*java(_?(cmd|bin|exe|exec|command))?[})%]?"?)re");
  return launcher.matches(text);
}

// Also the output of a command that finds it, as in JAVA=$(which java).
bool is_launcher(const Word& word) {
  static const Pattern found(R"((\$\(|`)(which|command -v|type -[pP]) java[)`])");
  if (names_launcher(word.text) || found.matches(word.text)) return true;
  return !word.unknown.empty() && reference_length(word.text) == word.text.size() &&
         (names_launcher(word.unknown) || names_launcher('$' + word.variable));
}

// Giving up at some depth keeps a line of unclosed brackets from taking quadratic time.
std::size_t bracketed_length(std::string_view text, std::size_t opening) {
  constexpr int kDeepest = 8;
  const char open = text[opening];
  const char close = open == '(' ? ')' : '}';
  int depth = 0;
  for (std::size_t i = opening; i < text.size() && depth <= kDeepest; ++i) {
    if (text[i] == '\n' && text[i - 1] != '\\') break;
    if (text[i] == open) ++depth;
    if (text[i] == close && --depth == 0) return i + 1;
  }
  return 0;
}

}  // namespace

bool is_jvm_option(std::string_view text) {
  static const Pattern option(R"((?s)-XX:.*|-X[a-z].*|-m[sx]\d.*)");
  return option.matches(text);
}

bool is_misspelt_option(std::string_view text) {
  static const Pattern near(R"([-?+\\\x80-\xff]*(?i:Xm[snx]\d+[kmgt]?|XX:[+-]?[a-z]{4}.*)|-+XX([+=-]?[A-Z][a-z].*)?)");
  return !is_jvm_option(text) && near.matches(text);
}

bool is_dashed(std::string_view text) {
  static const Pattern dashed(R"((?s)--?[A-Za-z].*)");
  return dashed.matches(text);
}

bool takes_value(std::string_view text) {
  static const Pattern option(
      "-cp|-p|-d|--?(class-?path|(upgrade-)?module-path|(add|limit)-modules|add-(reads|exports|opens)|patch-module|"
      "enable-native-access|describe-module|source)");
  return option.matches(text);
}

bool is_argument_file(std::string_view text) {
  static const Pattern file(R"((?i)@[^@]*([./\\$%]|arg|opt|flags)[^@]*)");
  return file.matches(text);
}

bool is_plainly_an_argument(std::string_view text) {
  return is_dashed(text) || is_argument_file(text) || is_misspelt_option(text);
}

bool is_variable_name(std::string_view text) {
  static const Pattern name(R"([A-Za-z_]\w*)");
  return name.matches(text);
}

bool is_environment_name(std::string_view text) {
  static const Pattern name(R"([A-Z_][A-Z\d_]*)");
  return name.matches(text);
}

bool is_class_name(std::string_view text) {
  static const Pattern name(R"(([a-z]\w*\.)+[A-Z][\w$]*)");
  return name.matches(text);
}

bool begins_java_command(std::span<const Word> words, std::size_t index) {
  static const Pattern argument(R"((?s)--?[A-Za-z].*|[@$%!`].+|\{\{.*|([a-z]\w*\.)*[A-Z][\w$]*(\.java)?)");
  static const Pattern names_something("which|type|-v|install|cd|--(name|user|entrypoint)|-u");
  return index + 1 < words.size() && is_launcher(words[index]) && argument.matches(words[index + 1].text) &&
         (index == 0 || !names_something.matches(words[index - 1].text));
}

std::size_t find_java_command(std::span<const Word> words) {
  std::size_t index = 0;
  while (index < words.size() && !begins_java_command(words, index)) ++index;
  return index;
}

std::vector<std::string_view> options_seen_in(std::string_view text) {
  static const Pattern option(R"(-X(?:X:[+-]?[A-Za-z$%{]|m[snx][\d$%{])[^\s\v"',;:)}\]/]*)");
  if (is_jvm_option(text) || is_misspelt_option(text)) return {text};
  std::vector<std::string_view> seen;
  while (const auto found = option.take_next(text)) seen.push_back(found->front());
  return seen;
}

bool may_affect_heap(std::string_view text) {
  if (text.starts_with("-D")) return false;
  return is_argument_file(text) || std::ranges::any_of(options_seen_in(text), [](std::string_view option) {
           if (!option.starts_with("-XX:")) return !is_harmless_option(option);
           const std::string_view name = flag_name_in(option.substr(4));
           return !is_harmless_flag(name) || name == "UseContainerSupport";
         });
}

std::size_t reference_length(std::string_view text) {
  static const Pattern plain(R"(\$(?i:env:)?[A-Za-z_]\w*|\$[\d@*?#]|%[A-Za-z_]\w*(?::[^%\n]{1,40})?%|%~?[1-9*]|)"
                             R"(![A-Za-z_]\w*!|`[^`\n]*`)");
  if (text.empty() || std::string_view("$%!`{").find(text.front()) == std::string_view::npos) return 0;
  if (text.starts_with("${") || text.starts_with("$(")) return bracketed_length(text, 1);
  if (text.starts_with("{{")) return bracketed_length(text, 0);
  const auto found = plain.front(text);
  return found ? found->front().size() : 0;
}

std::string_view variable_of(std::string_view reference) {
  static const Pattern named(
      R"((?s)(?:\$(?i:env:)?|[%!])([A-Za-z_]\w*)[%!]?|\$\{([A-Za-z_][\w.]*).*\}|\$\{([1-9]):?-.+\}|)"
      R"(\$\(([A-Z_][A-Z\d_]*)\)|\{\{-? *([A-Za-z_]\w*) *-?\}\})");
  const auto groups = named.whole(reference);
  return groups ? *std::ranges::max_element(groups->begin() + 1, groups->end(), {}, &std::string_view::size) : "";
}

std::vector<std::string_view> variables_in(std::string_view text) {
  static const Pattern mention(R"((?:\$(?i:env:|[{(])?|[%!]|\{\{-? *)([A-Za-z_]\w*))");
  std::vector<std::string_view> names;
  while (const auto found = mention.take_next(text)) names.push_back(found->back());
  return names;
}

}  // namespace gcsim
