#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/events/records.h"
#include "reports/tables/decision_table.h"

namespace gcsim {

class CollectionsTable : public DecisionTable<CollectionRecord> {
  using Row = CollectionRecord;

  template <auto Member>
  static constexpr auto kSize = [](const Row& r) { return only_if(r.has_generation_sizes, r.*Member); };
  template <auto Member>
  static constexpr auto kCopies =
      [](const Row& r) { return only_if(r.kind != CollectionKind::full, r.copies.*Member); };
  template <auto Member>
  static constexpr auto kOfFull = [](const Row& r) { return only_if(r.kind == CollectionKind::full, r.*Member); };
  template <auto Member>
  static constexpr auto kAverage = [](const Row& r) { return only_if(r.average_known && !r.regional, r.*Member); };
  template <auto Member>
  static constexpr auto kAttempt =
      [](const Row& r) { return r.attempt ? std::optional{*r.attempt.*Member} : std::nullopt; };
  template <auto Member>
  static constexpr auto kTlabs = [](const Row& r) { return r.tlabs.total.*Member; };
  template <auto Member>
  static constexpr auto kHeap = [](const Row& r) { return r.heap ? std::optional{*r.heap.*Member} : std::nullopt; };
  static constexpr auto kSample = [](const Row& r) {
    return r.attempt && r.attempt->sample ? std::optional{RealBytes{*r.attempt->sample}} : std::nullopt;
  };
  template <auto Member>
  static constexpr auto kRegional = [](const Row& r) { return r.regional ? *r.regional.*Member : std::nullopt; };
  template <auto When, auto Kind>
  static constexpr auto kRegions = [](const Row& r) {
    const std::optional<RegionCounts> counts = kRegional<When>(r);
    return counts ? std::optional{*counts.*Kind} : std::nullopt;
  };
  static constexpr auto kStep = [](const Row& r) {
    return r.regional && r.kind != CollectionKind::full ? std::optional{r.regional->step} : std::nullopt;
  };

 public:
  struct OfRegions {
    Count before, after;
  };
  struct OfReason {
    Of<Rule> rule;
    Of<OperandsOf> operands;
  };

  CollectionsTable();

 private:
  template <std::uint64_t RegionCounts::*Kind>
  OfRegions add_regions(const std::string& name) {
    return {added_later(add(name + "_regions_before", kRegions<&RegionalRecord::before, Kind>,
                            "Regions of the kind `" + name + "` at the start.", InLog::always)),
            added_later(add(name + "_regions_after", kRegions<&RegionalRecord::after, Kind>, "The same afterwards.",
                            InLog::always))};
  }

  template <std::optional<Reason> RegionalRecord::*Member>
  OfReason add_reason(const std::string& name, std::string_view meaning) {
    const auto get_rule = [](const Row& r) {
      const std::optional<Reason> why = kRegional<Member>(r);
      return why ? std::optional{why->rule} : std::nullopt;
    };
    const auto get_operands = [](const Row& r) {
      const std::optional<Reason> why = kRegional<Member>(r);
      return why ? std::optional{OperandsOf{*why}} : std::nullopt;
    };
    return {added_later(add(name + "_reason", get_rule, meaning, InLog::always)),
            added_later(add(name + "_operands", get_operands, "The values that this rule compared.", InLog::always))};
  }

 public:
  // clang-format off
  Count gc = add("gc", kMember<&Row::gc>,
      "The collection's number in its run, from 1.", InLog::always);
  Of<CollectionKind> kind = add("kind", kMember<&Row::kind>,
      "`young`, `full`, or `mixed` for a young one that takes old regions too.", InLog::always);
  Of<Duration> start = add("start", kMember<&Row::start>,
      "Virtual time since the JVM's start.", InLog::with_time_stamps);
  Of<Duration> pause = add("pause", kMember<&Row::pause>,
      "How long it stopped the program.", InLog::always);
  Of<Duration> cpu = add("cpu", kMember<&Row::cpu>,
      "The time of all its GC threads together.", InLog::with_cpu_times);
  Of<GcCause> cause = add("cause", kMember<&Row::cause>,
      "As the JVM's log names it.", InLog::always);
  Of<Rule> rule = add_rule();
  Of<OperandsOf> operands = add_operands();
  Of<bool> promotion_failed = add("promotion_failed", [](const Row& r) { return r.promotion_failed(); },
      "1 for a young collection that could not promote an object, or under G1 copy one.", InLog::with_sizes_or_failures);
  Of<PromotionFailure> promotion_failure = add("promotion_failure", kMember<&Row::promotion_failure>,
      "`none`, `no_room`, or `no_block` if no free block was large enough.", InLog::with_sizes_or_failures);
  Of<bool> concurrent_mode_failure = add("concurrent_mode_failure", kMember<&Row::concurrent_mode_failure>,
      "1 if it took over from a CMS cycle.", InLog::always);

