#include "reports/measures/run_totals.h"

#include <utility>

#include "reports/tables/table.h"

namespace gcsim {
namespace {

// Where the rule keeps the old generation's room among its operands, if it is one that the promotion average decides.
std::optional<std::size_t> room_operand(Rule rule) {
  if (!is_forced_by_average(rule)) return std::nullopt;
  return rule == Rule::heap_tight ? 1 : 0;
}

}  // namespace

void RunTotals::on_collection(const CollectionRecord& collection) {
  if (collection.kind == CollectionKind::young) add_young(collection);
  if (collection.kind == CollectionKind::full) ++full_collections;
  if (collection.reason.rule == Rule::unexplained || collection.reason.rule == Rule::unjudged) {
    ++unexplained_full_collections;
  }
  if (collection.concurrent_mode_failure) ++concurrent_mode_failures;
  marked += collection.marked;
  if (collection.has_generation_sizes) final_old_available = collection.old_available;
  tlabs.gc_waste += collection.tlabs.total.gc_waste;
  tlabs.slow_waste += collection.tlabs.total.slow_waste;
  tlabs.fast_waste += collection.tlabs.total.fast_waste;
  follow_streak(collection);
}

void RunTotals::on_cycle(const CycleRecord& cycle) {
  ++cycles;
  marked += cycle.marked;
}

void RunTotals::on_pause(const PauseRecord& pause) {
  paused += pause.length;
  pauses.push_back(pause);
}

void RunTotals::add_young(const CollectionRecord& collection) {
  if (collection.promotion_failed()) {
    ++promotion_failures;
    if (collection.promotion_failure == PromotionFailure::no_block) ++no_block_failures;
    return;
  }
  ++young_collections;
  promoted += collection.promoted().value_or(Bytes{});
  for (const auto volume : {&CopyVolumes::copied, &CopyVolumes::promoted_aged, &CopyVolumes::promoted_overflowed,
                            &CopyVolumes::survivor_buffer_waste, &CopyVolumes::old_buffer_waste}) {
    copies.*volume += collection.copies.*volume;
  }
  if (collection.promoted_dead) promoted_dead = promoted_dead.value_or(Bytes{}) + *collection.promoted_dead;
}

// A young collection ends a streak, unless Parallel follows it with a forced full one at once. So does a gap
// in a real log, at which the average ceases to be known.
void RunTotals::follow_streak(const CollectionRecord& collection) {
  const Rule rule = collection.reason.rule;
  const bool after_young = std::exchange(after_young_, collection.kind == CollectionKind::young);
  const bool after_gap = std::exchange(average_known_, collection.average_known) && !collection.average_known;
  if (after_gap || (after_young && rule != Rule::average_exceeds_free)) streak_ = {};
  const std::optional<std::size_t> room = room_operand(rule);
  if (!room || collection.kind != CollectionKind::full) return;
  ++forced_full_collections;
  const bool borne_out =
      collection.average_known && (rule == Rule::heap_tight || collection.reason.operands[1] != kUnknownOperand);
  streak_ = {.first_gc = streak_.length == 0 ? collection.gc : streak_.first_gc,
             .length = streak_.length + 1,
             .rule = rule,
             .old_room = {collection.reason.operands[*room]},
             .average = only_if(borne_out, collection.avg_promoted),
             .deviation = only_if(borne_out, collection.promoted_deviation)};
  if (streak_.length > longest_streak.length) longest_streak = streak_;
}

}  // namespace gcsim
