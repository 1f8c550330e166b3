// What the scripts in scripts/packaging/completion ask. The answer's first line says which paths the shell is to add:
// `files`, `folders` or `none`. Each further line has a word, a tab and what the word means.

#include <algorithm>
#include <array>
#include <memory>
#include <ostream>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "model/config/flag_table.h"
#include "model/config/jdks/jdks.h"
#include "sim/cli/declarations.h"
#include "sim/scenario/examples.h"
#include "sim/studies/compare/comparison.h"
#include "sim/studies/tune/flag_space.h"
#include "sim/traces/open_trace.h"

namespace gcsim {
namespace {

constexpr std::array<std::string_view, 7> kNamesOfFiles{"COMMAND", "FILE", "IN", "INPUT", "OUT", "SCENARIO", "TRACE"};

const DeclaredArgument* option_named(const Declarations& declared, const std::string& word) {
  const auto found = std::ranges::find_if(
      declared.options, [&](const DeclaredArgument& option) { return std::ranges::count(option.names, word) > 0; });
  return found == declared.options.end() ? nullptr : &*found;
}

// The ways in which one word may go on.
class Completion {
 public:
  explicit Completion(std::string start) : start_(std::move(start)) {}

  // `group` is empty, or a group's name and a blank.
  void offer_after(const std::string& group, std::span<const std::string> before) {
    for (const CommandInfo& command : commands()) {
      const std::optional<std::string_view> word = command.word_within(group);
      if (word && before.empty()) offer(*word, command.summary);
      if (before.empty() || word != before.front()) continue;
      if (command.is_group()) return offer_after(group + before.front() + ' ', before.subspan(1));
      return offer_arguments(declarations_of(command), before.subspan(1));
    }
    if (before.empty() && start_.starts_with('-')) {
      offer("--help", "List the commands.");
      offer("--version", "Print gcsim's version.");
    }
  }

  [[nodiscard]] std::string answer() const { return fmt::format("{}\n{}", paths_, lines_); }

 private:
  void offer(std::string_view word, std::string_view meaning = "") {
    if (word.starts_with(start_)) lines_ += fmt::format("{}\t{}\n", word, meaning);
  }

  void offer_arguments(const Declarations& declared, std::span<const std::string> before) {
    const DeclaredArgument* owed_a_value = nullptr;
    std::size_t operands = 0;
    bool options_ended = false;
    for (const std::string& word : before) {
      if (std::exchange(owed_a_value, nullptr) != nullptr) continue;
      if (options_ended || !word.starts_with('-')) {
        ++operands;
      } else if (const DeclaredArgument* const option = option_named(declared, word)) {
        if (!option->value_name.empty()) owed_a_value = option;
      }
      options_ended = options_ended || word == "--";
    }
    if (owed_a_value != nullptr) return offer_values(*owed_a_value);
    if (options_ended && declared.words_after_dashes) return offer_values(*declared.words_after_dashes);
    if (options_ended || !start_.starts_with('-')) {
      if (operands < declared.operands.size()) return offer_values(declared.operands[operands]);
      if (!declared.operands.empty() && repeats(declared.operands.back().occurs)) {
        return offer_values(declared.operands.back());
      }
    }
    if (!options_ended) offer_options(declared);
  }

  void offer_options(const Declarations& declared) {
    for (const DeclaredArgument& option : declared.options) {
      for (const std::string& name : option.names) offer(name, option.help);
    }
    offer("--help", "Describe this command.");
    // There are so many that they would bury the command's own.
    if (!declared.takes_jvm_options || !start_.starts_with("-X")) return;
    for (const FlagSpec& flag : flag_table()) {
      if (flag.type() == FlagType::boolean) {
        offer(flag.option("true"), flag.help);
        offer(flag.option("false"), flag.help);
      } else {
        offer(flag.option(""), flag.help);
      }
    }
  }

  // A value's name says what it is.
  void offer_values(const DeclaredArgument& argument) {
    const std::string& name = argument.value_name;
    if (std::ranges::count(kNamesOfFiles, name) > 0) paths_ = "files";
    if (name == "DIR") paths_ = "folders";
    if (name == "EXAMPLE" || name == "SCENARIO" || name == "INPUT") {
      for (const Example& example : examples()) offer(example.name, summary_of(example));
    } else if (name == "FORMAT") {
      for (const std::string_view format : kTraceFormatNames) offer(format);
    } else if (name == "COLLECTORS") {
      for (const CollectorKind kind : weighted_collectors()) offer_in_list(kind->name);
    } else if (name == "COLUMN" || name == "CONDITION") {
      for (const GoalColumn column : GoalColumn::all()) offer(column.name(), column.meaning());
    } else if (name == "NAMES") {
      for (const std::string_view varied : Freedom::names()) offer_in_list(varied);
    } else if (name == "JDKS") {
      for (const unsigned version : jdk_versions())
        offer_in_list(std::to_string(version), nearest_jdk(version).release);
    }
  }

  void offer_in_list(std::string_view item, std::string_view meaning = "") {
    offer(start_.substr(0, start_.rfind(',') + 1) + std::string(item), meaning);
  }

  std::string start_;
  std::string_view paths_ = "none";
  std::string lines_;
};

class CompleteCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.words_after_dashes("WORD", words_, "What follows `gcsim`. The last word is the unfinished one.");
  }

  void run(const Console& console) override {
    Completion completion(words_.back());
    completion.offer_after("", std::span{words_}.first(words_.size() - 1));
    console.out << completion.answer();
  }

 private:
  std::vector<std::string> words_;
};

}  // namespace

std::unique_ptr<Command> make_complete_command() { return std::make_unique<CompleteCommand>(); }

}  // namespace gcsim
