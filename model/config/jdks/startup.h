#pragma once

// The ways in which JDKs differ as they settle their flags, as choices for a profile to make.

#include <cstdint>
#include <string_view>

namespace gcsim {

// What a JVM does with size flags that do not fit each other.
enum class HeapSizing : std::uint8_t {
  refusing,    // It does not start.
  correcting,  // It rounds and bounds them, and writes the results back to the flags.
  balancing,   // The same, and then it makes the two generations add up to the initial heap.
};

// Rounding can make Serial's eden larger than it is in the largest young generation.
enum class EdenExcess : std::uint8_t { stays, goes_to_survivors, goes_in_whole_steps };

// When Serial and Parallel start with the objects of the class-data archive in their old generation.
enum class ArchiveLoading : std::uint8_t { never, with_compressed_oops, always };

struct StartupRules {
  std::string_view server_collector;   // The default, by name,
  std::string_view client_collector;   // and that on a small machine.
  bool can_decline_default_collector;  // -XX:-UseParallelGC alone gives the client collector.
  bool turns_on_default_collector;     // By its flag, which therefore must not have been turned off.
  bool knows_containers;
  bool asks_for_c2;  // Otherwise the heap is set up for that compiler, whatever the options.

  // Each flag has a range, and some must agree with others. Otherwise only a few are checked.
  bool checks_constraints;
  bool bounds_initial_tenuring_threshold;
  // AlwaysTenure and NeverTenure stand for the least and the greatest MaxTenuringThreshold.
  bool links_tenuring_flags;
  bool raises_copy_buffers;  // To what MinTLABSize calls for, unless their sizes were given.

  HeapSizing heap_sizing;
  // When balancing. Otherwise a generation whose size was not given may shrink to the least that any can be.
  bool old_floor_follows_min_heap;
  bool young_floor_follows_min_heap;
  bool plans_for_old_size;  // The young generation gives way to OldSize, given or not.
  EdenExcess eden_excess;
  // With MaxRAM or a share of the memory given, the default heap may outgrow compressed pointers.
  bool ram_flags_lift_limits;

  bool class_pointers_follow_oops;  // They are compressed only if other pointers are.
  bool word_aligns_array_elements;
  ArchiveLoading archive_loading;

  // Other collectors turn ScavengeBeforeFullGC off, unless it was given.
  bool only_parallel_scavenges_before_full;
  bool parallel_shares_references;       // ParallelRefProcEnabled is on, given several workers.
  bool parallel_lowers_dead_ratio;       // To 1%.
  bool parallel_orders_survivor_ratios;  // InitialSurvivorRatio is never below MinSurvivorRatio.
};

}  // namespace gcsim
