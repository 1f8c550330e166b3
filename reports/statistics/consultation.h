#pragma once

#include "model/flags/jvm_setup.h"
#include "model/records/records.h"
#include "model/stats/gc_stats.h"

namespace gcsim {

class CsvRow;

// What a promotion average says around one collection.
struct Answers {
  bool refuses = false;
  // That a full collection must follow a young one at once (Parallel), or that the heap is too tight to try a young one
  // after this full one (the others).
  bool objects_afterwards = false;

  friend bool operator==(Answers, Answers) = default;
};

// Puts to `stats` what the collector asked its own average around this collection, and gives it the sample.
Answers consult(CollectorKind collector, GCStats& stats, const CollectionRecord& collection);

// From a row of collections.csv.
std::optional<PromotionAttempt> attempt_of(const CsvRow& collection);

// Whether the rule is one of promotion_rules.h, whose operands begin with the room and the padded average.
constexpr bool quotes_average(Rule rule) {
  return rule == Rule::promotion_unsafe || rule == Rule::scavenge_skipped || rule == Rule::average_exceeds_free;
}

}  // namespace gcsim
