#include "sim/studies/fit/g1_options.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/collectors/g1/g1_ergonomics.h"
#include "model/collectors/g1/g1_flags.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/config/jdks/flag_lives.h"
#include "model/config/jdks/jdks.h"
#include "model/config/resolve.h"
#include "reports/measures/pauses.h"
#include "sim/logs/replay/g1_reasons.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kFewestToTell = 8;

std::optional<std::uint64_t> first_figure(const LoggedRun& run, G1Figure figure) {
  for (const LoggedCollection& each : run.collections) {
    if (each.regions->figures.has(figure)) return each.regions->figures.get(figure);
  }
  return std::nullopt;
}

// Up to JDK 11 only a full collection shrinks the heap. The scenario's remarks would, too, were it allowed to be as
// small as the log's once was.
Bytes least_heap(const LoggedRun& run) {
  std::vector<Bytes> sizes;
  for (const LoggedCollection& each : run.collections) {
    if (each.sizes != Sizes::none) sizes.push_back(each.heap.capacity);
  }
  if (sizes.empty()) return {};
  std::ranges::sort(sizes);
  return sizes[run.version.earliest <= 11 ? sizes.size() / 4 : 0];
}

// By default the young length keeps changing, unless it is at one of its bounds.
std::optional<std::string> guess_young_size(const LoggedRun& run, const JvmSetup& setup) {
  const Bytes region = setup.geometry.region_size;
  const Bytes largest =
      std::ranges::max(run.collections, {}, [](const auto& each) { return each.young.capacity; }).young.capacity;
  std::size_t at_largest = 0;
  std::size_t with_room = 0;
  for (const LoggedCollection& each : run.collections) {
    const YoungBounds bounds = young_bounds(setup, each.heap.capacity / region);
    if (each.old.after + largest > each.heap.capacity / 10 * 9) continue;
    ++with_room;
    const std::uint64_t length = each.young.capacity / region;
    const bool is_between = length > bounds.least && length < bounds.most;
    const bool is_outside = length + 1 < bounds.least || length > bounds.most + 1;
    if (each.young.capacity == largest && (is_between || is_outside)) ++at_largest;
  }
  if (at_largest < kFewestToTell || at_largest <= with_room / 2) return std::nullopt;
  return (at_largest >= with_room / 10 * 9 ? "-Xmn" : "-XX:MaxNewSize=") + java_size(largest);
}

// Under the default goal, pauses that are far shorter leave eden to take most of what is free.
std::optional<Duration> guess_pause_goal(const LoggedRun& run, const JvmSetup& setup) {
  constexpr std::array kUsualGoals{5ms, 10ms, 15ms, 20ms, 25ms, 30ms, 40ms, 50ms, 75ms, 100ms};
  std::vector<Duration> lengths;
  std::size_t cut_short = 0;
  for (const LoggedCollection& each : run.collections) {
    if (!each.is_completed_young() || each.regions->step != CycleStep::normal) continue;
    lengths.push_back(each.length);
    const Bytes most =
        setup.geometry.region_size * young_bounds(setup, each.heap.capacity / setup.geometry.region_size).most;
    const Bytes free = excess(each.heap.capacity / 10 * 9, each.used_after());
    if (each.young.capacity < std::min(most, free) / 2 && each.young.after + each.promoted() < each.young.before / 3)
      ++cut_short;
  }
  if (lengths.size() < kFewestToTell || cut_short <= lengths.size() / 2) return std::nullopt;
  std::ranges::sort(lengths);
  const auto* const goal = std::ranges::lower_bound(kUsualGoals, percentile(lengths, 75).value_or(Duration{}));
  return goal != kUsualGoals.end() ? std::optional<Duration>(*goal) : std::nullopt;
}

std::uint64_t old_percent_after(const LoggedCollection& collection) {
  return 100 * collection.old.after / std::max(collection.heap.capacity, Bytes{1});
}

