#include "sim/logs/replay/log_replay.h"

#include <algorithm>

#include "model/events/logged_rules.h"
#include "sim/logs/replay/g1_reasons.h"
#include "sim/logs/replay/g1_records.h"
#include "sim/logs/replay/log_verdicts.h"
#include "sim/logs/replay/stated_reasons.h"

namespace gcsim {
namespace {

// Null if gcsim lacks the rules of the log's collector.
std::unique_ptr<LogVerdicts> verdicts_for(const LoggedRun& run, const LoggedSetup& jvm) {
  if (!jvm.rules) return nullptr;
  switch (jvm.dialect().verdicts) {
    case VerdictRules::tenured: return make_tenured_verdicts(run, jvm.setup, *jvm.rules);
    case VerdictRules::serial: return make_serial_verdicts(run, jvm.setup, *jvm.rules);
    case VerdictRules::scavenge: return make_scavenge_verdicts(run, jvm.setup, *jvm.rules);
    case VerdictRules::none: break;
  }
  return nullptr;
}

// Makes a record of each collection.
class LogReplay {
 public:
  LogReplay(const LoggedRun& run, const LoggedSetup& jvm)
      : run_(run), setup_(jvm.setup), dialect_(jvm.dialect()), verdicts_(verdicts_for(run, jvm)) {}

  // Must be called for each collection in turn.
  const CollectionRecord& record_of(std::size_t index) {
    const LoggedCollection& logged = run_.collections[index];
    const Bytes survivor_before = logged.follows_gap ? Bytes{} : record_.survivor_after;
    const unsigned threshold = logged.details->tenuring_threshold.value_or(record_.tenuring_threshold);
    record_ = {.gc = index + 1,
               .kind = logged.kind,
               .cause = logged.cause,
               .start = logged.start,
               .pause = logged.length,
               .cpu = only_if(!logged.cut, logged.cpu),
               .promotion_failure = logged.promotion_failed ? PromotionFailure::unstated : PromotionFailure::none,
               .concurrent_mode_failure = logged.concurrent_mode_failure,
               .compacted = compacted(logged),
               .has_generation_sizes = logged.has_sizes(),
               .tenuring_threshold = threshold};
    record_.number_in_log = logged.number;
    if (logged.sizes != Sizes::none) record_.heap = {logged.heap.before, logged.heap.after, logged.heap.capacity};
    std::ranges::copy(logged.details->ages, record_.ages.begin());
    if (logged.regions) {
      fill_g1_record(run_, index, setup_.geometry.old.max, record_);
      found_no_region_ = found_no_region_ || g1_ran_out_of_memory(run_, index);
      return record_;
    }
    if (logged.has_sizes()) fill_sizes(index, survivor_before);
    if (verdicts_) {
      verdicts_->judge(record_);
    } else {
      record_.reason = stated_reason(run_, index, dialect_).value_or(Reason{rule::kUnjudged});
      record_.average_known = false;
    }
    return record_;
  }

  [[nodiscard]] std::uint64_t contradictions() const { return verdicts_ ? verdicts_->contradictions() : 0; }
  [[nodiscard]] bool ran_out_of_memory() const {
    return found_no_region_ || (verdicts_ && verdicts_->ran_out_of_memory());
  }

 private:
  // A young collection leaves its survivors in from-space, and a full one leaves its own in eden.
  void fill_sizes(std::size_t index, Bytes survivor_before) {
    const LoggedCollection& logged = run_.collections[index];
    CollectionRecord& r = record_;
    r.survivor_before = std::min(survivor_before, logged.young.before);
    r.eden_before = logged.young.before - r.survivor_before;
    r.eden_after = !logged.is_young()        ? logged.young.after
                   : logged.promotion_failed ? std::min(r.eden_before, logged.young.after)
                                             : Bytes{};
    r.survivor_after = logged.young.after - r.eden_after;
    r.old_before = logged.old.before;
    r.old_after = logged.is_young() ? logged.old.before + logged.promoted() : logged.old.after;
    r.old_available = excess(setup_.geometry.old.max, r.old_after);
    r.old_capacity = old_capacity_after(index);
  }

  // A capacity that is logged before resizing shows in the next pause, if that has no full collection to change it.
  [[nodiscard]] Bytes old_capacity_after(std::size_t index) const {
    const std::span<const LoggedCollection> from = std::span(run_.collections).subspan(index);
    const bool next_tells = dialect_.logs_old_capacity_before_resizing && !run_.unified && !from[0].is_young() &&
                            from.size() > 1 && from[1].is_young() && from[1].has_sizes() && !from[1].follows_gap &&
                            (from.size() == 2 || from[2].young_step != YoungStep::ran);
    return from[next_tells ? 1 : 0].old.capacity;
  }

