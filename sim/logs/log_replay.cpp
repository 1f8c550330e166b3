#include "sim/logs/log_replay.h"

#include <algorithm>
#include <array>

#include "model/collectors/promotion_rules.h"
#include "reports/statistics/consultation.h"
#include "reports/tables/table_names.h"

namespace gcsim {
namespace {

class LogReplay {
 public:
  LogReplay(const LoggedRun& run, const JvmSetup& setup)
      : run_(run),
        setup_(setup),
        parallel_(setup.collector == CollectorKind::parallel),
        stats_(setup.flags, setup.collector) {}

  // Must be called for each collection in turn.
  const CollectionRecord& record_of(std::size_t index) {
    index_ = index;
    const LoggedCollection& logged = run_.collections[index];
    const Bytes survivor_before = record_.survivor_after;
    const unsigned threshold = logged.details.tenuring_threshold.value_or(record_.tenuring_threshold);
    record_ = {.gc = index + 1,
               .kind = logged.kind,
               .cause = logged.cause,
               .start = logged.start,
               .pause = logged.length,
               .cpu = logged.cpu,
               .promotion_failure = logged.promotion_failed ? PromotionFailure::unstated : PromotionFailure::none,
               .concurrent_mode_failure = logged.concurrent_mode_failure,
               .tenuring_threshold = threshold};
    fill_sizes(logged, survivor_before);
    std::ranges::copy(logged.details.ages, record_.ages.begin());

    record_.attempt = attempt_of(logged);
    record_.reason = logged.is_young() ? young_reason(logged) : full_reason(logged);
    if (record_.attempt) take_sample(stats_, *record_.attempt);
    record_.avg_promoted = stats_.average_promoted_in_bytes();
    record_.promoted_deviation = stats_.deviation_in_bytes();
    record_.padded_avg_promoted = stats_.padded_average_promoted_in_bytes();
    return record_;
  }

 private:
  [[nodiscard]] const LoggedCollection* previous() const {
    return index_ == 0 ? nullptr : &run_.collections[index_ - 1];
  }
  [[nodiscard]] const LoggedCollection* next() const {
    return index_ + 1 == run_.collections.size() ? nullptr : &run_.collections[index_ + 1];
  }
  [[nodiscard]] Bytes padded_average() const { return stats_.padded_average_promoted_in_bytes(); }
  [[nodiscard]] Bytes old_available(Bytes used) const { return excess(setup_.geometry.old.max, used); }

  // A young collection leaves its survivors in from-space, and a full one leaves its own in eden.
  void fill_sizes(const LoggedCollection& logged, Bytes survivor_before) {
    CollectionRecord& r = record_;
    r.survivor_before = std::min(survivor_before, logged.young.before);
    r.eden_before = logged.young.before - r.survivor_before;
    r.eden_after = !logged.is_young()        ? logged.young.after
                   : logged.promotion_failed ? std::min(r.eden_before, logged.young.after)
                                             : Bytes{};
    r.survivor_after = logged.young.after - r.eden_after;
    r.old_before = logged.old.before;
    r.old_after = logged.is_young() ? logged.old.before + logged.promoted() : logged.old.after;
    r.old_available = old_available(r.old_after);
    // Serial logs its capacity before it resizes, but never grows in a pause without a full collection.
    const bool next_tells =
        !logged.is_young() && next() != nullptr && next()->is_young() && setup_.collector == CollectorKind::serial &&
        (index_ + 2 == run_.collections.size() || run_.collections[index_ + 2].young_step != YoungStep::ran);
    r.old_capacity = next_tells ? next()->old.capacity : logged.old.capacity;
  }

