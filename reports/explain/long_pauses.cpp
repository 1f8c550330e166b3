#include "reports/explain/long_pauses.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <span>

#include <fmt/format.h>

#include "model/collectors/cms/rules.h"
#include "model/events/records.h"
#include "reports/explain/region_remedies.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

// A pause is long if it is above the first, or above the second and that many times the run's usual young one.
constexpr double kAlwaysLong = 500 * kNanosPerMillisecond;
constexpr double kNeverLong = 50 * kNanosPerMillisecond;
constexpr double kTimesUsual = 5;
// A log gives user and system time in steps of 10 ms each.
constexpr double kCpuRounding = 20 * kNanosPerMillisecond;

struct TimedPause {
  PauseKind kind{};
  double length = 0;
  std::optional<double> cpu{};
  std::optional<double> system_cpu{};
  const CollectionRow* collection = nullptr;
  const CycleRow* cycle = nullptr;  // A log may begin inside a cycle, and then its pauses have neither.

  [[nodiscard]] std::optional<double> reference_processing() const {
    if (collection != nullptr) return collection->number(kCollections.reference_processing);
    return cycle != nullptr ? cycle->number(kCycles.reference_processing) : std::nullopt;
  }
  // Of a collection.
  [[nodiscard]] double survived() const {
    return collection->number_or_zero(kCollections.survivor_after) + collection->number_or_zero(kCollections.promoted);
  }
};

PauseKind kind_of_pause(const CollectionRow& collection) {
  if (collection[kCollections.kind] == CollectionKind::mixed) return PauseKind::mixed;
  return is_full(collection) ? PauseKind::full : PauseKind::young;
}

// The pause that is this collection and little else. Time stamps are cut to milliseconds.
const PauseRow* pause_of(const ExplainedRun& run, const CollectionRow& collection) {
  const std::optional<double> start = collection.number(kCollections.start);
  if (!start) return nullptr;
  const double length = collection.number_or_zero(kCollections.pause);
  const auto after = std::ranges::upper_bound(
      run.pauses, *start + length / 2, {}, [](const PauseRow& pause) { return pause.number_or_zero(kPauses.start); });
  if (after == run.pauses.begin()) return nullptr;
  const PauseRow& pause = after[-1];
  const bool same = pause[kPauses.kind] == kind_of_pause(collection) &&
                    std::abs(pause.number_or_zero(kPauses.length) - length) <= length / 10;
  return same ? &pause : nullptr;
}

void add_collections(const ExplainedRun& run, std::vector<TimedPause>& pauses) {
  for (const CollectionRow& row : run.collections) {
    if (rule_of(row) == rule::kBeforeRemark) continue;
    TimedPause& pause = pauses.emplace_back(TimedPause{.kind = kind_of_pause(row),
                                                       .length = row.number_or_zero(kCollections.pause),
                                                       .cpu = row.number(kCollections.cpu),
                                                       .collection = &row});
    if (pause.length < kNeverLong) continue;
    if (const PauseRow* const timed = pause_of(run, row); timed != nullptr && timed->has(kPauses.cpu)) {
      pause.cpu = timed->number(kPauses.cpu);
      pause.system_cpu = timed->number(kPauses.system_cpu);
    } else if (&row != &run.collections.back() && is_full((&row)[1]) && pause.cpu == 0.0) {
      pause.cpu.reset();  // A log has one figure for a pause, which goes to its last collection.
    }
  }
}

// A cycle has the sum of its pauses of one kind: G1 remarks again if its mark stack has overflowed.
void assign_to_cycles(const ExplainedRun& run, Column<CycleRecord, Duration> phase, std::span<TimedPause> pauses) {
  constexpr double kSlack = kNanosPerMillisecond / 100;
  std::size_t first = 0;
  for (const CycleRow& cycle : run.cycles) {
    const double whole = cycle.number_or_zero(phase);
    for (; whole > 0 && first < pauses.size(); ++first) {
      std::size_t end = first + 1;
      double sum = pauses[first].length;
      while (end < pauses.size() && sum <= whole - kSlack) sum += pauses[end++].length;
      if (std::abs(sum - whole) >= kSlack) continue;
      for (; first < end; ++first) pauses[first].cycle = &cycle;
      break;
    }
  }
}

