#include "sim/options/parse/script_parser.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "sim/options/base/pattern.h"
#include "sim/options/parse/dockerfile.h"
#include "sim/options/parse/tokens.h"
#include "sim/system/words.h"

namespace gcsim {
namespace {

using When = Arm::When;

// In tokens. Looking further ahead from each keyword would take quadratic time.
constexpr std::size_t kLongestTest = 200;

// Whether a line goes on with the arguments of the line before, as in a file with one on each line.
bool continues_arguments(std::span<const Word> before, std::span<const Word> words) {
  const std::string& first = words.front().text;
  if (begins_with_assignment(words) && !takes_value(before.back().text)) return false;
  const bool is_list =
      is_plainly_an_argument(before.front().text) ||
      (before.size() == 1 ? begins_java_command(std::vector{before[0], words[0]}, 0) : begins_java_command(before, 0));
  if (is_plainly_an_argument(first)) return is_list;
  const bool one_a_line = before.size() > 1 && before.back().line != before.front().line;
  return is_list && (is_plainly_an_argument(before.front().text) || one_a_line) && !first.starts_with('$') &&
         (words.size() == 1 || is_class_name(first));
}

class ScriptParser {
 public:
  ScriptParser(Script& script, const Context& context, std::vector<Token> tokens)
      : script_(script), context_(context), tokens_(std::move(tokens)), dockerfile_(script) {}

  void run() {
    if (context_.depth == 0) find_functions();
    while (next_ < tokens_.size()) step();
    while (!open_.empty()) close_branch(tokens_.back().word.line);
    flush();
    dockerfile_.finish(context_);
  }

 private:
  enum class End : std::uint8_t { fi, esac, bracket, list };

  struct OpenBranch {
    std::size_t branch;
    End end;
    Context outside;
    std::vector<Word> subject;
    int brackets = 0;  // Opened inside it, and not yet closed.
  };

  [[nodiscard]] bool is_at(Token::Kind kind, std::size_t index) const {
    return index < tokens_.size() && tokens_[index].kind == kind;
  }

  [[nodiscard]] bool is_keyword(std::string_view keyword, std::size_t index) const {
    if (!is_at(Token::Kind::word, index) || tokens_[index].word.quoted) return false;
    const std::string_view text = tokens_[index].word.text;
    return same_word(text.substr(text.starts_with('@') ? 1 : 0), keyword);
  }

  [[nodiscard]] bool is_bracket(std::string_view bracket, std::size_t index) const {
    return is_at(Token::Kind::opening, index) && tokens_[index].word.text == bracket;
  }

  [[nodiscard]] bool is_in(End end) const { return !open_.empty() && open_.back().end == end; }
  [[nodiscard]] std::uint64_t line() const { return tokens_[std::min(next_, tokens_.size() - 1)].word.line; }

  [[nodiscard]] std::size_t past_line_ends(std::size_t index) const {
    while (is_at(Token::Kind::line_end, index)) ++index;
    return index;
  }

  // Operators stay, so that a test that has them is seen to be no simple one.
  [[nodiscard]] std::vector<Word> words_between(std::size_t begin, std::size_t end) const {
    std::vector<Word> words;
    for (std::size_t i = begin; i < end; ++i) {
      if (is_at(Token::Kind::word, i) || is_at(Token::Kind::and_then, i) || is_at(Token::Kind::or_else, i))
        words.push_back(tokens_[i].word);
    }
    return words;
  }

  // NAME() { ... }, or function NAME { ... }.
  void find_functions() {
    for (std::size_t i = 1; i < tokens_.size(); ++i) {
      const bool has_brackets =
          is_at(Token::Kind::word, i - 1) && is_bracket("(", i) && is_at(Token::Kind::closing, i + 1);
      if (!has_brackets && !is_keyword("function", i - 1)) continue;
      std::size_t end = past_line_ends(i + (has_brackets ? 2 : 1));
      if (!is_bracket("{", end)) continue;
      for (int depth = 1; depth > 0 && end + 1 < tokens_.size();) {
        if (is_bracket("{", ++end)) ++depth;
        if (is_at(Token::Kind::closing, end) && tokens_[end].word.text == "}") --depth;
      }
      script_.functions.push_back(
          {tokens_[has_brackets ? i - 1 : i].word.text, {tokens_[i].word.line, tokens_[end].word.line}});
      i = end;
    }
  }

