#pragma once

// Each measure of a run is declared here, once. runs.csv has a column for it, summary.csv has rows, and a goal can find
// it by its name. docs/statistics.md defines them at length.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "reports/measures/in_log.h"
#include "reports/measures/run_measures.h"
#include "reports/measures/values.h"

namespace gcsim {

using MeasureValue = std::variant<bool, std::uint64_t, double, Bytes, Duration, Percent>;

// A measure of any type.
struct AnyMeasure {
  std::size_t index;  // In the registry.
  std::string name;   // With its unit, as in "young_pause_p99_ns".
  std::string meaning;
  InLog in_log;
  MeasureValue zero;  // Says the type, and so the unit.
  // None if it has no meaning in this run, as the longest of no pauses.
  std::optional<MeasureValue> (*value)(const RunMeasures& run);

  // In the unit that the name ends in.
  [[nodiscard]] std::optional<double> number(const RunMeasures& run) const;
};

template <class T>
class Measure {
 public:
  explicit Measure(const AnyMeasure& declared) : declared_(&declared) {}

  std::optional<T> operator()(const RunMeasures& run) const {
    const std::optional<MeasureValue> value = declared_->value(run);
    return value ? std::optional{std::get<T>(*value)} : std::nullopt;
  }
  [[nodiscard]] const AnyMeasure& any() const { return *declared_; }
  operator const AnyMeasure&() const { return *declared_; }

 private:
  const AnyMeasure* declared_;
};

class MeasureRegistry {
 public:
  MeasureRegistry() = default;
  MeasureRegistry(const MeasureRegistry&) = delete;
  MeasureRegistry& operator=(const MeasureRegistry&) = delete;
  ~MeasureRegistry() = default;

  // In the order of their columns.
  [[nodiscard]] const std::deque<AnyMeasure>& all() const { return all_; }
  // Null if there is none of that name.
  [[nodiscard]] const AnyMeasure* find(std::string_view name) const;

 protected:
  // `Get` is a function without state, from RunMeasures to a value or an optional one.
  template <class Get, class T = ValueOf<Get, RunMeasures>>
  Measure<T> add(std::string_view name, Get /*get*/, std::string_view meaning, InLog in_log = InLog::never) {
    const auto value = [](const RunMeasures& run) { return std::optional<MeasureValue>(Get{}(run)); };
    return Measure<T>(append(name, kUnitSuffix<T>, meaning, in_log, T{}, value));
  }

 private:
  const AnyMeasure& append(std::string_view name, std::string_view unit, std::string_view meaning, InLog in_log,
                           MeasureValue zero, decltype(AnyMeasure::value) value);

  std::deque<AnyMeasure> all_;
};

class Measures : public MeasureRegistry {
 public:
  using Count = Measure<std::uint64_t>;
  struct OfPauses {
    Count count;
    Measure<Duration> p50, p75, p95, p99, max;
  };
  struct OfWindow {
    Measure<Percent> mmu, bmu;
  };
  struct OfReferences {
    Count discovered;
    Measure<Duration> processing;
  };

  Measures();

 private:
  using Run = RunMeasures;

  template <auto Member>
  static constexpr auto kCopies = [](const Run& run) { return run.copies.*Member; };
  template <auto Member>
  static constexpr auto kTlabs = [](const Run& run) { return run.tlabs.*Member; };

  static std::optional<double> mark_cons_of(const Run& run);
  static std::optional<Percent> paused_percent_of(const Run& run);
  static std::optional<Percent> throughput_of(const Run& run);
  static std::optional<Percent> tlab_waste_percent_of(const Run& run);
  static std::optional<Percent> soft_miss_percent_of(const Run& run);

  template <ReferenceKind Kind>
  OfReferences add_references();
  template <std::size_t Phase>
  Measure<Duration> add_reference_phase(std::string_view work);
  template <PauseKind Kind>
  OfPauses add_pauses();
  template <WindowUtilization Run::*Window>
  OfWindow add_window(std::string_view length);

