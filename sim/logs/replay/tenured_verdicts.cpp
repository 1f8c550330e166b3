// Verdicts on a log of Serial or CMS, whose pauses have a young step and then perhaps a full one.

#include <algorithm>

#include "model/collectors/generational/initial_sizes.h"
#include "model/collectors/generational/promotion_rules.h"
#include "model/collectors/generational/rules.h"
#include "model/events/logged_rules.h"
#include "sim/logs/replay/log_verdicts.h"
#include "sim/logs/replay/stated_reasons.h"

namespace gcsim {
namespace {

class TenuredVerdicts : public LogVerdicts {
 public:
  using LogVerdicts::LogVerdicts;

 protected:
  // After a young step that succeeded, no other rule is left than an object that eden cannot hold. Later JDKs hide the
  // sizes between the steps, so it then also takes an eden that was far from full, or room for all that was young.
  [[nodiscard]] std::optional<Reason> left_by_elimination() const {
    const LoggedCollection* const young = earlier(1);
    if (young == nullptr || !run().shows_promotion_failures) return std::nullopt;
    if (young->cause != GcCause::allocation_failure && young->cause != GcCause::unstated) return std::nullopt;
    const bool sure =
        !run().unified || is_far_from_full(young->young) || young->young.before <= old_available(young->old.before);
    return sure ? std::optional{unmeasured(rule::kRequestUnsettled)} : std::nullopt;
  }

 private:
  [[nodiscard]] Bytes room_for_young() const override { return old_available(logged().old_at_pause_start); }

  // Only the collections that allocation calls for give one.
  [[nodiscard]] std::optional<float> sample() const override {
    const LoggedCollection& now = logged();
    const bool samples_full = rules().serial_samples_full_collections;
    if (now.promotion_failed && samples_full) return std::nullopt;
    if (now.cause != GcCause::allocation_failure && now.cause != GcCause::unstated) return std::nullopt;
    if (now.is_young()) return promoted_sample();
    if (!average_known()) return std::nullopt;
    return samples_full ? static_cast<float>(now.promoted().count) : 0;
  }

  [[nodiscard]] std::optional<Reason> reason_after_young() const override { return left_by_elimination(); }

  [[nodiscard]] std::optional<Reason> reason_without_young() const override {
    // There was room for all that was young, so it was the object that kept a young collection from running.
    if (!rules().logs_refusals) return unmeasured(rule::kPretenuredRequest);
    if (const auto tight = average_known() ? heap_left_tight(padded_average()) : std::nullopt) return tight;
    return is_for_pretenured_object() ? std::optional{unmeasured(rule::kPretenuredRequest)} : std::nullopt;
  }

  // A unified log shows no difference between such a pause and one for a heap that was left tight.
  [[nodiscard]] bool is_for_pretenured_object() const {
    if (!run().unified || logged().cause != GcCause::allocation_failure) return false;
    const LoggedCollection* const last = earlier(1);
    if (last == nullptr) return is_jvms_first();
    if (follows_lone_refusal()) return false;
    const bool emptied_eden = last->is_young() || last->young.after == Bytes{};
    return emptied_eden || (average_known() && flags().pretenure_size_threshold != Bytes{});
  }

  [[nodiscard]] std::optional<Reason> reason_by_unknown_average() const override {
    return logged().young_step == YoungStep::none ? heap_left_tight(Bytes{kUnknownOperand}) : std::nullopt;
  }

  [[nodiscard]] std::optional<Reason> heap_left_tight(Bytes average) const {
    const LoggedCollection* const last = earlier(1);
    if (last == nullptr || last->is_young()) return std::nullopt;
    if (!refuse_young_collection(old_available(last->old.after), average, last->young.after)) return std::nullopt;
    return Reason{rule::kHeapTight, {kUnknownOperand, old_available(logged().old.before).count}};
  }

  [[nodiscard]] bool retries_allocation() const override {
    const GcCause cause = logged().cause;
    return cause == GcCause::allocation_failure || (cause == GcCause::unstated && may_be_for_same_object());
  }

  [[nodiscard]] Bytes room_before_full() const override { return old_available(logged().old.before); }
};

// Serial also collects fully when a young collection has filled the old generation, or made it grow.
class SerialVerdicts final : public TenuredVerdicts {
 public:
  using TenuredVerdicts::TenuredVerdicts;

 private:
  [[nodiscard]] std::optional<Reason> reason_after_young() const override {
    const LoggedCollection& full = logged();
    const Bytes free = excess(full.old.capacity, full.old.before);
    // Up to JDK 8 a full collection logs the capacity before it resizes, and later ones that after.
    const LoggedCollection* const before = earlier(2);
    if (before == nullptr || earlier(1) == nullptr || (!before->is_young() && !run().unified)) {
      if (const auto nearly_full = full_after_young_step(free, full.old.capacity, full.old.capacity))
        return nearly_full;
      const bool grew = (before == nullptr || before->old.capacity != full.old.capacity) && free <= growth_step();
      if (grew) return Reason{rule::kOldGrew, {kUnknownOperand, full.old.capacity.count}};
      return left_by_elimination();
    }
    const Bytes capacity = full.old_capacity_before != Bytes{} ? full.old_capacity_before : before->old.capacity;
    if (!run().unified) {
      if (const auto reason = full_after_young_step(free, capacity, full.old.capacity)) return reason;
    } else if (!large_object_follows() && may_have_filled(capacity, *before)) {
      if (capacity >= old_limit()) return unmeasured(rule::kOldNearlyFull);
      return Reason{rule::kOldGrew, {capacity.count, kUnknownOperand}};
    }
    // No other rule is left, unless the young collection failed unseen.
    return run().shows_promotion_failures ? unmeasured(rule::kRequestUnsettled) : Reason{rule::kUnjudged};
  }

  // The old generation grows in small steps, so it has less than this to spare if it has just grown.
  [[nodiscard]] Bytes growth_step() const { return flags().min_heap_delta_bytes + kSpaceAlignment; }

  // Whether the old generation then got an object that eden could not have held.
  [[nodiscard]] bool large_object_follows() const {
    const LoggedCollection* const next = later();
    return next != nullptr && excess(next->old_at_pause_start, logged().old.after) > earlier(1)->young.capacity / 4 * 3;
  }

  // Whether the young step, of which a unified log allows only an estimate, can have promoted so much.
  [[nodiscard]] bool may_have_filled(Bytes capacity, const LoggedCollection& before) const {
    const LoggedCollection& full = logged();
    const Bytes at_most = std::min(full.old.before + full.margin, earlier(1)->used_before());
    // Up to JDK 13 a full collection logs the capacity before it resizes, so that of an earlier one is out of date.
    if (full.old_capacity_before == Bytes{} && !before.is_young())
      capacity = std::max(capacity, excess(full.old.capacity, growth_step()));
    return full_after_young_step(excess(capacity, at_most), capacity, capacity).has_value();
  }
};

}  // namespace

std::unique_ptr<LogVerdicts> make_tenured_verdicts(const LoggedRun& run, const JvmSetup& setup,
                                                   const PromotionRules& rules) {
  return std::make_unique<TenuredVerdicts>(run, setup, rules);
}

std::unique_ptr<LogVerdicts> make_serial_verdicts(const LoggedRun& run, const JvmSetup& setup,
                                                  const PromotionRules& rules) {
  return std::make_unique<SerialVerdicts>(run, setup, rules);
}

}  // namespace gcsim