  void step() {
    const Token& token = tokens_[next_];
    if (token.kind == Token::Kind::line_end || token.kind == Token::Kind::semicolon ||
        token.kind == Token::Kind::arm_end) {
      while (is_in(End::list)) close_branch(token.word.line);
      if (token.kind != Token::Kind::line_end) flush();
      if (token.kind == Token::Kind::line_end) in_instruction_ = false;
      ++next_;
      if (token.kind == Token::Kind::arm_end && is_in(End::esac)) read_patterns();
    } else if (token.kind == Token::Kind::closing) {
      read_closing();
    } else if (token.kind == Token::Kind::and_then || token.kind == Token::Kind::or_else || is_bracket("{", next_)) {
      if (token.kind == Token::Kind::opening) count_opening();
      flush();
      ++next_;
    } else if (!read_keyword()) {
      read_command();
    }
  }

  void count_opening() {
    if (is_in(End::bracket)) ++open_.back().brackets;
  }

  bool read_keyword() {
    const auto is_any = [&](std::initializer_list<std::string_view> keywords) {
      return std::ranges::any_of(keywords, [&](std::string_view each) { return is_keyword(each, next_); });
    };
    if (is_any({"if", "ifeq", "ifneq", "ifdef", "ifndef"})) return read_if(false);
    if (is_any({"elif", "elsif", "elseif"})) return read_if(is_in(End::fi));
    if (is_keyword("case", next_) && is_keyword("in", next_ + 2)) {
      open_branch(End::esac);
      // Each arm has a copy of it.
      const Word& subject = tokens_[next_ + 1].word;
      open_.back().subject = {subject.text.size() <= kLongestTest ? subject : Word{"$(subject)"}};
      next_ += 3;
      read_patterns();
      return true;
    }
    const bool is_subshell = is_bracket("(", next_) && !is_in(End::bracket) &&
                             begins_with_assignment(words_between(next_ + 1, std::min(next_ + 3, tokens_.size())));
    if (is_subshell || is_any({"goto", "switch", "unless"})) return note_unfollowed();
    if (is_keyword("else", next_)) {
      if (!is_in(End::fi)) return note_unfollowed();
      begin_arm(When::otherwise, {}, line());
    } else if ((is_any({"fi", "endif"}) && is_in(End::fi)) || (is_keyword("esac", next_) && is_in(End::esac))) {
      close_branch(line());
    } else if (!is_any({"then", "do"})) {
      return false;
    }
    ++next_;
    return true;
  }

  bool note_unfollowed() {
    flush();
    add_statement(script_, context_,
                  {.kind = Statement::Kind::unfollowed, .name = tokens_[next_].word.text, .line = line()});
    ++next_;
    return true;
  }

  // Where the test of a batch file's `if` ends.
  [[nodiscard]] std::optional<std::size_t> end_of_batch_test(std::size_t index) const {
    static const Pattern comparison("(?i)==|equ|neq|lss|leq|gtr|geq");
    if (is_keyword("/i", index)) ++index;
    if (is_keyword("not", index)) ++index;
    if (!is_at(Token::Kind::word, index)) return std::nullopt;
    if (is_keyword("defined", index) || is_keyword("exist", index) || is_keyword("errorlevel", index)) return index + 2;
    if (tokens_[index].word.text.find("==") != std::string::npos) return index + 1;
    if (is_at(Token::Kind::word, index + 1) && comparison.matches(tokens_[index + 1].word.text)) return index + 3;
    return std::nullopt;
  }

  // Brings the tests of make, and a shell's sums, to the form of the shell's other tests.
  [[nodiscard]] std::vector<Word> test_between(std::size_t begin, std::size_t end) const {
    static const Pattern pair("([^,]*),(.*)");
    std::vector<Word> test = words_between(begin, end);
    if (is_keyword("ifdef", next_) || is_keyword("ifndef", next_)) {
      test.insert(test.begin(), {.text = "defined"});
    } else if (is_keyword("ifeq", next_) || is_keyword("ifneq", next_)) {
      if (test.size() == 2) return {test[0], {"="}, test[1]};
      if (const auto sides = test.size() == 1 ? pair.whole(test[0].text) : std::nullopt) {
        return {{std::string((*sides)[1])}, {"="}, {std::string((*sides)[2])}};
      }
    } else if (is_bracket("(", begin) && is_bracket("(", begin + 1)) {
      for (Word& word : test) {
        if (is_variable_name(word.text)) word.text.insert(0, 1, '$');
      }
    }
    return test;
  }

