#include "sim/options/parse/statements.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "sim/options/base/container_limits.h"
#include "sim/options/base/diagnostics.h"
#include "sim/options/base/pattern.h"
#include "sim/options/parse/script_parser.h"
#include "sim/options/parse/tokens.h"
#include "sim/system/words.h"

namespace gcsim {
namespace {

const Pattern& assignment() {
  static const Pattern pattern(R"((?s)(?:\$(?i:env:)?|--|\+\+)?([A-Za-z_][\w.-]*)(?:([+:?]?)=(.*)|:(-X.*)))");
  return pattern;
}

bool is_declaration(std::string_view text) {
  static const Pattern keyword("export|local|declare|typeset|readonly|@?(?i:set)|ENV|ARG");
  return keyword.matches(text);
}

bool prints(const Word& word) {
  static const Pattern command("@?(?i:echo|printf|write-host)");
  return command.matches(word.text);
}

bool is_batch_set(const Word& word) {
  static const Pattern command("@?(?i:set)");
  return command.matches(word.text);
}

bool is_docker(const Word& word) {
  static const Pattern command("(.*/)?(docker|podman|nerdctl)");
  return command.matches(word.text);
}

bool has_blank(std::string_view text) { return text.find_first_of(" \t\v\r\n") != std::string_view::npos; }

// Brings the other ways to write an assignment to the form NAME=VALUE.
void join_assignment(std::vector<Word>& words) {
  static const Pattern name(R"((\$(?i:env:)?)?[A-Za-z_][\w.-]*)");
  static const Pattern sign("[+:?]?=");
  static const Pattern takes_name("ENV|setenv|(?i:setx)");
  static const Pattern picked_up(R"((?s)(JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS|_JAVA_OPTIONS):)");
  for (std::size_t i = 0; i + 1 < words.size() && i <= 3; ++i) {
    Word& word = words[i];
    const bool is_name = i <= 1 && name.matches(word.text);
    if (picked_up.matches(word.text)) {
      word.text.back() = '=';
    } else if (is_name && sign.matches(words[i + 1].text)) {
      word.text += words[i + 1].text;
      words.erase(words.begin() + static_cast<std::ptrdiff_t>(i) + 1);
    } else if (is_name && i == 1 && takes_name.matches(words[0].text)) {
      word.text += '=';
    } else {
      continue;
    }
    if (i + 1 == words.size()) return;
    // The line of the value is that of its first word.
    word = {.text = word.text + words[i + 1].text, .line = words[i + 1].line, .quoted = words[i + 1].quoted};
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(i) + 1);
    return;
  }
}

class WordSorter {
 public:
  WordSorter(Script& script, const Context& context, std::vector<Word> words)
      : script_(script), context_(context), words_(std::move(words)) {}

  void run() {
    if (words_.empty() || is_only_text() || read_bare_names() || read_inclusion()) return;
    note_outline();
    note_other_sizes();
    read_service_command();
    read_input();
    enter_container();
    const bool is_prefixed = has_prefix();
    join_assignment(words_);
    if (is_prefixed) add({.kind = Statement::Kind::begin_prefix, .line = words_[0].line});
    for (next_ = 0; next_ < words_.size();) step();
    if (!rest_.empty()) add({.words = rest_, .line = rest_.front().line});
    if (is_prefixed) add({.kind = Statement::Kind::end_prefix, .line = words_[0].line});
  }

 private:
  void add(Statement statement) { add_statement(script_, context_, std::move(statement)); }

  [[nodiscard]] std::string where(const Word& word) const { return Place{script_.file, word.line}.in_words(); }

  // As in `A=1 tool`. The value of a property may have blanks too, but no such word after one.
  [[nodiscard]] bool has_prefix() const {
    static const Pattern setting(R"((?s)[A-Z_][A-Z\d_]*=.*)");
    static const Pattern program(R"([a-z./$][^=\s]*)");
    auto word = words_.begin() + (words_[0].text == "env" ? 1 : 0);
    if (word == words_.end() || !setting.matches(word->text)) return false;
    while (word != words_.end() && setting.matches(word->text)) ++word;
    return word != words_.end() && program.matches(word->text) && word->text != "export" &&
           !(word - 1)->text.ends_with('=') && reference_length(word->text) != word->text.size();
  }