void add_cycles(const ExplainedRun& run, PauseKind kind, Column<CycleRecord, Duration> phase,
                std::vector<TimedPause>& pauses) {
  const std::size_t first = pauses.size();
  for (const PauseRow& row : run.pauses) {
    if (row[kPauses.kind] != kind) continue;
    pauses.push_back(
        {kind, row.number_or_zero(kPauses.length), row.number(kPauses.cpu), row.number(kPauses.system_cpu)});
  }
  assign_to_cycles(run, phase, std::span(pauses).subspan(first));
  if (!run.pauses.empty()) return;
  for (const CycleRow& row : run.cycles) {
    if (const double length = row.number_or_zero(phase); length > 0)
      pauses.push_back({.kind = kind, .length = length, .cycle = &row});
  }
}

// The lower of two in the middle, so that one long pause of two stands out.
double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[(values.size() - 1) / 2];
}

enum class Delay : std::uint8_t {
  not_running,
  kernel,
  references,
  copying,
  remark,
  initial_mark,
  cleanup,
  failure,
  old_regions,
  unknown
};

class LongPauses {
 public:
  explicit LongPauses(const ExplainedRun& run) : run_(run) {
    add_collections(run, pauses_);
    add_cycles(run, PauseKind::initial_mark, kCycles.initial_mark, pauses_);
    add_cycles(run, PauseKind::remark, kCycles.remark, pauses_);
    add_cycles(run, PauseKind::cleanup, kCycles.cleanup, pauses_);
    std::vector<double> lengths;
    std::vector<double> survivors;
    for (const TimedPause& pause : pauses_) {
      if (pause.kind != PauseKind::young) continue;
      lengths.push_back(pause.length);
      survivors.push_back(pause.survived());
    }
    usual_length_ = median(std::move(lengths));
    usual_survivors_ = median(std::move(survivors));
  }

  template <class Wanted>
  [[nodiscard]] std::vector<std::string> advice(Wanted wanted) const {
    std::map<Delay, std::vector<const TimedPause*>> by_delay;
    for (const TimedPause& pause : pauses_) {
      if (!is_long(pause) || !wanted(pause)) continue;
      if (const std::optional<Delay> delay = delay_of(pause)) by_delay[*delay].push_back(&pause);
    }
    std::multimap<double, std::string, std::greater<>> by_total;
    for (const auto& [delay, pauses] : by_delay) {
      double total = 0;
      for (const TimedPause* const pause : pauses) total += pause->length;
      const TimedPause& longest = **std::ranges::max_element(pauses, {}, &TimedPause::length);
      const std::string others = pauses.size() == 1
                                     ? ""
                                     : fmt::format(", the longest of {} such pauses, which took {} in all",
                                                   pauses.size(), readable_time(total));
      by_total.emplace(total, fmt::format("{}{}. {}", describe(longest), others,
                                          paragraph_for(run_.jdks, advice_for(delay, longest))));
    }
    std::vector<std::string> paragraphs;
    paragraphs.reserve(by_total.size());
    for (auto& [total, paragraph] : by_total) paragraphs.push_back(std::move(paragraph));
    return paragraphs;
  }

 private:
  [[nodiscard]] bool is_long(const TimedPause& pause) const {
    return pause.length >= std::clamp(kTimesUsual * usual_length_, kNeverLong, kAlwaysLong);
  }

  [[nodiscard]] std::string tried(std::string advice, const std::vector<Remedy>& remedies) const {
    return run_.tried(std::move(advice), remedies, "", RemedyAim::longest_pause);
  }

