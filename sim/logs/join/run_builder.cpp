#include "sim/logs/join/run_builder.h"

#include <algorithm>
#include <utility>

#include "model/events/logged_rules.h"
#include "sim/logs/join/describe_jvm.h"
#include "sim/logs/join/g1_run_builder.h"
#include "sim/logs/join/pause_steps.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

// Such a cause makes CMS log "concurrent mode interrupted". Models GCCause::is_user_requested_gc and
// is_serviceability_requested_gc.
bool interrupts_cycle(GcCause cause) {
  return cause == GcCause::system_gc || cause == GcCause::diagnostic_command || cause == GcCause::heap_inspection ||
         cause == GcCause::heap_dump || cause == GcCause::jvmti;
}

class RunBuilder {
 public:
  RunBuilder(LoggedRun& run, LogEntries& entries, LogDamage& damage) : run_(run), entries_(entries), damage_(damage) {}

  void take_all() {
    run_.collections.reserve(static_cast<std::size_t>(std::ranges::count_if(entries_, &LogEntry::is_collection)));
    run_.pauses.reserve(entries_.size());
    while (!entries_.empty()) take(next());
    end_cycle(CycleOutcome::unfinished);
  }

  [[nodiscard]] bool any_cut() const { return any_cut_; }

 private:
  LogEntry next() { return take_first(entries_); }

  void take(LogEntry entry) {
    if (entry.follows_gap && !run_.pauses.empty() && !gap_) {
      damage_.add_gap(last_place_, entry.place);
      end_cycle(CycleOutcome::unfinished);
      gap_ = missed_collections_ = true;
    }
    last_place_ = entry.place;
    if (run_.stamps == Stamps::none && entry.kind != EntryKind::phase) entry.start = run_.end_of_last_pause();
    switch (entry.kind) {
      case EntryKind::untitled: return take_remains(entry);
      case EntryKind::phase: return take_phase(entry);
      case EntryKind::initial_mark: return take_initial_mark(entry);
      case EntryKind::remark: return take_remark(entry);
      default: return take_collections(std::move(entry));
    }
  }

  void name_as_cut(const LinePlace& place) {
    damage_.add_cut_entry(place);
    any_cut_ = true;
  }

  // Lines without a pause's title. Those that only follow a pause, such as its CPU times, lose nothing.
  void take_remains(const LogEntry& entry) {
    if (entry.number && !entry.young && !entry.old) return;
    name_as_cut(entry.place);
    missed_collections_ = !run_.collections.empty();
  }

  void add_pause(PauseKind kind, Duration start, Duration length, const std::optional<LoggedCpu>& cpu) {
    if (std::exchange(gap_, false)) run_.add_gap_before(start);
    LoggedPause& stop = run_.pauses.emplace_back();
    stop.kind = kind;
    stop.start = start;
    stop.length = length;
    stop.cpu_times = cpu;
    refusal_.reset();
  }

  // A young step and a full one can have phases of a cycle between them.
  std::optional<LogEntry> take_full_step_of(const LogEntry& young) {
    constexpr std::ptrdiff_t kMostPhases = 5;
    const auto end = entries_.begin() + std::min(std::ssize(entries_), kMostPhases + 1);
    const auto full = std::find_if(entries_.begin(), end, [](const LogEntry& each) {
      return each.kind != EntryKind::phase && (each.kind != EntryKind::untitled || each.follows_gap);
    });
    if (full == end || !share_their_sizes(young, *full, run_)) return std::nullopt;
    for (auto before = full - entries_.begin(); before > 0; --before) {
      if (const LogEntry each = next(); each.kind == EntryKind::phase) take_phase(each);
    }
    return next();
  }

