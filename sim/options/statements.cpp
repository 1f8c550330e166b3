#include "sim/options/statements.h"

#include <algorithm>

#include <fmt/format.h>

#include "sim/limits.h"
#include "sim/options/container_limits.h"
#include "sim/options/pattern.h"
#include "sim/options/remarks.h"
#include "sim/options/script_parser.h"
#include "sim/options/tokens.h"

namespace gcsim {
namespace {

using Kind = Statement::Kind;

const Pattern& assignment() {
  static const Pattern pattern(R"((?s)(?:\$(?i:env:)?|--|\+\+)?([A-Za-z_][\w.-]*)(?:([+:?]?)=(.*)|:(-X.*)))");
  return pattern;
}

bool is_declaration(std::string_view text) {
  static const Pattern keyword("export|local|declare|typeset|readonly|@?(?i:set)|ENV|ARG");
  return keyword.matches(text);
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
    if (picked_up.matches(word.text)) {
      word.text.back() = '=';
    } else if (i > 1 || !name.matches(word.text)) {
      continue;
    } else if (sign.matches(words[i + 1].text)) {
      word.text += words[i + 1].text;
      words.erase(words.begin() + static_cast<std::ptrdiff_t>(i) + 1);
    } else if (i == 1 && takes_name.matches(words[0].text)) {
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
    read_service_command();
    join_assignment(words_);
    for (next_ = 0; next_ < words_.size();) step();
    if (!rest_.empty()) add({.words = rest_, .line = rest_.front().line});
  }

 private:
  void add(Statement statement) { add_statement(script_, context_, std::move(statement)); }

  // A message to the user, or a search of the options.
  [[nodiscard]] bool is_only_text() const {
    static const Pattern prints("@?(?i:echo|printf|write-host)");
    static const Pattern searches("[ef]?grep|findstr|test");
    const auto writes_file = [](const Word& sign, const Word& target) {
      return (sign.text == ">" || sign.text == ">>") && !target.text.starts_with("/dev/");
    };
    return searches.matches(words_[0].text) ||
           (prints.matches(words_[0].text) && std::ranges::adjacent_find(words_, writes_file) == words_.end());
  }

  bool read_bare_names() {
    if (words_[0].text == "set" && words_.size() > 1 && words_[1].text == "-a") add({Kind::export_variable, "*"});
    const bool unsets = words_[0].text == "unset";
    if (!unsets && words_[0].text != "export") return false;
    for (const Word& word : std::span(words_).subspan(1)) {
      add({.kind = unsets ? Kind::unset : Kind::export_variable, .name = word.text.substr(0, word.text.find('='))});
    }
    return unsets;
  }

  bool read_inclusion() {
    static const Pattern of_the_system(".*/(init-)?functions");
    if (words_.size() != 2 || (words_[0].text != "." && words_[0].text != "source")) return false;
    if (!of_the_system.matches(words_[1].text)) add({Kind::unfollowed, "source", {}, words_[0].line});
    return true;
  }

  // YAML or JSON amid other text is read as words, which loses what its keys mean.
  void note_outline() {
    static const Pattern key("(containers|limits|mem_limit|image):.*");
    const bool names_variable = std::ranges::adjacent_find(words_, [](const Word& first, const Word& second) {
                                  return first.text == "name:" && second.text.ends_with("_OPTIONS");
                                }) != words_.end();
    if (names_variable || key.matches(words_[0].text)) add({Kind::unread_outline, "", {}, words_[0].line});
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
    static const Pattern runner("(.*/)?(docker|podman|nerdctl)");
    static const Pattern option("(?s)(--[a-z-]+|-[mc])(?:=?(.+))?");
    const Word& word = words_[next_];
    in_docker_ = in_docker_ || runner.matches(word.text);
    const auto found = in_docker_ ? option.whole(word.text) : std::nullopt;
    if (!found) return false;
    const std::string_view name = (*found)[1];
    const std::string_view limit = name == "--env-file" ? name : docker_limit_named(name);
    const bool value_follows = found->back().empty();
    if (limit.empty() || (value_follows && next_ + 1 == words_.size())) return false;
    const Word value = value_follows ? words_[next_ + 1] : Word{.text = std::string(found->back()), .line = word.line};
    // The -c of a shell in the container.
    if (has_blank(value.text) && reference_length(value.text) == 0) return false;
    add({name == limit ? Kind::unfollowed : Kind::limit, std::string(limit), {value}, word.line});
    next_ += value_follows ? 2 : 1;
    return true;
  }

  bool read_assignment() {
    static const Pattern holds_another(R"((?s)(?i:environment|--env)=([A-Z_]\w*=.*))");
    static const Pattern service_limit("Memory(Max|Limit)|CPUQuota|CPUAffinity|AllowedCPUs");
    const Word& word = words_[next_];
    const auto inner = holds_another.whole(word.text);
    const auto found = assignment().whole(inner ? inner->back() : word.text);
    if (!found || (next_ > 0 && takes_value(words_[next_ - 1].text)) || word.text.starts_with("--add-") ||
        word.text.starts_with("--module")) {
      return false;
    }
    const std::string_view sign = (*found)[2];
    Statement statement{.kind = sign == "+"   ? Kind::append
                                : sign == "?" ? Kind::set_if_unset
                                              : Kind::set,
                        .name = std::string((*found)[1]),
                        .words = words_of({.text = std::string((*found)[3]).append((*found)[4]), .line = word.line}),
                        .line = word.line};
    const bool is_first = next_ == 0 && !inner;
    ++next_;
    extend_value(statement.words);
    statement.is_local = is_first && next_ == words_.size();
    if (service_limit.matches(statement.name)) statement.kind = Kind::limit;
    if (statement.name == "EnvironmentFile") statement.kind = Kind::unfollowed;
    // <env name="A" value="b"/>
    if (statement.name == "value" && !attribute_name_.empty()) statement.name = attribute_name_;
    if (statement.name == "name" && statement.words.size() == 1) attribute_name_ = statement.words[0].text;
    add(std::move(statement));
    return true;
  }

  // Outside shells a value needs no quotes. In them, a command may follow it.
  void extend_value(std::vector<Word>& value) {
    static const Pattern docker_option("-[a-z]{1,3}|--.*");
    static const Pattern batch("@?(?i:set)");
    const bool takes_all =
        batch.matches(words_[0].text) ||
        (next_ < words_.size() && value.size() == 1 && begins_java_command(std::vector{value[0], words_[next_]}, 0) &&
         is_dashed(words_[next_].text));
    for (; next_ < words_.size(); ++next_) {
      const std::string& text = words_[next_].text;
      const std::string_view last = value.empty() ? "" : std::string_view(value.back().text);
      const bool is_option = is_dashed(text) || is_misspelt_option(text) || is_argument_file(text);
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
  if (depth == limits::kOptionsDepth) {
    Place{script.file, line}.fail(fmt::format("nested more than {} deep", limits::kOptionsDepth));
  }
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

void add_words(Script& script, const Context& context, std::vector<Word> words) {
  WordSorter(script, context, std::move(words)).run();
}

bool begins_with_assignment(std::span<const Word> words) {
  if (!words.empty() && is_declaration(words[0].text)) words = words.subspan(1);
  return !words.empty() && !words[0].text.starts_with('-') && assignment().matches(words[0].text);
}

}  // namespace gcsim
