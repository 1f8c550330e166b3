#include "sim/logs/join/pause_steps.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gcsim {
namespace {

using namespace std::chrono_literals;

// A refusal takes some 20 microseconds.
constexpr Duration kLongestRefusal = 200us;

OccupancyChange without(const OccupancyChange& whole, const OccupancyChange& part) {
  return {excess(whole.before, part.before), excess(whole.after, part.after), excess(whole.capacity, part.capacity)};
}

void set_sizes(LoggedCollection& collection, const OccupancyChange& young, const OccupancyChange& old) {
  collection.sizes = Sizes::generations;
  collection.young = young;
  collection.old = old;
  collection.heap = {young.before + old.before, young.after + old.after, young.capacity + old.capacity};
  collection.old_at_pause_start = old.before;
}

}  // namespace

LoggedCollection collection_of(const LogEntry& entry, CollectionKind kind) {
  const bool has_heap = entry.heap && !entry.garbled;
  const bool young = kind != CollectionKind::full;
  return {.kind = kind,
          .cause = entry.cause,
          .sizes = has_heap ? Sizes::heap_only : Sizes::none,
          .promotion_failed = young && entry.promotion_failed,
          .concurrent_mode_failure = !young && entry.concurrent_mode_failure,
          .only_swept = entry.only_swept,
          .cut = !entry.has_end || entry.garbled,
          .number = entry.number,
          .start = entry.start,
          .length = entry.length,
          .cpu = entry.cpu ? entry.cpu->user + entry.cpu->system : Duration{},
          .heap = has_heap ? *entry.heap : OccupancyChange{},
          .eden_before = entry.eden_before,
          .old_capacity_before = entry.old_capacity_before,
          .metadata = entry.metadata,
          .printed_average = entry.printed_average};
}

