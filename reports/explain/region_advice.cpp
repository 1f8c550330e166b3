#include "reports/explain/region_advice.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/collectors/g1/g1_jdks.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/events/logged_rules.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

using Alike = std::span<const FullCollection* const>;

// Shares of the heap. Above the first, the reserve and the smallest eden have no room.
constexpr double kCrowded = 0.85;
constexpr double kQuarter = 0.25;

double heap_of(const ExplainedRun& run, const CollectionRow& row) {
  return std::max(run.heap_limit, row.number_or_zero(kCollections.heap_capacity));
}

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
const FullCollection& with_most(Alike alike, Get get) {
  return **std::ranges::max_element(alike, {}, [&](const FullCollection* full) { return get(*full); });
}

Sentences for_crowded_heap(const ExplainedRun& run, const FullCollection& full) {
  const double heap = heap_of(run, full.row);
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
                  readable_size(full.alive()), readable_size(used_after(full)), readable_size(heap_of(run, full.row)),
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
  const double heap = heap_of(run, full.row);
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

// Some of a run's collections.
class Pauses {
 public:
  template <class Test>
  Pauses(const ExplainedRun& run, Test test) : run_(run) {
    for (const CollectionRow& row : run.collections) {
      if (!is_full(row) && test(row)) rows_.push_back(&row);
    }
  }

  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] const CollectionRow& first() const { return *rows_.front(); }
  // Enough of them to be a pattern.
  [[nodiscard]] bool are_many() const {
    return rows_.size() >= 3 && as_number(rows_.size()) >= kQuarter * as_number(run_.collections.size());
  }
  // What three in four of them stay within.
  [[nodiscard]] std::optional<double> usual(Operand which) const {
    std::vector<double> values;
    for (const CollectionRow* const row : rows_) {
      if (const std::optional<std::uint64_t> value = operands_of(*row)[which]) values.push_back(as_number(*value));
    }
    std::ranges::sort(values);
    return values.empty() ? std::nullopt : std::optional{values[values.size() * 3 / 4]};
  }
  // "3 pauses failed to evacuate (first: --gc 7; 1.2 s in all). Raise..."
  [[nodiscard]] std::string paragraph(std::string_view what, const Sentences& advice) const {
    double total = 0;
    for (const CollectionRow* const row : rows_) total += row->number_or_zero(kCollections.pause);
    return fmt::format("{} {} (first: --gc {}; {} in all). {}", counted(rows_.size(), "pause"), what,
                       first().get(kCollections.gc), readable_time(total), fmt::join(fit_for(run_.jdks, advice), " "));
  }

 private:
  const ExplainedRun& run_;
  std::vector<const CollectionRow*> rows_;
};

bool has_unreachable_goal(const CollectionRow& row) {
  const Operands operands = row.get(kCollections.young_length.operands);
  return row[kCollections.young_length.rule] == Rule(rule::kYoungAtLeast) && operands[operand::kPauseGoal] &&
         operands[operand::kPredictedPause] > operands[operand::kPauseGoal];
}

// Below all that the old regions ever came down to, so each cycle follows the last at once.
Pauses with_collapsed_threshold(const ExplainedRun& run) {
  std::optional<double> least_old;
  const auto is_adaptive = [](const CollectionRow& row) {
    return row[kCollections.marking_threshold_reason.rule] == Rule(rule::kAdaptiveThreshold);
  };
  for (const CollectionRow& row : run.collections) {
    const std::optional<double> old = row.number(kCollections.old_after);
    if (old && is_adaptive(row)) least_old = std::min(least_old.value_or(*old), *old);
  }
  return {run, [&](const CollectionRow& row) {
            return is_adaptive(row) && row.has(kCollections.marking_threshold) &&
                   row.number(kCollections.marking_threshold) < least_old;
          }};
}

// A fixed threshold above all that the old regions hold from that collection on. None if the heap has no room for one,
// and then the threshold is low with good reason.
std::optional<double> percent_above_old(const ExplainedRun& run, const CollectionRow& from) {
  double most_old = 0;
  for (const CollectionRow& each : CollectionRows(&from, &run.collections.back() + 1))
    most_old = std::max(most_old, each.number_or_zero(kCollections.old_after));
  const double percent = 100 * most_old / std::max(heap_of(run, from), 1.0) + 10;
  return only_if(percent <= 75, percent);
}

}  // namespace

Diagnosis diagnose_in_regions(const ExplainedRun& run, const FullCollection& full) {
  const double heap = heap_of(run, full.row);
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

Sentences advice_in_regions(const ExplainedRun& run, std::span<const FullCollection* const> alike) {
  switch (alike.front()->diagnosis) {
    case Diagnosis::crowded_heap: return for_crowded_heap(run, with_most(alike, used_after));
    case Diagnosis::humongous_waste: return for_humongous_waste(run, with_most(alike, humongous_object));
    case Diagnosis::no_run_of_regions: return for_no_run(run, *alike.front());
    default: return for_late_reclaiming(run, with_most(alike, freed_by));
  }
}

std::vector<std::string> troubles_in_regions(const ExplainedRun& run) {
  using Row = CollectionRow;
  std::vector<std::string> paragraphs;
  if (const Pauses failed(run, [](const Row& row) { return row.get(kCollections.promotion_failed); });
      !failed.empty()) {
    paragraphs.push_back(failed.paragraph("found no free region to copy an object into", remedies_for_failure(run)));
  }
  const Pauses humongous(run, [](const Row& row) { return row[kCollections.cause] == GcCause::humongous_allocation; });
  if (humongous.are_many()) {
    paragraphs.push_back(
        humongous.paragraph("were for humongous objects",
                            {larger_regions_for(run, humongous.first(), humongous.usual(operand::kRequest))}));
  }
  const Pauses preventive(run,
                          [](const Row& row) { return row[kCollections.cause] == GcCause::preventive_collection; });
  if (preventive.are_many()) {
    paragraphs.push_back(preventive.paragraph("came early, for fear that the survivors would not fit",
                                              {run.tried("Raise -Xmx.", {remedy::larger_heap()})}));
  }
  if (const Pauses hurried(run, has_unreachable_goal); hurried.are_many()) {
    paragraphs.push_back(hurried.paragraph(
        "left eden at its smallest, and G1 still expected to miss its goal",
        {"A small eden means more pauses, and more that survives each.",
         run.tried("Raise -XX:MaxGCPauseMillis.", {remedy::scaled("MaxGCPauseMillis", {2, 5, 20})})}));
  }
  const Pauses collapsed = with_collapsed_threshold(run);
  if (const auto percent = collapsed.are_many() ? percent_above_old(run, collapsed.first()) : std::nullopt) {
    const std::string options = fixed_threshold(run, std::max(*percent, 45.0));
    paragraphs.push_back(collapsed.paragraph(
        "left the threshold for marking below all that the old regions came down to",
        {"G1 then starts each cycle as soon as the last is over. A slow cycle or a spike in the old regions' growth is "
         "enough for that, since its predictions forget slowly.",
         run.tried(fmt::format("Try {}.", options), {remedy::options(options)})}));
  }
  return paragraphs;
}

}  // namespace gcsim
