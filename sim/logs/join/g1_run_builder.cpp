#include "sim/logs/join/g1_run_builder.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "model/events/logged_rules.h"
#include "sim/logs/join/describe_jvm.h"
#include "sim/logs/join/g1_sizes.h"
#include "sim/logs/join/pause_steps.h"

namespace gcsim {
namespace {

class G1RunBuilder {
 public:
  G1RunBuilder(LoggedRun& run, LogEntries& entries, LogDamage& damage)
      : run_(run), entries_(entries), damage_(damage) {}

  void take_all() {
    run_.collections.reserve(static_cast<std::size_t>(std::ranges::count_if(entries_, &LogEntry::is_collection)));
    run_.pauses.reserve(entries_.size());
    while (!entries_.empty()) take(take_first(entries_));
  }

 private:
  void take(LogEntry entry) {
    if (entry.follows_gap && !run_.pauses.empty() && !gap_is_named_) {
      damage_.add_gap(last_place_, entry.place);
      is_marking_ = has_cycle_ = false;
      gap_ = gap_is_named_ = missed_collections_ = true;
    }
    last_place_ = entry.place;
    if (run_.stamps == Stamps::none) entry.start = run_.end_of_last_pause();
    if (entry.kind == EntryKind::young || entry.kind == EntryKind::full) return take_collection(entry);
    if (entry.kind == EntryKind::remark || entry.kind == EntryKind::cleanup) take_pause_of_cycle(entry);
    if (entry.kind == EntryKind::phase) take_phase(entry);
    if (entry.kind == EntryKind::untitled && (!entry.number || entry.g1.has(G1Figure::humongous_after))) {
      damage_.add_cut_entry(entry.place);
      missed_collections_ = !run_.collections.empty();
    }
    note_candidates(entry);
  }

  void add_pause(PauseKind kind, const LogEntry& entry) {
    if (std::exchange(gap_, false)) run_.add_gap_before(entry.start);
    run_.pauses.push_back({{.kind = kind, .start = entry.start, .length = entry.length}, entry.cpu});
    run_.has_cpu_times = run_.has_cpu_times || entry.cpu;
  }

  void take_collection(LogEntry& entry) {
    const CycleStep step = entry.g1.get<CycleStep>(G1Figure::step).value_or(CycleStep::normal);
    const CollectionKind kind = entry.kind == EntryKind::full ? CollectionKind::full
                                : step == CycleStep::mixed    ? CollectionKind::mixed
                                                              : CollectionKind::young;
    LoggedCollection collection = collection_of(entry, kind);
    if (!entry.has_end || !entry.heap) {
      damage_.add_cut_entry(entry.place);
      // The JVM may still be writing it.
      if (entries_.empty() && !entry.has_end) return;
    }
    collection.follows_gap = std::exchange(missed_collections_, false);
    gap_is_named_ = false;
    collection.details = std::move(entry.details);
    auto regions = std::make_shared<LoggedRegions>(LoggedRegions{.figures = std::move(entry.g1), .step = step});
    sizes_.fill(collection, *regions);
    if (collection.sizes == Sizes::heap_only) {
      begins_inside_entry(run_, entries_) ? damage_.add_cut_entry(entry.place) : damage_.add_totals(entry.place);
    }
    if (regions->promoted_is_estimate) damage_.add_hidden_promotion();
    collection.regions = std::move(regions);

    if (continues_last_pause(collection)) {
      LoggedPause& stop = run_.pauses.back();
      stop.kind = PauseKind::full;
      stop.length += entry.length;
      stop.cpu_times = sum_of(stop.cpu_times, entry.cpu);
    } else {
      add_pause(pause_kind_of(kind), entry);
    }
    if (is_marking_ && kind == CollectionKind::young && step != CycleStep::concurrent_start) {
      ++run_.cycles.back().young_collections;
    }
    if (is_marking_ && kind == CollectionKind::full) abort_cycle(collection);
    run_.collections.push_back(std::move(collection));
    if (step == CycleStep::concurrent_start) begin_cycle(entry);
  }

  // A pause that leaves no room for the object goes on to collect fully. Up to JDK 8, the first full one is a new stop.
  [[nodiscard]] bool continues_last_pause(const LoggedCollection& full) const {
    if (full.kind != CollectionKind::full || full.is_requested() || full.follows_gap || run_.collections.empty())
      return false;
    const LoggedCollection& last = run_.collections.back();
    const PauseKind stop = run_.pauses.back().kind;
    return stop != PauseKind::remark && stop != PauseKind::cleanup && (run_.unified || stop == PauseKind::full) &&
           !last.is_requested() && last.heap.after == full.heap.before &&
           at_once(run_.end_of_last_pause(), full.start, run_);
  }

