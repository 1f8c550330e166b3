#include "sim/options/interpret/interpreter.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "sim/options/base/named_jdk.h"
#include "sim/options/base/pattern.h"
#include "sim/options/interpret/arm_chooser.h"

namespace gcsim {
namespace {

std::string joined(std::span<const Word> words) {
  std::string text;
  for (const Word& word : words) text += (text.empty() ? "" : " ") + word.text;
  return text;
}

bool may_give_options(const Word& word) {
  static const Pattern for_options("(?i).*(java|jvm|catalina|gc|heap|mem).*(opts|options|args|flags)");
  return !options_seen_in(word.text).empty() || is_argument_file(word.text) ||
         (word.unknown == word.text && !word.inherited && for_options.matches(word.variable));
}

class Interpreter {
 public:
  Interpreter(const Script& script, unsigned jdk, const GivenVariables& given, Choices& choices, Ledger& ledger,
              Diagnostics& diagnostics)
      : script_(script),
        jdk_(jdk),
        ledger_(ledger),
        diagnostics_(diagnostics),
        relevance_(relevance_in(script)),
        variables_(script, given, ledger),
        arms_(script, relevance_, variables_, choices, jdk, diagnostics) {}

  ScriptEffects run() {
    const std::vector<std::size_t> order = order_of_statements();
    const auto starts_java = [&](std::size_t index) { return has_java_command(script_.statements[index].words); };
    auto java_commands_left = std::ranges::count_if(order, starts_java);
    for (const std::size_t index : order) {
      if (starts_java(index)) --java_commands_left;
      // Without a later java command, the command that has the prefix may be what starts the JVM.
      if (script_.statements[index].kind != Statement::Kind::end_prefix || java_commands_left > 0) visit(index);
    }
    effects_.at_end = environment(false);
    for (const JavaVariable& each : kJavaVariables) variables_.use(each.name);
    for (WordList& value : variables_.unused()) {
      note_heap_size(value);
      keep(std::move(value), false);
    }
    std::ranges::stable_sort(effects_.loose, {}, [](const WordList& each) { return each.lines.first; });
    if (line_of_early_jdk_8_ && (effects_.limits.memory || effects_.limits.processors)) {
      diagnostics_.caveats.push_back(
          fmt::format("The JDK on {} is older than 8u191 and may ignore the container's limits, which are used as "
                      "later updates use them.",
                      place(*line_of_early_jdk_8_).in_words()));
    }
    return std::move(effects_);
  }

 private:
  [[nodiscard]] Place place(std::uint64_t line) const { return {script_.file, line}; }

  [[nodiscard]] const Function* function_of(const Statement& statement) const {
    const auto found = std::ranges::partition_point(
        script_.functions, [&](const Function& each) { return each.lines.last < statement.line; });
    return found != script_.functions.end() && found->lines.first <= statement.line ? &*found : nullptr;
  }

  [[nodiscard]] bool is_in_starter(const Statement& statement) const {
    const Function* const function = function_of(statement);
    return function != nullptr && starters_.contains(function->name);
  }

  // A function that starts java is called once the variables are set, wherever it is defined.
  std::vector<std::size_t> order_of_statements() {
    std::vector<std::size_t> order(script_.statements.size());
    std::iota(order.begin(), order.end(), 0);
    for (const std::size_t index : order) {
      const Function* const function = function_of(script_.statements[index]);
      if (function != nullptr && relevance_.of_statements[index] == Relevance::starts_java)
        starters_[function->name] = function;
    }
    std::stable_partition(order.begin(), order.end(), [&](std::size_t index) {
      return !script_.statements[index].runs_last && !is_in_starter(script_.statements[index]);
    });
    return order;
  }

  // Where the options could depend on when a function is called, says that this is not followed.
  void follow_functions(const Statement& statement, bool matters) {
    const Function* const around = function_of(statement);
    if (statement.kind == Statement::Kind::command && around == nullptr) {
      const auto called = starters_.find(statement.words[0].text);
      if (called != starters_.end()) called_starter_ = called->second;
    }
    const Function* const function = around != nullptr ? around : called_starter_;
    if (!matters || !statement.assigns() || function == nullptr || is_in_starter(statement)) return;
    diagnostics_.caveats.push_back(fmt::format("The function on {} is read once, whether and wherever it is called.",
                                               place(function->lines.first).in_words()));
  }