namespace {

// A young collection that ran can leave all as it was too, but only if eden was empty.
bool changed_nothing(const LogEntry& entry, const OccupancyChange& young, Duration length) {
  if (entry.eden_before && entry.eden_before->used == Bytes{}) return false;
  if (young.before != young.after || young.before == Bytes{} || entry.promotion_failed) return false;
  return !entry.details->tenuring_threshold && (young.before > young.capacity / 2 || length < kLongestRefusal);
}

// Unless it fails, a young collection empties eden, and only its buffers' waste can make the heap fuller.
bool shows_failure(const LogEntry& entry, const OccupancyChange& heap, const LoggedRun& run) {
  if (run.shows_promotion_failures) return false;
  if (entry.young && entry.old && entry.old->after > entry.old->before + kLogRounding) {
    return entry.young->after >= entry.young->before && entry.young->after > entry.young->capacity / 3 * 2;
  }
  const Bytes waste = run.dialect().only_failure_makes_heap_fuller ? Bytes{} : kMiB + heap.before / 50;
  return heap.after > heap.before + waste;
}

void split_times(PauseSteps& pause, Duration young_length) {
  if (!pause.young || !pause.full) return;
  pause.young->length = std::min(young_length, pause.full->length);
  pause.young->cpu = {};
  pause.young->metadata.reset();
  pause.full->young_step = YoungStep::ran;
  pause.full->printed_average.reset();
  pause.full->start += pause.young->length;
  pause.full->length -= pause.young->length;
}

// The entry gives the heap and some of the generations; the rest is their difference.
PauseSteps classic_steps(LogEntry& entry, const LoggedRun& run) {
  const bool apart = run.dialect().logs_collections_apart;
  const bool titled_full = entry.kind == EntryKind::full;
  const bool has_full = entry.names_old || titled_full;
  const bool has_young_step = apart ? !has_full : entry.names_young || !has_full;
  if (apart && entry.young && entry.old && !entry.heap) {
    entry.heap = {entry.young->before + entry.old->before, entry.young->after + entry.old->after,
                  entry.young->capacity + entry.old->capacity};
  }
  const OccupancyChange young = entry.young.value_or(OccupancyChange{});
  const OccupancyChange heap = entry.heap.value_or(OccupancyChange{});
  entry.garbled |= entry.heap && heap.before + kLogRounding < young.before;
  const bool unchanged = entry.young && young.before == young.after && !entry.promotion_failed;
  const bool refused =
      has_young_step && !apart && unchanged && (has_full || changed_nothing(entry, young, entry.young_length));

  PauseSteps pause;
  if (has_young_step && !(refused && has_full)) pause.young = collection_of(entry, CollectionKind::young);
  if (has_full) {
    pause.full = collection_of(entry, CollectionKind::full);
    pause.full->young_step = refused                ? YoungStep::refused
                             : apart || titled_full ? YoungStep::none
                                                    : YoungStep::bypassed;
  }
  split_times(pause, entry.young_length);
  if (entry.heap && !entry.garbled && (has_full ? entry.old : entry.young)) {
    if (pause.young) {
      OccupancyChange old = without(heap, young);
      if (entry.old) old.after = entry.old->before;
      set_sizes(*pause.young, young, old);
    }
    if (pause.full && entry.old) {
      OccupancyChange remaining = apart ? young : without(heap, *entry.old);
      if (has_young_step) remaining.before = young.after;
      set_sizes(*pause.full, remaining, *entry.old);
      if (has_young_step) pause.full->old_at_pause_start = excess(heap.before, young.before);
    }
  }
  if (pause.young) pause.young->details = std::move(entry.details);
  if (refused && !has_full) pause.refused = std::exchange(pause.young, std::nullopt);
  return pause;
}

// What is known of the heap between a young step and a full one.
struct Between {
  Bytes total;  // Cut to whole megabytes, as the capacity is.
  Bytes capacity;
  Duration young_length{};
};

Between between(const LogEntry& young, const LogEntry& full) {
  const OccupancyChange young_heap = young.heap.value_or(OccupancyChange{});
  const OccupancyChange full_heap = full.heap.value_or(OccupancyChange{});
  if (!young.encloses_full) return {young_heap.after, young_heap.capacity, young.length};
  Duration length = young.length - std::min(young.length, full.length);
  if (young.has_start && full.has_start)
    length = std::min(length, std::max(full.start - young.start, Duration{}) + 1ms);
  return {full_heap.before, full_heap.capacity, length};
}

// The largest survivor space that the log has shown, or else the default.
Bytes survivor_capacity(const LogEntry& sized, const OccupancyChange& young, const LoggedRun& run) {
  if (sized.survivor_capacity != Bytes{}) return sized.survivor_capacity;
  constexpr std::size_t kLatest = 50;
  Bytes most = young.capacity / 9;
  for (std::size_t i = run.collections.size() - std::min(run.collections.size(), kLatest); i < run.collections.size();
       ++i) {
    if (run.collections[i].is_completed_young()) most = std::max(most, run.collections[i].young.after);
  }
  return most;
}

// No young step is refused while the old generation has room for all that is young. A large object ends one early, and
// so it may be as brief as a refusal; the old generation is then taken to be able to grow to half of the heap.
bool had_room_for_all(const LogEntry& sized, const LoggedRun& run) {
  if (!sized.young || !sized.old) return false;
  Bytes limit = std::max(sized.old_capacity_before, sized.old->capacity);
  const Bytes half = run.header.max_heap.value_or(Bytes{}) / 2;
  if (is_far_from_full(*sized.young) && 2 * sized.young->capacity <= half) limit = std::max(limit, half);
  return sized.old->before + sized.young->before + kLogRounding <= limit;
}

bool young_step_ran(const LogEntry& young, const LogEntry& sized, const Between& middle, const LoggedRun& run) {
  if (young.promotion_failed || young.details->tenuring_threshold) return true;
  if (young.called_unsafe) return false;
  if (had_room_for_all(sized, run)) return true;
  const bool took_time = middle.young_length > kLongestRefusal;
  // CMS may sweep meanwhile.
  if (young.heap && middle.total != young.heap->before) return took_time || !run.dialect().has_concurrent_cycles();
  const Bytes capacity_before = sized.young_capacity_before + sized.old_capacity_before;
  if (capacity_before != Bytes{} && middle.capacity > capacity_before) return true;  // Promotion made it grow.
  if (!took_time) return false;
  // The time of a step that encloses the full one includes resizing, and the wait for a CMS cycle.
  if (!sized.young || !sized.old) return !young.encloses_full || middle.young_length > 10 * kLongestRefusal;

  // The total is the same if nearly all survived. That takes room, and time to copy.
  const Bytes copied = excess(sized.young->before, kMiB);
  const Bytes promoted = excess(copied, survivor_capacity(sized, *sized.young, run));
  const Bytes old_capacity = capacity_before == Bytes{} ? sized.old->capacity : sized.old_capacity_before + kMiB;
  constexpr std::uint64_t kMostBytesPerNanosecond = 20;
  const std::uint64_t threads = run.par_new ? run.header.workers.value_or(1) : 1;
  return sized.old->before + promoted <= old_capacity &&
         std::cmp_greater(middle.young_length.count(), copied.count / kMostBytesPerNanosecond / threads);
}

// Fills in the sizes between the steps. The total is known to a megabyte, and the survivors lie within their space.
void estimate_between(LoggedCollection& young, LoggedCollection& full, const LogEntry& sized, const Between& middle,
                      const LoggedRun& run) {
  const Bytes least = std::max(middle.total, std::min(full.heap.after, middle.total + kMiB));
  const Bytes most =
      std::max(least, young.promotion_failed ? middle.total + kMiB : std::min(middle.total + kMiB, full.heap.before));
  // A full collection that frees less than a megabyte mostly frees nothing.
  const Bytes total = least > middle.total ? least : (least + most) / 2;
  const Bytes live = excess(total, full.old.before);
  const Bytes space = survivor_capacity(sized, full.young, run);
  const std::vector<Bytes>& ages = young.details->ages;
  const bool after_young = !run.collections.empty() && run.collections.back().is_completed_young();
  const Bytes usual = after_young && live < 2 * space ? run.collections.back().young.after : space;
  Bytes survivors = std::min(live, ages.empty() ? usual : std::accumulate(ages.begin(), ages.end(), Bytes{}));
  Bytes old_used = std::min(align_down(full.old.before + live - survivors, kKiB), full.old.capacity);
  // Compaction fills the old generation before it leaves anything in the young one, and does not make it grow.
  const Bytes fullest = full.young.after > Bytes{} ? full.old.after : full.old.capacity;
  const Bytes capacity_before = sized.old_capacity_before == Bytes{} ? full.old.capacity : sized.old_capacity_before;
  if (young.promotion_failed) {  // It leaves all in place, and the old generation as full as it can be.
    survivors = full.young.before;
    old_used = std::max(std::min(excess(most, survivors), fullest), full.old.before);
  } else {
    old_used = std::max(
        {std::min(old_used, fullest), full.old.before, full.old.after > capacity_before ? capacity_before : Bytes{}});
    if (ages.empty()) survivors = std::min(excess(total, old_used), space);
  }
  const Bytes old_capacity = std::max({capacity_before, old_used, full.old.after});
  survivors = align_down(survivors, kKiB);
  const Bytes young_capacity =
      sized.young_capacity_before == Bytes{} ? full.young.capacity : sized.young_capacity_before;
  set_sizes(young, {full.young.before, survivors, young_capacity}, {full.old.before, old_used, old_capacity});
  set_sizes(full, {survivors, full.young.after, full.young.capacity}, {old_used, full.old.after, full.old.capacity});
  full.old_at_pause_start = young.old.before;
  young.margin = full.margin = most - least + kLogRounding + (ages.empty() ? space : Bytes{});
}

}  // namespace

