#pragma once

// What a collector of regions adds to the record of a collection. Whatever is optional is absent from some real logs.

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/base/units.h"
#include "model/events/reason.h"

namespace gcsim {

enum class RegionKind : std::uint8_t { free, eden, survivor, old, humongous, humongous_rest };

constexpr std::string_view name_of(RegionKind kind) {
  constexpr std::array<std::string_view, 6> kNames{"free", "eden", "survivor", "old", "humongous", "humongous_rest"};
  return kNames[static_cast<std::size_t>(kind)];
}

struct RegionCounts {
  std::uint64_t eden = 0;
  std::uint64_t survivor = 0;
  std::uint64_t old = 0;
  std::uint64_t humongous = 0;
};

struct RegionUse {
  std::uint32_t number = 0;  // From 0, at the heap's bottom.
  RegionKind kind{};
  Bytes used;  // From its bottom to its top.
};

// Where a young or mixed pause stands in the round of marking and mixed collections.
enum class CycleStep : std::uint8_t { normal, concurrent_start, prepare_mixed, mixed };

constexpr std::string_view name_of(CycleStep step) {
  constexpr std::array<std::string_view, 4> kNames{"normal", "concurrent_start", "prepare_mixed", "mixed"};
  return kNames[static_cast<std::size_t>(step)];
}

struct RegionalRecord {
  std::optional<Bytes> region_size;
  CycleStep step = CycleStep::normal;
  std::optional<unsigned> workers;
  std::optional<RegionCounts> before;
  std::optional<RegionCounts> after;
  std::vector<RegionUse> regions;  // Those that are not free afterwards, lowest first.

  std::optional<Bytes> promoted;  // From young regions to old ones.
  std::optional<std::uint64_t> old_regions_collected;
  std::optional<std::uint64_t> failed_regions;
  std::optional<std::uint64_t> humongous_allocations;  // Since the collection before.
  std::optional<std::uint64_t> humongous_reclaimed;    // Objects.

  std::optional<Duration> predicted_pause;
  // Parts of a young or mixed pause. What remains of it is the fixed part and the references.
  std::optional<Duration> merging;
  std::optional<Duration> evacuating;
  // Parts of the last, for the mean worker.
  std::optional<Duration> card_scanning;
  std::optional<Duration> paging;

  // Why eden may next have as many regions as `CollectionRecord::eden_capacity` says.
  std::optional<Reason> young_length;
  // Why no more old regions were collected, if any were.
  std::optional<Reason> old_choice;
  // The occupancy of old and humongous regions above which the next cycle starts, and how that was arrived at.
  std::optional<Bytes> marking_threshold;
  std::optional<Reason> marking_threshold_reason;
};

}  // namespace gcsim
