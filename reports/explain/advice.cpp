#include "reports/explain/advice.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/collectors/cms/rules.h"
#include "model/collectors/generational/rules.h"
#include "model/events/logged_rules.h"
#include "model/events/records.h"
#include "reports/explain/region_advice.h"
#include "reports/explain/remedies.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

using Full = FullCollection;

// As a size in an option.
std::string option_size(double bytes) {
  return fmt::format("{:.0f}m", std::max(std::floor(bytes / kBytesPerMegabyte), 1.0));
}

// Full collections with the same diagnosis. `get` is a member of one, or a function of one.
struct Group {
  const ExplainedRun& run;
  std::vector<const Full*> members;

  [[nodiscard]] Diagnosis diagnosis() const { return members.front()->diagnosis; }
  template <class Get>
  [[nodiscard]] double total(Get get) const {
    double sum = 0;
    for (const Full* const full : members) sum += std::invoke(get, *full);
    return sum;
  }
  template <class Get>
  [[nodiscard]] double mean(Get get) const {
    return total(get) / static_cast<double>(members.size());
  }
  // Of those that have it. 0 if none does.
  template <class Get>
  [[nodiscard]] double most(Get get) const {
    double largest = 0;
    for (const Full* const full : members) {
      largest = std::max(largest, std::optional<double>(std::invoke(get, *full)).value_or(0));
    }
    return largest;
  }
  [[nodiscard]] double most_of(Operand which) const {
    return most([&](const Full& full) { return full.operand(which); });
  }
  [[nodiscard]] bool has(Rule rule) const {
    return std::ranges::any_of(members, [&](const Full* full) { return full->rule == rule; });
  }
  // The last leaves clearly more alive than any but the last quarter did.
  [[nodiscard]] bool still_grows() const {
    const auto earlier = std::span(members).first(members.size() * 3 / 4);
    return !earlier.empty() && members.back()->alive() > 1.01 * std::ranges::max(earlier, {}, &Full::alive)->alive();
  }
};

Sentences for_request(const Group& group) {
  const bool can_start_cycle = group.run.collector_reads(&Flags::explicit_gc_invokes_concurrent);
  const std::string option = can_start_cycle ? "-XX:+ExplicitGCInvokesConcurrent" : "-XX:+DisableExplicitGC";
  Sentences said{group.run.tried(fmt::format("The program called System.gc(). Remove the calls, or give {}.", option),
                                 {remedy::options(option)}, "The program called System.gc(). Remove the calls.")};
  if (group.run.is_log && !can_start_cycle) {
    said.emplace_back("The JDK calls it too when direct buffers reach their limit, and with that flag they run out.");
  }
  return said;
}

