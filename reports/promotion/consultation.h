#pragma once

// The questions that a collector puts to its promotion average, so that they can be put to another.

#include <optional>
#include <span>
#include <string_view>

#include "model/config/jvm_setup.h"
#include "model/events/records.h"
#include "model/stats/gc_stats.h"
#include "reports/promotion/jdk_rules.h"

namespace gcsim {

class CsvRow;

// Those around one collection.
struct Questions {
  struct TightHeap {
    Bytes old_available;
    Bytes young_used;
  };

  std::optional<PromotionAttempt> attempt;
  std::optional<Bytes> old_free_after;  // Parallel asks again after a scavenge that succeeded,
  std::optional<TightHeap> tight_heap;  // and the others after a full collection that left objects in eden.
  std::optional<float> unasked_sample;  // From a full collection that ran in place of no attempt.
};

Questions questions_at(CollectorKind collector, const CollectionRecord& collection,
                       const JdkRules& rules = kRulesOfJdk8);
// From a row of runs.csv and one of collections.csv, of which it reads `question_columns`.
Questions questions_at(const CsvRow& run, const CsvRow& collection);
std::span<const std::string_view> question_columns();

struct Answers {
  bool refuses = false;
  // That a full collection must follow a young one at once (Parallel), or that the heap is too tight to try a young one
  // after this full one (the others).
  bool objects_afterwards = false;

  friend bool operator==(Answers, Answers) = default;
};

// Puts the questions to `stats`, and gives it the sample between them.
Answers consult(CollectorKind collector, GCStats& stats, const Questions& questions);

// The collector's reason to refuse the attempt, had its average been `stats`.
std::optional<Reason> refusal(CollectorKind collector, const GCStats& stats, const PromotionAttempt& attempt);
void take_sample(GCStats& stats, const PromotionAttempt& attempt);

// Whether the rule is one of promotion_rules.h, whose operands begin with the room and the padded average.
constexpr bool quotes_average(Rule rule) {
  return rule == Rule::promotion_unsafe || rule == Rule::scavenge_skipped || rule == Rule::average_exceeds_free;
}

}  // namespace gcsim