  void begin_cycle(const LogEntry& entry) {
    const LoggedCollection& start = run_.collections.back();
    run_.cycles.push_back({.cycle = run_.cycles.size() + 1,
                           .after_gc = run_.collections.size(),
                           .reason = {rule::kUnstated},
                           .outcome = CycleOutcome::unfinished,
                           .start = entry.end(),
                           .old_before = start.old.after,
                           .old_capacity = start.old.capacity});
    has_earlier_cycle_ = has_cycle_;
    is_marking_ = has_cycle_ = true;
    starting_number_ = entry.number;
  }

  void abort_cycle(const LoggedCollection& full) {
    CycleRecord& cycle = run_.cycles.back();
    cycle.outcome = full.is_requested() ? CycleOutcome::interrupted : CycleOutcome::concurrent_mode_failure;
    cycle.duration = excess_time(full.start, cycle.start);
    is_marking_ = false;
  }

  // The last line of a cycle can come after the pause that starts the next.
  CycleRecord* cycle_of(const LogEntry& entry) {
    if (entry.number < starting_number_) return has_earlier_cycle_ ? &run_.cycles[run_.cycles.size() - 2] : nullptr;
    return has_cycle_ ? &run_.cycles.back() : nullptr;
  }

  void extend(CycleRecord& cycle, const LogEntry& entry) const {
    const bool stamped = run_.stamps != Stamps::none && (entry.has_start || entry.number);
    if (stamped) {
      cycle.duration = std::max(cycle.duration, excess_time(entry.end(), cycle.start));
    } else {
      cycle.duration = entry.phase == &CycleRecord::duration ? std::max(cycle.duration, entry.length)
                                                             : cycle.duration + entry.length;
    }
  }

  void take_pause_of_cycle(const LogEntry& entry) {
    if (!entry.has_end) damage_.add_cut_entry(entry.place);
    const bool is_remark = entry.kind == EntryKind::remark;
    add_pause(is_remark ? PauseKind::remark : PauseKind::cleanup, entry);
    const Bytes freed = entry.heap ? excess(entry.heap->before, entry.heap->after) : Bytes{};
    sizes_.note_freeing(freed);
    if (!is_marking_) return;
    CycleRecord& cycle = run_.cycles.back();
    (is_remark ? cycle.remark : cycle.cleanup) += entry.length;
    if (is_remark) cycle.references.logged_duration = entry.reference_time.get();
    if (const std::optional<Bytes> region = run_.header.region_size; region && entry.heap) {
      cycle.freed_regions = cycle.freed_regions.value_or(0) + (freed + *region / 2) / *region;
    }
    extend(cycle, entry);
    if (is_remark || !entry.has_end) return;
    cycle.outcome = CycleOutcome::completed;
    is_marking_ = false;
  }

  void take_phase(const LogEntry& entry) {
    CycleRecord* const cycle = cycle_of(entry);
    if (cycle == nullptr) return;
    const bool is_undone = entry.g1.has(G1Figure::undone);
    const bool was_aborted =
        cycle->outcome == CycleOutcome::interrupted || cycle->outcome == CycleOutcome::concurrent_mode_failure;
    if (was_aborted && !is_undone) return;
    if (entry.phase != &CycleRecord::duration) (*cycle).*entry.phase += entry.length;
    extend(*cycle, entry);
    if (!is_undone) return;
    cycle->outcome = CycleOutcome::undone;
    if (cycle == &run_.cycles.back()) is_marking_ = has_cycle_ = false;
  }

  void note_candidates(const LogEntry& entry) {
    const std::optional<std::uint64_t> all = entry.g1.get(G1Figure::candidates_and_pruned);
    CycleRecord* const cycle = all ? cycle_of(entry) : nullptr;
    if (cycle == nullptr) return;
    cycle->pruned_regions = entry.g1.get(G1Figure::pruned);
    cycle->candidate_regions = *all - std::min(*all, cycle->pruned_regions.value_or(0));
  }

  LoggedRun& run_;
  LogEntries& entries_;
  LogDamage& damage_;
  G1Sizes sizes_{run_};
  LinePlace last_place_;
  bool gap_ = false;           // Since the last pause.
  bool gap_is_named_ = false;  // These two are since the last collection.
  bool missed_collections_ = false;

  // Whether the run's last cycle, and the one before it, can still have lines.
  bool has_cycle_ = false;
  bool has_earlier_cycle_ = false;
  bool is_marking_ = false;  // The last has not come to its cleanup.
  std::optional<std::uint64_t> starting_number_;
};

}  // namespace

void take_g1_entries(LogEntries& entries, LoggedRun& run, LogDamage& damage) {
  run.header.region_size = region_size_of(run, entries);
  run.shows_promotion_failures = true;
  G1RunBuilder(run, entries, damage).take_all();
}

}  // namespace gcsim