  Of<Bytes> eden_before = add("eden_before", kSize<&Row::eden_before>,
      "Used in eden at the start. Whole TLABs count.", InLog::always);
  Of<Bytes> eden_after = add("eden_after", kSize<&Row::eden_after>,
      "Used in eden afterwards.", InLog::always);
  Of<Bytes> survivor_before = add("survivor_before", kSize<&Row::survivor_before>,
      "Used in from-space at the start.", InLog::always);
  Of<Bytes> survivor_after = add("survivor_after", kSize<&Row::survivor_after>,
      "Used in the space that is from-space afterwards, buffer waste included.", InLog::always);
  Of<Bytes> old_before = add("old_before", kSize<&Row::old_before>,
      "Used in the old generation at the start, dead wood and buffer waste included.", InLog::always);
  Of<Bytes> old_after = add("old_after", kSize<&Row::old_after>,
      "Used in the old generation afterwards.", InLog::always);
  Of<Bytes> old_available = add("old_available", kSize<&Row::old_available>,
      "Free or not yet committed in the old generation afterwards.", InLog::always);
  Of<Bytes> eden_capacity = add("eden_capacity", kSize<&Row::eden_capacity>,
      "Committed afterwards. Under G1, what eden may fill before the next pause.");
  Of<Bytes> survivor_capacity = add("survivor_capacity", kSize<&Row::survivor_capacity>,
      "Committed for from-space afterwards.");
  Of<Bytes> old_capacity = add("old_capacity", kSize<&Row::old_capacity>,
      "Committed afterwards.", InLog::always);

  Count copied_objects = add("copied_objects", kCopies<&CopyVolumes::copied_objects>,
      "Copied to the survivor space.");
  Of<Bytes> copied = add("copied", kCopies<&CopyVolumes::copied>,
      "Their size.");
  Count promoted_objects = add("promoted_objects", kCopies<&CopyVolumes::promoted_objects>,
      "Moved to the old generation.");
  Of<Bytes> promoted = add("promoted", [](const Row& r) { return r.promoted(); },
      "The old generation's growth in a young collection, failed or not. Under G1, what young regions gave to old ones.",
      InLog::always);
  Of<Bytes> promoted_aged = add("promoted_aged", kCopies<&CopyVolumes::promoted_aged>,
      "The part that had reached the tenuring threshold.");
  Of<Bytes> promoted_overflowed = add("promoted_overflowed", kCopies<&CopyVolumes::promoted_overflowed>,
      "The part that was younger, but found no room in the survivor space.");
  Of<Bytes> old_buffer_waste = add("old_buffer_waste", kCopies<&CopyVolumes::old_buffer_waste>,
      "The rest: filler in promotion buffers, and rounding.");
  Of<Bytes> survivor_buffer_waste = add("survivor_buffer_waste", kCopies<&CopyVolumes::survivor_buffer_waste>,
      "Filler in the survivor space's buffers.");
  Of<Bytes> promoted_dead = add("promoted_dead", kMember<&Row::promoted_dead>,
      "Promoted though unreachable. Needs `measure_dead_promotions`.");
  Of<Bytes> pretenured = add("pretenured", kMember<&Row::pretenured>,
      "Allocated directly in the old generation since the collection before.");
  Of<Bytes> marked = add("marked", kOfFull<&Row::marked>,
      "Found alive by a full collection.");
  Of<Bytes> dead_wood = add("dead_wood", kOfFull<&Row::dead_wood>,
      "Left in place by a full collection, though dead.");

