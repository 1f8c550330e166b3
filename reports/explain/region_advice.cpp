#include "reports/explain/region_advice.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/collectors/g1/g1_jdks.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/events/logged_rules.h"
#include "reports/explain/region_remedies.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

// Shares of the heap. Above the first, the reserve and the smallest eden have no room.
constexpr double kCrowded = 0.85;
constexpr double kQuarter = 0.25;

double used_after(const FullCollection& full) { return full.row.number(kCollections.heap_after).value_or(full.left()); }

double freed_by(const FullCollection& full) {
  return std::max(full.row.number_or_zero(kCollections.heap_before) - used_after(full), 0.0);
}

double humongous_after(const FullCollection& full) {
  return full.row.number_or_zero(kCollections.humongous_regions.after) *
         full.row.number_or_zero(kCollections.region_size);
}

// The size of the object that it was for, if that is known and humongous.
std::optional<double> humongous_object(const FullCollection& full) {
  const std::optional<double> region = full.row.number(kCollections.region_size);
  return region && full.object() > *region / 2 ? full.object() : std::nullopt;
}

bool is_for_humongous(const CollectionRow& row) { return row[kCollections.cause] == GcCause::humongous_allocation; }

// A log gives the cause on the young pause that went before it, if at all.
bool serves_humongous(const ExplainedRun& run, const FullCollection& full) {
  if (full.object() && full.row.has(kCollections.region_size)) return humongous_object(full).has_value();
  std::size_t index = full.index;
  while (index > 0 && is_full(run.collections[index]) && !is_for_humongous(run.collections[index])) --index;
  const CollectionRow& first = run.collections[index];
  return is_for_humongous(first) && first[kCollections.step] != CycleStep::concurrent_start;
}

template <class Get>
const FullCollection& with_most(const FullGroup& group, Get get) {
  return **std::ranges::max_element(group.members, {}, [&](const FullCollection* full) { return get(*full); });
}

Sentences for_crowded_heap(const ExplainedRun& run, const FullCollection& full) {
  const double heap = run.heap_at(full.row);
  Sentences said{
      fmt::format("What stays, up to {}, fills the heap of {}.", readable_size(used_after(full)), readable_size(heap)),
      run.tried("Raise -Xmx, or look for a leak.", {remedy::larger_heap()}, "Look for a leak.")};
  if (humongous_after(full) >= kQuarter * heap) {
    said.push_back(
        fmt::format("Humongous objects take {} of it, in whole regions.", readable_size(humongous_after(full))));
    said.push_back(larger_regions_for(run, full.row, std::nullopt));
  }
  return said;
}

Sentences for_humongous_waste(const ExplainedRun& run, const FullCollection& full) {
  return {
      fmt::format("Only {} is alive, but it takes {} of a heap of {}, because each humongous object takes whole "
                  "regions of {}.",
                  readable_size(full.alive()), readable_size(used_after(full)), readable_size(run.heap_at(full.row)),
                  readable_size(full.row.number_or_zero(kCollections.region_size))),
      larger_regions_for(run, full.row, humongous_object(full)),
      "An array whose elements add up to a power of two just overflows its regions, by its header."};
}

Sentences for_no_run(const ExplainedRun& run, const FullCollection& full) {
  const std::optional<std::uint64_t> needed = full.operands[operand::kNeededRegions];
  const std::optional<std::uint64_t> free = full.operands[operand::kFreeRegions];
  const std::optional<std::uint64_t> longest = full.operands[operand::kLongestFreeRun];
  Sentences said{needed && free && longest
                     ? fmt::format("A humongous object needed {} in a row. {} were free, and at most {} in a row.",
                                   counted(*needed, "region"), *free, *longest)
                     : "A humongous object found too few free regions in a row.",
                 larger_regions_for(run, full.row, full.object()),
                 run.tried("Otherwise raise -Xmx.", {remedy::larger_heap()})};
  if (!g1_rules_of(nearest_jdk(run.jdks.last)).moves_humongous && humongous_after(full) > 0) {
    said.emplace_back("This JDK never moves humongous objects to close the gaps between them; JDK 21 does.");
  }
  return said;
}

// Cycles can start earlier only if they now wait until well above what stays.
Sentences for_late_reclaiming(const ExplainedRun& run, const FullCollection& full) {
  const double heap = run.heap_at(full.row);
  Sentences said{
      fmt::format("The heap filled before cycles and mixed pauses had freed its garbage: up to {} was dead, "
                  "and {} stayed.",
                  readable_size(freed_by(full)), readable_size(used_after(full)))};
  const CollectionRow& before = run.collections[std::max<std::size_t>(full.index, 1) - 1];
  const double stays = 100 * used_after(full) / heap;
  const std::optional<double> threshold = before.number(kCollections.marking_threshold);
  if (threshold && 100 * *threshold / heap - stays >= 20) {
    const std::string options = fixed_threshold(run, stays + (100 * *threshold / heap - stays) / 4);
    said.push_back(run.tried(fmt::format("Start cycles earlier, with {}.", options), {remedy::options(options)}));
  }
  if (has_fixed_young(run)) {
    said.emplace_back(
        run.tried("Leave out -Xmn, NewSize and NewRatio, so that G1 can shrink eden when the heap is short.",
                  {remedy::unsized_young_generation()}));
  }
  said.emplace_back(run.tried("A larger -Xmx leaves them more time, and more -XX:ConcGCThreads mark faster.",
                              {remedy::larger_heap(), remedy::scaled("ConcGCThreads", {2})}));
  return said;
}

}  // namespace

Diagnosis diagnose_in_regions(const ExplainedRun& run, const FullCollection& full) {
  const double heap = run.heap_at(full.row);
  if (heap == 0 || (!full.row.has(kCollections.heap_after) && !full.row.has(kCollections.old_after))) {
    return Diagnosis::no_sizes;
  }
  if (full.rule == rule::kUnjudged) return Diagnosis::unexplained;
  if (used_after(full) >= kCrowded * heap) {
    if (full.softly_reachable >= kQuarter * heap) return Diagnosis::soft_references;
    const bool is_wasted = full.row.has(kCollections.marked) && used_after(full) - full.alive() >= kQuarter * heap;
    return is_wasted && humongous_after(full) >= kQuarter * heap ? Diagnosis::humongous_waste : Diagnosis::crowded_heap;
  }
  // If a few regions were all that it lacked, any other object would have run into the same.
  const double free = heap - full.row.number_or_zero(kCollections.heap_before);
  const bool had_room = free >= (1 - kCrowded) * heap || full.rule == rule::kNoRegionsAfterFull;
  return serves_humongous(run, full) && had_room ? Diagnosis::no_run_of_regions : Diagnosis::reclaimed_late;
}

Sentences advice_in_regions(const FullGroup& group) {
  const ExplainedRun& run = group.run;
  switch (group.diagnosis()) {
    case Diagnosis::crowded_heap: return for_crowded_heap(run, with_most(group, used_after));
    case Diagnosis::humongous_waste: return for_humongous_waste(run, with_most(group, humongous_object));
    case Diagnosis::no_run_of_regions: return for_no_run(run, *group.members.front());
    default: return for_late_reclaiming(run, with_most(group, freed_by));
  }
}

}  // namespace gcsim
