#include "reports/explain/advice.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/events/logged_rules.h"
#include "model/events/records.h"
#include "reports/explain/full_group.h"
#include "reports/explain/generational_advice.h"
#include "reports/explain/region_advice.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

Sentences for_request(const FullGroup& group) {
  const bool can_start_cycle = group.run.collector_reads(&Flags::explicit_gc_invokes_concurrent);
  const std::string option = can_start_cycle ? "-XX:+ExplicitGCInvokesConcurrent" : "-XX:+DisableExplicitGC";
  Sentences said{group.run.tried(fmt::format("The program called System.gc(). Remove the calls, or give {}.", option),
                                 {remedy::options(option)}, "The program called System.gc(). Remove the calls.")};
  if (group.run.is_log && !can_start_cycle) {
    said.emplace_back("The JDK calls it too when direct buffers reach their limit, and with that flag they run out.");
  }
  return said;
}

Sentences for_class_metadata(const FullGroup& group) {
  const double used = group.most_of(operand::kMetadataBefore);
  const double capacity = group.most_of(operand::kMetadataCapacity);
  const std::string figures = capacity > 0 ? fmt::format(" ({} of {})", readable_size(used), readable_size(capacity))
                              : used > 0   ? fmt::format(" (it held up to {})", readable_size(used))
                                           : "";
  const bool permanent = kJdksWithPermanentGeneration.covers(group.run.jdks);
  return {fmt::format("Class metadata needed room, not the heap{}{}.",
                      permanent                                   ? ": the permanent generation was full"
                      : kJdksWithMetaspace.covers(group.run.jdks) ? ": Metaspace reached its threshold"
                                                                  : "",
                      figures),
          "Raise -XX:PermSize and -XX:MaxPermSize.", "Raise -XX:MetaspaceSize, and -XX:MaxMetaspaceSize if it is set.",
          "If it grows without end, look for class loaders that leak."};
}

Sentences for_tool(const FullGroup& group) {
  std::set<std::string> causes;
  for (const FullCollection* const full : group.members) causes.emplace(full->row.get(kCollections.cause).name);
  return {fmt::format("The cause lies outside the heap ({}). No size changes that.", fmt::join(causes, ", "))};
}

Sentences for_no_sizes(const FullGroup& group) {
  Sentences said{"The log lacks the generations' sizes, which would show why."};
  const auto share_left = [](const FullCollection& full) {
    return full.row.number_or_zero(kCollections.heap_after) /
           std::max(full.row.number_or_zero(kCollections.heap_capacity), 1.0);
  };
  if (group.most(share_left) > 0) {
    said.push_back(fmt::format("They left the heap up to {:.0f}% full.", 100 * group.most(share_left)));
  }
  std::ranges::move(group.run.how_to_log_sizes(), std::back_inserter(said));
  return said;
}

Sentences for_finalizer_backlog(const FullGroup& group) {
  const auto most = [&](auto column) {
    return group.most([&](const FullCollection& full) { return full.row.number(column); });
  };
  return {fmt::format(
              "The finalizer thread falls behind: up to {:.0f} dead objects waited for it, and kept up to {} alive.",
              most(kCollections.finalizer_backlog), readable_size(most(kCollections.awaiting_finalization))),
          "No flag makes it faster. Have the program close such objects itself, or make fewer of them."};
}

Sentences for_soft_references(const FullGroup& group) {
  Sentences said{fmt::format("Soft references fill the heap: they alone kept up to {} alive, in {} of {}.",
                             readable_size(group.most(&FullCollection::softly_reachable)),
                             group.run.collector->has_regions ? "a heap" : "an old generation",
                             readable_size(group.run.old_limit))};
  said.emplace_back(
      group.run.row.number(kRuns.soft_ref_ms_per_mb) == 0.0
          ? group.run.tried("The JVM already clears them as soon as it may, so bound the cache, or raise -Xmx.",
                            {remedy::larger_heap()},
                            "The JVM already clears them as soon as it may, so bound the cache.")
          : group.run.tried(
                "Lower -XX:SoftRefLRUPolicyMSPerMB, as far as 0, to have them cleared sooner, or bound the cache.",
                {remedy::sooner_clearing()}, "Bound the cache."));
  return said;
}

Sentences for_unexplained(const FullGroup& group) {
  if (group.has(rule::kUnjudged) && !group.run.collector->has_regions) {
    return {"The log does not show whether the young collection before it failed.", "Log with -Xlog:gc*."};
  }
  const bool lacks_cause = std::ranges::any_of(
      group.members, [](const FullCollection* full) { return full->row.get(kCollections.cause) == GcCause::unstated; });
  Sentences said{"The log does not show why. Give `gcsim log` the JVM's options, and the log from the JVM's start."};
  if (lacks_cause) {
    said.emplace_back("It names no cause, so System.gc() or a tool may be behind it.");
    said.emplace_back("Log with -XX:+PrintGCCause.");
  }
  return said;
}