  void take_collections(LogEntry entry) {
    const LinePlace place = entry.place;
    const std::optional<LogEntry> full_step = take_full_step_of(entry);
    const std::optional<LoggedCpu> cpu = sum_of(entry.cpu, full_step ? full_step->cpu : std::nullopt);
    if (full_step)
      narrow(run_.version, entry.encloses_full ? JdkRange{9, 13} : JdkRange{9, latest_to_share(*full_step)});
    PauseSteps pause = full_step ? steps_of(std::move(entry), *full_step, run_) : steps_of(std::move(entry), run_);

    const LoggedCollection& first = pause.young ? *pause.young : pause.full ? *pause.full : pause.refused.value();
    const LoggedCollection& last = pause.full ? *pause.full : first;
    if (first.cut || last.cut) {
      // The JVM may still be writing the last entry, and it may yet turn out to be of another kind.
      const bool unfinished = entries_.empty() && !any_cut_ && last.sizes == Sizes::none;
      if (unfinished) return damage_.add_cut_entry(place);
      name_as_cut(place);
    } else if (!last.has_sizes() && begins_inside_entry(run_, entries_)) {
      damage_.add_cut_entry(place);
    } else if (!last.has_sizes()) {
      damage_.add_totals(place);
      if (pause.young && pause.full) damage_.add_totals(place);
    }
    if (first.margin != Bytes{} && first.is_completed_young()) damage_.add_estimate(place, first.margin);
    run_.has_cpu_times = run_.has_cpu_times || cpu;

    const Duration length = last.start + last.length - first.start;
    const bool inside_remark = first.cause == GcCause::cms_final_remark;
    if (pause.full && !pause.young && continues_last_pause(*pause.full)) {
      extend_last_pause(*pause.full, cpu);
    } else if (!inside_remark) {
      add_pause(pause.full ? PauseKind::full : PauseKind::young, first.start, length, cpu);
    }
    if (pause.refused) {
      run_.lone_refusals.push_back({run_.collections.size(), first.young.before, first.old.before});
      if (!inside_remark) refusal_ = first;
    }
    if (inside_remark && cycle_ && first.has_sizes()) young_after_scavenge_ = first.young.after;
    if (pause.young) add_young(std::move(*pause.young));
    if (pause.full) add_full(std::move(*pause.full));
  }

  static unsigned latest_to_share(const LogEntry& full) { return full.old ? 22 : JdkRange::kNoLatest; }

  // Parallel logs each collection of one stop as if it stood alone. So do the others in a log of totals, after
  // GCLocker's collection, and from JDK 23 on.
  [[nodiscard]] bool continues_last_pause(const LoggedCollection& full) const {
    if (run_.pauses.empty() || missed_collections_ || full.young_step != YoungStep::none) return false;
    const PauseKind kind = run_.pauses.back().kind;
    if (kind != PauseKind::young && kind != PauseKind::full) return false;
    const LoggedCollection& last = refusal_ ? *refusal_ : run_.collections.back();
    if (last.sizes == Sizes::none || full.sizes == Sizes::none) return false;
    const bool exact = last.has_sizes() && full.has_sizes();
    const bool same_heap = exact || !run_.unified
                               ? about_equal(last.heap.after, full.heap.before)
                               : align_down(last.heap.after, kMiB) == align_down(full.heap.before, kMiB);
    if (!same_heap || !(exact || at_once(run_.end_of_last_pause(), full.start, run_))) return false;
    if (run_.dialect().logs_collections_apart) return are_of_one_pause(last, full);
    return last.is_young() && last.cause == full.cause && (refusal_ || last.promotion_failed || !exact);
  }

  // After a full collection, only an allocation that still fails brings another in the same pause.
  static bool are_of_one_pause(const LoggedCollection& last, const LoggedCollection& full) {
    if (last.is_young()) return true;
    if (last.has_sizes() && full.has_sizes() &&
        (last.young.after != full.young.before || last.old.after != full.old.before)) {
      return false;
    }
    return full.cause != GcCause::ergonomics && full.cause != GcCause::system_gc && last.cause != GcCause::system_gc;
  }

  void extend_last_pause(LoggedCollection& full, const std::optional<LoggedCpu>& cpu) {
    LoggedPause& stop = run_.pauses.back();
    stop.kind = PauseKind::full;
    stop.length += full.length;
    stop.cpu_times = sum_of(stop.cpu_times, cpu);
    if (run_.dialect().logs_collections_apart) return;
    full.young_step = refusal_ ? YoungStep::refused : YoungStep::ran;
    if (std::exchange(refusal_, std::nullopt)) run_.lone_refusals.pop_back();
  }

  LoggedCollection& add(LoggedCollection collection) {
    collection.follows_gap = std::exchange(missed_collections_, false);
    return run_.collections.emplace_back(std::move(collection));
  }

  void add_young(LoggedCollection young) {
    add(std::move(young));
    if (cycle_) ++cycle_->young_collections;
  }

