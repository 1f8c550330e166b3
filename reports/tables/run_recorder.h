#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "model/events/listener_group.h"
#include "reports/measures/run_meter.h"
#include "reports/tables/detail_tables.h"
#include "reports/tables/finished_run.h"

namespace gcsim {

// Where the runs of a study put their text. Several threads may call it at once, for different runs.
class RunStore {
 public:
  virtual ~RunStore() = default;

  // Voids whatever an earlier attempt at the run has stored.
  virtual void begin(std::uint64_t run) = 0;
  virtual void append(std::uint64_t run, Detail file, std::string_view text) = 0;
  virtual void finish(std::uint64_t run, std::string_view row_of_runs) = 0;
  // A warning about the inputs, which stays with the results. It comes before the end of the run that it concerns.
  virtual void add_caveat(std::string_view warning) = 0;
};

// The tables that all runs of a study fill.
struct StudyTables {
  StudyTables(std::span<const std::string> axes, std::vector<Detail> kept_details);

  void keep_only(const LogFilter& can_fill);

  Table<FinishedRun> runs;
  DetailTables details;
  std::vector<Detail> kept;
};

// Turns the records of one run, simulated or real, into its rows and its log. It holds about a megabyte at most,
// and the list of pauses.
class RunRecorder final : private Listener {
 public:
  RunRecorder(const StudyTables& tables, RunLabel label, const JvmSetup& setup, RunStore& store);
  RunRecorder(const RunRecorder&) = delete;
  RunRecorder& operator=(const RunRecorder&) = delete;
  ~RunRecorder() override = default;

  [[nodiscard]] Listener& listener() { return listeners_; }
  // A run that does not get here leaves nothing in the tables.
  RunMeasures finish(const RunRecord& record);

 private:
  void on_collection(const CollectionRecord& collection) override;
  void on_cycle(const CycleRecord& cycle) override;
  void on_pause(const PauseRecord& pause) override;

  template <class Row>
  void add(Detail file, const Table<Row>& table, const Row& row);
  template <class Record>
  void add_parts(const Record& record, std::uint64_t gc, std::uint64_t cycle);
  void store_if_large();
  void store();

  const StudyTables& tables_;
  RunLabel label_;
  JvmSetup setup_;
  RunStore& store_;
  std::string run_cell_;
  std::array<bool, kDetailCount> keeps_{};
  std::array<std::string, kDetailCount> texts_;
  bool begun_ = false;
  RunMeter meter_;
  ThreadGroupSums thread_groups_{label_.named_threads};
  std::ostringstream log_text_;
  std::unique_ptr<Listener> log_;
  ListenerGroup listeners_;
};

}  // namespace gcsim
