#pragma once

// The tables that have several rows for one collection or cycle.

#include <string_view>

#include "reports/tables/detail_tables.h"
#include "reports/tables/stored_table.h"

namespace gcsim {

inline constexpr std::string_view kAboutOwningCollection = "The collection, or 0 in a row of a cycle.";
inline constexpr std::string_view kAboutOwningCycle = "The cycle, or 0 in a row of a collection.";

template <auto Member>
inline constexpr auto kTlabCounter = [](const auto& row) { return row.counters.*Member; };

class TlabsTable : public Table<PartOf<ThreadTlabRecord>> {
  using Row = PartOf<ThreadTlabRecord>;

 public:
  TlabsTable();

  // clang-format off
  Count gc = add("gc", kMember<&Row::gc>,
      "The collection.");
  Count thread = add("thread", [](const Row& r) { return static_cast<std::uint64_t>(r.thread); },
      "As the trace numbers it.");
  Of<Bytes> desired_size = add("desired_size", kMember<&Row::desired_size>,
      "Of its TLABs until this collection.");
  Of<Bytes> refill_waste_limit = add("refill_waste_limit", kMember<&Row::refill_waste_limit>,
      "The most that it would discard for a refill.");
  Of<float> eden_share = add("eden_share", kMember<&Row::eden_share>,
      "Its average share of eden, from 0 to 1, before this collection's sample.");
  Count refills = add("refills", kTlabCounter<&TlabCounters::refills>,
      "TLABs that it took.");
  Count slow_allocs = add("slow_allocs", kTlabCounter<&TlabCounters::slow_allocations>,
      "Allocations outside a TLAB.");
  Of<Bytes> gc_waste = add("gc_waste", kTlabCounter<&TlabCounters::gc_waste>,
      "Left in its TLAB when the collection began.");
  Of<Bytes> slow_waste = add("slow_waste", kTlabCounter<&TlabCounters::slow_waste>,
      "Left in TLABs that the runtime discarded.");
  Of<Bytes> fast_waste = add("fast_waste", kTlabCounter<&TlabCounters::fast_waste>,
      "Left in TLABs that compiled code discarded.");
  // clang-format on
};

class ThreadGroupsTable : public Table<ThreadGroupTlabs> {
  using Row = ThreadGroupTlabs;

 public:
  ThreadGroupsTable();

  // clang-format off
  Of<std::string> group = add("group", [](const Row& r) { return as_cell_text(r.name); },
      "The name. Threads that have none are `other`.");
  Count refills = add("refills", kTlabCounter<&TlabCounters::refills>,
      "TLABs that they took.");
  Of<Bytes> waste = add("waste", [](const Row& r) { return r.counters.waste(); },
      "The next three together.");
  Of<Bytes> gc_waste = add("gc_waste", kTlabCounter<&TlabCounters::gc_waste>,
      "Left in their TLABs when collections began.");
  Of<Bytes> slow_waste = add("slow_waste", kTlabCounter<&TlabCounters::slow_waste>,
      "Left in TLABs that the runtime discarded.");
  Of<Bytes> fast_waste = add("fast_waste", kTlabCounter<&TlabCounters::fast_waste>,
      "Left in TLABs that compiled code discarded.");
  // clang-format on
};

class AgesTable : public Table<PartOf<AgeGroup>> {
  using Row = PartOf<AgeGroup>;

 public:
  AgesTable();

  // clang-format off
  Count gc = add("gc", kMember<&Row::gc>,
      "The collection.", InLog::always);
  Of<unsigned> age = add("age", kMember<&Row::age>,
      "Young collections survived, this one included.", InLog::always);
  Of<Bytes> size = add("size", kMember<&Row::size>,
      "Of the survivors of that age.", InLog::always);
  Of<Bytes> total = add("total", kMember<&Row::total>,
      "Of that age and all younger ones.", InLog::always);
  // clang-format on
};

class ReferencesTable : public Table<PartOf<ReferencePhaseRecord>> {
  using Row = PartOf<ReferencePhaseRecord>;

 public:
  ReferencesTable();

  // clang-format off
  Count gc = add("gc", kMember<&Row::gc>, kAboutOwningCollection);
  Count cycle = add("cycle", kMember<&Row::cycle>, kAboutOwningCycle);
  Of<ReferenceKind> kind = add("kind", kMember<&Row::kind>,
      "`soft`, `weak`, `final` or `phantom`.");
  Of<unsigned> phase = add("phase", kMember<&Row::phase>,
      "1 drops the soft references that the policy keeps, 2 those with a live referent, and 3 clears or keeps the "
      "referents of the rest. [From JDK 11 on](jdks.md#references), 2 also clears soft and weak references, 3 is for "
      "final ones alone, and 4 does all for phantom ones. From 21 on there is no phase 1.");
  Count entered = add("entered", kMember<&Row::entered>,
      "The length of the lists before the phase.");
  Count left = add("left", kMember<&Row::left>,
      "Their length after it, with those that it enqueued.");
  Of<Bytes> traced = add("traced", kMember<&Row::traced>,
      "Copied or marked because of it.");
  Of<Duration> duration = add("duration", kMember<&Row::duration>,
      "Its length.");
  // clang-format on
};

class WorkersTable : public Table<PartOf<WorkerRecord>> {
  using Row = PartOf<WorkerRecord>;

 public:
  WorkersTable();

  // clang-format off
  Count gc = add("gc", kMember<&Row::gc>, kAboutOwningCollection);
  Count cycle = add("cycle", kMember<&Row::cycle>, kAboutOwningCycle);
  Of<std::string_view> phase = add("phase", kMember<&Row::phase>,
      "Such as `scavenge` or `mark`.");
  Of<unsigned> worker = add("worker", kMember<&Row::worker>,
      "From 0.");
  Of<Duration> start = add("start", kMember<&Row::start>,
      "Of the phase, since the JVM's start.");
  Of<Duration> busy = add("busy", kMember<&Row::busy>,
      "Time at work.");
  Of<Duration> stealing = add("stealing", kMember<&Row::stealing>,
      "Time spent looking for work in other workers' queues.");
  Of<Duration> idle = add("idle", kMember<&Row::idle>,
      "Time spent waiting.");
  Count steals = add("steals", kMember<&Row::steals>,
      "Tasks that it took from others.");
  // clang-format on
};

class RegionsTable : public Table<PartOf<RegionUse>> {
  using Row = PartOf<RegionUse>;

 public:
  RegionsTable();

  // clang-format off
  Count gc = add("gc", kMember<&Row::gc>,
      "The collection.");
  Of<unsigned> region = add("region", kMember<&Row::number>,
      "From 0, at the heap's bottom.");
  Of<RegionKind> kind = add("kind", kMember<&Row::kind>,
      "`eden`, `survivor`, `old`, `humongous` for the first region of such an object, or `humongous_rest`.");
  Of<Bytes> used = add("used", kMember<&Row::used>,
      "From its bottom to its top.");
  // clang-format on
};

extern const TlabsTable kThreadTlabs;
extern const ThreadGroupsTable kThreadGroupTlabs;
extern const AgesTable kAges;
extern const ReferencesTable kReferences;
extern const WorkersTable kWorkers;
extern const RegionsTable kRegionUses;

using ReferenceRow = StoredRow<PartOf<ReferencePhaseRecord>>;
using WorkerRow = StoredRow<PartOf<WorkerRecord>>;

}  // namespace gcsim
