#pragma once

// How each JDK settles its flags as it starts.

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

struct StartupRules {
  std::string_view server_collector;   // The default, by name,
  std::string_view client_collector;   // and that on a small machine.
  bool can_decline_default_collector;  // -XX:-UseParallelGC alone gives the client collector.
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

  // Other collectors turn ScavengeBeforeFullGC off, unless it was given.
  bool only_parallel_scavenges_before_full;
  bool parallel_shares_references;       // ParallelRefProcEnabled is on, given several workers.
  bool parallel_lowers_dead_ratio;       // To 1%.
  bool parallel_orders_survivor_ratios;  // InitialSurvivorRatio is never below MinSurvivorRatio.
};

inline constexpr StartupRules kStartupOf7{
    .server_collector = "parallel",
    .client_collector = "serial",
    .can_decline_default_collector = true,
    .knows_containers = false,
    .asks_for_c2 = false,
    .checks_constraints = false,
    .bounds_initial_tenuring_threshold = false,
    .links_tenuring_flags = false,
    .raises_copy_buffers = false,
    .heap_sizing = HeapSizing::refusing,
    .old_floor_follows_min_heap = false,
    .young_floor_follows_min_heap = false,
    .plans_for_old_size = true,
    .eden_excess = EdenExcess::stays,
    .ram_flags_lift_limits = false,
    .class_pointers_follow_oops = true,
    .word_aligns_array_elements = true,
    .only_parallel_scavenges_before_full = false,
    .parallel_shares_references = false,
    .parallel_lowers_dead_ratio = true,
    .parallel_orders_survivor_ratios = false,
};

inline constexpr StartupRules kStartupOf8 = [] {
  StartupRules rules = kStartupOf7;
  rules.can_decline_default_collector = false;
  rules.knows_containers = true;
  rules.bounds_initial_tenuring_threshold = true;
  rules.heap_sizing = HeapSizing::correcting;
  return rules;
}();

inline constexpr StartupRules kStartupOf11 = [] {
  StartupRules rules = kStartupOf8;
  rules.server_collector = "g1";    // JEP 248
  rules.checks_constraints = true;  // JEP 245
  rules.links_tenuring_flags = true;
  rules.heap_sizing = HeapSizing::balancing;
  rules.only_parallel_scavenges_before_full = true;
  return rules;
}();

inline constexpr StartupRules kStartupOf17 = [] {
  StartupRules rules = kStartupOf11;
  rules.asks_for_c2 = true;
  rules.old_floor_follows_min_heap = true;
  rules.eden_excess = EdenExcess::goes_to_survivors;
  rules.ram_flags_lift_limits = true;
  rules.class_pointers_follow_oops = false;  // JDK-8241825
  rules.parallel_shares_references = true;   // JDK-8204686
  return rules;
}();

inline constexpr StartupRules kStartupOf21 = [] {
  StartupRules rules = kStartupOf17;
  rules.raises_copy_buffers = true;
  rules.eden_excess = EdenExcess::goes_in_whole_steps;
  return rules;
}();

inline constexpr StartupRules kStartupOf25 = [] {
  StartupRules rules = kStartupOf21;
  rules.young_floor_follows_min_heap = true;
  rules.plans_for_old_size = false;
  rules.word_aligns_array_elements = false;  // JDK-8139457
  rules.parallel_lowers_dead_ratio = false;
  rules.parallel_orders_survivor_ratios = true;
  return rules;
}();

}  // namespace gcsim