  // None for a full collection that was at work, which has its own advice.
  [[nodiscard]] std::optional<Delay> delay_of(const TimedPause& pause) const {
    if (run_.is_log && pause.cpu && *pause.cpu + kCpuRounding < pause.length / 2) return Delay::not_running;
    if (pause.cpu && pause.system_cpu > *pause.cpu / 2 + kCpuRounding) return Delay::kernel;
    if (pause.kind == PauseKind::full) return std::nullopt;
    if (pause.kind == PauseKind::initial_mark) return Delay::initial_mark;
    if (pause.kind == PauseKind::cleanup) return Delay::cleanup;
    if (pause.reference_processing() > pause.length / 2) return Delay::references;
    if (pause.kind == PauseKind::remark) return Delay::remark;
    if (run_.collector->has_regions && pause.collection->get(kCollections.promotion_failed)) return Delay::failure;
    if (pause.kind == PauseKind::mixed) return Delay::old_regions;
    // Copying explains it if what survived is about as far above the usual as the pause is.
    const bool in_step =
        pause.survived() > 0 && pause.survived() * usual_length_ * 4 >= usual_survivors_ * pause.length;
    return in_step ? Delay::copying : Delay::unknown;
  }

  static std::string describe(const TimedPause& pause) {
    const std::string_view phase = pause.kind == PauseKind::initial_mark ? "initial mark" : name_of(pause.kind);
    const std::string name =
        pause.collection != nullptr ? fmt::format("Collection {} ({}{})", pause.collection->get(kCollections.gc),
                                                  name_of(pause.kind), name_in_log(*pause.collection))
        : pause.cycle != nullptr    ? fmt::format("The {} of cycle {}", phase, pause.cycle->get(kCycles.cycle))
                                    : fmt::format("The {} of a cycle that began before the log", phase);
    const std::string took = fmt::format("{} took {}", name, readable_time(pause.length));
    return pause.cpu
               ? fmt::format("{} on {} CPU", took, *pause.cpu == 0 ? "next to no" : readable_time(*pause.cpu) + " of")
               : took;
  }

  [[nodiscard]] Sentences advice_for(Delay delay, const TimedPause& pause) const {
    Sentences said = explain_delay(delay, pause);
    if (run_.is_log && !pause.cpu)
      said.emplace_back("Without its CPU time, gcsim cannot tell whether the JVM was running throughout.");
    return said;
  }

  [[nodiscard]] Sentences explain_delay(Delay delay, const TimedPause& pause) const {
    switch (delay) {
      case Delay::not_running:
        return {
            "The JVM was not running for most of that time, and no flag of the heap changes that. Look for swapping, "
            "a container's CPU limit, other processes, a paused virtual machine, or a slow disk under the GC log."};
      case Delay::kernel:
        return {
            fmt::format("The kernel had {} of that. Look for swapping, transparent huge pages, or memory that the "
                        "JVM touched for the first time.",
                        readable_time(*pause.system_cpu))};
      case Delay::references: return for_references(pause);
      case Delay::copying:
        return {
            fmt::format("A young collection takes as long as it needs to copy what survives: here {}, and usually {}.",
                        readable_size(pause.survived()), readable_size(usual_survivors_)),
            run_.collector->has_regions
                ? tried("A lower -XX:MaxGCPauseMillis or -XX:MaxNewSize bounds that, at the price of more collections.",
                        {remedy::scaled("MaxGCPauseMillis", {0.5, 0.1}), remedy::smaller_young_generation()})
                : tried("A smaller -Xmn bounds that, at the price of more collections.",
                        {remedy::smaller_young_generation()})};
      case Delay::remark: return for_remark(pause);
      case Delay::initial_mark:
        if (!run_.collector_reads(&Flags::cms_wait_duration)) return {"An initial mark begins a cycle's marking."};
        return {
            "An initial mark scans all that is in the young generation, so it is shortest just after a young "
            "collection.",
            tried("Raise -XX:CMSWaitDuration (in ms) above the time between two of those, or lower -Xmn.",
                  {remedy::scaled("CMSWaitDuration", {5, 50}), remedy::smaller_young_generation()})};
      case Delay::cleanup: return {"A cleanup ends a cycle's marking, and chooses the regions for mixed pauses."};
      case Delay::failure: {
        Sentences said = remedies_for_failure(run_);
        said.insert(said.begin(), "It failed to evacuate, which is slow.");
        return said;
      }
      case Delay::old_regions:
        return {
            "A mixed pause also copies what is alive in its old regions.",
            tried(
                "A higher -XX:G1MixedGCCountTarget spreads those over more pauses, and a higher -XX:G1HeapWastePercent "
                "leaves out the dearest.",
                {remedy::scaled("G1MixedGCCountTarget", {4}), remedy::scaled("G1HeapWastePercent", {3})})};
      case Delay::unknown: break;
    }
    return for_unknown(pause);
  }