  // `goes_on` makes it another arm of the branch that is open.
  bool read_if(bool goes_on) {
    const std::size_t begin = next_ + 1;
    std::size_t end = begin;
    const auto begins_arm = [&](std::size_t index) { return is_keyword("then", index) || is_bracket("{", index); };
    while (end < std::min(tokens_.size(), begin + kLongestTest) && !is_at(Token::Kind::line_end, end) &&
           !begins_arm(end))
      ++end;
    const auto begin_with = [&](End style, std::size_t test_end, std::size_t body) {
      if (!goes_on) open_branch(style);
      const bool is_denied = is_keyword("ifneq", next_) || is_keyword("ifndef", next_);
      begin_arm(is_denied ? When::test_fails : When::test_holds, test_between(begin, test_end), line());
      next_ = body;
      return true;
    };
    if (const std::size_t body = past_line_ends(end); begins_arm(body)) {
      return begin_with(is_at(Token::Kind::word, body) ? End::fi : End::bracket, end, body + 1);
    }
    if (!is_keyword("if", next_)) {
      const bool is_of_make = tokens_[next_].word.text.starts_with("if");
      return is_of_make ? begin_with(End::fi, end, end) : note_unfollowed();
    }
    const std::optional<std::size_t> body = end_of_batch_test(begin);
    if (!body || *body >= end) return note_unfollowed();
    return is_bracket("(", *body) ? begin_with(End::bracket, *body, *body + 1) : begin_with(End::list, *body, *body);
  }

  void read_patterns() {
    next_ = past_line_ends(next_);
    std::size_t end = next_ + (is_bracket("(", next_) ? 1 : 0);
    for (int depth = 0; end < std::min(tokens_.size(), next_ + kLongestTest) && !is_at(Token::Kind::line_end, end);
         ++end) {
      if (is_keyword("esac", end)) return;
      if (is_at(Token::Kind::opening, end)) ++depth;
      if (is_at(Token::Kind::closing, end) && depth-- == 0) break;
    }
    if (!is_at(Token::Kind::closing, end)) return;
    std::vector<Word> test = open_.back().subject;
    for (const Word& pattern : words_between(next_, end)) test.push_back(pattern);
    const bool has_class =
        std::ranges::count(std::span(tokens_).subspan(next_, end - next_), Token::Kind::closing, &Token::kind) > 0;
    const bool matches_all = test.size() == 2 && test[1].text == "*";
    begin_arm(has_class ? When::never_known : matches_all ? When::otherwise : When::subject_matches, test, line());
    next_ = end + 1;
  }

  void read_closing() {
    const std::uint64_t here = line();
    ++next_;
    while (is_in(End::list)) close_branch(here);
    if (!is_in(End::bracket) || open_.back().brackets-- > 0) return;
    open_.back().brackets = 0;
    const std::size_t after = past_line_ends(next_);
    if (is_keyword("elseif", after) || (is_keyword("else", after) && is_keyword("if", after + 1))) {
      next_ = after + (is_keyword("else", after) ? 1 : 0);
      read_if(true);
    } else if (is_keyword("else", after)) {
      begin_arm(When::otherwise, {}, tokens_[after].word.line);
      next_ = past_line_ends(after + 1);
      if (is_at(Token::Kind::opening, next_)) {
        ++next_;
      } else {
        open_.back().end = End::list;
      }
    } else {
      close_branch(here);
    }
  }

  void open_branch(End end) {
    flush();
    open_.push_back({script_.add_branch(Branch::Kind::condition, context_.arm), end, context_});
    context_ = context_.deeper(script_, line());
  }

