#pragma once

// What `tune` looks for.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/measures/measures.h"
#include "sim/studies/tune/tried_run.h"

namespace gcsim {

// A column of runs.csv that a goal can name: a measure, or the heap's limit.
class GoalColumn {
 public:
  explicit GoalColumn(const AnyMeasure& measure) : measure_(&measure) {}
  static GoalColumn heap() { return {}; }
  // Throws InputError, with the nearest name.
  static GoalColumn named(std::string_view name);
  static std::vector<GoalColumn> all();

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] std::string_view meaning() const;
  // For people: "longest pause", "full collections".
  [[nodiscard]] std::string title() const;
  // "the longest pause", "the number of full collections"
  [[nodiscard]] std::string subject() const;
  [[nodiscard]] bool is_heap() const { return measure_ == nullptr; }
  // Whether it follows from the costs, and so is only an estimate.
  [[nodiscard]] bool is_timed() const { return holds<Duration>() || holds<Percent>(); }
  [[nodiscard]] bool is_in_log() const { return is_heap() || measure_->in_log != InLog::never; }
  // As the program's share of the time is.
  [[nodiscard]] bool is_better_high() const;

  // What a run lacks, such as the longest of no pauses, is at its best.
  [[nodiscard]] double of(const TriedRun& run) const;
  // As it would be if every pause were so many times as long.
  [[nodiscard]] double of(const TriedRun& run, double pause_factor) const;
  [[nodiscard]] std::string readable(double value) const;
  // In the column's own unit, or with another such as `ms`, `m` or `%`. Throws InputError.
  [[nodiscard]] double parse(std::string_view text) const;

  friend bool operator==(GoalColumn, GoalColumn) = default;

 private:
  GoalColumn() = default;

  template <class T>
  [[nodiscard]] bool holds() const {
    return is_heap() ? std::is_same_v<T, Bytes> : std::holds_alternative<T>(measure_->zero);
  }

  const AnyMeasure* measure_ = nullptr;
};

inline constexpr std::string_view kUsualGoals =
    "pause_total_ns, pause_max_ns, young_pause_p99_ns, full_collections, gc_percent or max_heap_bytes";

struct Requirement {
  GoalColumn column;
  double limit = 0;
  bool is_floor = false;

  // From COLUMN<=VALUE or COLUMN>=VALUE. Throws InputError.
  static Requirement parse(std::string_view text);

  // Above 1 if the run fails it, and the further the worse.
  [[nodiscard]] double strain(const TriedRun& run, double pause_factor = 1) const;
  [[nodiscard]] bool is_met_by(const TriedRun& run) const { return strain(run) <= 1; }
  // "the longest pause at 20 ms or less"
  [[nodiscard]] std::string readable() const;
};

// Real pauses are often this much longer than simulated ones: see docs/times.md.
inline constexpr double kDefaultHeadroom = 1.5;

struct TuningGoal {
  GoalColumn minimized{kMeasures.pause_total};
  std::vector<Requirement> requirements{};
  // The requirements should still hold if every pause is so many times as long.
  double headroom = kDefaultHeadroom;

  [[nodiscard]] bool names_heap() const;
  [[nodiscard]] bool requires_times() const;
  [[nodiscard]] bool is_met_by(const TriedRun& run) const;
  // The first that a completed run fails, or null.
  [[nodiscard]] const Requirement* failed_by(const TriedRun& run) const;
  // "minimize the total pause time, with the longest pause at 20 ms or less"
  [[nodiscard]] std::string readable() const;
};

// For --minimize. Throws InputError.
GoalColumn column_to_minimize(std::string_view name);

}  // namespace gcsim
