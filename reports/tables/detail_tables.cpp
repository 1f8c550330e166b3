#include "reports/tables/detail_tables.h"

#include <stdexcept>

#include <fmt/format.h>

#include "model/collectors/generational/promotion_policy.h"

namespace gcsim {
namespace {

// "request_bytes=24;eden_free_bytes=8"
std::string operands_of(const Reason& reason) {
  std::string text;
  for (std::size_t i = 0; i < kMaxOperands && !reason.rule->operands[i].empty(); ++i) {
    if (reason.operands[i] == kUnknownOperand) continue;
    text.append(text.empty() ? "" : ";").append(reason.rule->operands[i]).append("=");
    append_cell(text, reason.operands[i]);
  }
  return text;
}

template <class Row>
void add_reason(Table<Row>& table) {
  table.add(
      "reason", [](const Row& r) { return r.reason.rule->name; }, "The [rule](#rules) that started it.");
  table.add(
      "reason_operands", [](const Row& r) { return operands_of(r.reason); },
      "The values that the rule compared, as `name=value;name=value`.");
}

template <class Row>
void add_discovered(Table<Row>& table) {
  for (const ReferenceKind kind : kReferenceKinds) {
    table.add(
        fmt::format("{}_discovered", name_of(kind)),
        [kind](const Row& r) { return r.references.discovered[static_cast<std::size_t>(kind)]; },
        fmt::format("The length of the list of {} references before processing; not the number cleared.",
                    name_of(kind)));
  }
}

template <class Row>
void add_reference_time(Table<Row>& table) {
  table.add(
      "reference_processing", [](const Row& r) { return r.references.duration(); },
      "The part of the pause that processed references.");
}

template <class Row>
void add_owner(Table<Row>& table) {
  table.add("gc", &Row::gc, "The collection, or 0 in a row of a CMS cycle.");
  table.add("cycle", &Row::cycle, "The CMS cycle, or 0 in a row of a collection.");
}

using C = CollectionRecord;

void add_heap(Table<C>& t) {
  const auto size = [](Bytes C::*member) {
    return [member](const C& c) { return only_if(c.has_generation_sizes, c.*member); };
  };
  t.add("eden_before", size(&C::eden_before), "Used in eden at the start. Whole TLABs count.");
  t.add("eden_after", size(&C::eden_after), "Used in eden afterwards.");
  t.add("survivor_before", size(&C::survivor_before), "Used in from-space at the start.");
  t.add("survivor_after", size(&C::survivor_after),
        "Used in the space that is from-space afterwards, buffer waste included.");
  t.add("old_before", size(&C::old_before),
        "Used in the old generation at the start, dead wood and buffer waste included.");
  t.add("old_after", size(&C::old_after), "Used in the old generation afterwards.");
  t.add("old_available", size(&C::old_available), "Free or not yet committed in the old generation afterwards.");
  t.add("eden_capacity", size(&C::eden_capacity), "Committed afterwards.");
  t.add("survivor_capacity", size(&C::survivor_capacity), "Committed for from-space afterwards.");
  t.add("old_capacity", size(&C::old_capacity), "Committed afterwards.");
}

void add_volumes(Table<C>& t) {
  const auto copies = [](auto CopyVolumes::*member) {
    return [member](const C& c) { return only_if(c.kind == CollectionKind::young, c.copies.*member); };
  };
  const auto full = [](Bytes C::*member) {
    return [member](const C& c) { return only_if(c.kind == CollectionKind::full, c.*member); };
  };
  t.add("copied_objects", copies(&CopyVolumes::copied_objects), "Copied to the survivor space.");
  t.add("copied", copies(&CopyVolumes::copied), "Their size.");
  t.add("promoted_objects", copies(&CopyVolumes::promoted_objects), "Moved to the old generation.");
  t.add("promoted", &C::promoted, "The old generation's growth in a young collection, failed or not.");
  t.add("promoted_aged", copies(&CopyVolumes::promoted_aged), "The part that had reached the tenuring threshold.");
  t.add("promoted_overflowed", copies(&CopyVolumes::promoted_overflowed),
        "The part that was younger, but found no room in the survivor space.");
  t.add("old_buffer_waste", copies(&CopyVolumes::old_buffer_waste),
        "The rest: filler in promotion buffers, and rounding.");
  t.add("survivor_buffer_waste", copies(&CopyVolumes::survivor_buffer_waste),
        "Filler in the survivor space's buffers.");
  t.add("promoted_dead", &C::promoted_dead, "Promoted though unreachable. Needs `measure_dead_promotions`.");
  t.add("pretenured", &C::pretenured, "Allocated directly in the old generation since the collection before.");
  t.add("marked", full(&C::marked), "Found alive by a full collection.");
  t.add("dead_wood", full(&C::dead_wood), "Left in place by a full collection, though dead.");
}

void add_promotion_average(Table<C>& t) {
  const auto attempt = [](auto PromotionAttempt::*member) {
    return [member](const C& c) { return c.attempt ? std::optional{*c.attempt.*member} : std::nullopt; };
  };
  const auto average = [](Bytes C::*member) {
    return [member](const C& c) { return only_if(c.average_known, c.*member); };
  };
  const auto sample = [](const C& c) {
    return c.attempt && c.attempt->sample ? std::optional{RealBytes{*c.attempt->sample}} : std::nullopt;
  };
  t.add("tenuring_threshold", &C::tenuring_threshold, "Afterwards. Only a young collection that succeeds changes it.");
  t.add("avg_promoted", average(&C::avg_promoted), "The promotion average afterwards, cut to a whole number.");
  t.add("promoted_deviation", average(&C::promoted_deviation),
        "Its mean deviation, which in HotSpot samples of 0 do not move.");
  t.add("padded_avg_promoted", average(&C::padded_avg_promoted),
        "What the estimator keeps room for: in HotSpot, the average plus `PromotedPadding` deviations.");
  t.add("refused", attempt(&PromotionAttempt::refused),
        "0 for a young collection that was allowed, 1 for a full one that ran in place of a refused one.");
  t.add("attempt_old_room", attempt(&PromotionAttempt::old_room),
        "The room in the old generation at that decision: free and uncommitted, or under Parallel free alone.");
  t.add("attempt_young_used", attempt(&PromotionAttempt::young_used), "Eden and from-space at that decision.");
  t.add("promotion_sample", sample, "What the average was then given, as a 32-bit float. Empty if it got nothing.");
}

void add_tlab_totals(Table<C>& t) {
  const auto total = [](auto TlabCounters::*member) { return [member](const C& c) { return c.tlabs.total.*member; }; };
  t.add(
      "tlab_threads", [](const C& c) -> std::uint64_t { return c.tlabs.threads.size(); },
      "Live threads that took a TLAB since the collection before.");
  t.add("tlab_refills", total(&TlabCounters::refills), "TLABs that they took.");
  t.add("tlab_slow_allocs", total(&TlabCounters::slow_allocations),
        "Allocations outside a TLAB, because too much of it was left to discard.");
  t.add("tlab_gc_waste", total(&TlabCounters::gc_waste), "Left in the TLABs when the collection began.");
  t.add("tlab_slow_waste", total(&TlabCounters::slow_waste), "Left in TLABs that the runtime discarded for a refill.");
  t.add("tlab_fast_waste", total(&TlabCounters::fast_waste), "The same for compiled code; see `tlab_refill`.");
}

void add_whole_heap(Table<C>& t) {
  const auto total = [](Bytes HeapTotals::*member) {
    return [member](const C& c) { return c.heap ? std::optional{*c.heap.*member} : std::nullopt; };
  };
  t.add("heap_before", total(&HeapTotals::before), "Used in eden, from-space and the old generation at the start.");
  t.add("heap_after", total(&HeapTotals::after), "The same afterwards.");
  t.add("heap_capacity", total(&HeapTotals::capacity), "Committed for those three afterwards.");
}

Table<C> collections_table() {
  Table<C> t(file_name_of(Detail::collections),
             "A row for each collection of one generation, so a pause can have two or more. A young collection that "
             "was refused has no row; the full one that ran in its place has. \"Afterwards\" is the end of the pause, "
             "resizing included, or under Serial and CMS the start of the pause's next collection.");
  t.add("gc", &C::gc, "The collection's number in its run, from 1.");
  t.add("kind", &C::kind, "`young` or `full`.");
  t.add("start", &C::start, "Virtual time since the JVM's start.");
  t.add("pause", &C::pause, "How long it stopped the program.");
  t.add("cpu", &C::cpu, "The time of all its GC threads together.");
  t.add("cause", &C::cause, "As the JVM's log names it.");
  add_reason(t);
  t.add("promotion_failed", &C::promotion_failed, "1 for a young collection that could not promote an object.");
  t.add("promotion_failure", &C::promotion_failure,
        "`none`, `no_room`, or `no_block` if no free block was large enough.");
  t.add("concurrent_mode_failure", &C::concurrent_mode_failure, "1 if it took over from a CMS cycle.");
  add_heap(t);
  add_volumes(t);
  add_promotion_average(t);
  add_tlab_totals(t);
  add_discovered(t);
  t.add(
      "jni_weak_handles", [](const C& c) { return c.references.jni_weak_handles; },
      "Those that were not null when reference processing reached them.");
  add_reference_time(t);
  add_whole_heap(t);
  t.add("compacted", &C::compacted,
        "1 for a full collection that compacted the old generation, 0 if CMS only marked and swept it. Empty if a "
        "real log does not tell.");
  t.add("largest_free_block", &C::largest_free_block,
        "In the old generation when a full collection began. Only under CMS can it be less than all that is free.");
  t.add("softly_reachable", &C::softly_reachable,
        "What only soft references kept alive through a full collection that compacted.");
  return t;
}

Table<PauseRecord> pauses_table() {
  Table<PauseRecord> t(file_name_of(Detail::pauses), "A row for each stop of the program.");
  t.add("kind", &PauseRecord::kind, "`young`, `full` if it held a full collection, `initial_mark` or `remark`.");
  t.add("start", &PauseRecord::start, "Virtual time since the JVM's start.");
  t.add("pause", &PauseRecord::length, "Its length.");
  t.add("cpu", &PauseRecord::cpu, "The time of all threads together. A real log gives it in steps of 10 ms.");
  t.add("system_cpu", &PauseRecord::system_cpu, "The part of that in the kernel. Only a real log has it.");
  return t;
}

Table<PartOf<ThreadTlabRecord>> tlabs_table() {
  using R = PartOf<ThreadTlabRecord>;
  const auto counter = [](auto TlabCounters::*member) { return [member](const R& r) { return r.counters.*member; }; };
  Table<R> t(file_name_of(Detail::tlabs),
             "A row for each collection and each thread that took a TLAB since the one before, newest thread first.");
  t.add("gc", &R::gc, "The collection.");
  t.add(
      "thread", [](const R& r) { return static_cast<std::uint64_t>(r.thread); }, "As the trace numbers it.");
  t.add("desired_size", &R::desired_size, "Of its TLABs until this collection.");
  t.add("refill_waste_limit", &R::refill_waste_limit, "The most that it would discard for a refill.");
  t.add("eden_share", &R::eden_share, "Its average share of eden, from 0 to 1, before this collection's sample.");
  t.add("refills", counter(&TlabCounters::refills), "TLABs that it took.");
  t.add("slow_allocs", counter(&TlabCounters::slow_allocations), "Allocations outside a TLAB.");
  t.add("gc_waste", counter(&TlabCounters::gc_waste), "Left in its TLAB when the collection began.");
  t.add("slow_waste", counter(&TlabCounters::slow_waste), "Left in TLABs that the runtime discarded.");
  t.add("fast_waste", counter(&TlabCounters::fast_waste), "Left in TLABs that compiled code discarded.");
  return t;
}

Table<PartOf<AgeGroup>> ages_table() {
  using R = PartOf<AgeGroup>;
  Table<R> t(file_name_of(Detail::ages), "A row for each young collection and each age that has survivors.");
  t.add("gc", &R::gc, "The collection.");
  t.add("age", &R::age, "Young collections survived, this one included.");
  t.add("size", &R::size, "Of the survivors of that age.");
  t.add("total", &R::total, "Of that age and all younger ones.");
  return t;
}

Table<PartOf<ReferencePhaseRecord>> references_table() {
  using R = PartOf<ReferencePhaseRecord>;
  Table<R> t(file_name_of(Detail::references), "A row for each collection or CMS cycle, kind of reference and phase.");
  add_owner(t);
  t.add("kind", &R::kind, "`soft`, `weak`, `final` or `phantom`.");
  t.add("phase", &R::phase,
        "1 drops the soft references that the policy keeps, 2 those with a live referent, and 3 clears or keeps the "
        "referents of the rest.");
  t.add("entered", &R::entered, "The length of the lists before the phase.");
  t.add("left", &R::left, "Their length after it.");
  t.add("traced", &R::traced, "Copied or marked because of it.");
  t.add("duration", &R::duration, "Its length.");
  return t;
}

Table<PartOf<WorkerRecord>> workers_table() {
  using R = PartOf<WorkerRecord>;
  Table<R> t(
      file_name_of(Detail::workers),
      "A row for each collection or CMS cycle, phase and GC worker. The three times add up to the phase's length.");
  add_owner(t);
  t.add("phase", &R::phase, "Such as `scavenge` or `mark`.");
  t.add("worker", &R::worker, "From 0.");
  t.add("start", &R::start, "Of the phase, since the JVM's start.");
  t.add("busy", &R::busy, "Time at work.");
  t.add("stealing", &R::stealing, "Time spent looking for work in other workers' queues.");
  t.add("idle", &R::idle, "Time spent waiting.");
  t.add("steals", &R::steals, "Tasks that it took from others.");
  return t;
}

Table<CycleRecord> cycles_table() {
  using R = CycleRecord;
  Table<R> t(file_name_of(Detail::cycles),
             "A row for each concurrent CMS cycle. A phase that it did not reach has length 0.");
  t.add("cycle", &R::cycle, "The cycle's number in its run, from 1.");
  t.add("after_gc", &R::after_gc, "The last collection before it began.");
  add_reason(t);
  t.add("outcome", &R::outcome,
        "`completed`, `concurrent_mode_failure`, `interrupted` by System.gc(), or `unfinished`.");
  t.add("start", &R::start, "Virtual time since the JVM's start.");
  t.add("duration", &R::duration, "How long it took.");
  t.add("time_until_full", &R::time_until_full, "The time that was left at its start, as CMS predicted once it could.");
  t.add("initial_mark", &R::initial_mark, "A pause.");
  t.add("mark", &R::mark, "Concurrent.");
  t.add("preclean", &R::preclean, "Concurrent.");
  t.add("abortable_preclean", &R::abortable_preclean, "Concurrent.");
  t.add("remark", &R::remark, "A pause.");
  t.add("sweep", &R::sweep, "Concurrent.");
  t.add("reset", &R::reset, "Concurrent.");
  t.add("young_collections", &R::young_collections, "During it.");
  t.add("old_before", &R::old_before, "Used in the old generation at its start.");
  t.add("old_after", &R::old_after, "The same at its end.");
  t.add("old_capacity", &R::old_capacity, "Committed at its start.");
  t.add("marked", &R::marked, "Found alive.");
  t.add("swept", &R::swept, "Freed.");
  t.add("largest_free_block", &R::largest_free_block, "At its end.");
  add_discovered(t);
  add_reference_time(t);
  t.add("young_at_remark", &R::young_at_remark, "Used in the young generation, all of which remark scans.");
  return t;
}

}  // namespace

DetailTables::DetailTables()
    : collections(collections_table()),
      pauses(pauses_table()),
      tlabs(tlabs_table()),
      ages(ages_table()),
      references(references_table()),
      workers(workers_table()),
      cycles(cycles_table()) {}

void DetailTables::keep_only(const ColumnFilter& can_fill) {
  const auto filter = [&](auto&... tables) { (tables.keep_only(can_fill), ...); };
  filter(collections, pauses, tlabs, ages, references, workers, cycles);
}

const TableInfo& DetailTables::info(Detail table) const {
  switch (table) {
    case Detail::collections: return collections.info();
    case Detail::pauses: return pauses.info();
    case Detail::tlabs: return tlabs.info();
    case Detail::ages: return ages.info();
    case Detail::references: return references.info();
    case Detail::workers: return workers.info();
    case Detail::cycles: return cycles.info();
    case Detail::gc_log: break;
  }
  throw std::logic_error("the log is no table");
}

}  // namespace gcsim
