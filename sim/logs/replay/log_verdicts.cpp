#include "sim/logs/replay/log_verdicts.h"

#include <algorithm>

#include "model/collectors/cms/rules.h"
#include "model/collectors/generational/rules.h"
#include "model/events/logged_rules.h"
#include "sim/logs/replay/stated_reasons.h"

namespace gcsim {

LogVerdicts::LogVerdicts(const LoggedRun& run, const JvmSetup& setup, const PromotionRules& rules)
    : run_(run),
      setup_(setup),
      dialect_(dialect_of(setup.collector)),
      rules_(rules),
      stats_(promotion_average(setup.flags, setup.collector)),
      highest_stats_(stats_),
      average_known_(run.from_jvm_start),
      doubt_(run.from_jvm_start ? 0 : 1) {}

void LogVerdicts::judge(CollectionRecord& record) {
  index_ = record.gc - 1;
  const LoggedCollection& now = logged();
  if (now.follows_gap) average_known_ = false;
  if (now.follows_gap || !now.has_sizes()) doubt_ = 1;
  if (!back_to_back(earlier(1), &now)) last_full_.reset();
  begin_collection();

  if (now.has_sizes()) record.attempt = attempt();
  record.reason = now.has_sizes() && !now.is_young()
                      ? full_reason(record.attempt)
                      : stated_reason(run_, index_, dialect_).value_or(Reason{rule::kUnjudged});

  if (record.reason.rule == rule::kLastDitch && last_ditch_failed()) ran_out_of_memory_ = true;
  if (!now.is_young()) last_full_ = record.reason.rule;
  if (now.metadata) metadata_capacity_ = now.metadata->capacity;

  if (now.is_young() && record.attempt && record.attempt->sample) average_known_ = true;
  record.average_known = now.has_sizes() && average_known_;
  if (!record.average_known) return;
  replay_decisions(record);
  record.avg_promoted = stats_.average_promoted_in_bytes();
  record.promoted_deviation = stats_.deviation_in_bytes();
  record.padded_avg_promoted = padded_average();
}

const LoggedCollection* LogVerdicts::earlier(std::size_t steps) const {
  if (steps > index_ || !run_.collections[index_ - steps].has_sizes()) return nullptr;
  const auto since = std::span(run_.collections).subspan(index_ - steps + 1, steps);
  return std::ranges::any_of(since, &LoggedCollection::follows_gap) ? nullptr : &run_.collections[index_ - steps];
}

const LoggedCollection* LogVerdicts::later() const {
  if (index_ + 1 == run_.collections.size()) return nullptr;
  const LoggedCollection& next = run_.collections[index_ + 1];
  return next.has_sizes() && !next.follows_gap ? &next : nullptr;
}

bool LogVerdicts::old_is_full() const { return old_available(logged().old.before) <= old_limit() / 50; }

bool LogVerdicts::follows_young() const {
  const LoggedCollection& full = logged();
  if (full.young_step != YoungStep::none || (!dialect_.logs_collections_apart && rules_.logs_refusals)) {
    return full.young_step == YoungStep::ran;
  }
  if (index_ == 0 || full.follows_gap || !run_.collections[index_ - 1].is_young()) return false;
  const LoggedCollection& young = run_.collections[index_ - 1];
  if (young.sizes == Sizes::heap_only) return full.used_before() < young.heap.after + kMiB + kLogRounding;
  return young.promotion_failed || back_to_back(&young, &full);
}

bool LogVerdicts::follows_lone_refusal() const {
  return std::ranges::binary_search(run_.lone_refusals, index_, {}, &LoneRefusal::after_gc);
}

// The second full collection for one object.
bool LogVerdicts::is_last_ditch() const {
  return last_full_ && last_full_ != rule::kLastDitch && logged().young_step == YoungStep::none && retries_allocation();
}

bool LogVerdicts::may_be_for_same_object() const {
  return last_full_ != rule::kUnexplained && last_full_ != rule::kClassMetadataFull && last_full_ != rule::kSystemGc &&
         last_full_ != rule::kStatedCause && !full_metadata();
}

// The object did not fit before the last ditch. It is all but sure not to fit if that added little to the room, unless
// the next collection finds something so large in the old generation.
bool LogVerdicts::last_ditch_failed() const {
  const LoggedCollection& full = logged();
  const Bytes capacity = full.young.capacity + full.old.capacity;
  const Bytes free = excess(capacity, full.used_after());
  const Bytes freed = excess(full.used_before(), full.used_after());
  const Bytes less_than_object = excess(full.old.capacity, full.old.before);
  const bool is_last = index_ + 1 == run_.collections.size();
  const bool allocated_since = is_last || !back_to_back(&full, &run_.collections[index_ + 1]);
  if (allocated_since && full.young.capacity > std::max(young_capacity_before_last_ditch(), less_than_object))
    return false;
  if (freed <= kLogRounding) return true;
  // A JVM that had scraped by would soon have collected again.
  if (is_last) return freed <= capacity / 10;
  const bool fitted = run_.collections[index_ + 1].old.before > full.old.after + less_than_object;
  return freed <= free / 10 && !fitted;
}

std::optional<PromotionAttempt> LogVerdicts::attempt() const {
  const Bytes room = room_for_young();
  if (!logged().is_young() && !stands_for_refusal(room)) return std::nullopt;
  return PromotionAttempt{room, logged().young.before, !logged().is_young(), sample()};
}

// Where the log has no line for a refusal, its only trace is a full collection that stands alone.
bool LogVerdicts::stands_for_refusal(Bytes room) const {
  const LoggedCollection& full = logged();
  if (full.young_step != YoungStep::none) return full.young_step == YoungStep::refused;
  if (full.is_requested() || follows_young() || is_last_ditch()) return false;
  return rules_.logs_refusals ? cause_shows_refusal() : room <= full.young.before && !object_shows_bypass(room);
}

// A sample of 0 leaves the deviation alone and a small one does not, so rounding must not make one of the other. A
// unified log gives the old generation's own sizes, which differ only if something was promoted.
float LogVerdicts::promoted_sample() const {
  const LoggedCollection& young = logged();
  const bool may_be_nothing = !run_.unified && young.promoted() < kLogRounding;
  return static_cast<float>(young.details->promoted.value_or(may_be_nothing ? Bytes{} : young.promoted()).count);
}

void LogVerdicts::replay_decisions(const CollectionRecord& record) {
  const PolicyInputs inputs = inputs_at(setup_.collector, record, rules_);
  const PolicyDecisions decisions = replay_policy(setup_.collector, stats_, inputs);
  raise_highest_average(inputs);
  if (!logged().is_young()) return;
  const bool full_follows = index_ + 1 < run_.collections.size() && !run_.collections[index_ + 1].is_young();
  if (decisions.refuses || (decisions.calls_for_full && !full_follows)) ++contradictions_;
  // The deviation forgets only at samples that are not 0.
  const auto weight = setup_.collector->promotion_weight;
  if (weight != nullptr && record.attempt && record.attempt->sample > 0.0F) doubt_ *= 1 - setup_.flags.*weight / 100.0;
  if (logged().margin != Bytes{}) doubt_ = 1;
}

// A promotion of 0K may have been a few bytes, which unlike none at all count in the deviation.
void LogVerdicts::raise_highest_average(PolicyInputs inputs) {
  GCStats if_a_few = highest_stats_;
  replay_policy(setup_.collector, highest_stats_, inputs);
  if (!logged().is_young() || logged().details->promoted || !inputs.attempt || inputs.attempt->sample != 0.0F) return;
  inputs.attempt->sample = 1;
  replay_policy(setup_.collector, if_a_few, inputs);
  if (if_a_few.deviation_in_bytes() > highest_stats_.deviation_in_bytes()) highest_stats_ = if_a_few;
}

Reason LogVerdicts::full_reason(const std::optional<PromotionAttempt>& refused) {
  constexpr double kNegligibleDoubt = 0.01;
  const LoggedCollection& full = logged();
  if (!rules_.logs_refusals && (full.young_step == YoungStep::refused || full.cause == GcCause::ergonomics)) {
    ++contradictions_;
  }
  if (const auto stated = stated_reason(run_, index_, dialect_)) return *stated;
  if (is_last_ditch()) return unmeasured(rule::kLastDitch);
  std::optional<Reason> reason;
  if (!refused) {
    reason = reason_without_refusal();
  } else if (average_known_) {
    reason = refusal(setup_.collector, stats_, *refused);
  }
  if (!reason) reason = full_metadata();
  if (!reason && !refused && full.concurrent_mode_failure) reason = Reason{rule::kConcurrentModeFailure};
  if (reason) return *reason;

  const Bytes room = refused ? refused->old_room : room_before_full();
  // The log's rounding is in the room, in the average, and in each deviation that pads it.
  const bool too_close_to_call = average_known_ && room < highest_stats_.padded_average_promoted_in_bytes() +
                                                              (setup_.flags.promoted_padding + 2ULL) * kKiB;
  if (doubt_ > kNegligibleDoubt || samples_lack_a_part() || too_close_to_call) {
    const PromotionPolicy& policy = *setup_.collector->promotion_policy;
    reason = refused ? policy.refuse(refused->old_room, Bytes{kUnknownOperand}, refused->young_used)
                     : reason_by_unknown_average();
  }
  if (!reason || average_known_) ++contradictions_;
  if (reason) return *reason;
  if (old_is_full()) return {rule::kOldFull, {full.old.before.count, old_limit().count}};
  return {rule::kUnexplained,
          {room.count, average_known_ ? padded_average().count : kUnknownOperand, full.young.before.count}};
}

std::optional<Reason> LogVerdicts::reason_without_refusal() const {
  const YoungStep young_step = logged().young_step;
  if (young_step == YoungStep::bypassed) return unmeasured(rule::kPretenuredRequest);
  if (!follows_young()) return reason_without_young();
  if (rules_.full_follows_young) return reason_after_young();
  if (earlier(1) == nullptr || young_step == YoungStep::ran) return std::nullopt;
  return unmeasured(rule::kLastDitch);
}

// JDK 6 and 7 name no cause unasked. What did not fit the permanent generation is part of a class, and so small.
std::optional<Reason> LogVerdicts::full_metadata() const {
  constexpr Bytes kLargestRequest = 64 * kKiB;
  const LoggedCollection& full = logged();
  if (!setup_.jdk.has_permanent_generation() || !full.metadata || full.cause != GcCause::unstated ||
      full.young_step != YoungStep::none) {
    return std::nullopt;
  }
  const auto [before, after, capacity] = *full.metadata;
  const Bytes filled = metadata_capacity_before(*full.metadata, metadata_capacity_.value_or(capacity));
  if (before == Bytes{} || excess(filled, before) > kLargestRequest) return std::nullopt;
  return Reason{rule::kClassMetadataFull, {before.count, after.count, filled.count}};
}

}  // namespace gcsim