  void enter_container() {
    const auto runs = [](const Word& first, const Word& second) { return is_docker(first) && second.text == "run"; };
    if (std::ranges::adjacent_find(words_, runs) == words_.end()) return;
    context_.arm = script_.add_container({words_.front().line, words_.back().line}, context_.arm);
  }

  // `for A in` and `read A` leave a value that the file does not give.
  void read_input() {
    const bool loops = words_.size() > 2 && words_[0].text == "for" && words_[2].text == "in";
    if (!loops && words_[0].text != "read") return;
    for (const Word& word : std::span(words_).subspan(1, loops ? 1 : words_.size() - 1)) {
      if (!is_variable_name(word.text)) continue;
      add({Statement::Kind::set, word.text, {{"$(" + words_[0].text + ')', word.line}}, word.line, 0, true});
    }
  }

  void note_other_sizes() {
    static const Pattern setting(R"(taskset|(--|spark\.)(driver|executor)[.-]memory)");
    for (const Word& word : words_) {
      if (!setting.matches(word.text)) continue;
      add_caveat(script_, context_,
                 fmt::format("What \"{}\" sets on {} is not used, though it may change the JVM's heap or processors.",
                             word.text, where(word)));
    }
  }

  // A message to the user, or a search of the options.
  [[nodiscard]] bool is_only_text() const {
    static const Pattern searches("[ef]?grep|findstr|test|(?s:Description=.*)");
    const auto writes_file = [](const Word& sign, const Word& target) {
      return (sign.text == ">" || sign.text == ">>") && !target.text.starts_with("/dev/");
    };
    return searches.matches(words_[0].text) ||
           (prints(words_[0]) && std::ranges::adjacent_find(words_, writes_file) == words_.end());
  }

  bool read_bare_names() {
    if (words_[0].text == "set" && words_.size() > 1 && words_[1].text == "-a")
      add({Statement::Kind::export_variable, "*"});
    const bool unsets = words_[0].text == "unset";
    if (!unsets && words_[0].text != "export") return false;
    for (const Word& word : std::span(words_).subspan(1)) {
      add({.kind = unsets ? Statement::Kind::unset : Statement::Kind::export_variable,
           .name = word.text.substr(0, word.text.find('=')),
           .line = word.line});
    }
    return unsets;
  }

  bool read_inclusion() {
    static const Pattern sources(R"(\.|source)");
    static const Pattern of_the_system(".*/(init-)?functions");
    static const Pattern settings(R"((?i).*(env|conf|var|opt|set)[^/\\]*\.(bat|cmd))");
    static const Pattern output(R"((?s)(\$\(|`).*)");
    if (words_.size() < 2) return false;
    const std::string& keyword = words_[0].text;
    const std::string& what = words_[1].text;
    const bool is_sourced = sources.matches(keyword) && !words_[0].quoted && !is_dashed(what);
    if (!is_sourced && !(same_word(keyword, "call") && settings.matches(what)) &&
        !((keyword == "eval" || keyword == "export") && words_.size() == 2 && output.matches(what))) {
      return false;
    }
    if (!of_the_system.matches(what)) add_inclusion(script_, context_, is_sourced ? "source" : keyword, words_[0].line);
    return words_.size() == 2;
  }

  // YAML or JSON amid other text is read as words, which loses what its keys mean.
  void note_outline() {
    static const Pattern key("(containers|limits|mem_limit|image):.*");
    const bool names_variable = std::ranges::adjacent_find(words_, [](const Word& first, const Word& second) {
                                  return first.text == "name:" && second.text.ends_with("_OPTIONS");
                                }) != words_.end();
    if ((!names_variable && !key.matches(words_[0].text)) || std::exchange(script_.has_unread_outline, true)) return;
    add_caveat(script_, context_,
               fmt::format("The keys around {} stand amid other text, so their images, limits and variables are not "
                           "read; give them in a file of their own.",
                           where(words_[0])));
  }

