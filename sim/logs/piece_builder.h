#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/logs/logged_run.h"

namespace gcsim {

// A stretch of log that certainly comes from one JVM.
struct LogPiece {
  LoggedRun run;
  std::optional<Duration> jvm_start_date;
  bool begins_a_jvm = false;  // It has a header, and not that of a rotated file.
};

// What may stand before an entry.
struct Stamp {
  std::optional<Duration> uptime;
  std::optional<Duration> date;
};

// One pause, as both formats tell it.
struct LoggedPause {
  GcCause cause = GcCause::unstated;
  Duration start{};
  Duration length{};
  bool inside_remark = false;
  std::optional<LoggedCollection> young;
  std::optional<LoggedCollection> full;
};

inline constexpr auto kGenerationNames = std::to_array<std::string_view>(
    {"ParNew", "PSYoungGen", "DefNew", "ASParNew", "CMS", "Tenured", "ParOldGen", "PSOldGen", "ASCMS"});

// Gathers what the readers of both formats find. Logs that pass a limit are an InputError.
class PieceBuilder {
 public:
  // Comes before all else.
  void begin_file(std::string file);

  [[nodiscard]] LoggedRun& run() { return pieces_.back().run; }

  // A JVM's first line, or that of a file that it rotated to.
  void header(bool rotated);
  // The time at which a pause starts. One that lies before the last begins a new piece.
  Duration begin_pause(const Stamp& stamp);
  // Learns the collector from one of kGenerationNames. Returns the kind of collection that the name stands for.
  CollectionKind generation(std::string_view name);

  void add(LoggedPause pause);
  // A pause whose generations' sizes are not logged.
  void add_bare_pause() { ++bare_pauses_; }
  void add_cpu_time(Duration time);

  void initial_mark(Duration start, Duration length, Occupancy old);
  void remark(Duration start, Duration length);
  // `phase` is the member that holds its length.
  void concurrent_phase(Duration CycleRecord::*phase, const Stamp& end, Duration length);

  [[nodiscard]] std::uint64_t bare_pauses() const { return bare_pauses_; }
  std::vector<LogPiece> take();

 private:
  void cut();
  void end_cycle(CycleOutcome outcome);
  void count_entry();
  void count_time(Duration time);

  std::string file_;
  std::vector<LogPiece> pieces_;
  std::optional<CycleRecord> cycle_;
  std::uint64_t bare_pauses_ = 0;
  std::uint64_t entries_ = 0;
  Duration total_time_{};  // Of all that has a length. Its limit keeps every later sum from overflowing.
  Duration latest_{};
  bool rotating_ = false;
};

[[noreturn]] void reject_collector(std::string_view name);

// Puts pieces in order, and joins those of one JVM.
std::vector<LoggedRun> join_pieces(std::vector<LogPiece> pieces);

}  // namespace gcsim
