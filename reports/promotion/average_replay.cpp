#include "reports/promotion/average_replay.h"

#include <algorithm>

#include "model/base/input_error.h"
#include "model/collectors/generational/promotion_policy.h"
#include "model/collectors/generational/rules.h"
#include "model/config/estimator_flags.h"
#include "reports/promotion/stored_inputs.h"

namespace gcsim {

AverageReplay::AverageReplay(const ExplainedRun& run) : run_(run), actual_(weight_and_padding_of(run.row)) {
  try {
    if (!is_of_hotspot()) choose_estimator(actual_, estimator_in(run.row));
  } catch (const InputError&) {
    return;
  }
  if (estimator_of(actual_).takes_outcomes) return;
  const StoredInputs stored(run.row);
  for (const CollectionRow& row : run.collections) inputs_.push_back(stored.at(row));
  given_ = under(actual_, inputs_.size());
  is_faithful_ = repeats_the_run();
  const auto lacks_average = [](const CollectionRow& row) { return !row.has(kCollections.padded_avg_promoted); };
  history_end_ =
      static_cast<std::size_t>(std::ranges::find_if(run.collections, lacks_average) - run.collections.begin());
}

std::optional<AverageDecision> AverageReplay::decision_behind(std::size_t index) const {
  const Rule rule = rule_of(run_.collections[index]);
  const bool asked_afterwards = rule == rule::kAverageExceedsFree || rule == rule::kHeapTight;
  if (!is_faithful_ || rule == rule::kToSpaceOccupied) return std::nullopt;
  if ((asked_afterwards || rule == rule::kPromotionFailed) && index-- == 0) return std::nullopt;
  const std::size_t last_sampled = asked_afterwards || index == 0 ? index : index - 1;
  if (!run_.collections[last_sampled].has(kCollections.padded_avg_promoted)) return std::nullopt;
  const PolicyDecisions& decisions = given_[index].decisions;
  if (asked_afterwards) {
    return decisions.calls_for_full ? std::optional{AverageDecision{index, &PolicyDecisions::calls_for_full}}
                                    : std::nullopt;
  }
  const std::optional<PromotionAttempt>& attempt = inputs_[index].attempt;
  return attempt && attempt->refused == decisions.refuses
             ? std::optional{AverageDecision{index, &PolicyDecisions::refuses}}
             : std::nullopt;
}

Bytes AverageReplay::room_at(const AverageDecision& decision) const {
  const PolicyInputs& asked = inputs_[decision.index];
  if (decision.which == &PolicyDecisions::refuses) return asked.attempt->old_room;
  return asked.tight_heap ? asked.tight_heap->old_available : asked.old_free_after.value_or(Bytes{});
}

bool AverageReplay::can_try(const FlagSpec& flag, const AverageDecision& last) const {
  return last.index < history_end_ || &flag == &flag_of(&Flags::promoted_padding);
}

std::vector<AverageStep> AverageReplay::with(const FlagSpec& flag, const std::string& value, std::size_t count) const {
  Flags flags = actual_;
  flag.set(flags, value);
  return under(flags, count);
}

std::vector<AverageStep> AverageReplay::under(const Flags& flags, std::size_t count) const {
  GCStats stats = promotion_average(flags, run_.collector);
  std::vector<AverageStep> steps(count);
  for (std::size_t i = 0; i < count; ++i) {
    steps[i].decisions = replay_policy(run_.collector, stats, inputs_[i]);
    steps[i].padded_after = stats.padded_average_promoted_in_bytes();
  }
  return steps;
}

bool AverageReplay::repeats_the_run() const {
  const CollectionRows rows = run_.collections;
  std::size_t borne_out = 0;
  std::size_t belied = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::optional<double> padded = rows[i].number(kCollections.padded_avg_promoted);
    if (!padded) continue;
    if (*padded != static_cast<double>(given_[i].padded_after.count)) return false;
    if (given_[i].decisions.refuses) ++(is_full(rows[i]) ? borne_out : belied);
    if (given_[i].decisions.calls_for_full && !is_full(rows[i]) && i + 1 < rows.size()) {
      ++(rule_of(rows[i + 1]) == rule::kScavengeSkipped || !is_full(rows[i + 1]) ? belied : borne_out);
    }
  }
  return belied <= 1 + borne_out / 10;
}

}  // namespace gcsim
