#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "sim/options/interpret/relevance.h"
#include "sim/options/interpret/variables.h"
#include "sim/options/parse/choices.h"

namespace gcsim {

// Takes one arm of each branch: the user's choice, the one that the variables decide, or a guess with a caveat.
class ArmChooser {
 public:
  ArmChooser(const Script& script, const ScriptRelevance& relevance, Variables& variables, Choices& choices,
             unsigned jdk, Diagnostics& diagnostics);

  // A branch is decided when it is first asked about, with the variables as they are then.
  bool is_taken(std::size_t arm);
  // To be called for each statement in turn. A test of a variable that a guessed branch may set is a guess too.
  void follow(const Statement& statement);

 private:
  [[nodiscard]] bool is_guessed(std::size_t arm) const;
  [[nodiscard]] bool depends_on_guess(std::span<const Word> words) const;
  std::size_t choose(const Branch& branch);
  std::size_t choose_container(const Branch& branch);
  std::size_t choose_by_tests(const Branch& branch);
  [[nodiscard]] std::vector<LineRange> lines_of(std::span<const std::size_t> arms) const;

  const Script& script_;
  const std::vector<Relevance>& relevance_;
  Variables& variables_;
  Choices& choices_;
  unsigned jdk_;
  Diagnostics& diagnostics_;
  std::vector<std::optional<std::size_t>> taken_;  // By branch.
  std::vector<bool> is_guessed_;                   // By branch.
  std::set<std::string_view> guessed_variables_;
};

}  // namespace gcsim
