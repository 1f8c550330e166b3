#pragma once

// Finds the best setting in a hundred runs or two. Flags have few sensible values, and the measures jump between them,
// so this is a pattern search from the best of a Sobol sample, and no method for smooth functions. Each of its steps is
// a batch of runs that does not depend on the number of threads.

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "sim/studies/tune/flag_space.h"

namespace gcsim {

struct FlagChoice {
  std::size_t space = 0;
  FlagSteps steps;

  friend auto operator<=>(const FlagChoice&, const FlagChoice&) = default;
};

// Less is better.
struct ChoiceRank {
  unsigned unfinished = 0;  // Of its runs.
  double violation = 0;     // Of the requirements. Like the score, it is a logarithm, and grows with each change.
  double score = 0;

  friend auto operator<=>(const ChoiceRank&, const ChoiceRank&) = default;
};

// The program as it is, and then under each shift.
using ChoiceRuns = std::vector<const TriedRun*>;

class FlagSearch {
 public:
  // The first of `runs` must be that of the given options.
  FlagSearch(TriedRuns& runs, std::span<const FlagSpace> spaces, TuningGoal goal, std::uint64_t budget);

  // Takes `runs` to `limit` at most. Then `simplify` takes them to its own.
  void search(std::uint64_t limit);
  // Takes back each change that does not earn its place.
  void simplify(std::uint64_t limit);

  [[nodiscard]] FlagChoice given() const { return {0, spaces_.front().as_given()}; }
  [[nodiscard]] const FlagChoice& best() const { return best_; }
  [[nodiscard]] std::optional<FlagChoice> best_in(std::size_t space) const;
  [[nodiscard]] OptionList options(const FlagChoice& choice) const;
  // Only as many as have been made, which may be none.
  [[nodiscard]] ChoiceRuns runs_of(const FlagChoice& choice) const;

  // Of runs that may be shifted, without regard to the number of changes.
  [[nodiscard]] ChoiceRank rank_of(const ChoiceRuns& runs) const;
  // The share of `from` that the minimized column is lower by in `to`. Of the elapsed time, only the pauses count.
  [[nodiscard]] double gain(const TriedRun& from, const TriedRun& to) const;
  // With the headroom that could be had.
  [[nodiscard]] const TuningGoal& goal() const { return goal_; }
  [[nodiscard]] Bytes alive() const { return alive_; }
  // With that share more alive. Shifts of different numbers have different timing.
  [[nodiscard]] ProgramShift shift(double more_alive, unsigned number) const;
  [[nodiscard]] const std::vector<ProgramShift>& shifts() const { return shifts_; }

 private:
  void start(std::size_t space);
  [[nodiscard]] std::vector<FlagChoice> single_changes(const FlagChoice& from) const;
  [[nodiscard]] std::vector<FlagChoice> sample_around(const FlagChoice& from, std::size_t count) const;
  [[nodiscard]] std::vector<FlagChoice> neighbours(std::size_t flag) const;
  void descend();
  void settle_headroom();
  void choose_shifts();

  // Runs them, and shifts the most promising, up to that many. Returns whether one is the new best.
  bool consider(std::span<const FlagChoice> choices, std::size_t most_judged);
  void run(std::span<const FlagChoice> choices);
  bool judge(const FlagChoice& choice);
  void choose_best();
  [[nodiscard]] bool is_judged(const FlagChoice& choice) const;
  [[nodiscard]] ChoiceRank rank_of(const FlagChoice& choice) const;
  [[nodiscard]] ChoiceRank rank_as_it_is(const FlagChoice& choice) const;
  [[nodiscard]] double score_of(const TriedRun& run) const;

  TriedRuns& runs_;
  std::span<const FlagSpace> spaces_;
  TuningGoal goal_;
  std::uint64_t budget_;
  std::uint64_t limit_ = 0;
  double floor_ = 0;  // What no setting takes from the minimized column.
  double weight_of_ease_ = 0;
  Bytes alive_;
  Bytes allocated_;
  std::vector<ProgramShift> shifts_;
  std::map<FlagChoice, ChoiceRuns> tried_;
  FlagChoice best_;
};

}  // namespace gcsim
