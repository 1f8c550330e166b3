#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "model/collectors/generational/promotion_policy.h"
#include "model/stats/gc_stats.h"
#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// Says why each collection of a log happened, by the rules of its JDK and a promotion average that it rebuilds. The
// model's promotion policy makes the decisions. A subclass reads that policy's inputs off one collector's log, and
// knows what else makes that collector collect fully.
class LogVerdicts {
 public:
  LogVerdicts(const LoggedRun& run, const JvmSetup& setup, const PromotionRules& rules);
  virtual ~LogVerdicts() = default;

  // Adds the reason, the attempt and the average to a record that has its number and sizes. Must be called for each
  // collection in turn.
  void judge(CollectionRecord& record);

  [[nodiscard]] std::uint64_t contradictions() const { return contradictions_; }
  // Whether a last ditch has freed too little for the object to fit.
  [[nodiscard]] bool ran_out_of_memory() const { return ran_out_of_memory_; }

 protected:
  [[nodiscard]] const LoggedRun& run() const { return run_; }
  [[nodiscard]] const Flags& flags() const { return setup_.flags; }
  [[nodiscard]] const PromotionRules& rules() const { return rules_; }
  // The collection that is being judged.
  [[nodiscard]] const LoggedCollection& logged() const { return run_.collections[index_]; }
  [[nodiscard]] bool is_jvms_first() const { return index_ == 0 && run_.from_jvm_start; }
  // Null if the log lacks it, or its sizes.
  [[nodiscard]] const LoggedCollection* earlier(std::size_t steps) const;
  [[nodiscard]] const LoggedCollection* later() const;
  [[nodiscard]] bool follows_young() const;
  [[nodiscard]] bool follows_lone_refusal() const;
  [[nodiscard]] bool average_known() const { return average_known_; }
  [[nodiscard]] Bytes padded_average() const { return stats_.padded_average_promoted_in_bytes(); }
  [[nodiscard]] Bytes old_limit() const { return setup_.geometry.old.max; }
  [[nodiscard]] Bytes old_available(Bytes used) const { return excess(old_limit(), used); }
  [[nodiscard]] bool old_is_full() const;
  // What this young collection promoted, as a sample.
  [[nodiscard]] float promoted_sample() const;
  // Where causes are not logged, a second full collection might also be a second System.gc(), or be for a class.
  [[nodiscard]] bool may_be_for_same_object() const;

 private:
  // The policy's inputs.
  virtual void begin_collection() {}
  [[nodiscard]] virtual Bytes room_for_young() const = 0;
  [[nodiscard]] virtual std::optional<float> sample() const = 0;
  [[nodiscard]] virtual bool samples_lack_a_part() const { return false; }
  // Whether this full collection, which stands alone, took the place of a young one that the average refused.
  [[nodiscard]] virtual bool cause_shows_refusal() const { return false; }
  // Whether it was for an object for which the JVM does not ask the average.
  [[nodiscard]] virtual bool object_shows_bypass(Bytes /*room*/) const { return false; }

  // The other reasons for a full collection.
  [[nodiscard]] virtual std::optional<Reason> reason_after_young() const = 0;
  [[nodiscard]] virtual std::optional<Reason> reason_without_young() const = 0;
  // What the JVM does only because of its average, so that the log shows it though the replay cannot.
  [[nodiscard]] virtual std::optional<Reason> reason_by_unknown_average() const = 0;
  // Whether this full collection, which follows another at once, is for the same object.
  [[nodiscard]] virtual bool retries_allocation() const = 0;

  // Sizes that the collectors log differently.
  [[nodiscard]] virtual Bytes room_before_full() const = 0;
  [[nodiscard]] virtual Bytes young_capacity_before_last_ditch() const { return earlier(1)->young.capacity; }
  [[nodiscard]] virtual Bytes metadata_capacity_before(const OccupancyChange& metadata,
                                                       Bytes /*last_logged_capacity*/) const {
    return metadata.capacity;
  }

  [[nodiscard]] bool is_last_ditch() const;
  [[nodiscard]] bool last_ditch_failed() const;
  [[nodiscard]] std::optional<PromotionAttempt> attempt() const;
  [[nodiscard]] bool stands_for_refusal(Bytes room) const;
  void replay_decisions(const CollectionRecord& record);
  void raise_highest_average(PolicyInputs inputs);
  [[nodiscard]] Reason full_reason(const std::optional<PromotionAttempt>& refused);
  [[nodiscard]] std::optional<Reason> reason_without_refusal() const;
  [[nodiscard]] std::optional<Reason> full_metadata() const;

  const LoggedRun& run_;
  const JvmSetup& setup_;
  const LogDialect& dialect_;
  PromotionRules rules_;
  GCStats stats_;
  GCStats highest_stats_;  // The same, but with whatever the log rounds to 0K taken for what raises it most.
  std::size_t index_ = 0;
  bool average_known_;  // Since the start or the last gap, it has at least had a promotion to go by.
  double doubt_;        // The share of the average that is due to samples that the log lacks, or only lets us estimate.
  std::optional<Rule> last_full_;  // Its reason, if the program has allocated nothing since.
  std::optional<Bytes> metadata_capacity_;
  std::uint64_t contradictions_ = 0;
  bool ran_out_of_memory_ = false;
};

// One for each of VerdictRules.
std::unique_ptr<LogVerdicts> make_tenured_verdicts(const LoggedRun& run, const JvmSetup& setup,
                                                   const PromotionRules& rules);
std::unique_ptr<LogVerdicts> make_serial_verdicts(const LoggedRun& run, const JvmSetup& setup,
                                                  const PromotionRules& rules);
std::unique_ptr<LogVerdicts> make_scavenge_verdicts(const LoggedRun& run, const JvmSetup& setup,
                                                    const PromotionRules& rules);

}  // namespace gcsim
