// A collector of regions. A young pause promotes all that lives in eden. A concurrent cycle marks the old regions, from
// a snapshot, and frees those in which nothing lives. When that is not enough, a full pause evacuates every region.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "model/collectors/collector.h"
#include "model/collectors/registration.h"
#include "model/config/heap_limits.h"
#include "model/references/reference_lists.h"
#include "model/spaces/region_space.h"
#include "model/time/time_slice.h"
#include "model/tracing/cheney_scan.h"
#include "model/tracing/marker.h"
#include "model/tracing/pause.h"

namespace gcsim {
namespace {

constexpr Bytes kRegionBytes = 256 * kKiB;
constexpr unsigned kTenuringThreshold = 0;  // All that survives is promoted.

constexpr OwnFlag kUseRegionGC{.name = "UseRegionGC", .type = FlagType::boolean, .help = "The collector of regions."};
constexpr OwnFlag kRegionMarkingPercent{.name = "RegionMarkingPercent",
                                        .type = FlagType::whole_number,
                                        .by_default = 45,
                                        .range = {0, 100},
                                        .help = "A cycle starts when old objects fill this much of the heap."};

constexpr RuleInfo kOldRegionsFilling{
    "old_regions_filling", "The old regions passed RegionMarkingPercent.", {operand::kOldUsed, operand::kThreshold}};
constexpr RuleInfo kNoFreeRegions{
    "no_free_regions", "An object found no free regions after a young collection.", {operand::kRequest}};

}  // namespace

class RegionHeap final : public Heap, public PromotionTarget {
 public:
  explicit RegionHeap(const JvmSetup& jvm) : regions(jvm.flags.max_heap_size, kRegionBytes), geometry_(jvm.geometry) {}

  [[nodiscard]] HeapUsage usage() const override {
    const Bytes eden = std::max(geometry_.young.max, regions.size(RegionRole::eden));
    const Bytes old = std::max(geometry_.old.max, regions.size(RegionRole::old));
    return {.eden = {regions.used(RegionRole::eden), eden}, .old = {regions.used(RegionRole::old), old, old}};
  }

  [[nodiscard]] Words largest_tlab() const override { return regions.room_in_open_region(RegionRole::eden); }
  std::optional<Space> allocate_tlab(Words /*least*/, Words size) override {
    const std::optional<Address> start = allocate_in_eden(size);
    return start ? std::optional(Space::of(*start, size)) : std::nullopt;
  }
  std::optional<Address> allocate_in_eden(Words size) {
    const bool is_full = size > largest_tlab() && regions.size(RegionRole::eden) >= geometry_.young.max;
    return is_full ? std::nullopt : regions.allocate(RegionRole::eden, size);
  }
  std::optional<Address> promote(Words size) override { return regions.allocate(RegionRole::old, size); }

  // The snapshot barrier: what a pointer named when marking began is marked, though the pointer changes.
  void on_store(const Store& store) override { keep_in_snapshot(store.old_value); }
  void on_referent_load(Oop referent) override { keep_in_snapshot(referent); }
  void keep_in_snapshot(Oop object) {
    if (marker) marker->mark(marking_thread, object);
  }

  RegionSpace regions;
  FlatArray<Oop> old_objects;
  std::optional<Marker> marker;  // During a cycle.
  Worker marking_thread;

 private:
  HeapGeometry geometry_;
};

class RegionCollector final : public Collector {
 public:
  static const CollectorDescriptor kDescriptor;

  explicit RegionCollector(Runtime& runtime) : runtime_(runtime), heap_(runtime.config) {}

  [[nodiscard]] Heap& heap() override { return heap_; }

  std::optional<Address> allocate(Words size) override {
    if (const std::optional<Address> address = heap_.allocate_in_eden(size)) return address;
    const std::uint64_t bytes = to_bytes(size).count;
    collect(CollectionKind::young, GcCause::allocation_failure,
            {rule::kEdenFull, {bytes, to_bytes(heap_.largest_tlab()).count}});
    start_cycle_if_due();
    if (const std::optional<Address> address = heap_.allocate_in_eden(size)) return address;
    collect(CollectionKind::full, GcCause::allocation_failure, {kNoFreeRegions, {bytes}});
    return heap_.allocate_in_eden(size);
  }