 public:
  // clang-format off
  Count young_collections = add("young_collections", kMember<&Run::young_collections>,
      "Those that succeeded. Under G1, every young pause that is not mixed, even if it failed to evacuate.",
      InLog::always);
  Count full_collections = add("full_collections", kMember<&Run::full_collections>,
      "For any reason.", InLog::always);
  Count forced_full_collections = add("forced_full_collections", kMember<&Run::forced_full_collections>,
      "Those that the promotion average forced.", InLog::with_verdicts_if_needed);
  Count unexplained_full_collections = add("unexplained_full_collections", kMember<&Run::unexplained_full_collections>,
      "Those of a real log that nothing in it accounts for, or that could not be judged.",
      InLog::with_verdicts_if_needed);
  Count promotion_failures = add("promotion_failures", kMember<&Run::promotion_failures>,
      "Young collections that failed. G1 has `evacuation_failures` instead.", InLog::with_sizes_or_failures);
  Count no_block_failures = add("no_block_failures", kMember<&Run::no_block_failures>,
      "Those that had room, but no block large enough.");
  Count cms_cycles = add("cms_cycles", [](const Run& run) { return run.has_regions ? 0 : run.cycles; },
      "Concurrent cycles of CMS that began.", InLog::always);
  Count concurrent_mode_failures = add("concurrent_mode_failures", kMember<&Run::concurrent_mode_failures>,
      "Collections that took over from one.", InLog::always);
  Measure<bool> locked_in = add("locked_in", [](const Run& run) { return run.locked_in(); },
      "1 if the average forced " + std::to_string(kLockInLength) + " full collections in a row.", InLog::with_verdicts);
  Count longest_forced_streak = add("longest_forced_streak", [](const Run& run) { return run.longest_streak.length; },
      "The most that it forced in a row.", InLog::with_verdicts);

  Count allocated_objects = add("allocated_objects", kMember<&Run::allocated_objects>,
      "By the program.");
  Measure<Bytes> allocated = add("allocated", kMember<&Run::allocated>,
      "Their size.", InLog::with_sizes);
  Measure<Bytes> pretenured = add("pretenured", kMember<&Run::pretenured>,
      "The part allocated directly in the old generation.");
  Measure<Bytes> copied = add("copied", kCopies<&CopyVolumes::copied>,
      "To survivor spaces, by mixed pauses and the young collections that succeeded.");
  Measure<Bytes> promoted = add("promoted", kMember<&Run::promoted>,
      "What the old generation gained from the young one in those.", InLog::with_sizes);
  Measure<Bytes> promoted_aged = add("promoted_aged", kCopies<&CopyVolumes::promoted_aged>,
      "The part that had reached the tenuring threshold.");
  Measure<Bytes> promoted_overflowed = add("promoted_overflowed", kCopies<&CopyVolumes::promoted_overflowed>,
      "The part that found no room in a survivor space.");
  Measure<Bytes> promoted_dead = add("promoted_dead", kMember<&Run::promoted_dead>,
      "The part that was dead already. Needs `measure_dead_promotions`.");
  Measure<Bytes> marked = add("marked", kMember<&Run::marked>,
      "Found alive by full collections and cycles.");
  Measure<double> mark_cons_ratio = add("mark_cons_ratio", [](const Run& run) { return mark_cons_of(run); },
      "Objects' bytes copied, promoted or marked, for each byte allocated.");
  Measure<Bytes> tlab_waste = add("tlab_waste", [](const Run& run) { return run.tlabs.waste(); },
      "The next three together, up to the last collection.");
  Measure<Bytes> tlab_gc_waste = add("tlab_gc_waste", kTlabs<&TlabCounters::gc_waste>,
      "Left in TLABs when collections began.");
  Measure<Bytes> tlab_slow_waste = add("tlab_slow_waste", kTlabs<&TlabCounters::slow_waste>,
      "Left in TLABs that the runtime discarded.");
  Measure<Bytes> tlab_fast_waste = add("tlab_fast_waste", kTlabs<&TlabCounters::fast_waste>,
      "Left in TLABs that compiled code discarded.");
  Measure<Bytes> survivor_buffer_waste = add("survivor_buffer_waste", kCopies<&CopyVolumes::survivor_buffer_waste>,
      "Filler in survivor spaces' copy buffers.");
  Measure<Bytes> old_buffer_waste = add("old_buffer_waste", kCopies<&CopyVolumes::old_buffer_waste>,
      "Filler and rounding in the old generation.");

  Measure<Duration> elapsed = add("elapsed", kMember<&Run::end>,
      "Virtual time from the JVM's start to the program's end.", InLog::with_time_stamps);
  Measure<Duration> pause_total = add("pause_total", kMember<&Run::paused>,
      "The part of it in which the program was stopped.", InLog::always);
  Measure<Percent> gc_percent = add("gc", [](const Run& run) { return paused_percent_of(run); },
      "That part as a share.", InLog::with_time_stamps);
  Measure<Percent> throughput = add("throughput", [](const Run& run) { return throughput_of(run); },
      "The rest.", InLog::with_time_stamps);
  Measure<Duration> gc_cpu = add("gc_cpu", kMember<&Run::gc_cpu>,
      "The time of all GC threads, concurrent ones included.");

