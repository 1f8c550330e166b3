#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "reports/tables/finished_run.h"
#include "reports/tables/table.h"
#include "sim/engine/engine.h"
#include "sim/scenario/jvm_options.h"
#include "sim/studies/tune/option_lists.h"
#include "sim/studies/tune/shift.h"
#include "sim/studies/tune/tried_run.h"

namespace gcsim {

// The scenario's program, perhaps shifted, on a JVM with these options and no others.
struct WantedRun {
  OptionList options;
  ProgramShift shift{};
};

// A search's runs.csv has the usual columns, and these axes.
std::span<const std::string> tried_axes();
const Table<FinishedRun>& tried_runs_table();

// Keeps runs for a later attempt at the same search, which numbers them alike.
class RunMemory {
 public:
  virtual ~RunMemory() = default;

  [[nodiscard]] virtual std::optional<TriedRun> recall(std::uint64_t number) const = 0;
  // Is called by one thread at a time.
  virtual void remember(std::uint64_t number, const TriedRun& run) = 0;
};

// The simulations of one search, each made once and numbered from 1. The first is of the options that the user gave,
// and is the measure by which later ones are given up.
class TriedRuns {
 public:
  struct Entry {
    WantedRun wanted;
    TriedRun run;
  };

  TriedRuns(Scenario scenario, Engine& engine);

  // `memory` may be null. `on_progress` is told how many runs are done in all.
  void report_to(RunMemory* memory, Engine::Progress on_progress);

  // Throws InputError if the JVM would not start, or if its eden is too small for the trace.
  [[nodiscard]] ConfiguredJvm jvm_with(const OptionList& options) const;

  // In the same order. Null for those that would take the number of runs past `limit`.
  std::vector<const TriedRun*> get(std::span<const WantedRun> wanted, std::uint64_t limit);

  // A run is given up when its full collections have marked so many bytes for each that was allocated, and far more
  // than those of the first run.
  void give_up_at(double marked_per_allocated) { marked_per_allocated_ = marked_per_allocated; }

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const std::deque<Entry>& all() const { return entries_; }
  [[nodiscard]] std::uint64_t count() const { return entries_.size(); }
  // runs.csv, without the runs that were given up.
  [[nodiscard]] std::string table() const;

 private:
  [[nodiscard]] RunLabel label_of(std::uint64_t number) const;
  void simulate(std::span<const Trial> trials, std::span<const std::uint64_t> numbers);

  Scenario scenario_;
  TraceInfo trace_;
  Engine& engine_;
  RunMemory* memory_ = nullptr;
  Engine::Progress on_progress_ = [](double /*runs_done*/) {};
  double marked_per_allocated_ = 2;
  std::deque<Entry> entries_;
  std::map<std::pair<JvmConfig, ProgramShift>, std::uint64_t> numbers_;
};

}  // namespace gcsim
