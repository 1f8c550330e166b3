#include "sim/logs/log_verdicts.h"

#include <algorithm>

#include "model/collectors/cms/rules.h"
#include "model/collectors/generational/initial_sizes.h"
#include "model/collectors/generational/promotion_policy.h"
#include "model/collectors/generational/promotion_rules.h"
#include "model/collectors/generational/rules.h"
#include "model/events/logged_rules.h"
#include "model/jvm/hotspot_collectors.h"

namespace gcsim {
namespace {

Reason unmeasured(Rule rule) {
  Reason reason{rule};
  reason.operands.fill(kUnknownOperand);
  return reason;
}

Bytes used_before(const LoggedCollection& each) { return each.young.before + each.old.before; }
Bytes used_after(const LoggedCollection& each) { return each.young.after + each.old.after; }

}  // namespace

LogVerdicts::LogVerdicts(const LoggedRun& run, const LoggedSetup& jvm)
    : run_(run),
      setup_(jvm.setup),
      has_rules_(jvm.rules.has_value()),
      rules_(jvm.rules.value_or(jdks().back().promotion_rules)),
      parallel_(setup_.collector == kParallel),
      stats_(promotion_average(setup_.flags, setup_.collector)),
      average_known_(run.from_jvm_start),
      doubt_(run.from_jvm_start ? 0 : 1) {}

void LogVerdicts::judge(CollectionRecord& record) {
  index_ = record.gc - 1;
  note_what_is_unknown();
  if (!back_to_back(earlier(1), &logged())) last_full_.reset();
  const bool can_judge = has_rules_ && logged().has_sizes();
  if (can_judge) record.attempt = attempt();
  record.reason = logged().is_young() ? young_reason()
                  : can_judge         ? full_reason(record.attempt)
                                      : stated_reason().value_or(Reason{rule::kUnjudged});

  if (record.reason.rule == rule::kLastDitch && last_ditch_failed()) ran_out_of_memory_ = true;
  if (!logged().is_young()) last_full_ = record.reason.rule;
  if (logged().metadata) metadata_capacity_ = logged().metadata->capacity;

  if (logged().is_young() && record.attempt && record.attempt->sample) average_known_ = true;
  record.average_known = can_judge && average_known_;
  if (!record.average_known) return;
  put_questions(record);
  record.avg_promoted = stats_.average_promoted_in_bytes();
  record.promoted_deviation = stats_.deviation_in_bytes();
  record.padded_avg_promoted = padded_average();
}

const LoggedCollection* LogVerdicts::earlier(std::size_t steps) const {
  if (steps > index_ || !run_.collections[index_ - steps].has_sizes()) return nullptr;
  const auto since = std::span(run_.collections).subspan(index_ - steps + 1, steps);
  return std::ranges::any_of(since, &LoggedCollection::follows_gap) ? nullptr : &run_.collections[index_ - steps];
}

bool LogVerdicts::old_is_full() const { return old_available(logged().old.before) <= old_limit() / 50; }

bool LogVerdicts::follows_young() const {
  const LoggedCollection& full = logged();
  if (full.young_step != YoungStep::none || (!parallel_ && rules_.logs_refusals)) {
    return full.young_step == YoungStep::ran;
  }
  if (index_ == 0 || full.follows_gap || !run_.collections[index_ - 1].is_young()) return false;
  const LoggedCollection& young = run_.collections[index_ - 1];
  if (young.sizes == Sizes::heap_only) return used_before(full) < young.heap.after + kMiB + kLogRounding;
  return young.promotion_failed || back_to_back(&young, &full);
}

// The second full collection for one object.
bool LogVerdicts::is_last_ditch() const {
  const LoggedCollection& full = logged();
  if (!last_full_ || last_full_ == rule::kLastDitch || full.young_step != YoungStep::none) return false;
  if (full.cause == GcCause::allocation_failure && (!parallel_ || rules_.logs_refusals)) return true;
  // A full eden brings Parallel's next collection before a kilobyte is allocated, though the old generation has room.
  const bool eden_is_full = full.young.before != Bytes{} &&
                            align_up(full.young.before, kParallelAlignment) - full.young.before <= kLogRounding;
  const bool freed_much = used_before(full) > used_after(full) + old_limit() / 50;
  if (parallel_ && eden_is_full && !freed_much && old_available(full.old.before) > 2 * kLogRounding) return false;
  if (full.cause != GcCause::unstated) return full.cause == GcCause::allocation_failure;
  // Where causes are not logged, it might be a second System.gc().
  const bool for_an_object = last_full_ != rule::kUnexplained && last_full_ != rule::kClassMetadataFull &&
                             last_full_ != rule::kSystemGc && last_full_ != rule::kStatedCause;
  return for_an_object && (!parallel_ || old_is_full() || full.young.after > kLogRounding) && !full_metadata();
}

// The object did not fit before the last ditch. It is all but sure not to fit if that added little to the room, unless
// the next collection finds something so large in the old generation.
bool LogVerdicts::last_ditch_failed() const {
  const LoggedCollection& full = logged();
  const Bytes capacity = full.young.capacity + full.old.capacity;
  const Bytes free = excess(capacity, used_after(full));
  const Bytes freed = excess(used_before(full), used_after(full));
  // Parallel may have enlarged eden for it, in the scavenge before the last ditch too.
  const LoggedCollection* const before =
      parallel_ && follows_young() && earlier(2) != nullptr ? earlier(2) : earlier(1);
  const Bytes less_than_object = excess(full.old.capacity, full.old.before);
  const bool is_last = index_ + 1 == run_.collections.size();
  const bool allocated_since = is_last || !back_to_back(&full, &run_.collections[index_ + 1]);
  if (allocated_since && full.young.capacity > std::max(before->young.capacity, less_than_object)) return false;
  if (freed <= kLogRounding) return true;
  // A JVM that had scraped by would soon have collected again.
  if (is_last) return freed <= capacity / 10;
  const bool fitted = run_.collections[index_ + 1].old.before > full.old.after + less_than_object;
  return freed <= free / 10 && !fitted;
}

void LogVerdicts::note_what_is_unknown() {
  const LoggedCollection& now = logged();
  if (now.follows_gap) average_known_ = false;
  if (now.follows_gap || !now.has_sizes()) doubt_ = 1;
  const LoggedCollection* const last = earlier(1);
  const bool comparable = now.has_sizes() && (last != nullptr || (index_ == 0 && run_.from_jvm_start));
  const bool old_grew = comparable && now.old.before > (last != nullptr ? last->old.after : Bytes{}) + kLogRounding;
  if (parallel_ && rules_.parallel_samples_pretenured && old_grew) hides_pretenuring_ = true;
  if (now.details.pretenured_padded_avg > 0) hides_pretenuring_ = false;
}

bool LogVerdicts::average_is_unsure() const {
  constexpr double kNegligible = 0.01;
  return doubt_ > kNegligible || hides_pretenuring_;
}

std::optional<PromotionAttempt> LogVerdicts::attempt() const {
  const Bytes room = room_for_young();
  if (!logged().is_young() && !stands_for_refusal(room)) return std::nullopt;
  return PromotionAttempt{room, logged().young.before, !logged().is_young(), sample()};
}

Bytes LogVerdicts::room_for_young() const {
  if (!parallel_) return old_available(logged().old_at_pause_start);
  if (rules_.parallel_counts_room_to_grow) return old_available(logged().old.before);
  return committed_room();
}

// Where the log has no line for a refusal, its only trace is a full collection that stands alone.
bool LogVerdicts::stands_for_refusal(Bytes room) const {
  const LoggedCollection& full = logged();
  if (full.young_step != YoungStep::none) return full.young_step == YoungStep::refused;
  if (full.is_requested() || follows_young() || is_last_ditch()) return false;
  if (!rules_.logs_refusals) return room <= full.young.before;
  return parallel_ && full.cause != GcCause::allocation_failure;
}

std::optional<float> LogVerdicts::sample() const {
  const LoggedCollection& now = logged();
  const bool samples_full = !parallel_ && rules_.serial_samples_full_collections;
  if (now.promotion_failed && (parallel_ || samples_full)) return std::nullopt;
  // Serial and CMS sample only the collections that allocation calls for.
  if (!parallel_ && now.cause != GcCause::allocation_failure && now.cause != GcCause::unstated) return std::nullopt;
  if (!now.is_young()) {
    if (parallel_ || !average_known_) return std::nullopt;
    return samples_full ? static_cast<float>(now.promoted().count) : 0;
  }
  // A sample of 0 leaves the deviation alone and a small one does not, so rounding must not make one of the other. A
  // unified log gives the old generation's own sizes, which differ only if something was promoted.
  const bool may_be_nothing = !run_.unified && now.promoted() < kLogRounding;
  const auto promoted =
      static_cast<float>(now.details.promoted.value_or(may_be_nothing ? Bytes{} : now.promoted()).count);
  if (hides_pretenuring_) return std::max(promoted, 1.0F);
  return promoted + (rules_.parallel_samples_pretenured ? now.details.pretenured_padded_avg : 0);
}

void LogVerdicts::put_questions(const CollectionRecord& record) {
  const PolicyDecisions answers = replay_policy(setup_.collector, stats_, inputs_at(setup_.collector, record, rules_));
  if (!logged().is_young()) return;
  const bool full_follows = index_ + 1 < run_.collections.size() && !run_.collections[index_ + 1].is_young();
  if (answers.refuses || (answers.calls_for_full && !full_follows)) ++contradictions_;
  // The deviation forgets only at samples that are not 0.
  if (record.attempt && record.attempt->sample > 0.0F)
    doubt_ *= 1 - setup_.flags.*setup_.collector->promotion_weight / 100.0;
  if (logged().margin != Bytes{}) doubt_ = 1;
}

Reason LogVerdicts::young_reason() const {
  const LoggedCollection& young = logged();
  if (young.cause == GcCause::allocation_failure) return unmeasured(rule::kEdenFull);
  if (young.cause == GcCause::cms_final_remark) return {rule::kBeforeRemark};
  if (parallel_ && index_ + 1 < run_.collections.size()) {
    const LoggedCollection& next = run_.collections[index_ + 1];
    const bool at_once = young.has_sizes() ? back_to_back(&young, &next) : young.cause == next.cause;
    if (at_once && next.is_requested()) return {rule::kBeforeFull};
  }
  return {young.cause == GcCause::unstated ? rule::kUnstated : rule::kStatedCause};
}

// What holds under any rules, and needs no sizes.
std::optional<Reason> LogVerdicts::stated_reason() const {
  const LoggedCollection& full = logged();
  if (full.is_requested()) return Reason{full.cause == GcCause::system_gc ? rule::kSystemGc : rule::kStatedCause};
  if (index_ > 0 && !full.follows_gap && run_.collections[index_ - 1].promotion_failed) {
    return unmeasured(rule::kPromotionFailed);
  }
  if (full.concurrent_mode_failure && !full.has_sizes()) return Reason{rule::kConcurrentModeFailure};
  return std::nullopt;
}

Reason LogVerdicts::full_reason(const std::optional<PromotionAttempt>& refused) {
  const LoggedCollection& full = logged();
  if (!rules_.logs_refusals && (full.young_step == YoungStep::refused || full.cause == GcCause::ergonomics)) {
    ++contradictions_;
  }
  if (const auto stated = stated_reason()) return *stated;
  if (is_last_ditch()) return unmeasured(rule::kLastDitch);
  std::optional<Reason> reason;
  if (!refused) {
    reason = follows_young() ? reason_after_young() : reason_without_young();
  } else if (average_known_) {
    reason = refusal(setup_.collector, stats_, *refused);
  }
  if (!reason) reason = full_metadata();
  if (!reason && !refused && full.concurrent_mode_failure) reason = Reason{rule::kConcurrentModeFailure};
  if (reason) return *reason;

  if (average_is_unsure()) reason = reason_by_unknown_average(refused);
  if (!reason || average_known_) ++contradictions_;
  if (reason) return *reason;
  if (old_is_full()) return {rule::kOldFull, {full.old.before.count, old_limit().count}};
  const Bytes room = refused ? refused->old_room : parallel_ ? committed_room() : old_available(full.old.before);
  return {rule::kUnexplained,
          {room.count, average_known_ ? padded_average().count : kUnknownOperand, full.young.before.count}};
}

// Parallel logs the capacity after it has resized.
Bytes LogVerdicts::committed_room() const {
  return excess(earlier(1) != nullptr ? earlier(1)->old.capacity : logged().old.capacity, logged().old.before);
}

std::optional<Reason> LogVerdicts::reason_after_young() const {
  if (!rules_.full_follows_young) {
    if (earlier(1) == nullptr || logged().young_step == YoungStep::ran) return std::nullopt;
    return unmeasured(rule::kLastDitch);
  }
  if (setup_.collector == kSerial) return reason_after_serial_young();
  if (!parallel_) return left_by_elimination();
  if (logged().cause == GcCause::allocation_failure) return unmeasured(rule::kRequestUnsettled);
  if (!rules_.parallel_asks_after_scavenge || !average_known_) return std::nullopt;
  return full_after_scavenge(committed_room(), padded_average());
}

std::optional<Reason> LogVerdicts::reason_after_serial_young() const {
  const LoggedCollection& full = logged();
  const Bytes free = excess(full.old.capacity, full.old.before);
  // Up to JDK 8 a full collection logs the capacity before it resizes, and later ones that after.
  const LoggedCollection* const before = earlier(2);
  if (before == nullptr || (!before->is_young() && !run_.unified)) {
    if (const auto nearly_full = full_after_young_step(free, full.old.capacity, full.old.capacity)) return nearly_full;
    // The old generation grows in small steps, so it has less than one to spare if it has just grown.
    const bool grew = (before == nullptr || before->old.capacity != full.old.capacity) &&
                      free <= setup_.flags.min_heap_delta_bytes + kSpaceAlignment;
    if (grew) return Reason{rule::kOldGrew, {kUnknownOperand, full.old.capacity.count}};
    return left_by_elimination();
  }
  const Bytes capacity = before->old.capacity;
  if (!run_.unified) {
    if (const auto reason = full_after_young_step(free, capacity, full.old.capacity)) return reason;
  } else if (const Bytes at_most = full.old.before + full.margin;
             full_after_young_step(excess(capacity, at_most), capacity, capacity)) {
    if (capacity >= old_limit()) return unmeasured(rule::kOldNearlyFull);
    return Reason{rule::kOldGrew, {capacity.count, kUnknownOperand}};
  }
  // No other rule is left, unless the young collection failed unseen.
  return run_.shows_promotion_failures ? unmeasured(rule::kRequestUnsettled) : Reason{rule::kUnjudged};
}

// After a young step that succeeded, no other rule is left than an object that eden cannot hold. Later JDKs hide the
// sizes between the steps, so it then also takes an eden that was far from full.
std::optional<Reason> LogVerdicts::left_by_elimination() const {
  const LoggedCollection* const young = earlier(1);
  if (young == nullptr || !run_.shows_promotion_failures) return std::nullopt;
  if (young->cause != GcCause::allocation_failure && young->cause != GcCause::unstated) return std::nullopt;
  const bool sure = !run_.unified || young->young.before < young->young.capacity / 4 * 3;
  return sure ? std::optional{unmeasured(rule::kRequestUnsettled)} : std::nullopt;
}

std::optional<Reason> LogVerdicts::reason_without_young() const {
  if (logged().young_step == YoungStep::bypassed) return unmeasured(rule::kPretenuredRequest);
  // There was room for all that was young, so it was the object that kept a young collection from running.
  if (!rules_.logs_refusals) return unmeasured(parallel_ ? rule::kRequestUnsettled : rule::kPretenuredRequest);
  return parallel_ || !average_known_ ? std::nullopt : heap_left_tight(padded_average());
}

std::optional<Reason> LogVerdicts::heap_left_tight(Bytes average) const {
  const LoggedCollection* const last = earlier(1);
  if (last == nullptr || last->is_young()) return std::nullopt;
  if (!refuse_young_collection(old_available(last->old.after), average, last->young.after)) return std::nullopt;
  return Reason{rule::kHeapTight, {kUnknownOperand, old_available(logged().old.before).count}};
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
  // Parallel logs the capacity after it has resized.
  const Bytes earlier_capacity = metadata_capacity_.value_or(capacity);
  const Bytes filled = parallel_ && earlier_capacity >= before ? std::min(earlier_capacity, capacity) : capacity;
  if (before == Bytes{} || excess(filled, before) > kLargestRequest) return std::nullopt;
  return Reason{rule::kClassMetadataFull, {before.count, after.count, filled.count}};
}

// The JVM does these things only at the average's word, so the log shows what the replay cannot.
std::optional<Reason> LogVerdicts::reason_by_unknown_average(const std::optional<PromotionAttempt>& refused) const {
  const LoggedCollection& full = logged();
  const Bytes any{kUnknownOperand};
  if (refused)
    return (parallel_ ? skip_scavenge : refuse_young_collection)(refused->old_room, any, refused->young_used);
  if (parallel_) {
    const bool shown = rules_.parallel_asks_after_scavenge && full.cause == GcCause::ergonomics;
    return shown ? full_after_scavenge(committed_room(), any) : std::nullopt;
  }
  return full.young_step == YoungStep::none ? heap_left_tight(any) : std::nullopt;
}

}  // namespace gcsim
