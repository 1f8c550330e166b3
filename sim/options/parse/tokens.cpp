#include "sim/options/parse/tokens.h"

#include <algorithm>
#include <string>

#include "sim/options/base/pattern.h"
#include "sim/system/words.h"

namespace gcsim {
namespace {

bool is_one_of(char c, std::string_view characters) { return characters.find(c) != std::string_view::npos; }
class Lexer {
 public:
  Lexer(std::string_view text, std::uint64_t line) : rest_(text), line_(line) {}

  std::vector<Token> run(bool at_line_start) {
    if (at_line_start) begin_line();
    while (!rest_.empty()) step();
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\n'; }

  std::string_view skip(std::size_t length) {
    const std::string_view skipped = rest_.substr(0, length);
    line_ += std::ranges::count_if(skipped, [](char c) { return c == '\n' || c == '\v'; });
    rest_.remove_prefix(skipped.size());
    return skipped;
  }

  void skip_past(std::string_view end) { skip(std::min(rest_.find(end), rest_.size()) + end.size()); }
  void skip_to_line_end() { skip(rest_.find_first_of("\r\n\v")); }

  void emit(Token::Kind kind, std::size_t length) {
    const std::uint64_t line = line_;
    tokens_.push_back({kind, {.text = std::string(skip(length)), .line = line}});
  }

  [[nodiscard]] bool at_continuation() const {
    return is_one_of(peek(), "\\^`") && is_one_of(peek(1), "\r\n\v") && !ends_in_folder_;
  }

  void begin_line() {
    static const Pattern comment(R"((?i)[ \t]*(#|![ \t-]|@?rem\b|::|;([^;]|;[ \t]*[^\s])|//))");
    static const Pattern end_of_case(R"([ \t]*;;[ \t]*(esac|#))");
    static const Pattern block_comment(R"([ \t]*/\*[\s*])");
    static const Pattern versions(R"([ \t]*(\d{1,3})(-?)(\d{0,3}): ?-)");
    static const Pattern folder(R"((?i)[ \t]*set [^\r\n]*[^ \r\n]\\[\r\n])");
    // A message, or a comment. One that goes to a file or to a program may be a script.
    static const Pattern printed_text(R"([ \t]*(?:cat|:)? *(?:1?>&2 *)?<<-? *['"\\]?(\w+)['"]? *(?:1?>&2)?\n)");
    jdks_ = kEveryJdk;
    ends_in_folder_ = folder.front(rest_).has_value();
    if (comment.front(rest_) && !end_of_case.front(rest_)) {
      skip_to_line_end();
    } else if (block_comment.front(rest_)) {
      skip_past("*/");
    } else if (const auto document = printed_text.front(rest_)) {
      skip_past_line(document->back());
    } else if (const auto range = versions.front(rest_)) {
      const auto number = [&](std::size_t group) {
        return static_cast<unsigned>(std::stoul(std::string((*range)[group])));
      };
      jdks_ = {number(1), (*range)[2].empty() ? number(1) : (*range)[3].empty() ? JdkSpan::kNoEnd : number(3)};
      skip(range->front().size() - 1);
    }
  }

  void skip_past_line(std::string_view last) {
    for (skip_to_line_end(); !rest_.empty();) {
      skip(1);
      skip(rest_.find_first_not_of(" \t"));
      if (skip(rest_.find('\n')) == last) return;
    }
  }

  // Docker lets comments stand between the lines of one instruction.
  void continue_line() {
    static const Pattern comment(R"([ \t]*#[^\r\n]*[\r\n])");
    skip(2);
    while (const auto found = comment.front(rest_)) skip(found->front().size());
  }

  void end_line() {
    const bool goes_on = !tokens_.empty() &&
                         (tokens_.back().kind == Token::Kind::and_then || tokens_.back().kind == Token::Kind::or_else);
    goes_on ? void(skip(1)) : emit(Token::Kind::line_end, 1);
    in_tag_ = false;
    begin_line();
  }

  void step() {
    const char c = peek();
    if (at_continuation()) return continue_line();
    if (c == '\n' || c == '\r') return end_line();
    if (c == '#') return skip_to_line_end();
    if (rest_.starts_with("&&")) return emit(Token::Kind::and_then, 2);
    if (rest_.starts_with("||")) return emit(Token::Kind::or_else, 2);
    if (rest_.starts_with(";;")) return emit(Token::Kind::arm_end, 2);
    if (is_one_of(c, ";|&")) return emit(Token::Kind::semicolon, 1);
    if (rest_.starts_with("`#") && reference_length(rest_) > 0) return void(skip(reference_length(rest_)));
    if (is_one_of(c, "12") && peek(1) == '>' && !in_tag_) return read_angle();
    if (is_one_of(c, "<>") || (in_tag_ && rest_.starts_with("/>"))) return read_angle();
    if (is_one_of(c, "([{") && reference_length(rest_) == 0) return emit(Token::Kind::opening, 1);
    if (is_one_of(c, ")]}")) return emit(Token::Kind::closing, 1);
    if (is_one_of(c, " \t\v,")) return void(skip(1));
    read_word();
  }

  void read_angle() {
    static const Pattern tag(R"(<[/?]?[A-Za-z][\w:.-]*)");
    static const Pattern nothing(R"(<!\[CDATA\[|<<-?)");
    static const Pattern sign(R"([12]?[<>]+[=&]?)");
    if (rest_.starts_with("<!--")) return skip_past("-->");
    if (rest_.starts_with("<#") && is_one_of(peek(2), " \r\n")) return skip_past("#>");
    if (const auto found = nothing.front(rest_)) return void(skip(found->front().size()));
    if (const auto found = tag.front(rest_)) {
      in_tag_ = true;
      return emit(Token::Kind::tag, found->front().size());
    }
    if (in_tag_ && peek() != '<') {
      in_tag_ = false;
      return skip_past(">");
    }
    emit(Token::Kind::word, sign.front(rest_)->front().size());
  }

  [[nodiscard]] bool ends_word(const Word& word) const {
    const char c = peek();
    const char next = peek(1);
    if (is_one_of(c, " \t\v\r\n|&<>") || at_continuation() || (in_tag_ && c == '/' && next == '>')) return true;
    if (c == ',') return word.quoted || is_one_of(next, " \t\v\r\n\"'-");
    if (c == ';') {
      // On Windows it separates the parts of a path.
      static const Pattern path(R"((?i)-D|\w*(path|cp)=)");
      const bool in_path = (!tokens_.empty() && takes_value(tokens_.back().word.text)) ||
                           path.front(std::string_view(word.text).substr(0, 100));
      return !in_path || is_one_of(next, " \t\v\r\n;-");
    }
    if (is_one_of(c, "([{"))
      return !word.text.starts_with('-') || (word.text.ends_with('=') && !word.text.starts_with("-D"));
    return is_one_of(c, ")]}") && brackets_in_word_ == 0;
  }

  void read_word() {
    Word word{.line = line_, .jdks = jdks_};
    brackets_in_word_ = 0;
    while (!rest_.empty()) {
      // Compose and make double the dollar of a variable that is left to the shell.
      if (rest_.starts_with("$$") && reference_length(rest_.substr(1)) > 0) skip(1);
      if (const std::size_t length = reference_length(rest_); length > 0) {
        word.text += skip(length);
      } else if (ends_word(word)) {
        break;
      } else if (rest_.starts_with("\\ ") || rest_.starts_with("\\&")) {
        word.text += skip(2).back();
      } else if (rest_.starts_with("\\\"")) {
        read_quoted_for_eval(word);
      } else if (is_one_of(peek(), "\"'")) {
        read_quoted(word);
      } else {
        brackets_in_word_ += static_cast<int>(is_one_of(peek(), "([{")) - static_cast<int>(is_one_of(peek(), ")]}"));
        word.text += skip(1);
      }
    }
    if (word.text.starts_with("-J-")) word.text.erase(0, 2);
    if (word.quoted || !word.text.empty()) tokens_.push_back({Token::Kind::word, std::move(word)});
  }

  // The index of the quote that closes the one at the front, or 0.
  [[nodiscard]] std::size_t find_closing_quote(bool spans_lines) const {
    const char quote = peek();
    const bool escapes = quote == '"' && !(is_letter(peek(1)) && peek(2) == ':' && peek(3) == '\\');
    for (std::size_t i = 1; i < rest_.size(); ++i) {
      if (rest_[i] == quote) return i;
      if (is_one_of(rest_[i], "\r\n") && !spans_lines) break;
      if (rest_[i] == '\\' && (escapes || is_one_of(peek(i + 1), "\r\n"))) {
        ++i;
      } else if (quote == '"' && rest_[i] == '$') {
        i += std::max<std::size_t>(reference_length(rest_.substr(i)), 1) - 1;
      }
    }
    return 0;
  }

  void read_quoted_for_eval(Word& word) {
    static const Pattern quoted(R"re(\\"([^"\r\n\v]*)\\")re");
    const auto found = quoted.front(rest_);
    if (found) word.text += found->back();
    word.quoted = word.quoted || found;
    skip(found ? found->front().size() : 2);
  }

  // A quote that nothing closes, or an apostrophe, is passed over.
  void read_quoted(Word& word) {
    const bool is_apostrophe =
        peek() == '\'' && !word.text.empty() && is_letter(word.text.back()) && is_letter(peek(1));
    const bool begins_value = word.text.ends_with('=') || (word.text.empty() && (peek() == '"' || !tokens_.empty()));
    const bool spans_lines = begins_value && unclosed_line_ == 0;
    const std::size_t closing = is_apostrophe || line_ == unclosed_line_ ? 0 : find_closing_quote(spans_lines);
    if (closing == 0 && !is_apostrophe && peek() == '"') unclosed_line_ = line_;
    skip(1);
    if (closing == 0) return;
    const std::size_t size_after = rest_.size() - closing + 1;
    while (rest_.size() > size_after) {
      if (rest_.size() > size_after + 1 && (rest_.starts_with("\\\"") || rest_.starts_with("\\$"))) skip(1);
      word.text += skip(1);
    }
    skip(1);
    word.quoted = true;
  }

  std::string_view rest_;
  std::uint64_t line_;
  std::uint64_t unclosed_line_ = 0;  // Searching again from each of its quotes would take quadratic time.
  JdkSpan jdks_ = kEveryJdk;
  bool in_tag_ = false;
  bool ends_in_folder_ = false;  // In a batch file, a backslash continues nothing.
  int brackets_in_word_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view text, std::uint64_t first_line) {
  return Lexer(text, first_line).run(true);
}

std::vector<Word> words_of(const Word& value) {
  if (value.text.empty()) return {};
  const bool is_one_word = value.text.find_first_of(" \t\v\r\n\"'") == std::string::npos &&
                           value.text.find("-X", 1) == std::string::npos && !value.text.starts_with("-J");
  if (is_one_word) return {{.text = value.text, .line = value.line}};
  std::vector<Word> words;
  for (Token& token : Lexer(value.text, value.line).run(false)) {
    if (token.kind == Token::Kind::word) words.push_back(std::move(token.word));
  }
  return words;
}

std::string without_quotes(std::string_view text) {
  const bool is_quoted = text.size() > 1 && is_one_of(text[0], "\"'") && text.find(text[0], 1) == text.size() - 1;
  return std::string(is_quoted ? text.substr(1, text.size() - 2) : text);
}

}  // namespace gcsim