  void collect_on_request(GcCause cause, const Reason& reason) override {
    collect(CollectionKind::full, cause, reason);
  }

  [[nodiscard]] Duration next_due() const override { return heap_.marker ? due_ : Duration::max(); }
  void run_due() override {
    Worker& thread = heap_.marking_thread;
    bool has_more = true;
    while (has_more && thread.time < kTimeSliceLength) has_more = heap_.marker->step(thread);
    const TimeSlice slice = TimeSlice::of_one_thread(std::exchange(thread.time, {}));
    due_ = run_in_background(slice, runtime_.clock, runtime_.config.machine.processors).next_due;
    if (!has_more) remark(CycleOutcome::completed);
  }

  void finish(RunRecord& /*run*/) override {
    if (heap_.marker) report_cycle(CycleOutcome::unfinished);
  }

 private:
  void collect(CollectionKind kind, GcCause cause, const Reason& reason) {
    const bool full = kind == CollectionKind::full;
    if (full && heap_.marker) remark(CycleOutcome::interrupted);
    Pause pause(runtime_, full ? PauseKind::full : PauseKind::young, cause);
    Collection collection = pause.begin(kind, reason);

    // Eden's objects are in the collection set already.
    heap_.regions.change_all(RegionRole::eden, RegionRole::condemned);
    if (full) {
      heap_.regions.change_all(RegionRole::old, RegionRole::condemned);
      for (const Oop object : heap_.old_objects) runtime_.objects.join_collection_set(object);
      heap_.old_objects.clear();
    }
    const std::size_t first_new = heap_.old_objects.size();
    evacuate(reason.rule == kNoFreeRegions ? SoftReferences::clear_all : SoftReferences::by_policy, collection.record);

    // An object that found no room makes its region old.
    for (const Oop object : runtime_.objects.empty_collection_set()) {
      heap_.regions.set_role(runtime_.objects[object].address(), RegionRole::old);
      heap_.old_objects.push_back(object);
      if (!full) collection.record.promotion_failure = PromotionFailure::no_room;
    }
    heap_.regions.free_all(RegionRole::condemned);
    // What became old is newer than the snapshot.
    for (std::size_t i = first_new; heap_.marker && i < heap_.old_objects.size(); ++i)
      marks_.mark_new(heap_.old_objects[i]);
    // The JVM does this only when `allocate` returns, and the next pause may come before that.
    handle_pending_references(runtime_);
    collection.end(kTenuringThreshold, /*promotion=*/nullptr);
  }

  // There is no remembered set, so every old object is scanned for pointers into the collection set.
  void evacuate(SoftReferences soft, CollectionRecord& record) {
    Evacuation evacuation(runtime_, record, heap_.old_objects, runtime_.costs().promote_object);
    Space no_survivor_space;
    CheneyScan scan(evacuation, no_survivor_space, heap_, evacuated_references_, kTenuringThreshold);
    Executor executor(runtime_.clock, runtime_.costs(), Executor::kNoWorkers, record.workers);
    record.references = evacuated_references_.discover_and_process(soft, scan, executor, [&] {
      executor.run_once([&](Worker& worker) {
        scan.visit_roots(worker, evacuation.roots);
        scan.visit_roots(worker, {&runtime_.references.newest_finalizer, 1});
        for (std::size_t i = 0; i < evacuation.first_promoted; ++i) {
          const Object& object = runtime_.objects[heap_.old_objects[i]];
          worker.charge(runtime_.costs().scan_byte * object.scanned_size().count);
          scan.scan_as_roots(worker, heap_.old_objects[i], {0, object.pointer_count});
        }
        scan.step(worker);
      });
    });
    evacuated_references_.enqueue(executor);
    evacuation.finish();
  }