  OfPauses young_pauses = add_pauses<PauseKind::young>();
  OfPauses full_pauses = add_pauses<PauseKind::full>();
  OfPauses initial_mark_pauses = add_pauses<PauseKind::initial_mark>();
  OfPauses remark_pauses = add_pauses<PauseKind::remark>();
  OfWindow in_10ms = add_window<&Run::in_10ms>("10ms");
  OfWindow in_100ms = add_window<&Run::in_100ms>("100ms");
  OfWindow in_1s = add_window<&Run::in_1s>("1s");
  OfWindow in_10s = add_window<&Run::in_10s>("10s");
  Measure<Duration> pause_max = add("pause_max", kMember<&Run::longest_pause>,
      "The longest pause of any kind.", InLog::always);
  Measure<Duration> reference_processing = add("reference_processing", kMember<&Run::reference_processing>,
      "The part of all pauses that processed references.", InLog::always);

  Count mixed_collections = add("mixed_collections", kMember<&Run::mixed_collections>,
      "Pauses that collected old regions with the young ones.", InLog::always);
  Count cycles = add("concurrent_cycles", kMember<&Run::cycles>,
      "All that began, under CMS or G1, undone ones too.", InLog::always);
  Count evacuation_failures = add("evacuation_failures", kMember<&Run::evacuation_failures>,
      "Young and mixed pauses of G1 that found no room for an object.", InLog::always);
  Count humongous_allocations = add("humongous_allocations", kMember<&Run::humongous_allocations>,
      "Objects of over half a region, which get regions of their own.", InLog::always);
  OfPauses mixed_pauses = add_pauses<PauseKind::mixed>();
  OfPauses cleanup_pauses = add_pauses<PauseKind::cleanup>();

  Measure<Bytes> died_after_promotion = add("died_after_promotion", kMember<&Run::died_after_promotion>,
      "Promoted alive, but dead by the next collection. Needs `measure_dead_promotions`.");
  Measure<Percent> tlab_waste_percent = add("tlab_waste", [](const Run& run) { return tlab_waste_percent_of(run); },
      "`tlab_waste_bytes`, as a share of all that collections freed in eden.");
  Count tlab_refills = add("tlab_refills", kTlabs<&TlabCounters::refills>,
      "TLABs that threads took, up to the last collection.");
  OfReferences soft_references = add_references<ReferenceKind::soft>();
  OfReferences weak_references = add_references<ReferenceKind::weak>();
  OfReferences final_references = add_references<ReferenceKind::final>();
  OfReferences phantom_references = add_references<ReferenceKind::phantom>();
  Measure<Duration> reference_phase1 = add_reference_phase<1>("asks again whether to keep soft references");
  Measure<Duration> reference_phase2 = add_reference_phase<2>("unlists those whose referents are alive, and from JDK 11 clears the other soft and weak ones");
  Measure<Duration> reference_phase3 = add_reference_phase<3>("keeps finalizable objects alive, and up to JDK 8 clears soft and weak references");
  Measure<Duration> reference_phase4 = add_reference_phase<4>("from JDK 11 handles phantom references");
  Count finalizer_backlog_max = add("finalizer_backlog_max", kMember<&Run::longest_finalizer_backlog>,
      "The most objects that still waited for the finalizer thread when a collection began. Needs `finalizer_time`.");
  Measure<Duration> soft_age_limit_min = add("soft_age_limit_min", kMember<&Run::least_soft_age_limit>,
      "The least time for which a collection or cycle let soft references go unused. 0 if one cleared them all.");
  Measure<Bytes> softly_reachable_max = add("softly_reachable_max", kMember<&Run::most_softly_reachable>,
      "The most that only soft references kept alive through a full collection.");
  Count soft_misses = add("soft_misses", [](const Run& run) { return run.soft_reads.misses; },
      "The program's reads of soft references that had been cleared. A recording has no reads.");
  Measure<Percent> soft_miss_percent = add("soft_miss", [](const Run& run) { return soft_miss_percent_of(run); },
      "Their share of all such reads.");
  // clang-format on
};

extern const Measures kMeasures;

}  // namespace gcsim