bool at_once(Duration end, Duration next_start, const LoggedRun& run) {
  // Stamps are cut to milliseconds, and the JVM has some work between two collections.
  return run.stamps == Stamps::none || next_start < end + 5ms;
}

PauseSteps steps_of(LogEntry entry, const LoggedRun& run) {
  const bool young = entry.kind == EntryKind::young;
  if (young && entry.heap && !entry.names_young) entry.promotion_failed |= shows_failure(entry, *entry.heap, run);
  if (!entry.number) return classic_steps(entry, run);

  LoggedCollection collection = collection_of(entry, young ? CollectionKind::young : CollectionKind::full);
  // A young step's sizes reach to the end of the full one inside it.
  if (entry.young && entry.old && !entry.encloses_full) set_sizes(collection, *entry.young, *entry.old);
  if (!young) return {.full = std::move(collection)};
  const bool idle_before_remark = !entry.young && entry.cause == GcCause::cms_final_remark && entry.has_end &&
                                  entry.length < kLongestRefusal && collection.heap.before == collection.heap.after;
  if (idle_before_remark ||
      (!run.dialect().logs_collections_apart && entry.young && changed_nothing(entry, *entry.young, entry.length))) {
    return {.refused = std::move(collection)};
  }
  collection.details = std::move(entry.details);
  return {.young = std::move(collection)};
}

