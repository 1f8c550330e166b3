#include "reports/explain/generational_advice.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>

#include <fmt/format.h>

#include "model/collectors/cms/rules.h"
#include "model/collectors/generational/rules.h"
#include "model/config/heap_limits.h"
#include "model/events/logged_rules.h"
#include "reports/explain/remedies.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

// As a size in an option.
std::string option_size(double bytes) {
  return fmt::format("{:.0f}m", std::max(std::floor(bytes / kBytesPerMegabyte), 1.0));
}

// The last leaves clearly more alive than any but the last quarter did.
bool still_grows(const FullGroup& group) {
  const auto earlier = std::span(group.members).first(group.members.size() * 3 / 4);
  return !earlier.empty() &&
         group.members.back()->alive() > 1.01 * std::ranges::max(earlier, {}, &FullCollection::alive)->alive();
}

Sentences for_uncompacted(const FullGroup& group) {
  return {fmt::format("The full collection before {} did not compact: it only swept the old generation, and left the "
                      "young one full and the free blocks small.",
                      group.members.size() == 1 ? "it" : "each"),
          group.run.tried("Let every full collection compact, with the defaults -XX:+UseCMSCompactAtFullCollection and "
                          "-XX:CMSFullGCsBeforeCompaction=0.",
                          {remedy::options("", {"UseCMSCompactAtFullCollection", "CMSFullGCsBeforeCompaction"})})};
}

Sentences for_fragmentation(const FullGroup& group) {
  const FullCollection& full = *group.members.front();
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

// The usual third of the heap, but no more than leaves room in the old generation to promote all of it.
double young_size_beside(double alive, const ExplainedRun& run) {
  return std::min(run.heap_limit / 3, (run.heap_limit - alive) / 2);
}

Sentences for_young_too_large(const FullGroup& group) {
  const double alive = group.most(&FullCollection::alive);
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
  if (still_grows(group)) said.emplace_back("What is alive was still growing at the end, and may outgrow that too.");
  return said;
}

// A lower average only puts a few full collections off, until the old generation is full.
Sentences for_forced(const ExplainedRun& run, std::span<const FullCollection* const> forced) {
  if (forced.size() <= 3) return {};
  std::vector<std::size_t> indexes(forced.size());
  std::ranges::transform(forced, indexes.begin(), &FullCollection::index);
  return run.advisor.advise_on_forced(run, indexes);
}

// While a little room is left, a program that promotes next to nothing can still have young collections.
Sentences for_last_room(const FullGroup& group) {
  std::vector<const FullCollection*> forced;
  std::ranges::copy_if(group.members, std::back_inserter(forced), [&](const FullCollection* full) {
    return is_forced_by_average(full->rule) && full->left() < group.run.old_limit;
  });
  if (!group.run.row.completed() || 2 * forced.size() <= group.members.size())
    return group.run.advisor.advise_on_overfull(group.run);
  return still_grows(group) ? Sentences{} : for_forced(group.run, forced);
}

// What is alive also stops growing when there is no room for more.
bool would_fit_another_split(const FullGroup& group) {
  const ExplainedRun& run = group.run;
  const double alive = group.most(&FullCollection::alive);
  const double eden = group.most([](const FullCollection& full) { return young_before(full.row); });
  return run.row.completed() && run.heap_limit_is_stated && group.members.size() > 3 && !still_grows(group) &&
         alive < std::min(0.8 * run.heap_limit, run.old_limit + 0.9 * eden);
}

Sentences for_overfull(const FullGroup& group) {
  const ExplainedRun& run = group.run;
  const double alive = group.most(&FullCollection::alive);
  Sentences said{fmt::format("What is alive, up to {}, fills the old generation of {}.", readable_size(alive),
                             readable_size(run.old_limit))};
  const double freed = group.most(&FullCollection::freed);
  if (may_be_held_softly(group) && run.row.completed() && freed >= run.old_limit / 2) {
    said.push_back(fmt::format("Then {} died at once, as when the JVM clears soft references.", readable_size(freed)));
    said.push_back(
        run.tried("If a cache holds it through those, lower -XX:SoftRefLRUPolicyMSPerMB or bound the cache. Otherwise "
                  "raise -Xmx.",
                  {remedy::sooner_clearing(), remedy::larger_heap()}));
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
                  {remedy::sooner_clearing()}));
  }
  return said;
}