Sentences for_class_metadata(const Group& group) {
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

Sentences for_tool(const Group& group) {
  std::set<std::string> causes;
  for (const Full* const full : group.members) causes.emplace(full->row.get(kCollections.cause).name);
  return {
      fmt::format("The cause lies outside the heap ({}). No size or weight changes that.", fmt::join(causes, ", "))};
}

Sentences for_no_sizes(const Group& group) {
  Sentences said{"The log lacks the generations' sizes, which would show why."};
  const auto share_left = [](const Full& full) {
    return full.row.number_or_zero(kCollections.heap_after) /
           std::max(full.row.number_or_zero(kCollections.heap_capacity), 1.0);
  };
  if (group.most(share_left) > 0) {
    said.push_back(fmt::format("They left the heap up to {:.0f}% full.", 100 * group.most(share_left)));
  }
  std::ranges::move(group.run.how_to_log_sizes(), std::back_inserter(said));
  return said;
}

Sentences for_uncompacted(const Group& group) {
  return {fmt::format("The full collection before {} did not compact: it only swept the old generation, and left the "
                      "young one full and the free blocks small.",
                      group.members.size() == 1 ? "it" : "each"),
          group.run.tried("Let every full collection compact, with the defaults -XX:+UseCMSCompactAtFullCollection and "
                          "-XX:CMSFullGCsBeforeCompaction=0.",
                          {remedy::options("", {"UseCMSCompactAtFullCollection", "CMSFullGCsBeforeCompaction"})})};
}

Sentences for_fragmentation(const Group& group) {
  const Full& full = *group.members.front();
  const std::string free = fmt::format("{} of {} was free", readable_size(group.run.old_limit - full.old_before()),
                                       readable_size(group.run.old_limit));
  const std::string_view when = group.members.size() == 1 ? "" : "at the first, ";
  const std::optional<double> object = full.object();
  const std::optional<double> block = full.largest_block();
  return {
      !object ? fmt::format("Most likely fragmentation of the old generation: {}{}, yet an object {}.", when, free,
                            full.rule == rule::kPromotionFailed ? "could not be promoted" : "found no place")
      : block && *block < *object
          ? fmt::format("Fragmentation of the old generation: {}{}, but its largest block was {}, and the object {}.",
                        when, free, readable_size(*block), readable_size(*object))
          : fmt::format("Fragmentation of the old generation: {}{}, but no block could hold an object of {}.", when,
                        free, readable_size(*object)),
      "CMS's cycles never compact.",
      group.run.tried(
          "Raise -Xmx, which keeps a large block free for longer, or allocate such objects in smaller pieces.",
          {remedy::larger_heap()}, "Allocate such objects in smaller pieces.")};
}

Sentences for_finalizer_backlog(const Group& group) {
  const auto most = [&](auto column) { return group.most([&](const Full& full) { return full.row.number(column); }); };
  return {fmt::format(
              "The finalizer thread falls behind: up to {:.0f} dead objects waited for it, and kept up to {} alive.",
              most(kCollections.finalizer_backlog), readable_size(most(kCollections.awaiting_finalization))),
          "No flag makes it faster. Have the program close such objects itself, or make fewer of them."};
}

Remedy sooner_clearing() { return remedy::scaled("SoftRefLRUPolicyMSPerMB", {0.1, 0}); }

Sentences for_soft_references(const Group& group) {
  Sentences said{fmt::format("Soft references fill the heap: they alone kept up to {} alive, in {} of {}.",
                             readable_size(group.most(&Full::softly_reachable)),
                             group.run.collector->has_regions ? "a heap" : "an old generation",
                             readable_size(group.run.old_limit))};
  said.emplace_back(
      group.run.row.number(kRuns.soft_ref_ms_per_mb) == 0.0
          ? group.run.tried("The JVM already clears them as soon as it may, so bound the cache, or raise -Xmx.",
                            {remedy::larger_heap()},
                            "The JVM already clears them as soon as it may, so bound the cache.")
          : group.run.tried(
                "Lower -XX:SoftRefLRUPolicyMSPerMB, as far as 0, to have them cleared sooner, or bound the cache.",
                {sooner_clearing()}, "Bound the cache."));
  return said;
}

// The usual third of the heap, but no more than leaves room in the old generation to promote all of it.
double young_size_beside(double alive, const ExplainedRun& run) {
  return std::min(run.heap_limit / 3, (run.heap_limit - alive) / 2);
}

Sentences for_young_too_large(const Group& group) {
  const double alive = group.most(&Full::alive);
  const ExplainedRun& run = group.run;
  const std::string size = option_size(young_size_beside(alive, run));
  Sentences said{
      fmt::format("The young generation takes {} of the heap, and leaves the old one {} of {}{}, for up to {} that is "
                  "alive.",
                  run.young_limit() > 1.1 * run.old_limit ? "most" : "half", readable_size(run.old_limit),
                  run.heap_limit_is_stated ? "" : "at least ", readable_size(run.heap_limit), readable_size(alive)),
      run.tried(fmt::format(
                    "Lower -Xmn: try -Xmn{} (in place of any NewSize, MaxNewSize or NewRatio, and with -Xms above it).",
                    size),
                {remedy::young_generation_of(size)})};
  if (group.still_grows()) said.emplace_back("What is alive was still growing at the end, and may outgrow that too.");
  return said;
}

// A lower average only puts a few full collections off, until the old generation is full.
Sentences for_forced(const ExplainedRun& run, std::span<const Full* const> forced) {
  if (forced.size() <= 3) return {};
  std::vector<std::size_t> indexes(forced.size());
  std::ranges::transform(forced, indexes.begin(), &Full::index);
  return run.advisor.advise_on_forced(run, indexes);
}

// While a little room is left, a program that promotes next to nothing can still have young collections.
Sentences for_last_room(const Group& group) {
  std::vector<const Full*> forced;
  std::ranges::copy_if(group.members, std::back_inserter(forced), [&](const Full* full) {
    return is_forced_by_average(full->rule) && full->left() < group.run.old_limit;
  });
  if (!group.run.row.completed() || 2 * forced.size() <= group.members.size())
    return group.run.advisor.advise_on_overfull(group.run);
  return group.still_grows() ? Sentences{} : for_forced(group.run, forced);
}

// Only a simulation measures what they hold, and a last-ditch collection clears them all.
bool may_be_held_softly(const Group& group) {
  const auto is_measured = [](const Full* full) { return full->softly_reachable.has_value(); };
  const double discovered =
      group.total([](const Full& full) { return full.row.number_or_zero(kCollections.soft_discovered); });
  return std::ranges::none_of(group.members, is_measured) && !group.has(rule::kLastDitch) &&
         (group.run.is_log || discovered > 0) && group.run.row.number(kRuns.soft_ref_ms_per_mb) != 0.0;
}

// What is alive also stops growing when there is no room for more.
bool would_fit_another_split(const Group& group) {
  const ExplainedRun& run = group.run;
  const double alive = group.most(&Full::alive);
  const double eden = group.most([](const Full& full) { return young_before(full.row); });
  return run.row.completed() && run.heap_limit_is_stated && group.members.size() > 3 && !group.still_grows() &&
         alive < std::min(0.8 * run.heap_limit, run.old_limit + 0.9 * eden);
}

Sentences for_overfull(const Group& group) {
  const ExplainedRun& run = group.run;
  const double alive = group.most(&Full::alive);
  Sentences said{fmt::format("What is alive, up to {}, fills the old generation of {}.", readable_size(alive),
                             readable_size(run.old_limit))};
  const double freed = group.most(&Full::freed);
  if (may_be_held_softly(group) && run.row.completed() && freed >= run.old_limit / 2) {
    said.push_back(fmt::format("Then {} died at once, as when the JVM clears soft references.", readable_size(freed)));
    said.push_back(
        run.tried("If a cache holds it through those, lower -XX:SoftRefLRUPolicyMSPerMB or bound the cache. Otherwise "
                  "raise -Xmx.",
                  {sooner_clearing(), remedy::larger_heap()}));
    return said;
  }
  said.emplace_back(run.tried("Raise -Xmx, or look for a leak.", {remedy::larger_heap()}, "Look for a leak."));
  if (would_fit_another_split(group)) {
    const std::string size = option_size(young_size_beside(alive, run));
    said.push_back(
        run.tried(fmt::format("In this heap, -Xmn{} would leave it room.", size), {remedy::young_generation_of(size)}));
  }
  std::ranges::move(for_last_room(group), std::back_inserter(said));
  if (may_be_held_softly(group)) {
    said.emplace_back(
        run.tried("If a cache holds much of it through soft references, which these figures do not show, lower "
                  "-XX:SoftRefLRUPolicyMSPerMB.",
                  {sooner_clearing()}));
  }
  return said;
}

Sentences for_large_object(const Group& group) {
  constexpr const char* kNoPretenuring = "-XX:PretenureSizeThreshold=0";
  constexpr const char* kInPieces = "Allocate such objects in pieces.";
  const double object = group.most(&Full::object);
  const std::string size = object > 0 ? " of up to " + readable_size(object) : "";
  if (group.has(rule::kPretenuredRequest)) {
    const double eden =
        group.most([](const Full& full) { return full.row.number_or_zero(kCollections.eden_capacity); });
    return {fmt::format("Objects{} went straight to the old generation, and filled it.", size),
            object > eden
                ? group.run.tried("Eden is too small for them too, so raise -Xmn and -Xmx, and then "
                                  "-XX:PretenureSizeThreshold; or allocate them in pieces.",
                                  {remedy::with_options(remedy::larger_young_generation(), kNoPretenuring)}, kInPieces)
                : group.run.tried(
                      "Raise -XX:PretenureSizeThreshold above their size, or set it to 0, if they die young. If "
                      "not, raise -Xmx.",
                      {remedy::options(kNoPretenuring), remedy::larger_heap()})};
  }
  if (group.has(rule::kLargeRequest)) {
    return {
        fmt::format("One object{} found no place. For one of half of eden or more, this JDK tries no young collection.",
                    size),
        group.run.tried(
            "Raise -Xmn until eden is more than twice as large as the object, and -Xmx by as much; or allocate it in "
            "pieces.",
            {remedy::larger_young_generation()}, kInPieces)};
  }
  return {fmt::format("One object{} found no place in eden, nor in the old generation.", size),
          group.run.tried("Raise -Xmn until eden holds it with ease, and -Xmx by as much; or allocate it in pieces.",
                          {remedy::larger_young_generation()}, kInPieces)};
}

// More than is missing, since young collections that run again may raise the average before they lower it.
std::string for_missing_room(const ExplainedRun& run, double missing, bool average_is_known) {
  if (missing == 0)
    return run.tried("Raise -Xmx with the young generation as it is.", {remedy::larger_old_generation()});
  constexpr double kHeapAlignment = 2 * kBytesPerMegabyte;
  const double wanted = average_is_known ? std::max(2 * missing, run.heap_limit / 10) : missing;
  const double more = kHeapAlignment * std::ceil(wanted / kHeapAlignment);
  const std::string options =
      fmt::format("-Xms{0} -Xmx{0} -Xmn{1}", option_size(run.heap_limit + more), option_size(run.young_limit()));
  return run.tried(fmt::format("Raise -Xmx by {}, with the young generation as it is{}.", readable_size(more),
                               run.heap_limit_is_stated ? fmt::format(" ({})", options) : ""),
                   {remedy::options(options)});
}

Sentences for_overcautious(const Group& group) {
  const ExplainedRun& run = group.run;
  const double missing = group.most([](const Full& full) { return shortfall(full.rule, full.operands); });
  const bool average_is_known = std::ranges::all_of(group.members, [](const Full* full) {
    return full->rule == rule::kHeapTight || full->operand(operand::kPaddedAvgPromoted);
  });
  Sentences said{fmt::format(
      "{} the padded promotion average asked for {}more room than there was.",
      group.mean(&Full::freed) < 0.1 * run.old_limit ? "There was little to free:" : "Even after a full collection,",
      average_is_known && missing > 0 ? fmt::format("up to {} ", readable_size(missing)) : "")};
  std::ranges::move(run.advisor.diagnose_forced(run, group.members.size()), std::back_inserter(said));
  if (run.samples_full_collections()) {
    said.emplace_back(
        "On this JDK, what a full collection moves to the old generation counts as promoted, even after System.gc().");
  }
  said.push_back(for_missing_room(run, missing, average_is_known));
  std::ranges::move(for_forced(run, group.members), std::back_inserter(said));
  return said;
}

// The occupancy, in percent, that cycles wait for. A burst carries one past it, so a low start says most.
double occupancy_awaited(const ExplainedRun& run) {
  std::vector<double> starts;
  for (const CycleRow& cycle : run.cycles) {
    const std::optional<std::uint64_t> threshold = operands_of(cycle)[operand::kThreshold];
    const bool is_stated = threshold && rule_of(cycle) == rule::kInitiatingOccupancy;
    const double used = is_stated ? as_number(*threshold) : cycle.number_or_zero(kCycles.old_before);
    if (used > 0) starts.push_back(100 * used / std::max(cycle.number_or_zero(kCycles.old_capacity), used));
  }
  std::ranges::sort(starts);
  return starts.empty() ? 100 : starts[starts.size() / 4];
}

// Cycles can start earlier only if they now wait until well above what stays.
std::string for_late_cycles(const Group& group) {
  const ExplainedRun& run = group.run;
  const double start = occupancy_awaited(run);
  const double stays = 100 * group.mean(&Full::alive) / run.old_limit;
  if (start - stays < 20) return "Cycles already start close to that level, so earlier ones gain little.";
  const std::string options = fmt::format(
      "-XX:CMSInitiatingOccupancyFraction={:.0f} -XX:+UseCMSInitiatingOccupancyOnly", stays + (start - stays) / 4);
  return run.tried(fmt::format("Start cycles earlier, with {}.", options), {remedy::options(options)});
}

Sentences for_filled(const Group& group) {
  const double stayed = group.mean(&Full::left);
  Sentences said{fmt::format("The old generation filled up: {}{} of it was dead, and {} stayed.",
                             group.members.size() == 1 ? "" : "on average ", readable_size(group.mean(&Full::freed)),
                             readable_size(stayed))};
  if (stayed >= 0.75 * group.run.old_limit) {
    said.emplace_back(group.run.tried("That leaves little room, so raise -Xmx with the young generation as it is.",
                                      {remedy::larger_old_generation()}, "That leaves little room."));
    return said;
  }
  if (group.run.collector_reads(&Flags::cms_initiating_occupancy_fraction)) said.push_back(for_late_cycles(group));
  // A larger young generation promotes more at once, which needs room too.
  const ExplainedRun& run = group.run;
  said.push_back(run.tried("A larger -Xmx, with the young generation as it is, takes longer to fill.",
                           {remedy::larger_old_generation()}));
  if (stayed < 0.5 * run.old_limit) {
    said.push_back(run.tried("In a larger heap, a larger -Xmn promotes less of what dies soon.",
                             {remedy::larger_young_generation()}));
  }
  return said;
}

Sentences for_unexplained(const Group& group) {
  if (group.has(rule::kUnjudged) && !group.run.collector->has_regions) {
    return {"The log does not show whether the young collection before it failed.", "Log with -Xlog:gc*."};
  }
  const bool lacks_cause = std::ranges::any_of(
      group.members, [](const Full* full) { return full->row.get(kCollections.cause) == GcCause::unstated; });
  Sentences said{"The log does not show why. Give `gcsim log` the JVM's options, and the log from the JVM's start."};
  if (lacks_cause) {
    said.emplace_back("It names no cause, so System.gc() or a tool may be behind it.");
    said.emplace_back("Log with -XX:+PrintGCCause.");
  }
  return said;
}

Sentences sentences_for(const Group& group) {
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
    case Diagnosis::uncompacted: return for_uncompacted(group);
    case Diagnosis::fragmented: return for_fragmentation(group);
    case Diagnosis::uncommitted:
      return {"The old generation was short of committed space, though it could grow.",
              group.run.tried("Raise -Xms towards -Xmx.", {remedy::committed_heap()})};
    case Diagnosis::soft_references: return for_soft_references(group);
    case Diagnosis::finalizer_backlog: return for_finalizer_backlog(group);
    case Diagnosis::young_too_large: return for_young_too_large(group);
    case Diagnosis::overfull: return for_overfull(group);
    case Diagnosis::large_object: return for_large_object(group);
    case Diagnosis::overcautious: return for_overcautious(group);
    case Diagnosis::filled: return for_filled(group);
    case Diagnosis::crowded_heap:
    case Diagnosis::humongous_waste:
    case Diagnosis::no_run_of_regions:
    case Diagnosis::reclaimed_late: return advice_in_regions(group.run, group.members);
    case Diagnosis::unexplained: break;
  }
  return for_unexplained(group);
}