bool share_their_sizes(const LogEntry& young, const LogEntry& full, const LoggedRun& run) {
  if (!young.number || young.kind != EntryKind::young || full.kind != EntryKind::full || full.follows_gap ||
      run.dialect().logs_collections_apart) {
    return false;
  }
  if (young.encloses_full || (!young.has_end && !full.old)) return true;
  if (young.young || young.old || !young.heap) return false;
  if (!full.heap) return at_once(young.end(), full.start, run);
  if (full.heap->before != young.heap->after) return false;
  if (!full.young || !full.old) return young.cause == full.cause && at_once(young.end(), full.start, run);
  const Bytes before = full.young->before + full.old->before;
  return before + kLogRounding >= young.heap->before && before < young.heap->before + kMiB;
}

PauseSteps steps_of(LogEntry young, const LogEntry& full, const LoggedRun& run) {
  const Between middle = between(young, full);
  const bool whole = young.has_end && full.has_end;
  const LogEntry& sized = young.encloses_full ? young : full;
  if (whole && young.heap) {
    // Its own sizes, if it has any, are not those of the young step alone.
    young.promotion_failed |= shows_failure({}, {young.heap->before, middle.total, middle.capacity}, run);
  }
  PauseSteps pause{.full = collection_of(full, CollectionKind::full)};
  LoggedCollection& old = *pause.full;
  old.concurrent_mode_failure |= young.concurrent_mode_failure;
  old.metadata = sized.metadata;
  old.start = young.has_start || young.has_end ? young.start : full.start;
  old.length = young.encloses_full ? young.length : young.length + full.length;
  old.printed_average = young.printed_average;
  if (young.cpu) old.cpu += young.cpu->user + young.cpu->system;
  if (sized.young && sized.old && whole) set_sizes(old, *sized.young, *sized.old);

  if (young.has_end ? !young_step_ran(young, sized, middle, run) : !young.promotion_failed) {
    // Of a young step that does not end, nothing is known.
    if (young.has_end) old.young_step = YoungStep::refused;
    old.cut = !whole;
    return pause;
  }
  pause.young = collection_of(young, CollectionKind::young);
  pause.young->heap.after = middle.total;
  pause.young->details = std::move(young.details);
  split_times(pause, middle.young_length);
  if (old.has_sizes()) estimate_between(*pause.young, old, sized, middle, run);
  return pause;
}

}  // namespace gcsim