  // A collection that marks and sweeps instead leaves the young generation as it is.
  [[nodiscard]] std::optional<bool> compacted(const LoggedCollection& full) const {
    if (full.kind != CollectionKind::full) return std::nullopt;
    if (!dialect_.full_collection_may_only_sweep || run_.unified) return true;
    const Flags& flags = setup_.flags;
    if (full.only_swept) return false;
    if (full.has_sizes() && full.young.after + kLogRounding < full.young.before) return true;
    if (!flags.use_cms_compact_at_full_collection) return false;
    if (!run_.options.empty() && flags.cms_full_gcs_before_compaction == 0) return true;
    const bool had_room =
        full.has_sizes() && full.young.after > kLogRounding && full.old.after + full.young.after < full.old.capacity;
    return only_if(had_room, false);
  }

  const LoggedRun& run_;
  const JvmSetup& setup_;
  const LogDialect& dialect_;
  std::unique_ptr<LogVerdicts> verdicts_;
  CollectionRecord record_;
  bool found_no_region_ = false;
};

// What passed through eden between the collections that have sizes.
Bytes allocated_in(const LoggedRun& run) {
  Bytes allocated;
  std::optional<Bytes> young_left = only_if(run.from_jvm_start, Bytes{});
  for (const LoggedCollection& each : run.collections) {
    if (young_left && each.has_sizes() && !each.follows_gap) allocated += excess(each.young.before, *young_left);
    young_left = only_if(each.has_sizes(), each.young.after);
  }
  return allocated;
}

// Stamps are cut to milliseconds, so a pause can seem to start inside the one before it.
template <class Visit>
Duration for_each_pause(const LoggedRun& run, Visit visit) {
  Duration end{};
  for (const LoggedPause& stop : run.pauses) {
    PauseRecord pause = stop;
    pause.start = std::max(pause.start, end);
    if (stop.cpu_times) {
      pause.cpu = stop.cpu_times->user + stop.cpu_times->system;
      pause.system_cpu = stop.cpu_times->system;
    }
    end = pause.start + pause.length;
    visit(pause);
  }
  return end;
}

struct Observed {
  Duration total{};
  Duration longest{};
};

Observed time_observed(const LoggedRun& run) {
  Observed observed;
  Duration from = run.from_jvm_start ? Duration{} : run.pauses.front().start;
  const auto add_until = [&](Duration until) {
    const Duration period = std::max(until - from, Duration{});
    observed = {observed.total + period, std::max(observed.longest, period)};
  };
  for (const auto& [begin, end] : run.gaps) {
    add_until(begin);
    from = std::max({from, begin, end});
  }
  add_until(for_each_pause(run, [](const PauseRecord& /*pause*/) {}));
  return observed;
}

}  // namespace

RunRecord replay_log(const LoggedRun& run, const LoggedSetup& jvm, Listener& listener) {
  LogReplay replay(run, jvm);
  for (std::size_t i = 0; i < run.collections.size(); ++i) listener.on_collection(replay.record_of(i));
  for (CycleRecord cycle : run.cycles) {
    if (run.dialect().has_regions && cycle.after_gc > 0) cycle.reason = g1_cycle_reason(run, cycle.after_gc - 1);
    listener.on_cycle(cycle);
  }
  const Duration end = for_each_pause(run, [&](const PauseRecord& pause) { listener.on_pause(pause); });
  const bool over_limit = run.stated_error == StatedError::overhead_limit;
  const bool ran_out = over_limit || run.stated_error == StatedError::heap_space || replay.ran_out_of_memory();
  return {.outcome = ran_out ? Outcome::out_of_memory : Outcome::completed,
          .overhead_limit_exceeded = over_limit,
          .allocated = allocated_in(run),
          .humongous_allocations = humongous_allocations_in(run),
          .end = end,
          .unobserved = std::max(end - time_observed(run).total, Duration{})};
}

std::uint64_t count_contradictions(const LoggedRun& run, const LoggedSetup& jvm) {
  LogReplay replay(run, jvm);
  for (std::size_t i = 0; i < run.collections.size(); ++i) replay.record_of(i);
  return replay.contradictions();
}

RunLabel label_of(std::uint64_t number, const LoggedRun& run, const LoggedSetup& jvm) {
  return {.run = number,
          .setting = number,
          .baseline_setting = number,
          .log = LogLabel{.earliest_jdk = run.version.earliest,
                          .latest_jdk = only_if(run.version.latest != JdkRange::kNoLatest, run.version.latest),
                          .rules_jdk = jvm.rules ? std::optional{jvm.rules->jdk} : std::nullopt,
                          .longest_observed = time_observed(run).longest}};
}

}  // namespace gcsim