  Of<unsigned> tenuring_threshold = add("tenuring_threshold", kMember<&Row::tenuring_threshold>,
      "Afterwards. Only a young collection that succeeds changes it, or any of JDK 7's ParNew.", InLog::with_tenuring);
  Of<Bytes> avg_promoted = add("avg_promoted", kAverage<&Row::avg_promoted>,
      "The promotion average afterwards, cut to a whole number.", InLog::always);
  Of<Bytes> promoted_deviation = add("promoted_deviation", kAverage<&Row::promoted_deviation>,
      "Its mean deviation, which in HotSpot samples of 0 do not move.", InLog::always);
  Of<Bytes> padded_avg_promoted = add("padded_avg_promoted", kAverage<&Row::padded_avg_promoted>,
      "What the estimator keeps room for: in HotSpot, the average plus `PromotedPadding` deviations.", InLog::always);
  Of<bool> refused = add("refused", kAttempt<&PromotionAttempt::refused>,
      "0 for a young collection that was allowed, 1 for a full one that ran in place of a refused one.", InLog::always);
  Of<Bytes> attempt_old_room = add("attempt_old_room", kAttempt<&PromotionAttempt::old_room>,
      "The room in the old generation at that decision: free and uncommitted, or under Parallel free alone.",
      InLog::always);
  Of<Bytes> attempt_young_used = add("attempt_young_used", kAttempt<&PromotionAttempt::young_used>,
      "Eden and from-space at that decision.", InLog::always);
  Of<RealBytes> promotion_sample = add("promotion_sample", kSample,
      "What the average was then given, as a 32-bit float. Empty if it got nothing.", InLog::always);

  Count tlab_threads = add("tlab_threads", [](const Row& r) { return std::uint64_t{r.tlabs.threads.size()}; },
      "Live threads that took a TLAB since the collection before.");
  Count tlab_refills = add("tlab_refills", kTlabs<&TlabCounters::refills>,
      "TLABs that they took.");
  Count tlab_slow_allocs = add("tlab_slow_allocs", kTlabs<&TlabCounters::slow_allocations>,
      "Allocations outside a TLAB, because too much of it was left to discard.");
  Of<Bytes> tlab_gc_waste = add("tlab_gc_waste", kTlabs<&TlabCounters::gc_waste>,
      "Left in the TLABs when the collection began.");
  Of<Bytes> tlab_slow_waste = add("tlab_slow_waste", kTlabs<&TlabCounters::slow_waste>,
      "Left in TLABs that the runtime discarded for a refill.");
  Of<Bytes> tlab_fast_waste = add("tlab_fast_waste", kTlabs<&TlabCounters::fast_waste>,
      "The same for compiled code; see `tlab_refill`.");

  Count soft_discovered = add_discovered<ReferenceKind::soft>();
  Count weak_discovered = add_discovered<ReferenceKind::weak>();
  Count final_discovered = add_discovered<ReferenceKind::final>();
  Count phantom_discovered = add_discovered<ReferenceKind::phantom>();
  Count jni_weak_handles = add("jni_weak_handles", [](const Row& r) { return r.references.jni_weak_handles; },
      "Those that were not null when reference processing reached them.");
  Of<Duration> reference_processing = added_later(add_reference_processing());

  Of<Bytes> heap_before = added_later(add("heap_before", kHeap<&HeapTotals::before>,
      "Used in eden, from-space and the old generation at the start.", InLog::always));
  Of<Bytes> heap_after = added_later(add("heap_after", kHeap<&HeapTotals::after>,
      "The same afterwards.", InLog::always));
  Of<Bytes> heap_capacity = added_later(add("heap_capacity", kHeap<&HeapTotals::capacity>,
      "Committed for those three afterwards.", InLog::always));
  Of<bool> compacted = added_later(add("compacted", kMember<&Row::compacted>,
      "1 for a full collection that compacted the old generation, 0 if CMS only marked and swept it. Empty if a real "
      "log does not tell.", InLog::always));
  Of<Bytes> largest_free_block = added_later(add("largest_free_block", kMember<&Row::largest_free_block>,
      "In the old generation when a full collection began. Only under CMS can it be less than all that is free."));
  Of<Bytes> softly_reachable = added_later(add("softly_reachable", kMember<&Row::softly_reachable>,
      "What only soft references kept alive through a full collection that compacted."));
  Of<Duration> soft_age_limit = added_later(add("soft_age_limit",
      [](const Row& r) { return r.references.soft_age_limit; },
      "It cleared the soft references that had gone unused for longer. Empty until the program makes one."));
  Count finalizer_backlog = added_later(add("finalizer_backlog", kMember<&Row::finalizer_backlog>,
      "Objects that still waited for the finalizer thread when it began. Needs `finalizer_time`."));
  Of<Bytes> awaiting_finalization = added_later(add("awaiting_finalization", kMember<&Row::awaiting_finalization>,
      "What only waiting finalizers kept alive through a full collection that compacted."));
  Of<Bytes> died_after_promotion = added_later(add("died_after_promotion", kMember<&Row::died_after_promotion>,
      "Promoted alive by the collection before, and dead when this one began. Needs `measure_dead_promotions`."));
  Count log_gc = added_later(add("log_gc", kMember<&Row::number_in_log>,
      "The n of its `GC(n)`, in a real log of JDK 9 or later.", InLog::always));

