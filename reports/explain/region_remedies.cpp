#include "reports/explain/region_remedies.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "model/base/java_size.h"
#include "model/collectors/g1/g1_jdks.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/config/jdks/flag_lives.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

constexpr std::string_view kUnlocked = "after -XX:+UnlockExperimentalVMOptions";

// The collection before, whose young length this one ran under.
const CollectionRow* before(const ExplainedRun& run, const CollectionRow& row) {
  return &row == run.collections.data() ? nullptr : &row - 1;
}

// The flag's sense was turned round between JDK 21 and 25.
Sentences smaller_margin(const ExplainedRun& run) {
  const auto inverts = [](unsigned version) { return g1_rules_of(nearest_jdk(version)).inverts_confidence; };
  const bool is_inverted = inverts(run.jdks.first);
  if (is_inverted != inverts(run.jdks.last)) return {};
  return {fmt::format("A {} -XX:G1ConfidencePercent adds less of a margin to the predictions.",
                      is_inverted ? "higher" : "lower")};
}

Sentences with(Sentences said, const Sentences& more) {
  said.insert(said.end(), more.begin(), more.end());
  return said;
}

Sentences for_later_cycle(const ExplainedRun& run, const CollectionRow& at, const Operands& operands) {
  const std::optional<double> used = operands.number(operand::kOldUsed);
  const std::optional<double> committed = at.number(kCollections.heap_capacity);
  if (!used || !committed) return {"A higher -XX:InitiatingHeapOccupancyPercent, or a larger -Xms and -Xmx."};
  const double percent = std::ceil(100 * (*used + operands.number(operand::kRequest).value_or(0)) / *committed);
  if (percent > 100) return {"No threshold, since the heap was full: only a larger -Xms and -Xmx."};
  return {fmt::format("{} or more.", fixed_threshold(run, percent)), "A larger -Xms and -Xmx."};
}

Sentences for_want_of_regions(const ExplainedRun& run, const CollectionRow& at, const Operands& operands) {
  const std::optional<std::uint64_t> needed = operands[operand::kNeededRegions];
  const std::optional<std::uint64_t> free = operands[operand::kFreeRegions];
  Sentences said{needed && free && *free >= *needed ? "A larger -Xmx: enough regions were free, but not in a row."
                                                    : "A larger -Xmx."};
  if (needed > 1U || rule_of(at) == rule::kHumongousNoRun) {
    said.push_back(larger_regions_for(run, at, operands.number(operand::kRequest)));
  }
  return said;
}

Sentences for_pause(const ExplainedRun& run, const CollectionRow& at, Rule rule, const Operands& operands) {
  if (rule == rule::kYoungTargetReached) {
    const CollectionRow* const planned = before(run, at);
    if (planned == nullptr || !planned->has(kCollections.young_length.rule)) {
      return {"A larger eden would have put it off: a higher -XX:MaxGCPauseMillis, or a larger -Xms and -Xmx."};
    }
    const Rule why = known_rule(planned->get(kCollections.young_length.rule));
    return with({fmt::format("A greater young length, which collection {} had set by the rule {}: {}",
                             planned->get(kCollections.gc), why->name, why->meaning)},
                remedies_in_regions(run, *planned, why, planned->get(kCollections.young_length.operands)));
  }
  if (rule == rule::kRegionsExhausted) {
    return {"A larger -Xms and -Xmx: old and humongous regions had taken the room that eden was planned to have."};
  }
  if (rule == rule::kHumongousStartsCycle) {
    return with({larger_regions_for(run, at, operands.number(operand::kRequest))}, for_later_cycle(run, at, operands));
  }
  if (rule == rule::kHumongousNoRun || rule == rule::kNoRegionsAfterYoung || rule == rule::kNoRegionsAfterFull) {
    return for_want_of_regions(run, at, operands);
  }
  if (rule == rule::kPreventive) {
    return {"A larger -Xmx.",
            "-XX:-G1UsePreventiveGC, after -XX:+UnlockDiagnosticVMOptions, at the risk of failed evacuations."};
  }
  if (rule == rule::kPeriodic) return {"A higher -XX:G1PeriodicGCInterval, or 0."};
  if (rule == rule::kSystemGc) return {"-XX:+DisableExplicitGC."};
  return {};
}