Sentences for_large_object(const FullGroup& group) {
  constexpr const char* kNoPretenuring = "-XX:PretenureSizeThreshold=0";
  constexpr const char* kInPieces = "Allocate such objects in pieces.";
  const double object = group.most(&FullCollection::object);
  const std::string size = object > 0 ? " of up to " + readable_size(object) : "";
  if (group.has(rule::kPretenuredRequest)) {
    const double eden =
        group.most([](const FullCollection& full) { return full.row.number_or_zero(kCollections.eden_capacity); });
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
  const double wanted = average_is_known ? std::max(2 * missing, run.heap_limit / 10) : missing;
  const double more = as_number(kHeapAlignment) * std::ceil(wanted / as_number(kHeapAlignment));
  const std::string options =
      fmt::format("-Xms{0} -Xmx{0} -Xmn{1}", option_size(run.heap_limit + more), option_size(run.young_limit()));
  return run.tried(fmt::format("Raise -Xmx by {}, with the young generation as it is{}.", readable_size(more),
                               run.heap_limit_is_stated ? fmt::format(" ({})", options) : ""),
                   {remedy::options(options)});
}

Sentences for_overcautious(const FullGroup& group) {
  const ExplainedRun& run = group.run;
  const double missing = group.most([](const FullCollection& full) { return shortfall(full.rule, full.operands); });
  const bool average_is_known = std::ranges::all_of(group.members, [](const FullCollection* full) {
    return full->rule == rule::kHeapTight || full->operand(operand::kPaddedAvgPromoted);
  });
  Sentences said{fmt::format("{} the padded promotion average asked for {}more room than there was.",
                             group.mean(&FullCollection::freed) < 0.1 * run.old_limit ? "There was little to free:"
                                                                                      : "Even after a full collection,",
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
std::string for_late_cycles(const FullGroup& group) {
  const ExplainedRun& run = group.run;
  const double start = occupancy_awaited(run);
  const double stays = 100 * group.mean(&FullCollection::alive) / run.old_limit;
  if (start - stays < 20) return "Cycles already start close to that level, so earlier ones gain little.";
  const std::string options = fmt::format(
      "-XX:CMSInitiatingOccupancyFraction={:.0f} -XX:+UseCMSInitiatingOccupancyOnly", stays + (start - stays) / 4);
  return run.tried(fmt::format("Start cycles earlier, with {}.", options), {remedy::options(options)});
}

Sentences for_filled(const FullGroup& group) {
  const double stayed = group.mean(&FullCollection::left);
  Sentences said{fmt::format("The old generation filled up: {}{} of it was dead, and {} stayed.",
                             group.members.size() == 1 ? "" : "on average ",
                             readable_size(group.mean(&FullCollection::freed)), readable_size(stayed))};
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

Sentences for_uncommitted(const FullGroup& group) {
  return {"The old generation was short of committed space, though it could grow.",
          group.run.tried("Raise -Xms towards -Xmx.", {remedy::committed_heap()})};
}

}  // namespace

Sentences advice_in_generations(const FullGroup& group) {
  switch (group.diagnosis()) {
    case Diagnosis::uncompacted: return for_uncompacted(group);
    case Diagnosis::fragmented: return for_fragmentation(group);
    case Diagnosis::uncommitted: return for_uncommitted(group);
    case Diagnosis::young_too_large: return for_young_too_large(group);
    case Diagnosis::overfull: return for_overfull(group);
    case Diagnosis::large_object: return for_large_object(group);
    case Diagnosis::overcautious: return for_overcautious(group);
    default: return for_filled(group);
  }
}

// Only a simulation measures what they hold, and a last-ditch collection clears them all.
bool may_be_held_softly(const FullGroup& group) {
  const auto is_measured = [](const FullCollection* full) { return full->softly_reachable.has_value(); };
  const double discovered =
      group.total([](const FullCollection& full) { return full.row.number_or_zero(kCollections.soft_discovered); });
  return std::ranges::none_of(group.members, is_measured) && !group.has(rule::kLastDitch) &&
         (group.run.is_log || discovered > 0) && group.run.row.number(kRuns.soft_ref_ms_per_mb) != 0.0;
}

}  // namespace gcsim