  Of<CycleStep> step = added_later(add("step", kStep,
      "G1 alone fills this and the later columns. A young or mixed pause is `normal`, a cycle's `concurrent_start`, "
      "the `prepare_mixed` that follows a cycle, or `mixed`.", InLog::always));
  Of<Bytes> region_size = added_later(add("region_size", kRegional<&RegionalRecord::region_size>,
      "`G1HeapRegionSize`.", InLog::always));
  Of<unsigned> workers = added_later(add("workers", kRegional<&RegionalRecord::workers>,
      "The GC threads that it used.", InLog::always));
  OfRegions eden_regions = add_regions<&RegionCounts::eden>("eden");
  OfRegions survivor_regions = add_regions<&RegionCounts::survivor>("survivor");
  OfRegions old_regions = add_regions<&RegionCounts::old>("old");
  OfRegions humongous_regions = add_regions<&RegionCounts::humongous>("humongous");
  Count old_regions_collected = added_later(add("old_regions_collected",
      kRegional<&RegionalRecord::old_regions_collected>,
      "Evacuated together with the young ones.", InLog::always));
  Count failed_regions = added_later(add("failed_regions", kRegional<&RegionalRecord::failed_regions>,
      "Those that could not be emptied, and became old where they were.", InLog::always));
  Count humongous_allocations = added_later(add("humongous_allocations",
      kRegional<&RegionalRecord::humongous_allocations>,
      "Objects of over half a region, since the collection before.", InLog::always));
  Count humongous_reclaimed = added_later(add("humongous_reclaimed", kRegional<&RegionalRecord::humongous_reclaimed>,
      "Such objects that it freed.", InLog::always));
  Of<Duration> predicted_pause = added_later(add("predicted_pause", kRegional<&RegionalRecord::predicted_pause>,
      "How long G1 expected it to take.", InLog::always));
  Of<Duration> merging = added_later(add("merging", kRegional<&RegionalRecord::merging>,
      "The part of the pause that gathered cards from the remembered sets and the log.", InLog::always));
  Of<Duration> evacuating = added_later(add("evacuating", kRegional<&RegionalRecord::evacuating>,
      "The part that scanned those and copied objects.", InLog::always));
  Of<Duration> card_scanning = added_later(add("card_scanning", kRegional<&RegionalRecord::card_scanning>,
      "How much of that the mean worker spent on dirty cards."));
  Of<Duration> paging = added_later(add("paging", kRegional<&RegionalRecord::paging>,
      "How much of it the mean worker waited for the first touch of pages."));
  OfReason young_length = add_reason<&RegionalRecord::young_length>("young_length",
      "The [rule](#rules) that set how many young regions there may be before the next pause.");
  OfReason old_choice = add_reason<&RegionalRecord::old_choice>("old_choice",
      "The [rule](#rules) that set how many old regions it collected.");
  Of<Bytes> marking_threshold = added_later(add("marking_threshold", kRegional<&RegionalRecord::marking_threshold>,
      "Afterwards, a cycle starts once the old and humongous regions hold more than this. HotSpot calls it IHOP.",
      InLog::always));
  OfReason marking_threshold_reason = add_reason<&RegionalRecord::marking_threshold_reason>("marking_threshold",
      "The [rule](#rules) that set that threshold.");
  // clang-format on
};

extern const CollectionsTable kCollections;

using CollectionRow = StoredRow<CollectionRecord>;
using CollectionRows = std::span<const CollectionRow>;

inline bool is_full(const CollectionRow& collection) { return collection[kCollections.kind] == CollectionKind::full; }

}  // namespace gcsim
