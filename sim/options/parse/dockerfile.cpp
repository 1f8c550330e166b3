#include "sim/options/parse/dockerfile.h"

#include <algorithm>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "sim/options/base/diagnostics.h"
#include "sim/system/words.h"

namespace gcsim {

bool Dockerfile::read_instruction(const Context& context, std::span<const Word> words, bool& in_run) {
  // In small letters, these words begin lines in other languages too.
  const bool names_image =
      same_word(words[0].text, "from") && words.size() > 1 && words[1].text.find(':') != std::string::npos;
  const std::string instruction =
      names_image || !stages_.empty() ? absl::AsciiStrToUpper(words[0].text) : words[0].text;
  if (instruction == "ARG" || instruction == "ENV") note_variables(words.subspan(1), instruction == "ARG");
  if (instruction == "FROM" && words.size() > 1) {
    begin_stage(context, words.subspan(1));
  } else if (instruction == "ENTRYPOINT" || instruction == "CMD") {
    if (stages_.empty()) stages_.push_back({script_.statements.size()});
    replace(instruction == "CMD" ? stages_.back().command : stages_.back().entry_point, context, words.subspan(1));
  } else {
    in_run = in_run || instruction == "RUN" || instruction == "HEALTHCHECK";
    const bool sets_options = begins_with_assignment(words.subspan(instruction == "RUN" ? 1 : 0)) &&
                              std::ranges::any_of(words, may_affect_heap, &Word::text);
    if (!in_run || (!sets_options && !has_java_command(words))) return false;
    Context aside = context;
    aside.not_run = "is not in the command that starts the container";
    add_words(script_, aside, {words.begin(), words.end()});
  }
  return true;
}

void Dockerfile::begin_stage(const Context& context, std::span<const Word> words) {
  if (words.size() > 1 && words.front().text.starts_with("--")) words = words.subspan(1);
  Stage stage{script_.statements.size()};
  if (const auto base = stage_names_.find(words[0].text); base != stage_names_.end()) stage.base = base->second;
  if (words.size() == 3 && same_word(words[1].text, "as")) stage_names_[words[2].text] = stages_.size();
  if (!stage.base) add_statement(script_, context, {Statement::Kind::image, "", {words[0]}, words[0].line});
  stages_.push_back(std::move(stage));
}

void Dockerfile::replace(std::vector<Word>& command, Context context, std::span<const Word> words) {
  context.not_run = "is in a command that a later one replaces";
  add_words(script_, context, std::exchange(command, {words.begin(), words.end()}));
}

void Dockerfile::note_variables(std::span<const Word> words, bool are_for_build) {
  for (const Word& word : words) {
    const std::string name = word.text.substr(0, word.text.find('='));
    if (!are_for_build || !is_for_build_.contains(name)) is_for_build_[name] = are_for_build;
  }
}

// The writer means the container's command to get their values, and so it does here.
void Dockerfile::note_unknown_variables(const Context& context, std::span<const Word> command) {
  const bool lacks_shell = begins_java_command(command, 0) && command[0].quoted;
  for (const Word& word : command) {
    if (!word.text.starts_with('$') && !may_affect_heap(word.text) && !word.text.starts_with("java ")) continue;
    for (const std::string_view name : variables_in(word.text)) {
      const auto found = is_for_build_.find(name);
      if (!lacks_shell && (found == is_for_build_.end() || !found->second)) continue;
      add_caveat(
          script_, context,
          fmt::format(
              "The variable {:.60} on {} is used, though {}.", name, Place{script_.file, word.line}.in_words(),
              lacks_shell ? "Docker puts no values into a command in brackets" : "ARG sets it only for the build"));
    }
  }
}

void Dockerfile::finish(Context context) {
  if (stages_.empty()) return;
  std::vector<bool> is_used(stages_.size());
  std::vector<Word> entry_point;
  std::vector<Word> command;
  for (std::optional<std::size_t> index = stages_.size() - 1; index; index = stages_[*index].base) {
    is_used[*index] = true;
    if (command.empty() && entry_point.empty()) command.swap(stages_[*index].command);
    if (entry_point.empty()) entry_point.swap(stages_[*index].entry_point);
  }
  constexpr std::string_view kEarlierStage = "is in an earlier stage of the build";
  for (std::size_t i = 0; i + 1 < stages_.size(); ++i) {
    for (std::size_t each = stages_[i].first_statement; !is_used[i] && each < stages_[i + 1].first_statement; ++each) {
      script_.statements[each].not_run = kEarlierStage;
    }
  }
  for (const Stage& stage : stages_) {
    for (const auto* const unused : {&stage.entry_point, &stage.command}) {
      add_words(script_, {.arm = context.arm, .depth = context.depth, .not_run = kEarlierStage}, *unused);
    }
  }
  context.runs_last = true;
  entry_point.insert(entry_point.end(), command.begin(), command.end());
  note_unknown_variables(context, entry_point);
  add_words(script_, context, std::move(entry_point));
}

}  // namespace gcsim
