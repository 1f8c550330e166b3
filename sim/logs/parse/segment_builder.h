#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/logs/base/log_entry.h"

namespace gcsim {

// What may stand before an entry.
struct Stamp {
  std::optional<Duration> uptime;
  std::optional<Duration> date;
};

// The segments of all files. Logs that pass a limit are an InputError.
class SegmentStore {
 public:
  void add(LogSegment segment);
  void count_entry(EntryKind kind);
  void count_times(const LogEntry& entry);
  void note_header() { has_header_ = true; }
  [[nodiscard]] bool has_header() const { return has_header_; }
  std::vector<LogSegment> take() { return std::move(segments_); }

 private:
  std::vector<LogSegment> segments_;
  bool has_header_ = false;
  std::uint64_t pauses_ = 0;
  std::uint64_t phases_ = 0;
  Duration total_time_{};  // Of all that has a length. Its limit keeps every later sum from overflowing.
};

// Gathers what the readers of both formats find in one file, and cuts it into segments wherever another JVM may begin.
class SegmentBuilder {
 public:
  // `place` is kept up to date by the caller.
  SegmentBuilder(SegmentStore& store, const LinePlace& place, std::string source);

  [[nodiscard]] const LinePlace& place() const { return place_; }
  [[nodiscard]] LogSegment& segment() { return segment_; }
  [[nodiscard]] LoggedRun& run() { return segment_.run; }

  // A JVM's first line, or that of a file that it rotated to.
  void header(bool rotated);
  // What is printed as a JVM starts, perhaps before its header, is kept for the next entry's segment.
  void announce(const JdkRange& banner) { banner_ = banner; }
  void announce(std::vector<std::string> options) { options_ = std::move(options); }
  // The time of a line on the segment's clock. One that lies before the last begins a new segment.
  Duration time_of(const Stamp& stamp);
  // These three learn the collector from what only it logs.
  void note_generation(const GenerationName& generation);
  void note_concurrent_cycle();
  void note_failure_among_totals();

  void add(LogEntry entry);
  void add_cpu_times(const LoggedCpu& times);
  // Ends the segment.
  void cut();

 private:
  SegmentStore& store_;
  const LinePlace& place_;
  LogSegment segment_;
  std::optional<JdkRange> banner_;
  std::vector<std::string> options_;
  Duration latest_{};
  bool rotating_ = false;
};

}  // namespace gcsim