  // Of systemd and supervisord.
  void read_service_command() {
    static const Pattern key(R"((?s)(?:(ExecStart|command)|Exec[A-Z]\w*)=(.*))");
    const auto found = key.whole(words_[0].text);
    if (!found) return;
    context_.runs_last = true;
    if ((*found)[1].empty()) context_.not_run = "is not in the command that starts the service";
    words_[0].text = std::string(found->back());
  }

  void step() {
    const Word& word = words_[next_];
    if (read_docker_option() || read_assignment()) return;
    if (begins_java_command(words_, next_)) {
      rest_.insert(rest_.end(), words_.begin() + static_cast<std::ptrdiff_t>(next_), words_.end());
      next_ = words_.size();
      return;
    }
    if (holds_script()) {
      parse_script(script_, context_.deeper(script_, word.line), word.text, word.line);
    } else {
      rest_.push_back(word);
    }
    ++next_;
  }

  // "-Dname=a b" is one word among options, and several where a tool takes all of them in one argument.
  [[nodiscard]] bool holds_script() const {
    static const Pattern one_option("(?s)-(D|XX:On|javaagent|agent).*");
    static const Pattern takes_several(R"(--.*|[A-Za-z][\w.:-]*)");
    const Word& word = words_[next_];
    if (!word.quoted || !has_blank(word.text) || reference_length(word.text) == word.text.size()) return false;
    return !one_option.matches(word.text) || (next_ > 0 && takes_several.matches(words_[next_ - 1].text));
  }

  bool read_docker_option() {
    static const Pattern option("(?s)(--[a-z-]+|-[mc])(?:=?(.+))?");
    const Word& word = words_[next_];
    in_docker_ = in_docker_ || is_docker(word);
    const auto found = in_docker_ ? option.whole(word.text) : std::nullopt;
    if (!found) return false;
    const std::string_view name = (*found)[1];
    const std::string_view limit = name == "--env-file" ? name : docker_limit_named(name);
    const bool value_follows = found->back().empty();
    if (limit.empty() || (value_follows && next_ + 1 == words_.size())) return false;
    const Word value = value_follows ? words_[next_ + 1] : Word{.text = std::string(found->back()), .line = word.line};
    // The -c of a shell in the container.
    if (has_blank(value.text) && reference_length(value.text) == 0) return false;
    if (name == limit) {
      add_inclusion(script_, context_, name, word.line);
    } else {
      add({Statement::Kind::limit, std::string(limit), {value}, word.line});
    }
    next_ += value_follows ? 2 : 1;
    return true;
  }

  bool read_assignment() {
    static const Pattern holds_another(R"((?s)(?i:environment|--env)=([A-Z_]\w*=.*))");
    static const Pattern service_limit("Memory(Max|Limit)|CPUQuota|CPUAffinity|AllowedCPUs");
    const Word& word = words_[next_];
    static const Pattern for_a_forked_jvm(R"((?s)-D([\w.-]*(?i:argLine|jvmArg\w*)=.*))");
    const auto inner =
        (word.text.starts_with("-D") && !is_dashed(words_[0].text) ? for_a_forked_jvm : holds_another).whole(word.text);
    const auto found = assignment().whole(inner ? inner->back() : word.text);
    if (!found || (next_ > 0 && takes_value(words_[next_ - 1].text)) || word.text.starts_with("--add-") ||
        word.text.starts_with("--module")) {
      return false;
    }
    const std::string_view sign = (*found)[2];
    const std::string value = std::string((*found)[3]).append((*found)[4]);
    Statement statement{
        .kind = sign == "+"   ? Statement::Kind::append
                : sign == "?" ? Statement::Kind::set_if_unset
                              : Statement::Kind::set,
        .name = std::string((*found)[1]),
        .words = words_of({.text = prints(words_[0]) ? without_quotes(value) : value, .line = word.line}),
        .line = word.line};
    const bool is_first = next_ == 0 && !inner;
    ++next_;
    read_java_in(statement.words);
    const std::size_t after_word = next_;
    extend_value(statement.words);
    if (word.text.starts_with("Environment=") && !word.quoted && next_ > after_word) {
      add_caveat(script_, context_,
                 fmt::format("All the options on {} are taken, though without quotes systemd passes on only the first.",
                             where(word)));
    }
    script_.ignores_case = script_.ignores_case || is_batch_set(words_[0]) || word.text.starts_with('$');
    statement.is_local = is_first && next_ == words_.size();
    if (service_limit.matches(statement.name)) statement.kind = Statement::Kind::limit;
    if (statement.name == "EnvironmentFile") add_inclusion(script_, context_, statement.name, word.line);
    // <env name="A" value="b"/>
    if (statement.name == "value" && !attribute_name_.empty()) statement.name = attribute_name_;
    if (statement.name == "name" && statement.words.size() == 1) attribute_name_ = statement.words[0].text;
    add(std::move(statement));
    return true;
  }