  [[nodiscard]] std::optional<PromotionAttempt> attempt_of(const LoggedCollection& logged) const {
    PromotionAttempt attempt{.old_room = old_available(logged.old_at_pause_start),
                             .young_used = logged.young.before,
                             .refused = !logged.is_young()};
    if (parallel_) {
      const Bytes capacity = previous() != nullptr ? previous()->old.capacity : logged.old.capacity;
      attempt.old_room = excess(capacity, logged.old.before);
      // A skipped scavenge leaves no trace but the full collection that stands alone.
      const bool skipped =
          !follows_scavenge(logged) && (logged.cause == GcCause::ergonomics || logged.cause == GcCause::unstated);
      if (!logged.is_young()) return skipped ? std::optional{attempt} : std::nullopt;
      if (logged.promotion_failed) return attempt;
    } else if (!logged.is_young() && logged.young_step != YoungStep::refused) {
      return std::nullopt;
    }
    attempt.sample = logged.is_young() ? sample_of(logged) : 0;
    return attempt;
  }

  // A sample of 0 leaves the deviation alone and a small one does not, so rounding must not make one of the other. A
  // unified log gives the old generation's own sizes, which differ only if something was promoted.
  [[nodiscard]] float sample_of(const LoggedCollection& young) const {
    const bool may_be_nothing = !run_.unified && young.promoted() < kLogRounding;
    const Bytes promoted = young.details.promoted.value_or(may_be_nothing ? Bytes{} : young.promoted());
    return static_cast<float>(promoted.count) + young.details.pretenured_padded_avg;
  }

  [[nodiscard]] bool follows_scavenge(const LoggedCollection& full) const {
    if (!parallel_) return full.young_step == YoungStep::ran;
    return previous() != nullptr && previous()->is_young() &&
           (previous()->promotion_failed || back_to_back(previous(), &full));
  }

  [[nodiscard]] Reason young_reason(const LoggedCollection& young) const {
    if (young.cause == GcCause::allocation_failure) return unmeasured(Rule::eden_full);
    if (young.cause == GcCause::cms_final_remark) return {Rule::before_remark};
    if (parallel_ && back_to_back(&young, next()) && next()->is_requested()) {
      return {Rule::before_full};
    }
    return {young.cause == GcCause::unstated ? Rule::unstated : Rule::stated_cause};
  }

  [[nodiscard]] Reason full_reason(const LoggedCollection& full) const {
    const bool after_young = follows_scavenge(full);
    if (full.is_requested()) return {full.cause == GcCause::system_gc ? Rule::system_gc : Rule::stated_cause};
    if (after_young && previous()->promotion_failed) return unmeasured(Rule::promotion_failed);
    const std::optional<Reason> reason = record_.attempt ? refusal(setup_.collector, stats_, *record_.attempt)
                                         : after_young   ? reason_after_young(full)
                                                         : reason_without_young(full);
    return reason.value_or(
        Reason{Rule::unexplained, {old_room(full).count, padded_average().count, full.young.before.count}});
  }

  [[nodiscard]] Bytes old_room(const LoggedCollection& full) const {
    if (record_.attempt) return record_.attempt->old_room;
    return parallel_ && previous() != nullptr ? excess(previous()->old.capacity, previous()->old.after)
                                              : old_available(full.old.before);
  }

  [[nodiscard]] std::optional<Reason> reason_after_young(const LoggedCollection& full) const {
    if (parallel_) {
      if (full.cause == GcCause::allocation_failure) return unmeasured(Rule::request_unsettled);
      return full_after_scavenge(old_room(full), padded_average());
    }
    if (setup_.collector != CollectorKind::serial) return stated_mode_failure(full);
    const Bytes free = excess(full.old.capacity, full.old.before);
    // The capacity before is known only from a pause that did not go on to resize it.
    const bool known = index_ >= 2 && run_.collections[index_ - 2].is_young();
    return full_after_young_step(free, known ? run_.collections[index_ - 2].old.capacity : full.old.capacity,
                                 full.old.capacity);
  }

