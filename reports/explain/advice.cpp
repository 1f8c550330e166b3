#include "reports/explain/advice.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/flags/flag_table.h"
#include "model/records/records.h"
#include "model/stats/gc_stats.h"
#include "reports/readable.h"
#include "reports/tables/runs_view.h"

namespace gcsim {
namespace {

enum class Trouble : std::uint8_t {
  requested,
  class_metadata,
  tool,
  overfull,
  unexplained,
  large_object,
  uncommitted,
  overcautious,
  filled,
};

double cell(const FullCollection& full, std::string_view column) { return full.row.number(column).value_or(0); }
double paused(const FullCollection& full) { return cell(full, "pause_ns"); }
double capacity(const FullCollection& full) { return cell(full, "old_capacity_bytes"); }
double missing_room(const FullCollection& full) { return static_cast<double>(shortfall(full.rule, full.operands)); }
double left(const FullCollection& full) {
  return cell(full, "old_after_bytes") + cell(full, "eden_after_bytes") + cell(full, "survivor_after_bytes");
}
double freed(const FullCollection& full) {
  return std::max(cell(full, "old_before_bytes") - cell(full, "old_after_bytes"), 0.0);
}
double old_limit(const CsvRow& run) { return run.number("max_old_bytes").value_or(0); }

Trouble trouble_of(const CsvRow& run, const FullCollection& full) {
  const auto caused_by = [&](auto... causes) { return ((full.row.text("cause") == name_of(causes)) || ...); };
  if (full.rule == Rule::system_gc) return Trouble::requested;
  if (full.rule == Rule::stated_cause && !caused_by(GcCause::allocation_failure)) {
    return caused_by(GcCause::metadata_threshold, GcCause::permanent_generation_full, GcCause::last_ditch)
               ? Trouble::class_metadata
               : Trouble::tool;
  }
  if (full.rule == Rule::old_grew) return Trouble::uncommitted;
  if (left(full) >= 0.98 * old_limit(run)) return Trouble::overfull;
  if (full.rule == Rule::unexplained) return Trouble::unexplained;
  if (full.rule == Rule::pretenured_request || full.rule == Rule::request_unsettled) return Trouble::large_object;
  if (!is_forced_by_average(full.rule) || freed(full) >= 0.1 * old_limit(run)) return Trouble::filled;
  // Parallel alone does not count room to grow.
  const bool could_grow = collector_of(run) == CollectorKind::parallel && capacity(full) < 0.9 * old_limit(run);
  return could_grow ? Trouble::uncommitted : Trouble::overcautious;
}

// Full collections with the same trouble.
struct Group {
  Trouble trouble{};
  std::vector<const FullCollection*> members;

  [[nodiscard]] double total(double (*measure)(const FullCollection&)) const {
    double sum = 0;
    for (const FullCollection* const full : members) sum += measure(*full);
    return sum;
  }
  [[nodiscard]] std::string mean_size(double (*measure)(const FullCollection&)) const {
    return readable_size(total(measure) / static_cast<double>(members.size()));
  }
  [[nodiscard]] std::string largest_size(double (*measure)(const FullCollection&)) const {
    double most = 0;
    for (const FullCollection* const full : members) most = std::max(most, measure(*full));
    return readable_size(most);
  }
};

std::string cure_for(const CsvRow& run, const Group& group) {
  const CollectorKind collector = collector_of(run);
  switch (group.trouble) {
    case Trouble::requested:
      return fmt::format("The program called System.gc(). Remove the calls, or give -XX:+{}.",
                         collector == CollectorKind::cms ? "ExplicitGCInvokesConcurrent" : "DisableExplicitGC");
    case Trouble::class_metadata:
      return "Class metadata needed room, not the heap. Raise -XX:MetaspaceSize and any MaxMetaspaceSize; before JDK "
             "8, PermSize and MaxPermSize.";
    case Trouble::tool:
      return "The log names a cause outside the heap, such as a heap dump. No size or weight changes that.";
    case Trouble::overfull:
      return fmt::format(
          "What is alive, up to {}, fills the old generation of {}. Raise -Xmx, or look for a leak. No weight helps.",
          group.largest_size(left), readable_size(old_limit(run)));
    case Trouble::unexplained: return std::string(kHowToExplain);
    case Trouble::large_object:
      return "One object found no place in the young generation. Raise -Xmn, or PretenureSizeThreshold if it is set.";
    case Trouble::uncommitted:
      return "The old generation was short of committed space, though it could grow. Raise -Xms towards -Xmx.";
    case Trouble::overcautious:
      return fmt::format(
          "There was little to free: the padded promotion average asked for up to {} more room than there was. Raise "
          "-Xmx by that much with the young generation as it is, or try another {}.",
          group.largest_size(missing_room),
          estimator_in(run) == kHotSpotEstimator ? flag_of(weight_flag(collector)).name
                                                 : "estimator, or other values of its parameters");
    case Trouble::filled: break;
  }
  return fmt::format(
      "The old generation filled up: on average {} of it was dead, and {} stayed. {}Larger survivor spaces or a larger "
      "-Xmn promote less of what dies soon, and a larger -Xmx takes longer to fill.",
      group.mean_size(freed), group.mean_size(left),
      collector == CollectorKind::cms
          ? "Start cycles earlier, with a lower CMSInitiatingOccupancyFraction and -XX:+UseCMSInitiatingOccupancyOnly. "
          : "");
}

}  // namespace

std::vector<std::string> advice_on(const CsvRow& run, std::span<const FullCollection> collections) {
  std::map<Trouble, std::vector<const FullCollection*>> by_trouble;
  for (const FullCollection& full : collections) by_trouble[trouble_of(run, full)].push_back(&full);
  std::vector<Group> groups;
  groups.reserve(by_trouble.size());
  for (auto& [trouble, members] : by_trouble) groups.push_back({trouble, std::move(members)});
  std::ranges::stable_sort(groups, std::greater{}, [](const Group& group) { return group.total(paused); });

  std::vector<std::string> paragraphs(groups.size());
  std::ranges::transform(groups, paragraphs.begin(), [&](const Group& group) {
    return fmt::format("{} took {} (first: --gc {}). {}", group.members.size(), readable_time(group.total(paused)),
                       group.members.front()->row.whole("gc"), cure_for(run, group));
  });
  return paragraphs;
}

}  // namespace gcsim
