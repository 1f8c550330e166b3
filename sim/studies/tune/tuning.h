#pragma once

// From a scenario and a goal to advice.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reports/study/study_info.h"
#include "sim/studies/tune/goal.h"
#include "sim/studies/tune/tried_runs.h"

namespace gcsim {

// The usual budget. Varying the heap counts as a further collector.
inline constexpr std::uint64_t kRunsForOneCollector = 140;
inline constexpr std::uint64_t kRunsForEachFurther = 70;

struct TuningTask {
  TuningGoal goal{};
  std::vector<std::string> varied{};  // As --vary names them.
  std::optional<std::uint64_t> budget{};
};

enum class TuningVerdict : std::uint8_t {
  improved,      // Other flags meet the goal better.
  keep,          // The given flags meet the requirements, and nothing beats them by more than the model's error.
  out_of_reach,  // No setting meets the requirements. The answer is the nearest.
};

struct TunedSetting {
  OptionList options;
  CollectorKind collector;
  TriedRun run;
};

struct FlagChange {
  std::string what;                 // "-Xmn20m in place of -Xmn8m"
  std::string effect;               // A sentence on the answer without it.
  std::optional<double> without{};  // The minimized column then.
  std::string price{};
};

// How much more may be alive while the answer holds.
struct TuningMargin {
  double share = 0;
  Bytes alive;         // Of which that is a share.
  std::string beyond;  // What goes wrong at the next step, if that was found.
  double next_share = 0;
  double headroom = 1;  // How many times as long its pauses may be, up to 10.
};

struct Tuning {
  [[nodiscard]] bool changes_flags() const { return answer.options != given.options; }

  TuningGoal goal;  // With the headroom that could be had.
  TuningVerdict verdict{};
  TunedSetting given;
  TunedSetting answer;
  OptionList best_options{};  // Even if they are not advised.
  double gain = 0;            // Of those.
  double error = 0;           // A smaller gain is none.
  bool is_needed = false;     // The given flags fail the requirements or the shifts, and the answer does better.
  std::vector<FlagChange> changes{};
  std::optional<TuningMargin> margin{};
  std::vector<TunedSetting> by_collector{};  // The best under each, if several were tried.
  // Each on other heaps too, in the order of their sizes.
  std::vector<TriedRun> given_by_heap{};
  std::vector<TriedRun> answer_by_heap{};
  std::vector<TriedRun> tried{};  // All that completed, unshifted.
  bool varies_heap = false;
  bool had_small_budget = false;
  bool knows_live_data = false;  // Only a collection shows it.
  std::uint64_t settings = 0;
  std::uint64_t runs = 0;
  StudyInfo study{};
};

// The scenario's flags as `java` would take them, with what its `collector` and `heap_factor` stand for.
OptionList given_options(const Scenario& scenario, Engine& engine);

// The most runs that the task will take. Throws InputError if it cannot be done.
std::uint64_t budget_of(const TuningTask& task, const TriedRuns& runs, const OptionList& given);

// `runs` must have none yet.
Tuning tune(const TuningTask& task, TriedRuns& runs, const OptionList& given);

}  // namespace gcsim