  void add_full(LoggedCollection collection) {
    LoggedCollection& full = add(std::move(collection));
    if (!cycle_) return;
    // Later JDKs say so only at the level `debug`.
    if (run_.unified && !swept_) full.concurrent_mode_failure = true;
    cycle_->duration = excess_time(full.start, cycle_->start);
    end_cycle(interrupts_cycle(full.cause) ? CycleOutcome::interrupted : CycleOutcome::concurrent_mode_failure);
  }

  void take_initial_mark(const LogEntry& entry) {
    if (!entry.has_end) name_as_cut(entry.place);
    end_cycle(CycleOutcome::unfinished);
    add_pause(PauseKind::initial_mark, entry.start, entry.length, entry.cpu);
    const OccupancyChange old =
        entry.old.value_or(run_.collections.empty() ? OccupancyChange{} : run_.collections.back().old);
    cycle_ = CycleRecord{.cycle = run_.cycles.size() + 1,
                         .after_gc = run_.collections.size(),
                         .reason = {rule::kUnstated},
                         .start = entry.start,
                         .duration = entry.length,
                         .initial_mark = entry.length,
                         .old_before = old.after,
                         .old_capacity = old.capacity};
    swept_ = false;
    young_after_scavenge_.reset();
  }

  void take_remark(const LogEntry& entry) {
    if (!entry.has_end) name_as_cut(entry.place);
    add_pause(PauseKind::remark, entry.start, entry.length, entry.cpu);
    if (!cycle_) return;
    cycle_->remark = entry.length;
    if (entry.young) cycle_->young_at_remark = entry.young->before;
    cycle_->references.logged_duration = entry.reference_time.get();
    if (run_.stamps != Stamps::none) cycle_->duration = excess_time(entry.end(), cycle_->start);
  }

  void take_phase(const LogEntry& entry) {
    if (!cycle_) return;
    (*cycle_).*entry.phase = entry.length;
    const bool stamped = run_.stamps != Stamps::none && (entry.has_start || entry.number);
    cycle_->duration = stamped ? excess_time(entry.end(), cycle_->start) : cycle_->duration + entry.length;
    swept_ = entry.phase == &CycleRecord::sweep;
    if (entry.phase == &CycleRecord::reset) end_cycle(CycleOutcome::completed);
  }

  void end_cycle(CycleOutcome outcome) {
    if (!cycle_) return;
    cycle_->outcome = outcome;
    if (young_after_scavenge_) cycle_->young_at_remark = young_after_scavenge_;
    run_.cycles.push_back(std::move(*cycle_));
    cycle_.reset();
  }

  LoggedRun& run_;
  LogEntries& entries_;
  LogDamage& damage_;
  LinePlace last_place_;
  std::optional<LoggedCollection> refusal_;  // The last pause, if that was all that it did.
  std::optional<CycleRecord> cycle_;
  std::optional<Bytes> young_after_scavenge_;
  bool swept_ = false;
  bool gap_ = false;  // Since the last pause.
  bool missed_collections_ = false;
  bool any_cut_ = false;
};

// Dates, and a clock that counts from the machine's start, do not tell when the JVM started. Its header does.
void set_origin_of_times(LoggedRun& run, const LogSegment& jvm) {
  constexpr Duration kLatestHeader = 5s;
  if (run.stamps != Stamps::dates &&
      !(jvm.clock_has_no_origin && jvm.header_time.value_or(Duration::max()) > kLatestHeader)) {
    return;
  }
  run.stamps = jvm.header_time ? Stamps::uptime : Stamps::dates;
  const Duration origin = jvm.header_time.value_or(run.pauses.front().start);
  const auto shift = [&](auto& records) {
    for (auto& record : records) record.start = excess_time(record.start, origin);
  };
  shift(run.collections);
  shift(run.pauses);
  shift(run.cycles);
  for (auto& [from, to] : run.gaps) {
    from = excess_time(from, origin);
    to = excess_time(to, origin);
  }
}

}  // namespace

std::optional<LoggedRun> build_run(LogSegment jvm, LogDamage& damage) {
  describe_jvm(jvm);
  LoggedRun run = std::move(jvm.run);
  RunBuilder builder(run, jvm.entries, damage);
  run.dialect().has_regions ? take_g1_entries(jvm.entries, run, damage) : builder.take_all();
  if (run.pauses.empty()) return std::nullopt;
  set_origin_of_times(run, jvm);
  if (jvm.options_may_be_cut && builder.any_cut() && !run.options.empty()) {
    run.options.pop_back();
    damage.add_cut_flags(run.file);
  }
  return run;
}

}  // namespace gcsim
