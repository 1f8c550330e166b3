#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace gcsim {

// The files that a run writes as it goes. Journals store these numbers, so a new one comes last.
enum class Detail : std::uint8_t {
  collections,
  pauses,
  tlabs,
  ages,
  references,
  workers,
  cycles,
  gc_log,
  regions,
  thread_groups
};

inline constexpr std::array kDetailTables{Detail::collections, Detail::pauses,     Detail::tlabs,
                                          Detail::ages,        Detail::references, Detail::workers,
                                          Detail::cycles,      Detail::regions,    Detail::thread_groups};
inline constexpr std::size_t kDetailCount = kDetailTables.size() + 1;

constexpr std::string_view name_of(Detail detail) {
  constexpr std::array<std::string_view, kDetailCount> kNames{
      "collections", "pauses", "tlabs", "ages", "references", "workers", "cycles", "gc", "regions", "thread_groups"};
  return kNames[static_cast<std::size_t>(detail)];
}

inline std::string file_name_of(Detail detail) {
  return std::string(name_of(detail)) + (detail == Detail::gc_log ? ".log" : ".csv");
}

// The table that has a row for each run, and the one that is worked out from it.
inline constexpr std::string_view kRunsFile = "runs.csv";
inline constexpr std::string_view kSummaryFile = "summary.csv";

}  // namespace gcsim