Sentences sentences_for(const FullGroup& group) {
  switch (group.diagnosis()) {
    case Diagnosis::requested: return for_request(group);
    case Diagnosis::periodic:
      return {"The JVM collects whenever it has been idle for a time.",
              group.run.tried("Raise -XX:G1PeriodicGCInterval, or give -XX:+G1PeriodicGCInvokesConcurrent.",
                              {remedy::scaled("G1PeriodicGCInterval", {10}),
                               remedy::options("-XX:+G1PeriodicGCInvokesConcurrent")})};
    case Diagnosis::class_metadata: return for_class_metadata(group);
    case Diagnosis::code_cache: return {"Compiled code needed room, not the heap.", "Raise -XX:ReservedCodeCacheSize."};
    case Diagnosis::tool: return for_tool(group);
    case Diagnosis::no_sizes: return for_no_sizes(group);
    case Diagnosis::soft_references: return for_soft_references(group);
    case Diagnosis::finalizer_backlog: return for_finalizer_backlog(group);
    case Diagnosis::uncompacted:
    case Diagnosis::fragmented:
    case Diagnosis::uncommitted:
    case Diagnosis::young_too_large:
    case Diagnosis::overfull:
    case Diagnosis::large_object:
    case Diagnosis::overcautious:
    case Diagnosis::filled: return advice_in_generations(group);
    case Diagnosis::crowded_heap:
    case Diagnosis::humongous_waste:
    case Diagnosis::no_run_of_regions:
    case Diagnosis::reclaimed_late: return advice_in_regions(group);
    case Diagnosis::unexplained: break;
  }
  return for_unexplained(group);
}

std::string advice_text(const FullGroup& group) { return paragraph_for(group.run.jdks, sentences_for(group)); }

// The diagnosis alone, which is the first sentence.
std::string untried_opening(const FullGroup& group) {
  ExplainedRun run = group.run;
  run.tester = nullptr;
  return sentences_for({run, group.members}).front();
}

// A heap that is running out of room shows milder symptoms first, and the advice for those then gains little.
bool is_symptom_of(const FullGroup& group, const FullGroup& costlier) {
  const Diagnosis diagnosis = group.diagnosis();
  const Diagnosis deeper = costlier.diagnosis();
  if (costlier.members.size() < group.members.size()) return false;
  if (diagnosis == Diagnosis::overcautious && (deeper == Diagnosis::filled || deeper == Diagnosis::large_object))
    return true;
  if (diagnosis == Diagnosis::overfull) return deeper == Diagnosis::soft_references && may_be_held_softly(group);
  return (diagnosis == Diagnosis::overcautious || diagnosis == Diagnosis::filled ||
          diagnosis == Diagnosis::uncommitted || diagnosis == Diagnosis::reclaimed_late) &&
         (is_short_of_room(deeper) || deeper == Diagnosis::uncompacted);
}

}  // namespace

std::vector<std::string> advice_on(const ExplainedRun& run, std::span<const FullCollection> collections) {
  std::map<Diagnosis, std::vector<const FullCollection*>> by_diagnosis;
  for (const FullCollection& full : collections) by_diagnosis[full.diagnosis].push_back(&full);
  std::multimap<double, FullGroup, std::greater<>> by_pause;
  for (auto& [diagnosis, members] : by_diagnosis) {
    const FullGroup group{run, std::move(members)};
    by_pause.emplace(group.total(&FullCollection::paused), group);
  }
  std::vector<std::string> paragraphs;
  paragraphs.reserve(by_pause.size());
  for (auto place = by_pause.begin(); place != by_pause.end(); ++place) {
    const FullGroup& group = place->second;
    const bool is_symptom = std::any_of(by_pause.begin(), place,
                                        [&](const auto& costlier) { return is_symptom_of(group, costlier.second); });
    const std::string share =
        by_pause.size() == 1 ? ""
                             : fmt::format("{} of them, in {}: ", group.members.size(), readable_time(place->first));
    paragraphs.push_back(
        fmt::format("{}{} See --gc {}{}.", share,
                    is_symptom ? untried_opening(group) + " Cure the trouble above first." : advice_text(group),
                    group.members.front()->row.get(kCollections.gc), name_in_log(group.members.front()->row)));
  }
  return paragraphs;
}

std::string advice_on(const ExplainedRun& run, const FullCollection& full) { return advice_text({run, {&full}}); }

}  // namespace gcsim