  [[nodiscard]] Sentences for_unknown(const TimedPause& pause) const {
    if (!pause.collection->has(kCollections.promoted)) {
      Sentences said = run_.how_to_log_sizes();
      said.insert(said.begin(), "The log lacks the sizes that would show what survived.");
      return said;
    }
    Sentences said{fmt::format("What survived ({}, and usually {}) does not account for that.",
                               readable_size(pause.survived()), readable_size(usual_survivors_))};
    if (run_.is_log) {
      said.insert(said.end(), {"To see whether references took the time, log with -XX:+PrintReferenceGC.",
                               "To see which phase took the time, log with -Xlog:gc*=debug."});
    }
    return said;
  }

  [[nodiscard]] Sentences for_references(const TimedPause& pause) const {
    Sentences said{fmt::format("Processing soft, weak, final and phantom references took {} of that.",
                               readable_time(*pause.reference_processing())),
                   "Make fewer of them."};
    // A pause that kept several workers busy has this flag already.
    if (run_.collector->has_gc_workers && !run_.shares_references_by_default() &&
        pause.cpu.value_or(0) < 2 * pause.length) {
      said.emplace_back(tried("With several GC threads, -XX:+ParallelRefProcEnabled shares the work.",
                              {remedy::options("-XX:+ParallelRefProcEnabled")}));
    }
    return said;
  }

  [[nodiscard]] Sentences for_remark(const TimedPause& pause) const {
    if (!run_.collector_reads(&Flags::cms_scavenge_before_remark)) return {"A remark finishes a cycle's marking."};
    std::optional<double> young;
    if (pause.cycle != nullptr) young = pause.cycle->number(kCycles.young_at_remark);
    const bool scavenges = std::ranges::any_of(
        run_.collections, [](const CollectionRow& row) { return rule_of(row) == rule::kBeforeRemark; });
    if (scavenges || (young && *young < run_.young_limit() / 10)) {
      return {fmt::format(
          "It {}, so the time went to {}the old objects that the program had changed, to references or to classes.",
          scavenges ? "begins with a young collection" : "found the young generation nearly empty",
          scavenges ? "that, to " : "")};
    }
    return {fmt::format("A remark scans all that is in the young generation{}, dead or alive.",
                        young ? fmt::format(" (here {})", readable_size(*young)) : ""),
            tried("Give -XX:+CMSScavengeBeforeRemark to empty it first.",
                  {remedy::options("-XX:+CMSScavengeBeforeRemark")})};
  }

  const ExplainedRun& run_;
  std::vector<TimedPause> pauses_;
  double usual_length_ = 0;
  double usual_survivors_ = 0;
};

}  // namespace

std::vector<std::string> advice_on_long_pauses(const ExplainedRun& run) {
  return LongPauses(run).advice([](const TimedPause& /*pause*/) { return true; });
}

std::vector<std::string> advice_on_pause_of_collection(const ExplainedRun& run, std::uint64_t gc) {
  return LongPauses(run).advice([&](const TimedPause& pause) {
    return pause.collection != nullptr && pause.collection->get(kCollections.gc) == gc;
  });
}

std::vector<std::string> advice_on_pauses_of_cycle(const ExplainedRun& run, std::uint64_t cycle) {
  return LongPauses(run).advice(
      [&](const TimedPause& pause) { return pause.cycle != nullptr && pause.cycle->get(kCycles.cycle) == cycle; });
}

}  // namespace gcsim
