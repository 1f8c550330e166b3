#pragma once

// What G1 logs of a pause, beside its title and totals. Which figures a log has depends on its JDK and its options.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "model/base/units.h"

namespace gcsim {

// Regions unless the name or a comment says otherwise. Times are in nanoseconds.
enum class G1Figure : std::uint8_t {
  step,    // A CycleStep.
  undone,  // 1, of a cycle.
  workers,
  merging_time,
  evacuating_time,

  // JDK 9 and later.
  eden_before,
  next_eden,
  survivors_before,
  survivors_after,
  most_survivors,
  old_before,
  old_after,
  archive,
  humongous_before,
  humongous_after,
  humongous_objects,  // At the start.
  humongous_objects_reclaimed,
  largest_humongous_bytes,
  buffered_old_bytes,  // What was copied to old regions through buffers,
  direct_old_bytes,    // and past them.

  // JDK 7 and 8.
  eden_bytes_before,
  eden_limit_bytes,
  next_eden_bytes,
  survivor_bytes_before,
  survivor_bytes_after,
  reclaiming_time,  // Of humongous objects, which the pause of an early JDK does not free.

  // What came before the pause.
  failed_request_bytes,
  predicted_need,
  trigger_occupancy_bytes,
  trigger_request_bytes,
  trigger_threshold_bytes,

  // The collection set.
  pause_goal,
  base_time,
  young_time,
  old_time,
  whole_time,
  time_left,
  time_left_after_old,
  candidates,
  pruned,
  candidates_and_pruned,
  least_old,
  most_old,
  old_collected,
  optional_old,
  old_stop,  // An OldStop.

  // The next young length.
  next_base_time,
  desired_young,
  least_young,
  most_young,
  eden_by_interval,
  eden_by_pause,
  free_regions,
  reserve,

  // The threshold for marking.
  threshold_bytes,
  threshold_percent,
  committed_bytes,
  room_bytes,
  young_bytes,
  old_growth_bytes_per_s,
  marking_time,
  is_adaptive,
};

// Why no more old regions were added.
enum class OldStop : std::uint8_t { all, least, most, pause_goal, retained };

class G1Figures {
 public:
  template <class T>
  void set(G1Figure figure, T value) {
    const auto found = std::ranges::find(values_, figure, &Value::first);
    (found != values_.end() ? *found : values_.emplace_back()) = {figure, static_cast<std::uint64_t>(value)};
  }
  void merge(const G1Figures& other) {
    for (const auto& [figure, value] : other.values_) set(figure, value);
  }

  // As a count, or as Bytes, a Duration or an enumeration.
  template <class T = std::uint64_t>
  [[nodiscard]] std::optional<T> get(G1Figure figure) const {
    const auto found = std::ranges::find(values_, figure, &Value::first);
    if (found == values_.end()) return std::nullopt;
    if constexpr (std::is_same_v<T, Bytes>) {
      return Bytes{found->second};
    } else {
      return static_cast<T>(found->second);
    }
  }
  [[nodiscard]] bool has(G1Figure figure) const { return get(figure).has_value(); }

 private:
  using Value = std::pair<G1Figure, std::uint64_t>;

  std::vector<Value> values_;
};

}  // namespace gcsim
