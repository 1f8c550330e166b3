#include "reports/explain/diagnosis.h"

#include <algorithm>
#include <span>
#include <utility>

#include "model/collectors/generational/rules.h"
#include "model/events/logged_rules.h"
#include "model/events/records.h"
#include "reports/explain/region_advice.h"

namespace gcsim {
namespace {

// Shares of the old generation's limit.
constexpr double kMost = 0.75;
constexpr double kMuch = 0.25;
constexpr double kLittle = 0.1;

bool is_for_one_object(Rule which) {
  return which == rule::kPretenuredRequest || which == rule::kRequestUnsettled || which == rule::kLargeRequest ||
         which == rule::kLastDitch;
}

// Where the table does not say: a compaction empties eden, unless the old generation has no room for it.
bool did_compact(const ExplainedRun& run, const CollectionRow& full) {
  if (const std::optional<bool> compacted = full[kCollections.compacted]) return *compacted;
  return !run.collector->has_free_lists || run.jdks.first > 8 || young_before(full) == 0 ||
         young_after(full) < young_before(full) ||
         full.number_or_zero(kCollections.old_after) > (1 - kLittle) * run.old_limit;
}

std::optional<Diagnosis> cause_outside_heap(const FullCollection& full) {
  if (full.rule == rule::kSystemGc) return Diagnosis::requested;
  if (full.row.get(kCollections.cause) == GcCause::periodic_collection) return Diagnosis::periodic;
  if (full.rule == rule::kClassMetadataFull) return Diagnosis::class_metadata;
  const auto caused_by = [&](auto... causes) { return ((full.row.get(kCollections.cause) == causes) || ...); };
  // GCLocker only puts off a collection that an allocation called for.
  if (full.rule != rule::kStatedCause || is_lack_of_room(full.row.get(kCollections.cause)) ||
      caused_by(GcCause::gc_locker)) {
    return std::nullopt;
  }
  if (caused_by(GcCause::metadata_threshold, GcCause::permanent_generation_full, GcCause::last_ditch)) {
    return Diagnosis::class_metadata;
  }
  return caused_by(GcCause::code_cache_threshold, GcCause::code_cache_aggressive) ? Diagnosis::code_cache
                                                                                  : Diagnosis::tool;
}

// A log names no object, so there it takes more free space to rule out one too large for it.
bool is_fragmented(const ExplainedRun& run, const FullCollection& full) {
  if (!run.collector->has_free_lists) return false;
  const double free = run.old_limit - full.old_before();
  if (full.rule == rule::kPromotionFailed) {
    if (const std::optional<double> object = full.object())
      return *object <= free && free >= kLittle / 2 * run.old_limit;
    return free >= std::min(kLittle * run.old_limit, young_before(full.row));
  }
  // An object that the program allocates gets a full collection before the old generation grows for it.
  const std::optional<double> object = full.object();
  const bool cannot_grow = full.row.number_or_zero(kCollections.old_capacity) >= run.old_limit;
  if (!object) return full.rule == rule::kPretenuredRequest && cannot_grow && free >= run.old_limit / 2;
  return is_for_one_object(full.rule) && *object > full.largest_block().value_or(0) &&
         free >= kLittle * run.old_limit &&
         *object <= full.row.number_or_zero(kCollections.old_capacity) - full.old_before() &&
         (full.largest_block() || cannot_grow);
}

// Some rules count only committed room. They quote it, so it shows whether this JDK's did.
bool could_have_grown(const ExplainedRun& run, const FullCollection& full) {
  if (full.rule == rule::kOldGrew) return true;
  const std::optional<double> free = full.operand(operand::kOldFree);
  if (!free || full.rule == rule::kPromotionFailed || full.rule == rule::kPretenuredRequest) return false;
  return *free + full.old_before() < (1 - kLittle) * run.old_limit;
}

bool is_overfull(const ExplainedRun& run, const FullCollection& full) { return run.row.is_old_filled_by(full.left()); }

bool is_held_softly(const ExplainedRun& run, const FullCollection& full) {
  const double softly = full.softly_reachable.value_or(0);
  return softly >= kMuch * run.old_limit && !run.row.is_old_filled_by(full.alive() - softly);
}

// Objects that this collection has only just found dead are no backlog.
bool is_held_by_finalizers(const ExplainedRun& run, const FullCollection& full) {
  return full.row.get(kCollections.finalizer_backlog) > 0 &&
         full.row.number_or_zero(kCollections.awaiting_finalization) >=
             std::max(kMuch * run.old_limit, full.alive() / 2);
}

// The heap would hold the most that the run ever has alive with ease, if it were split as usual.
bool is_crowded_out(const ExplainedRun& run, const FullCollection& full, double most_alive) {
  const double ratio = is_overfull(run, full) ? 1 : 2;
  return run.young_limit() >= ratio * run.old_limit && most_alive <= 0.7 * run.heap_limit &&
         (run.heap_limit_is_stated || full.left() >= kMost * run.old_limit);
}

// `before` is the full collection before, if no young one succeeded since.
Diagnosis diagnose(const ExplainedRun& run, const FullCollection& full, const FullCollection* before,
                   double most_alive) {
  if (const std::optional<Diagnosis> outside = cause_outside_heap(full)) return *outside;
  if (is_held_by_finalizers(run, full)) return Diagnosis::finalizer_backlog;
  if (run.collector->has_regions) return diagnose_in_regions(run, full);
  if (!full.row.has(kCollections.old_after) || run.old_limit == 0) return Diagnosis::no_sizes;
  const bool overfull = is_overfull(run, full);
  if (before != nullptr && !before->compacted && !overfull && full.rule != rule::kPretenuredRequest) {
    return Diagnosis::uncompacted;
  }
  if (!overfull && is_fragmented(run, full)) return Diagnosis::fragmented;
  if (full.rule == rule::kOldGrew || (!overfull && could_have_grown(run, full))) return Diagnosis::uncommitted;
  if (is_held_softly(run, full)) return Diagnosis::soft_references;
  if (is_crowded_out(run, full, most_alive)) return Diagnosis::young_too_large;
  if (overfull) return Diagnosis::overfull;
  // The one that ends such a streak finds room again, but had the same cause.
  if (before != nullptr && is_short_of_room(before->diagnosis) && is_overfull(run, *before)) return before->diagnosis;

  if (is_for_one_object(full.rule)) return Diagnosis::large_object;
  const bool freed_little = full.freed() < kLittle * run.old_limit;
  if (is_forced_by_average(full.rule)) {
    // Dead objects are not the trouble if they took less room than the average asks for, or were just collected.
    const double asked = full.operand(operand::kPaddedAvgPromoted).value_or(run.old_limit);
    return before != nullptr || (freed_little && full.freed() < asked) ? Diagnosis::overcautious : Diagnosis::filled;
  }
  const bool has_no_verdict =
      full.rule == rule::kUnexplained || full.rule == rule::kUnjudged || full.rule == rule::kStatedCause;
  if (has_no_verdict && (freed_little || full.old_before() < (1 - kLittle) * run.old_limit))
    return Diagnosis::unexplained;
  return Diagnosis::filled;
}

// A last-ditch collection differs from the one before it in that it clears soft references. If that one was last-ditch
// too, the program has had an OutOfMemoryError since, and let go of its data.
void infer_soft_references(std::span<FullCollection> streak) {
  if (streak.size() < 2) return;
  const FullCollection& last = streak.back();
  const FullCollection& before = streak[streak.size() - 2];
  if (last.rule != rule::kLastDitch || before.rule == rule::kLastDitch || !before.compacted || last.softly_reachable ||
      !last.row.has(kCollections.old_after)) {
    return;
  }
  const std::span<FullCollection> earlier = streak.first(streak.size() - 1);
  double held_strongly = last.alive();
  // What outlived an earlier last ditch was not held softly, even if the program has let go of it since.
  if (earlier.front().rule == rule::kLastDitch) {
    held_strongly = std::max(held_strongly, std::ranges::min_element(earlier, {}, &FullCollection::alive)->alive());
  }
  for (FullCollection& each : earlier) {
    if (!each.softly_reachable) each.softly_reachable = std::max(each.alive() - held_strongly, 0.0);
  }
}

}  // namespace

double FullCollection::freed() const {
  return std::max(old_before() - row.number_or_zero(kCollections.old_after), 0.0);
}

double FullCollection::left() const {
  return row.number_or_zero(kCollections.old_after) + (compacted ? young_after(row) : 0);
}

double FullCollection::alive() const { return compacted ? row.number(kCollections.marked).value_or(left()) : left(); }

std::optional<double> FullCollection::object() const {
  return operand(rule == rule::kPromotionFailed ? operand::kObject : operand::kRequest);
}

std::optional<double> FullCollection::largest_block() const {
  return rule == rule::kPromotionFailed ? operand(operand::kLargestBlock) : row.number(kCollections.largest_free_block);
}

std::vector<FullCollection> diagnose_full_collections(const ExplainedRun& run) {
  std::vector<FullCollection> all;
  std::vector<bool> follows_full;
  bool young_succeeded = true;
  std::size_t streak_start = 0;
  for (std::size_t i = 0; i < run.collections.size(); ++i) {
    const CollectionRow& row = run.collections[i];
    if (!is_full(row)) {
      young_succeeded = young_succeeded || !row.get(kCollections.promotion_failed);
      continue;
    }
    if (young_succeeded) streak_start = all.size();
    follows_full.push_back(!std::exchange(young_succeeded, false));
    all.push_back({.index = i,
                   .row = row,
                   .rule = rule_of(row),
                   .operands = operands_of(row),
                   .compacted = did_compact(run, row),
                   .softly_reachable = row.number(kCollections.softly_reachable)});
    infer_soft_references(std::span(all).subspan(streak_start));
    if (all.back().rule == rule::kLastDitch) streak_start = all.size() - 1;
  }
  double most_alive = 0;
  for (const FullCollection& full : all) most_alive = std::max(most_alive, full.alive());
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i].diagnosis = diagnose(run, all[i], follows_full[i] ? &all[i - 1] : nullptr, most_alive);
    all[i].ends_streak = !run.collector->has_regions && follows_full[i] && is_short_of_room(all[i].diagnosis) &&
                         all[i].diagnosis == all[i - 1].diagnosis && !is_overfull(run, all[i]);
  }
  return all;
}

}  // namespace gcsim
