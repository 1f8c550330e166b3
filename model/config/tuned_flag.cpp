#include "model/config/tuned_flag.h"

namespace gcsim {

std::vector<TunedFlag> young_flags_to_tune() {
  return {{.name = "Xmn",
           .values = {2, 3, 5, 7, 10, 15, 20, 25, 33, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90},
           .in_percent_of_heap = true,
           .is_main = true,
           .overrides = "NewRatio"},
          {.name = "MaxTenuringThreshold", .values = {0, 1, 2, 4, 8, 15}, .is_main = true},
          {.name = "SurvivorRatio", .values = {1, 2, 3, 5, 8, 16, 64}, .is_main = true},
          {.name = "TargetSurvivorRatio", .values = {50, 90}}};
}

std::vector<TunedFlag> memory_flags_to_tune() {
  return {{.name = "Xms", .values = {100}, .in_percent_of_heap = true},
          {.name = "AlwaysPreTouch",
           .values = {1},
           .price = "The JVM then takes all of its heap's memory at once, and starts more slowly."},
          {.name = "MinHeapFreeRatio", .overrides = "MaxHeapFreeRatio"},
          {.name = "MaxHeapFreeRatio", .overrides = "MinHeapFreeRatio"},
          {.name = "GCTimeRatio"}};
}

std::vector<TunedFlag> joined_flags(const std::vector<std::vector<TunedFlag>>& lists) {
  std::vector<TunedFlag> all;
  for (const std::vector<TunedFlag>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

}  // namespace gcsim
