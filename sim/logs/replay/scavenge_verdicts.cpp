// Verdicts on a log of Parallel.

#include <algorithm>

#include "model/collectors/generational/initial_sizes.h"
#include "model/collectors/generational/promotion_rules.h"
#include "model/collectors/generational/rules.h"
#include "sim/logs/replay/log_verdicts.h"
#include "sim/logs/replay/stated_reasons.h"

namespace gcsim {
namespace {

class ScavengeVerdicts final : public LogVerdicts {
 public:
  using LogVerdicts::LogVerdicts;

 private:
  // An old generation that grew between two collections has been given objects directly.
  void begin_collection() override {
    const LoggedCollection& now = logged();
    const LoggedCollection* const last = earlier(1);
    const bool comparable = now.has_sizes() && (last != nullptr || is_jvms_first());
    const bool old_grew = comparable && now.old.before > (last != nullptr ? last->old.after : Bytes{}) + kLogRounding;
    if (rules().parallel_samples_pretenured && old_grew) hides_pretenuring_ = true;
    if (now.details->pretenured_padded_avg > 0) hides_pretenuring_ = false;
  }

  // Up to JDK 13 the log has only the capacity after each collection. A large object may have raised it since the last.
  [[nodiscard]] Bytes committed_room() const {
    const LoggedCollection& now = logged();
    if (now.old_capacity_before != Bytes{}) return excess(now.old_capacity_before, now.old.before);
    const LoggedCollection* const last = earlier(1);
    const bool own_tells = last == nullptr || (now.is_young() && now.old.before > last->old.capacity);
    return excess((own_tells ? now : *last).old.capacity, now.old.before);
  }

  [[nodiscard]] Bytes room_for_young() const override {
    return rules().parallel_counts_room_to_grow ? old_available(logged().old.before) : committed_room();
  }

  [[nodiscard]] std::optional<float> sample() const override {
    if (!logged().is_completed_young()) return std::nullopt;
    if (hides_pretenuring_) return std::max(promoted_sample(), 1.0F);
    return promoted_sample() + (rules().parallel_samples_pretenured ? logged().details->pretenured_padded_avg : 0);
  }

  [[nodiscard]] bool samples_lack_a_part() const override { return hides_pretenuring_; }

  [[nodiscard]] bool cause_shows_refusal() const override { return logged().cause != GcCause::allocation_failure; }

  // The object was larger than what eden had left. Small objects fill eden to the brim.
  [[nodiscard]] bool object_shows_bypass(Bytes room) const override {
    const std::optional<Occupancy> eden = logged().eden_before.get();
    if (!eden) return false;
    const Bytes left = excess(eden->capacity, eden->used);
    return left >= eden->capacity / 2 || (left > eden->capacity / 50 && average_known() && padded_average() < room);
  }

  [[nodiscard]] std::optional<Reason> reason_after_young() const override {
    if (logged().cause == GcCause::allocation_failure) return unmeasured(rule::kRequestUnsettled);
    if (!rules().parallel_asks_after_scavenge || !average_known()) return std::nullopt;
    return full_after_scavenge(committed_room(), padded_average());
  }

  // There was room for all that was young, so it was the object that kept a young collection from running.
  [[nodiscard]] std::optional<Reason> reason_without_young() const override {
    if (rules().logs_refusals) return std::nullopt;
    return unmeasured(rule::kLargeRequest);
  }

  [[nodiscard]] std::optional<Reason> reason_by_unknown_average() const override {
    const bool shown = rules().parallel_asks_after_scavenge && logged().cause == GcCause::ergonomics;
    return shown ? full_after_scavenge(committed_room(), Bytes{kUnknownOperand}) : std::nullopt;
  }

  [[nodiscard]] bool retries_allocation() const override {
    const LoggedCollection& full = logged();
    if (full.cause == GcCause::allocation_failure && rules().logs_refusals) return true;
    // A full eden brings the next collection before a kilobyte is allocated, though the old generation has room.
    const bool eden_is_full = full.young.before != Bytes{} &&
                              align_up(full.young.before, kParallelAlignment) - full.young.before <= kLogRounding;
    const bool freed_much = full.used_before() > full.used_after() + old_limit() / 50;
    if (eden_is_full && !freed_much && old_available(full.old.before) > 2 * kLogRounding) return false;
    if (full.cause != GcCause::unstated) return full.cause == GcCause::allocation_failure;
    return (old_is_full() || full.young.after > kLogRounding) && may_be_for_same_object();
  }

  [[nodiscard]] Bytes room_before_full() const override { return committed_room(); }

  // Eden may have been enlarged for the object, in the scavenge before the last ditch too.
  [[nodiscard]] Bytes young_capacity_before_last_ditch() const override {
    return earlier(follows_young() && earlier(2) != nullptr ? 2 : 1)->young.capacity;
  }

  [[nodiscard]] Bytes metadata_capacity_before(const OccupancyChange& metadata,
                                               Bytes last_logged_capacity) const override {
    return last_logged_capacity >= metadata.before ? std::min(last_logged_capacity, metadata.capacity)
                                                   : metadata.capacity;
  }

  bool hides_pretenuring_ = false;  // The JVM adds to each sample an amount that the log does not give.
};

}  // namespace

std::unique_ptr<LogVerdicts> make_scavenge_verdicts(const LoggedRun& run, const JvmSetup& setup,
                                                    const PromotionRules& rules) {
  return std::make_unique<ScavengeVerdicts>(run, setup, rules);
}

}  // namespace gcsim
