#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "model/stats/gc_stats.h"
#include "sim/logs/logged_setup.h"

namespace gcsim {

// Says why each collection of a log happened, by the rules of its JDK and a promotion average that it rebuilds.
class LogVerdicts {
 public:
  LogVerdicts(const LoggedRun& run, const LoggedSetup& jvm);

  // Adds the reason, the attempt and the average to a record that has its number and sizes. Must be called for each
  // collection in turn.
  void judge(CollectionRecord& record);

  [[nodiscard]] std::uint64_t contradictions() const { return contradictions_; }
  // Whether a last ditch has freed too little for the object to fit.
  [[nodiscard]] bool ran_out_of_memory() const { return ran_out_of_memory_; }

 private:
  [[nodiscard]] const LoggedCollection& logged() const { return run_.collections[index_]; }
  // Null if the log lacks it, or its sizes.
  [[nodiscard]] const LoggedCollection* earlier(std::size_t steps) const;
  [[nodiscard]] Bytes padded_average() const { return stats_.padded_average_promoted_in_bytes(); }
  [[nodiscard]] Bytes old_limit() const { return setup_.geometry.old.max; }
  [[nodiscard]] Bytes old_available(Bytes used) const { return excess(old_limit(), used); }
  [[nodiscard]] bool old_is_full() const;
  [[nodiscard]] bool follows_young() const;
  [[nodiscard]] bool is_last_ditch() const;
  [[nodiscard]] bool last_ditch_failed() const;

  void note_what_is_unknown();
  [[nodiscard]] bool average_is_unsure() const;
  [[nodiscard]] std::optional<PromotionAttempt> attempt() const;
  [[nodiscard]] Bytes room_for_young() const;
  [[nodiscard]] bool stands_for_refusal(Bytes room) const;
  [[nodiscard]] std::optional<float> sample() const;
  void put_questions(const CollectionRecord& record);

  [[nodiscard]] Reason young_reason() const;
  [[nodiscard]] std::optional<Reason> stated_reason() const;
  [[nodiscard]] Reason full_reason(const std::optional<PromotionAttempt>& refused);
  [[nodiscard]] std::optional<Reason> reason_after_young() const;
  [[nodiscard]] std::optional<Reason> reason_after_serial_young() const;
  [[nodiscard]] std::optional<Reason> left_by_elimination() const;
  [[nodiscard]] std::optional<Reason> reason_without_young() const;
  [[nodiscard]] std::optional<Reason> heap_left_tight(Bytes average) const;
  [[nodiscard]] std::optional<Reason> full_metadata() const;
  [[nodiscard]] std::optional<Reason> reason_by_unknown_average(const std::optional<PromotionAttempt>& refused) const;
  [[nodiscard]] Bytes committed_room() const;

  const LoggedRun& run_;
  const JvmSetup& setup_;
  bool has_rules_;
  PromotionRules rules_;
  bool parallel_;
  GCStats stats_;
  std::size_t index_ = 0;

  bool average_known_;  // Since the start or the last gap, it has at least had a promotion to go by.
  double doubt_;        // The share of the average that is due to samples that the log lacks, or only lets us estimate.
  bool hides_pretenuring_ = false;  // Parallel adds to each sample an amount that the log does not give.
  std::optional<Rule> last_full_;   // Its reason, if the program has allocated nothing since.
  std::optional<Bytes> metadata_capacity_;
  std::uint64_t contradictions_ = 0;
  bool ran_out_of_memory_ = false;
};

}  // namespace gcsim