  void visit(std::size_t index) {
    const Statement& statement = script_.statements[index];
    arms_.follow(statement);
    if (!arms_.is_taken(statement.arm)) {
      const bool is_container = script_.branches[script_.arms[statement.arm].branch].kind == Branch::Kind::containers;
      return ledger_.explain(statement.words,
                             is_container ? "is for another container" : "is in an arm that is not taken",
                             Notice::listed);
    }
    if (!statement.not_run.empty())
      return ledger_.explain(statement.words, std::string(statement.not_run), Notice::warning);
    const bool matters = relevance_.of_statements[index] >= Relevance::values;
    follow_functions(statement, matters);
    if (matters && unfollowed_ != nullptr) {
      diagnostics_.caveats.push_back(fmt::format(
          "The \"{:.20}\" on {} is not followed: every line after it is taken, so remove those that do not run.",
          unfollowed_->name, place(unfollowed_->line).in_words()));
      unfollowed_ = nullptr;
    }
    switch (statement.kind) {
      case Statement::Kind::command: return run_command(statement);
      case Statement::Kind::set:
      case Statement::Kind::append:
      case Statement::Kind::set_if_unset: return assign(statement);
      case Statement::Kind::unset: return variables_.unset(statement.name, statement.line);
      case Statement::Kind::export_variable: return void(exported_.insert(statement.name));
      case Statement::Kind::image: return read_image(statement);
      case Statement::Kind::limit:
        return effects_.limits.read(statement.name, joined(variables_.expand(statement.words)), place(statement.line),
                                    diagnostics_);
      case Statement::Kind::unfollowed: unfollowed_ = &statement; return;
      case Statement::Kind::caveat: return diagnostics_.caveats.push_back(statement.name);
      case Statement::Kind::begin_prefix: return variables_.begin_prefix();
      case Statement::Kind::end_prefix: return variables_.end_prefix();
    }
  }

  void assign(const Statement& statement) {
    variables_.assign(statement);
    if (!statement.is_local) exported_.insert(statement.name);
    const auto value = [&] { return joined(variables_.peek_at(statement.name)); };
    if (holds_jdk_folder(statement.name)) {
      note_name(value(), statement.line, jdk_of_folder_);
    } else if (holds_jdk_version(statement.name) && !jdk_of_image_) {
      note_name("jdk" + value(), statement.line, jdk_of_image_);
    }
  }

  void note_name(std::string_view name, std::uint64_t line, std::optional<Stated<unsigned>>& jdk) {
    if (const auto version = jdk_named_in(name)) jdk = {*version, place(line)};
    if (predates_container_support(name)) line_of_early_jdk_8_ = line;
  }

  void read_image(const Statement& statement) {
    const std::string image = joined(variables_.expand(statement.words));
    note_name(image, statement.line, jdk_of_image_);
    if (!is_image_of_any_jdk(image)) return;
    diagnostics_.caveats.push_back(fmt::format(
        "The image {:.100} on {} does not say which JDK it has; from JDK 9 on, the default collector is G1.", image,
        place(statement.line).in_words()));
  }

  void run_command(const Statement& statement) {
    static const Pattern picks_jdk("install|add|use|load|run|create|--set|JRE");
    WordList list{variables_.expand(statement.words), {statement.line, statement.words.back().line}};
    const std::span<const Word> before_java = std::span(list.words).first(find_java_command(list.words));
    const auto verb = std::ranges::find_if(before_java, [](const Word& word) { return picks_jdk.matches(word.text); });
    for (auto word = verb; word != before_java.end(); ++word) {
      // A log's header has "JRE (1.8.0_472-b08)", and SDKMAN has "use java 17.0.2".
      const bool is_version = word != verb && ((word - 1)->text == "JRE" || (word - 1)->text == "java");
      note_name(is_version ? "jre" + word->text : word->text, word->line, jdk_of_image_);
    }
    static const Pattern starts_nothing("(?i)export|set|env|local|exit|wait|done|pause");
    if (last_java_command_ && !list.words.empty() && !starts_nothing.matches(list.words.front().text)) {
      effects_.commands[*last_java_command_].is_final = false;
    }
    const bool is_last = statement.runs_last || std::ranges::count(before_java, "exec", &Word::text) > 0;
    keep(std::move(list), !statement.runs_last);
    if (is_last) last_java_command_.reset();
  }