Sentences for_young_length(const ExplainedRun& run, Rule rule, const Operands& operands) {
  if (rule == rule::kYoungFixed) {
    return {"Another -Xmn. With no -Xmn, NewSize or NewRatio, G1 sizes eden by its goal for pauses."};
  }
  if (rule == rule::kYoungByPauseGoal) {
    return with({"A higher -XX:MaxGCPauseMillis gives a larger eden, and so fewer and longer pauses."},
                smaller_margin(run));
  }
  if (rule == rule::kYoungBySurvivors) return {"A larger -Xms and -Xmx leave more room for the survivors."};
  if (rule == rule::kYoungByInterval) return {"A shorter -XX:GCPauseIntervalMillis allows a smaller eden."};
  if (rule == rule::kYoungAtLeast) {
    Sentences said{fmt::format("Another -XX:G1NewSizePercent ({}) or -XX:NewSize moves that bound.", kUnlocked)};
    const std::optional<double> predicted = operands.number(operand::kPredictedPause);
    if (const std::optional<double> goal = operands.number(operand::kPauseGoal); goal && predicted > goal) {
      said.push_back(fmt::format("Eden would grow with -XX:MaxGCPauseMillis above {:.0f}.",
                                 std::ceil(*predicted / kNanosPerMillisecond)));
    }
    return said;
  }
  if (rule == rule::kYoungAtMost) {
    return {
        fmt::format("A larger -Xms and -Xmx, or a higher -XX:G1MaxNewSizePercent ({}) or -XX:MaxNewSize, raises "
                    "that bound.",
                    kUnlocked)};
  }
  if (rule == rule::kYoungByReserve) {
    return {
        "A larger -Xms and -Xmx leave eden more room. So does a lower -XX:G1ReservePercent, at the risk of failed "
        "evacuations."};
  }
  return {};
}

Sentences for_old_regions(const ExplainedRun& run, Rule rule) {
  if (rule == rule::kOldAll) {
    return {
        fmt::format("A lower -XX:G1HeapWastePercent, or a higher -XX:G1MixedGCLiveThresholdPercent ({}), makes "
                    "more regions candidates.",
                    kUnlocked)};
  }
  if (rule == rule::kOldLeast) {
    return {"A higher -XX:G1MixedGCCountTarget takes fewer regions in each pause, and a lower one frees them sooner."};
  }
  if (rule == rule::kOldMost) {
    return {fmt::format("Another -XX:G1OldCSetRegionThresholdPercent ({}) moves that bound.", kUnlocked)};
  }
  if (rule == rule::kOldByPauseGoal) {
    return with({"A higher -XX:MaxGCPauseMillis takes more in each pause."}, smaller_margin(run));
  }
  if (rule == rule::kOldRetained) return {"A larger -Xmx, under which the earlier pause would not have failed."};
  return {};
}

// A fit only guesses the sizes of humongous objects, so a trial of the region size on it would prove nothing.
std::string on_region_size(const ExplainedRun& run, const CollectionRow& at, std::optional<Bytes> size,
                           std::string advice, const Remedy& remedy) {
  if (run.tester != nullptr && !run.is_fitted)
    return run.tried(std::move(advice), {remedy}, "Allocate such objects in pieces.");
  constexpr double kFewRegions = 128;
  const double regions = size ? run.heap_at(at) / as_number(*size) : kFewRegions;
  if (size && regions < kFewRegions) {
    advice += fmt::format(" The heap has only {:.0f} regions of {}, and so few can make things worse.", regions,
                          java_size(*size));
  }
  return run.is_fitted ? advice + " Only a real run can try that: a fit guesses the sizes of objects." : advice;
}

}  // namespace

