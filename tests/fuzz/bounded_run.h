#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "reports/tables/run_recorder.h"
#include "sim/engine/replay.h"

namespace gcsim::fuzz {

// A replay that stops before work that is merely long, or an object that is merely large, can look like a finding.
class BoundedRun final : private Listener {
 public:
  // Whether a JVM is small enough to start here.
  static bool can_run(const JvmSetup& setup);

  BoundedRun(const JvmConfig& config, Listener& listener);

  // Returns false once it has had enough, and ignores events from then on.
  bool feed(std::span<const Event> batch, const EventSource& source);
  RunRecord finish() { return replay_.finish(); }

 private:
  void on_pause(const PauseRecord& /*pause*/) override { ++pauses_; }
  Listener& joined_with(Listener& listener);

  ListenerGroup listeners_;
  bool polls_;
  unsigned pauses_ = 0;
  unsigned events_ = 0;
  Bytes allocated_;
  bool ended_ = false;
  Replay replay_;
};

// Writes all tables of one run, and keeps only its gc.log.
class TablesInMemory final : private RunStore {
 public:
  explicit TablesInMemory(const JvmSetup& setup);

  RunRecorder& recorder() { return recorder_; }
  [[nodiscard]] const std::string& gc_log() const { return gc_log_; }

 private:
  void begin(std::uint64_t /*run*/) override {}
  void append(std::uint64_t run, Detail file, std::string_view text) override;
  void finish(std::uint64_t /*run*/, std::string_view /*row_of_runs*/) override {}
  void add_caveat(std::string_view /*warning*/) override {}

  std::string gc_log_;
  RunRecorder recorder_;
};

// Runs a program that has every kind of event, and fills any eden a few times. Returns its gc.log.
std::string run_short_program(const JvmSetup& setup);

// Runs the start of a program that gcsim wrote itself, so that it is a finding if the JVM rejects an event.
std::string run_own_program(EventSource& source, const JvmConfig& config);

}  // namespace gcsim::fuzz