  // In a shell, a command gets only the variables that are exported.
  void keep(WordList list, bool in_shell) {
    std::erase_if(list.words, [&](const Word& word) {
      if (word.jdks.has(jdk_)) return false;
      ledger_.explain({&word, 1}, fmt::format("is not for JDK {}", jdk_), Notice::listed);
      return true;
    });
    const std::size_t java = find_java_command(list.words);
    if (java == list.words.size()) {
      if (std::ranges::any_of(list.words, may_give_options)) effects_.loose.push_back(std::move(list));
      return;
    }
    JavaCommand command{.environment = environment(in_shell), .is_final = true};
    note_name(list.words[java].text, list.words[java].line, command.environment.jdk);
    list.words.erase(list.words.begin(), list.words.begin() + static_cast<std::ptrdiff_t>(java) + 1);
    command.arguments = std::move(list);
    last_java_command_ = effects_.commands.size();
    effects_.commands.push_back(std::move(command));
  }

  [[nodiscard]] Environment environment(bool in_shell) {
    Environment now{.jdk = jdk_of_folder_ ? jdk_of_folder_ : jdk_of_image_};
    for (std::size_t i = 0; i < kJavaVariables.size(); ++i) {
      const std::string name(kJavaVariables[i].name);
      if (!variables_.is_set(name)) continue;
      std::vector<Word>& words = now.variables[i] = variables_.peek_at(name);
      for (Word& word : words) word.variable = name;
      if (in_shell && !words.empty() && words[0].line > 0 && !exported_.contains(name) && !exported_.contains("*")) {
        now.caveats.push_back(
            fmt::format("The variable {} on {} is taken as exported, though the file does not export it.", name,
                        place(words[0].line).in_words()));
      }
    }
    return now;
  }

  // Such as ES_HEAP_SIZE=2g or wrapper.java.maxmemory=512.
  void note_heap_size(const WordList& value) {
    static const Pattern name(
        R"((?i).*(heap|xm[snx]|(max|min|init|initial)_?mem|jvmm[sx]|newsize|j(ava|vm)_?mem|(driver|executor|daemon|worker).memory).*|max-size|(?-i:MEMORY))");
    static const Pattern size(R"((?i)\d+([kmg]i?b?)?)");
    if (value.words.size() != 1 || !name.matches(value.words[0].variable) || !size.matches(value.words[0].text)) return;
    diagnostics_.caveats.push_back(fmt::format(
        "The setting {:.60} on {} is no JVM option and is not used, though a start script may make one of it.",
        value.words[0].variable, place(value.lines.first).in_words()));
  }

  const Script& script_;
  unsigned jdk_;
  Ledger& ledger_;
  Diagnostics& diagnostics_;
  ScriptRelevance relevance_;
  Variables variables_;
  ArmChooser arms_;
  ScriptEffects effects_;
  std::set<std::string> exported_;
  std::optional<Stated<unsigned>> jdk_of_image_;
  std::optional<Stated<unsigned>> jdk_of_folder_;  // It outranks the image's.
  std::optional<std::size_t> last_java_command_;
  std::optional<std::uint64_t> line_of_early_jdk_8_;
  const Function* called_starter_ = nullptr;
  std::map<std::string_view, const Function*> starters_;  // The functions that start java.
  const Statement* unfollowed_ = nullptr;                 // The last, until something that matters comes after it.
};

}  // namespace

ScriptEffects interpret(const Script& script, unsigned jdk, const GivenVariables& given, Choices& choices,
                        Ledger& ledger, Diagnostics& diagnostics) {
  return Interpreter(script, jdk, given, choices, ledger, diagnostics).run();
}

}  // namespace gcsim