  [[nodiscard]] std::optional<Reason> reason_without_young(const LoggedCollection& full) const {
    if (full.young_step == YoungStep::bypassed) return unmeasured(Rule::pretenured_request);
    const LoggedCollection* const last = previous() != nullptr && !previous()->is_young() ? previous() : nullptr;
    if (full.cause == GcCause::allocation_failure && back_to_back(last, &full)) return unmeasured(Rule::last_ditch);
    if (parallel_) return Reason{Rule::stated_cause};
    if (last != nullptr &&
        refuse_young_collection(old_available(last->old.after), padded_average(), last->young.after)) {
      return Reason{Rule::heap_tight, {kUnknownOperand, old_available(full.old.before).count}};
    }
    // The latest JDKs log nothing of a young collection that they refuse.
    const auto refused = refuse_young_collection(old_available(full.old.before), padded_average(), full.young.before);
    return run_.unified && refused ? refused : stated_mode_failure(full);
  }

  static std::optional<Reason> stated_mode_failure(const LoggedCollection& full) {
    return full.concurrent_mode_failure ? std::optional{Reason{Rule::concurrent_mode_failure}} : std::nullopt;
  }

  static Reason unmeasured(Rule rule) {
    Reason reason{rule};
    reason.operands.fill(kUnknownOperand);
    return reason;
  }

  const LoggedRun& run_;
  const JvmSetup& setup_;
  bool parallel_;
  GCStats stats_;
  std::size_t index_ = 0;
  CollectionRecord record_;
};

}  // namespace

RunRecord replay_log(const LoggedRun& run, const JvmSetup& setup, Listener& listener) {
  LogReplay replay(run, setup);
  RunRecord total;
  Bytes young_left;
  for (std::size_t i = 0; i < run.collections.size(); ++i) {
    listener.on_collection(replay.record_of(i));
    const LoggedCollection& logged = run.collections[i];
    if (i > 0 || run.begins_at_jvm_start()) total.allocated += excess(logged.young.before, young_left);
    young_left = logged.young.after;
  }
  for (const CycleRecord& cycle : run.cycles) listener.on_cycle(cycle);
  // Stamps are cut to milliseconds, so a pause can seem to start inside the one before it.
  for (PauseRecord pause : run.pauses) {
    pause.start = std::max(pause.start, total.end);
    total.end = pause.start + pause.length;
    listener.on_pause(pause);
  }
  if (!run.begins_at_jvm_start()) total.unobserved = run.pauses.front().start;
  return total;
}

bool log_can_tell(std::span<const LoggedRun> runs, std::string_view file, std::string_view column) {
  const auto is_any_of = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, column) > 0;
  };
  const auto has_part = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return column.find(part) != std::string_view::npos; });
  };
  if (is_any_of({"start_ns", "elapsed_ns", "gc_percent", "throughput_percent"}) || has_part({"mmu_", "bmu_"})) {
    return std::ranges::none_of(runs, [](const LoggedRun& run) { return run.stamps == Stamps::none; });
  }
  if (column == "cpu_ns") return std::ranges::all_of(runs, &LoggedRun::has_cpu_times);
  if (column == "tenuring_threshold") {
    return std::ranges::all_of(runs, [](const LoggedRun& run) { return run.max_tenuring_threshold.has_value(); });
  }
  if (file == file_name_of(Detail::collections)) {
    return has_part({"_before_", "_after_", "avg_promoted", "attempt_", "promotion_"}) ||
           is_any_of({"gc", "kind", "pause_ns", "cause", "reason", "reason_operands", "concurrent_mode_failure",
                      "refused", "promoted_bytes", "promoted_deviation_bytes", "old_available_bytes",
                      "old_capacity_bytes"});
  }
  if (file == file_name_of(Detail::cycles)) {
    return !has_part({"_discovered", "time_until_full", "old_after", "marked_", "swept_", "largest_free_block"});
  }
  if (file != kRunsFile) return true;
  return has_part({"_collections", "pause", "locked_in", "lock_in_", "streak", "setting", "final_old"}) ||
         is_any_of({"run", "collector", "outcome", "promotion_failures", "cms_cycles", "concurrent_mode_failures",
                    "allocated_bytes", "promoted_bytes", "promotion_weight", "promoted_padding", "estimator",
                    "max_old_bytes"});
}

}  // namespace gcsim
