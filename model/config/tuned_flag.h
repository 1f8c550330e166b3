#pragma once

// What a collector's descriptor says of a flag that `tune` may change.

#include <cstdint>
#include <string_view>
#include <vector>

namespace gcsim {

struct TunedFlag {
  std::string_view name;  // Of a flag, or "Xmn" or "Xms".
  // Ascending, with 0 and 1 for a boolean. Without any, the flag is only tried at its default, by leaving it out.
  std::vector<std::uint64_t> values{};
  bool in_percent_of_heap = false;
  // The best value of such a flag depends on those of the others, so they are first searched together.
  bool is_main = false;
  // What it does depends on the sizes of objects, which a scenario that was fitted to a log only guesses.
  bool needs_object_sizes = false;
  std::string_view needs{};      // An option without which the JVM would not keep to it.
  std::string_view overrides{};  // Another flag, which goes when this one changes.
  std::string_view price{};      // A sentence on what setting it costs, beyond what a simulation measures.
};

// The young generation's size, its split, and when its objects leave it.
std::vector<TunedFlag> young_flags_to_tune();
// Those that commit and touch the heap's memory, and any that keep the heap small.
std::vector<TunedFlag> memory_flags_to_tune();

std::vector<TunedFlag> joined_flags(const std::vector<std::vector<TunedFlag>>& lists);

}  // namespace gcsim
