#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/logs/log_entry.h"

namespace gcsim {

// What may stand before an entry.
struct Stamp {
  std::optional<Duration> uptime;
  std::optional<Duration> date;
};

inline constexpr auto kGenerationNames = std::to_array<std::string_view>(
    {"ParNew", "PSYoungGen", "DefNew", "ASParNew", "CMS", "Tenured", "ParOldGen", "PSOldGen", "ASCMS"});

// The pieces of all files. Logs that pass a limit are an InputError.
class PieceStore {
 public:
  void add(LogPiece piece);
  void count_entry(EntryKind kind);
  void count_times(const LogEntry& entry);
  void note_header() { has_header_ = true; }
  [[nodiscard]] bool has_header() const { return has_header_; }
  std::vector<LogPiece> take() { return std::move(pieces_); }

 private:
  std::vector<LogPiece> pieces_;
  bool has_header_ = false;
  std::uint64_t pauses_ = 0;
  std::uint64_t phases_ = 0;
  Duration total_time_{};  // Of all that has a length. Its limit keeps every later sum from overflowing.
};

// Gathers what the readers of both formats find in one file, and cuts it into pieces wherever another JVM may begin.
class PieceBuilder {
 public:
  // `place` is kept up to date by the caller.
  PieceBuilder(PieceStore& store, const LinePlace& place, std::string source);

  [[nodiscard]] const LinePlace& place() const { return place_; }
  [[nodiscard]] LogPiece& piece() { return piece_; }
  [[nodiscard]] LoggedRun& run() { return piece_.run; }

  // A JVM's first line, or that of a file that it rotated to.
  void header(bool rotated);
  // What is printed as a JVM starts, perhaps before its header, is kept for the next entry's piece.
  void announce(const JdkRange& banner) { banner_ = banner; }
  void announce(std::vector<std::string> options) { options_ = std::move(options); }
  // The time of a line on the piece's clock. One that lies before the last begins a new piece.
  Duration time_of(const Stamp& stamp);
  // Learns the collector from one of kGenerationNames. Returns the kind of collection that the name stands for.
  CollectionKind generation(std::string_view name);

  void add(LogEntry entry);
  void add_cpu_times(const LoggedCpu& times);
  // Ends the piece.
  void cut();

 private:
  PieceStore& store_;
  const LinePlace& place_;
  LogPiece piece_;
  std::optional<JdkRange> banner_;
  std::vector<std::string> options_;
  Duration latest_{};
  bool rotating_ = false;
};

}  // namespace gcsim