Sentences remedies_in_regions(const ExplainedRun& run, const CollectionRow& at, Rule rule, const Operands& operands) {
  if (rule == rule::kOverMarkingThreshold) return for_later_cycle(run, at, operands);
  if (rule == rule::kStaticThreshold) return {"Another -XX:InitiatingHeapOccupancyPercent moves it."};
  if (rule == rule::kAdaptiveThreshold) {
    return with({"-XX:-G1UseAdaptiveIHOP holds it at InitiatingHeapOccupancyPercent.",
                 "More -XX:ConcGCThreads shorten the marking, and a lower -XX:G1ReservePercent adds to the room."},
                smaller_margin(run));
  }
  // Each knows only its own rules.
  return with(with(for_pause(run, at, rule, operands), for_young_length(run, rule, operands)),
              for_old_regions(run, rule));
}

bool has_fixed_young(const ExplainedRun& run) {
  return std::ranges::any_of(run.collections, [](const CollectionRow& row) {
    return row[kCollections.young_length.rule] == Rule(rule::kYoungFixed);
  });
}

Sentences remedies_for_failure(const ExplainedRun& run) {
  if (has_fixed_young(run)) {
    return {"The flags fix the young length, so G1 could not shrink eden to leave room for what survives.",
            run.tried("Leave out -Xmn, NewSize and NewRatio, or raise -Xmx.",
                      {remedy::unsized_young_generation(), remedy::larger_heap()})};
  }
  Sentences said{run.tried("Raise -Xmx, or keep more regions free with a higher -XX:G1ReservePercent.",
                           {remedy::larger_heap(), remedy::scaled("G1ReservePercent", {2, 4})})};
  if (run.is_log) said.emplace_back("If -Xmn or NewRatio is given, leave it out.");
  return said;
}

std::string larger_regions_for(const ExplainedRun& run, const CollectionRow& at, std::optional<double> object) {
  if (run.is_fitted && !run.is_log) object.reset();
  const std::string_view which = object ? "an object" : "even the log's largest object";
  if (!object) object = run.largest_humongous;
  if (!object) {
    const std::optional<Bytes> now = at[kCollections.region_size];
    const std::string advice = on_region_size(
        run, at, now ? std::optional{*now * 2} : std::nullopt,
        fmt::format(
            "Raise -XX:G1HeapRegionSize{} to at least twice the size of such objects, or allocate them in pieces.",
            now ? " from " + java_size(*now) : ""),
        remedy::scaled("G1HeapRegionSize", {2, 4, 8}));
    return paragraph_for(run.jdks,
                         {advice, run.is_log ? "To learn their sizes, log with -Xlog:gc*,gc+humongous=debug." : ""});
  }
  const Bytes size{std::bit_ceil(static_cast<std::uint64_t>(2 * *object))};
  const Bytes largest = run.jdks.first > 17 ? kLargestRegion : kLargestUsualRegion;
  // With fewer regions than this, eden, the survivors and the reserve leave the old ones too little.
  constexpr double kFewestRegions = 16;
  if (size > largest || as_number(size) * kFewestRegions > run.heap_at(at)) {
    return fmt::format("Allocate the object of {} in pieces: it is too large for any region that suits this heap.",
                       readable_size(*object));
  }
  // Rounded, an array of a power of two and its header would seem to fit a smaller region.
  const bool is_just_over = *object < 1.01 * as_number(size) / 4;
  const std::string option = "-XX:G1HeapRegionSize=" + java_size(size);
  return on_region_size(run, at, size,
                        fmt::format("With {}, {} of {} is not humongous.", option, which,
                                    is_just_over ? fmt::format("{:.0f} bytes", *object) : readable_size(*object)),
                        remedy::options(option));
}

std::string fixed_threshold(const ExplainedRun& run, double percent) {
  return fmt::format("{}-XX:InitiatingHeapOccupancyPercent={:.0f}",
                     life_of("G1UseAdaptiveIHOP").current().covers(run.jdks) ? "-XX:-G1UseAdaptiveIHOP " : "", percent);
}

}  // namespace gcsim