  // Eden is empty, so the old objects that the roots reach now are the whole snapshot.
  void start_cycle_if_due() {
    const OldUsage old = heap_.usage().old;
    const Bytes threshold = runtime_.flags().max_heap_size * kRegionMarkingPercent.value_in(runtime_.flags()) / 100;
    if (heap_.marker || old.used <= threshold) return;
    cycle_ = {.cycle = cycle_.cycle + 1,
              .after_gc = runtime_.collections,
              .reason = {kOldRegionsFilling, {old.used.count, threshold.count}},
              .start = uptime(runtime_.clock),
              .old_before = old.used,
              .old_capacity = old.capacity};
    marked_references_.setup_policy(SoftReferences::by_policy);
    marked_references_.enable_discovery();
    heap_.marker.emplace(runtime_, marked_references_, marks_,
                         Marker::Settings{runtime_.costs().mark_object, runtime_.costs().mark_byte});
    for (const Oop root : runtime_.objects.roots()) heap_.keep_in_snapshot(root);
    heap_.keep_in_snapshot(runtime_.references.newest_finalizer);
    due_ = runtime_.clock.now();
  }

  // Finishes the marking, and frees the regions in which nothing is marked.
  void remark(CycleOutcome outcome) {
    const Pause pause(runtime_, PauseKind::remark, GcCause::other);
    while (heap_.marker->step(heap_.marking_thread)) {
    }
    runtime_.clock.run_collector(runtime_.costs().cms_pause + std::exchange(heap_.marking_thread.time, {}));
    Executor executor(runtime_.clock, runtime_.costs(), Executor::kNoWorkers, cycle_.workers);
    cycle_.references = marked_references_.process(*heap_.marker, executor);
    cycle_.marked = heap_.marker->traced();
    heap_.marker.reset();
    marked_references_.enqueue(executor);
    handle_pending_references(runtime_);

    heap_.regions.change_all(RegionRole::old, RegionRole::condemned);
    heap_.old_objects.keep_if([&](Oop object) {
      const bool is_alive = marks_.is_alive(object);
      is_alive ? heap_.regions.set_role(runtime_.objects[object].address(), RegionRole::old)
               : runtime_.objects.release(object);
      return is_alive;
    });
    heap_.regions.free_all(RegionRole::condemned);
    marks_.bits.clear();
    runtime_.update_heap_info_at_gc();
    report_cycle(outcome);
  }

  void report_cycle(CycleOutcome outcome) {
    cycle_.outcome = outcome;
    cycle_.duration = uptime(runtime_.clock) - cycle_.start;
    cycle_.old_after = heap_.usage().old.used;
    runtime_.listener.on_cycle(cycle_);
  }

  Runtime& runtime_;
  RegionHeap heap_;
  Marks marks_{runtime_.objects, Span::old};
  ReferenceProcessor evacuated_references_{runtime_, {.span = Span::young}};
  ReferenceProcessor marked_references_{runtime_, {.span = Span::old, .discovery_is_atomic = false}};
  CycleRecord cycle_;
  Duration due_{};
};

namespace {

constexpr std::array kRegionSelectingFlags{SelectingFlag{kUseRegionGC.name}};
constexpr std::array kRegionFlags{&kUseRegionGC, &kRegionMarkingPercent};
constexpr std::array kRegionRules{Rule{kOldRegionsFilling}, Rule{kNoFreeRegions}};

// The heap has its largest size from the start, and NewRatio says how much of it eden may take.
void size_regions(Ergonomics& jvm) {
  const Bytes heap = align_up(jvm.choose_heap_sizes().max, kHeapAlignment);
  const Bytes eden = align_up(heap / (jvm.flags.new_ratio + 1), kRegionBytes);
  jvm.flags.initial_heap_size = jvm.flags.max_heap_size = heap;
  jvm.setup.geometry = {.young = {eden, eden, eden}, .old = {heap - eden, heap - eden, heap - eden}};
}

}  // namespace

const CollectorDescriptor RegionCollector::kDescriptor{
    .name = "regions",
    .title = "Regions",
    .selecting_flags = kRegionSelectingFlags,
    .own_flags = kRegionFlags,
    .rules = kRegionRules,
    .apply_ergonomics = size_regions,
    .make = make_collector<RegionCollector>,
    .has_concurrent_cycles = true,
};

template const CollectorDescriptor& descriptor_of<RegionCollector>();

}  // namespace gcsim
