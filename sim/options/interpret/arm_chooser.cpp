#include "sim/options/interpret/arm_chooser.h"

#include <algorithm>

#include <fmt/format.h>

#include "sim/options/interpret/conditions.h"

namespace gcsim {

ArmChooser::ArmChooser(const Script& script, const ScriptRelevance& relevance, Variables& variables, Choices& choices,
                       unsigned jdk, Diagnostics& diagnostics)
    : script_(script),
      relevance_(relevance.of_arms),
      variables_(variables),
      choices_(choices),
      jdk_(jdk),
      diagnostics_(diagnostics),
      taken_(script.branches.size()),
      is_guessed_(script.branches.size()) {}

bool ArmChooser::is_taken(std::size_t arm) {
  if (arm == 0) return true;
  const std::size_t branch = script_.arms[arm].branch;
  if (!is_taken(script_.branches[branch].outer_arm)) return false;
  if (!taken_[branch]) taken_[branch] = choose(script_.branches[branch]);
  return taken_[branch] == arm;
}

void ArmChooser::follow(const Statement& statement) {
  const bool runs = is_taken(statement.arm);
  if (!statement.assigns() && statement.kind != Statement::Kind::unset) return;
  if (is_guessed(statement.arm) || (runs && depends_on_guess(statement.words))) {
    guessed_variables_.insert(statement.name);
  } else if (runs && statement.kind == Statement::Kind::set) {
    guessed_variables_.erase(statement.name);
  }
}

bool ArmChooser::is_guessed(std::size_t arm) const {
  if (arm == 0) return false;
  const std::size_t branch = script_.arms[arm].branch;
  return is_guessed_[branch] || is_guessed(script_.branches[branch].outer_arm);
}

bool ArmChooser::depends_on_guess(std::span<const Word> words) const {
  return std::ranges::any_of(words, [&](const Word& word) {
    return std::ranges::any_of(variables_in(word.text), [&](auto name) { return guessed_variables_.contains(name); });
  });
}

std::vector<LineRange> ArmChooser::lines_of(std::span<const std::size_t> arms) const {
  std::vector<LineRange> lines;
  for (const std::size_t arm : arms) lines.push_back(script_.arms[arm].lines);
  return lines;
}

std::size_t ArmChooser::choose(const Branch& branch) {
  if (const auto chosen = choices_.among(lines_of(branch.arms))) return branch.arms[*chosen];
  return branch.kind == Branch::Kind::containers ? choose_container(branch) : choose_by_tests(branch);
}

std::size_t ArmChooser::choose_container(const Branch& branch) {
  const auto relevance = [&](std::size_t arm) { return std::min(relevance_[arm], Relevance::options); };
  const Relevance most = relevance(std::ranges::max(branch.arms, {}, relevance));
  std::vector<std::size_t> rivals;
  std::ranges::copy_if(branch.arms, std::back_inserter(rivals),
                       [&](std::size_t arm) { return relevance(arm) == most; });
  if (rivals.size() > 1 && most != Relevance::none) {
    diagnostics_.caveats.push_back(fmt::format(
        "Of {} containers that may run a JVM, the one on {} is taken; choose with {}.", rivals.size(),
        Place{script_.file, script_.arms[rivals[0]].lines.first}.in_words(), choices_.how_to_choose(lines_of(rivals))));
  }
  return rivals.front();
}

std::size_t ArmChooser::choose_by_tests(const Branch& branch) {
  const auto relevance = [&](std::size_t arm) { return relevance_[arm]; };
  const std::size_t most_relevant = std::ranges::max(branch.arms, {}, relevance);
  bool is_certain = true;
  std::vector<std::size_t> possible;
  for (const std::size_t arm : branch.arms) {
    const std::optional<TestResult> result = result_of_test(script_.arms[arm], variables_, jdk_);
    is_certain = is_certain && result && !result->is_assumed && !depends_on_guess(script_.arms[arm].test);
    if (!result || result->holds) possible.push_back(arm);
    if (result && result->holds) break;
  }
  is_guessed_[script_.arms[most_relevant].branch] = !is_certain;
  // The file was given for its options, and for the JVM that it starts.
  std::size_t taken = std::ranges::max(possible, {}, relevance);
  if (is_certain || relevance(most_relevant) == Relevance::none) return taken;
  if (relevance(most_relevant) == Relevance::starts_java && relevance(taken) != Relevance::starts_java)
    taken = most_relevant;

  const Arm& arm = script_.arms[taken];
  diagnostics_.caveats.push_back(
      fmt::format("The branch on {} cannot be decided from the file, so {} is assumed to run; choose with {}{}.",
                  Place{script_.file, script_.arms[branch.arms.front()].lines.first}.in_words(),
                  arm.is_written ? fmt::format("the arm on line {}", arm.lines.first) : "no arm",
                  choices_.how_to_choose(lines_of(branch.arms)),
                  script_.arms[branch.arms.back()].is_written ? "" : ", which takes none"));
  return taken;
}

}  // namespace gcsim