// The first cycle comes after the first pause that leaves the old regions above the threshold.
std::optional<std::uint64_t> guess_occupancy_percent(const LoggedRun& run) {
  if (!run.from_jvm_start) return std::nullopt;
  if (const std::optional<std::uint64_t> logged = first_figure(run, G1Figure::threshold_percent)) return logged;
  const auto percent_after = [&](std::size_t gc) { return old_percent_after(run.collections[gc - 1]); };
  const auto first = std::ranges::find_if(run.cycles, [&](const CycleRecord& each) {
    return each.after_gc > 1 && g1_cycle_reason(run, each.after_gc - 1).rule == rule::kOverMarkingThreshold;
  });
  if (first == run.cycles.end()) return std::nullopt;
  const std::uint64_t above = percent_after(first->after_gc - 1) + 1;
  // An earlier cycle, with another cause, may have put this one off.
  const std::uint64_t below =
      first == run.cycles.begin() && first->after_gc > 2 ? percent_after(first->after_gc - 2) : 0;
  const std::uint64_t usual = kInitiatingHeapOccupancyPercent.by_default;
  if ((below <= usual && usual <= above) || first - run.cycles.begin() > 2) return std::nullopt;
  return std::min<std::uint64_t>(std::max(above / 5 * 5, std::min(below, above)), 100);
}

}  // namespace

std::vector<std::string> guess_g1_options(const LoggedRun& run, const LoggedSetup& logged, const Request& stated) {
  const JvmSetup& setup = logged.setup;
  std::vector<std::string> options;
  const Bytes smallest = least_heap(run);
  const Bytes limit = stated.gives(&Flags::max_heap_size)
                          ? stated.flags.max_heap_size
                          : std::max(setup.geometry.old.max, stated.flags.initial_heap_size);
  if (!stated.gives(&Flags::initial_heap_size)) options.push_back("-Xms" + java_size(std::min(smallest, limit)));
  if (!stated.gives(&Flags::max_heap_size)) options.push_back("-Xmx" + java_size(limit));
  if (run.header.region_size && !stated.gives(&kG1HeapRegionSize)) {
    options.push_back("-XX:G1HeapRegionSize=" + java_size(*run.header.region_size));
  }
  // A header of JDK 7 or 8 has every option that was given, and the rest takes the sizes of regions.
  if (!run.options.empty() || !std::ranges::all_of(run.collections, &LoggedCollection::has_sizes)) return options;

  const bool young_is_stated = stated.gives(&Flags::new_size) || stated.gives(&Flags::max_new_size) ||
                               stated.gives(&Flags::new_ratio) || stated.gives(&kG1MaxNewSizePercent);
  const std::optional<std::string> young = young_is_stated ? std::nullopt : guess_young_size(run, setup);
  if (young) options.push_back(*young);
  std::optional<Duration> goal = young || young_is_stated ? std::nullopt : guess_pause_goal(run, setup);
  if (const auto logged_goal = first_figure(run, G1Figure::pause_goal)) goal = Duration{*logged_goal};
  if (goal >= 1ms && !stated.gives(&Flags::max_gc_pause_millis)) {
    options.push_back(fmt::format("-XX:MaxGCPauseMillis={}", std::min<Duration>(*goal, 1h) / 1ms));
  }
  if (const auto percent = guess_occupancy_percent(run);
      percent && *percent <= 100 && !stated.gives(&kInitiatingHeapOccupancyPercent)) {
    options.push_back(fmt::format("-XX:InitiatingHeapOccupancyPercent={}", *percent));
  }
  return options;
}

FittedJvm stand_in_for(const LoggedRun& run, FittedJvm jvm) {
  if (run.version.latest >= run.dialect().earliest_profile ||
      std::ranges::none_of(run.collections, &LoggedCollection::promotion_failed))
    return jvm;
  const auto later = std::ranges::find_if(jdks(), [&](const Jdk& jdk) {
    return jdk.version > jvm.setup.jdk.version && !flag_works_in(kG1UsePreventiveGC.name, jdk.version);
  });
  try {
    if (later != jdks().end()) jvm.setup = resolve_jvm(jvm.options, *later, jvm.setup.machine).setup;
  } catch (const InputError&) {
    // That JDK lacks one of the options.
  }
  return jvm;
}

}  // namespace gcsim