std::string advice_text(const Group& group) {
  return fmt::to_string(fmt::join(fit_for(group.run.jdks, sentences_for(group)), " "));
}

// The diagnosis alone, which is the first sentence.
std::string untried_opening(const Group& group) {
  ExplainedRun run = group.run;
  run.tester = nullptr;
  return sentences_for({run, group.members}).front();
}

// A heap that is running out of room shows milder symptoms first, and the advice for those then gains little.
bool is_symptom_of(const Group& group, const Group& costlier) {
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
  std::map<Diagnosis, std::vector<const Full*>> by_diagnosis;
  for (const Full& full : collections) by_diagnosis[full.diagnosis].push_back(&full);
  std::multimap<double, Group, std::greater<>> by_pause;
  for (auto& [diagnosis, members] : by_diagnosis) {
    const Group group{run, std::move(members)};
    by_pause.emplace(group.total(&Full::paused), group);
  }
  std::vector<std::string> paragraphs;
  paragraphs.reserve(by_pause.size());
  for (auto place = by_pause.begin(); place != by_pause.end(); ++place) {
    const Group& group = place->second;
    const bool is_symptom = std::any_of(by_pause.begin(), place,
                                        [&](const auto& costlier) { return is_symptom_of(group, costlier.second); });
    paragraphs.push_back(
        fmt::format("{} took {} (first: --gc {}). {}", group.members.size(), readable_time(place->first),
                    group.members.front()->row.get(kCollections.gc),
                    is_symptom ? untried_opening(group) + " Cure the trouble above first." : advice_text(group)));
  }
  return paragraphs;
}

std::string advice_on(const ExplainedRun& run, const FullCollection& full) { return advice_text({run, {&full}}); }

}  // namespace gcsim