  // OUT=$(java -Xmx1g Main) starts a JVM too.
  void read_java_in(std::vector<Word>& value) {
    static const Pattern output(R"((?s)(?:\$\(|`)((?:\S*/)?java\s.*)[)`])");
    const auto found = value.size() == 1 ? output.whole(value[0].text) : std::nullopt;
    if (!found || !may_affect_heap(found->back())) return;
    parse_script(script_, context_.deeper(script_, value[0].line), found->back(), value[0].line);
    value[0].text = "$(java)";
  }

  // Outside shells a value needs no quotes. In them, a command may follow it.
  void extend_value(std::vector<Word>& value) {
    static const Pattern docker_option("-[a-z]{1,3}|--.*");
    const bool takes_all = is_batch_set(words_[0]) || (next_ < words_.size() && value.size() == 1 &&
                                                       begins_java_command(std::vector{value[0], words_[next_]}, 0) &&
                                                       is_dashed(words_[next_].text));
    for (; next_ < words_.size(); ++next_) {
      const std::string& text = words_[next_].text;
      const std::string_view last = value.empty() ? "" : std::string_view(value.back().text);
      const bool is_option = is_plainly_an_argument(text);
      const bool goes_on = (is_option || reference_length(text) == text.size() || takes_value(last) || last == "-jar" ||
                            is_class_name(text)) &&
                           !begins_java_command(words_, next_) &&
                           !(in_docker_ && (!is_option || docker_option.matches(text)));
      if (!takes_all && !goes_on) return;
      value.push_back(words_[next_]);
    }
  }

  Script& script_;
  Context context_;
  std::vector<Word> words_;
  std::size_t next_ = 0;
  std::vector<Word> rest_;
  bool in_docker_ = false;
  std::string attribute_name_;
};

}  // namespace

Context Context::deeper(const Script& script, std::uint64_t line) const {
  Place{script.file, line}.check_depth(depth + 1);
  Context inner = *this;
  ++inner.depth;
  return inner;
}

void add_statement(Script& script, const Context& context, Statement statement) {
  statement.arm = context.arm;
  statement.runs_last = context.runs_last;
  statement.not_run = context.not_run;
  script.statements.push_back(std::move(statement));
}

void add_caveat(Script& script, const Context& context, std::string sentence) {
  add_statement(script, context, {Statement::Kind::caveat, std::move(sentence)});
}

void add_inclusion(Script& script, const Context& context, std::string_view keyword, std::uint64_t line) {
  add_caveat(script, context,
             fmt::format("What \"{}\" brings in on {} is not read, so any options in it are missing.", keyword,
                         Place{script.file, line}.in_words()));
}

void add_words(Script& script, const Context& context, std::vector<Word> words) {
  WordSorter(script, context, std::move(words)).run();
}

bool begins_with_assignment(std::span<const Word> words) {
  if (!words.empty() && is_declaration(words[0].text)) words = words.subspan(1);
  return !words.empty() && !words[0].text.starts_with('-') && assignment().matches(words[0].text);
}

}  // namespace gcsim