  void end_arm(std::uint64_t last_line) {
    flush();
    const std::vector<std::size_t>& arms = script_.branches[open_.back().branch].arms;
    if (arms.empty()) return;
    LineRange& lines = script_.arms[arms.back()].lines;
    lines.last = std::max(lines.first, last_line);
  }

  void begin_arm(When when, const std::vector<Word>& test, std::uint64_t first_line) {
    end_arm(first_line - 1);
    context_.arm = script_.add_arm({when, test, {first_line, first_line}, open_.back().branch});
  }

  void close_branch(std::uint64_t last_line) {
    const std::size_t branch = open_.back().branch;
    const std::vector<std::size_t>& arms = script_.branches[branch].arms;
    const bool is_complete = !arms.empty() && script_.arms[arms.back()].when == When::otherwise;
    end_arm(is_complete ? last_line : last_line - 1);
    if (!is_complete) script_.add_arm({When::otherwise, {}, {last_line, last_line}, branch, false});
    context_ = open_.back().outside;
    open_.pop_back();
  }

  // Up to the end of the command. A list in brackets after `=` may have many lines.
  std::vector<Word> read_words() {
    std::vector<Word> words;
    int depth = 0;
    bool in_list = false;
    for (; next_ < tokens_.size(); ++next_) {
      const Token& token = tokens_[next_];
      if (token.kind == Token::Kind::word) {
        words.push_back(token.word);
      } else if (token.kind == Token::Kind::opening) {
        if (token.word.text == "{" && depth == 0) break;
        if (depth++ == 0) in_list = !words.empty() && words.back().text.ends_with('=');
      } else if (token.kind == Token::Kind::closing) {
        if (depth-- == 0) break;
      } else if (token.kind != Token::Kind::tag && !(in_list && depth > 0)) {
        break;
      }
    }
    if (is_in(End::bracket)) open_.back().brackets += std::max(depth, 0);
    return words;
  }

  void read_command() {
    const bool is_test = is_bracket("[", next_) || is_keyword("test", next_) || is_keyword("grep", next_);
    std::vector<Word> words = read_words();
    if (!words.empty() && words.front().text == "-") words.erase(words.begin());  // An item of a list.
    if (words.empty()) return flush();
    const bool joins = is_at(Token::Kind::and_then, next_) || is_at(Token::Kind::or_else, next_);
    if (joins && guards_next_command(words, is_test)) return;
    if (pending_.empty() || !continues_arguments(pending_, words)) flush();
    if (pending_.empty() && dockerfile_.read_instruction(context_, words, in_instruction_)) return;
    pending_.insert(pending_.end(), words.begin(), words.end());
    // TEST && COMMAND || OTHER
    if (is_at(Token::Kind::or_else, next_) && is_in(End::list) && script_.arms[context_.arm].when == When::test_holds) {
      begin_arm(When::otherwise, {}, line());
      ++next_;
    }
  }

  // TEST && COMMAND, or TEST || COMMAND.
  bool guards_next_command(const std::vector<Word>& words, bool is_test) {
    static const Pattern always_succeeds(R"(cd|mkdir|set|source|\.|ulimit|umask|sleep|echo|RUN|CMD|ENTRYPOINT)");
    const std::vector<Word> following = words_between(next_ + 1, std::min(next_ + 3, tokens_.size()));
    if (!is_test && (in_instruction_ || begins_with_assignment(words) || always_succeeds.matches(words[0].text) ||
                     !begins_with_assignment(following))) {
      return false;
    }
    const bool is_block = is_bracket("{", next_ + 1);
    open_branch(is_block ? End::bracket : End::list);
    begin_arm(!is_test                              ? When::never_known
              : is_at(Token::Kind::and_then, next_) ? When::test_holds
                                                    : When::test_fails,
              words, line());
    next_ += is_block ? 2 : 1;
    return true;
  }

  void flush() { add_words(script_, context_, std::exchange(pending_, {})); }

  Script& script_;
  Context context_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::vector<OpenBranch> open_;
  std::vector<Word> pending_;  // A command that the next line may go on with.
  Dockerfile dockerfile_;
  bool in_instruction_ = false;
};

}  // namespace

void parse_script(Script& script, const Context& context, std::string_view text, std::uint64_t first_line) {
  ScriptParser(script, context, tokens_of(text, first_line)).run();
}

}  // namespace gcsim
