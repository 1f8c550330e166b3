#include "reports/explain/region_troubles.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "model/collectors/g1/g1_rules.h"
#include "reports/explain/region_remedies.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

// Some of a run's collections.
class Pauses {
 public:
  template <class Test>
  Pauses(const ExplainedRun& run, Test test) : run_(run) {
    for (const CollectionRow& row : run.collections) {
      if (!is_full(row) && test(row)) rows_.push_back(&row);
    }
  }

  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] const CollectionRow& first() const { return *rows_.front(); }
  // Enough of them to be a pattern.
  [[nodiscard]] bool are_many() const { return rows_.size() >= 3 && 4 * rows_.size() >= run_.collections.size(); }
  // What three in four of them stay within.
  [[nodiscard]] std::optional<double> usual(Operand which) const {
    std::vector<double> values;
    for (const CollectionRow* const row : rows_) {
      if (const std::optional<double> value = operands_of(*row).number(which)) values.push_back(*value);
    }
    std::ranges::sort(values);
    return values.empty() ? std::nullopt : std::optional{values[values.size() * 3 / 4]};
  }
  // "3 pauses (1.2 s) failed to evacuate. Raise... See --gc 7."
  [[nodiscard]] std::string paragraph(std::string_view what, Sentences advice) const {
    advice.push_back(fmt::format("See --gc {}.", first().get(kCollections.gc)));
    double total = 0;
    for (const CollectionRow* const row : rows_) total += row->number_or_zero(kCollections.pause);
    return fmt::format("{} ({}) {}. {}", counted(rows_.size(), "pause"), readable_time(total), what,
                       paragraph_for(run_.jdks, std::move(advice)));
  }

 private:
  const ExplainedRun& run_;
  std::vector<const CollectionRow*> rows_;
};

bool has_unreachable_goal(const CollectionRow& row) {
  const Operands operands = row.get(kCollections.young_length.operands);
  return row[kCollections.young_length.rule] == Rule(rule::kYoungAtLeast) && operands[operand::kPauseGoal] &&
         operands[operand::kPredictedPause] > operands[operand::kPauseGoal];
}

// Below all that the old regions ever came down to, so each cycle follows the last at once.
Pauses with_collapsed_threshold(const ExplainedRun& run) {
  std::optional<double> least_old;
  const auto is_adaptive = [](const CollectionRow& row) {
    return row[kCollections.marking_threshold_reason.rule] == Rule(rule::kAdaptiveThreshold);
  };
  for (const CollectionRow& row : run.collections) {
    const std::optional<double> old = row.number(kCollections.old_after);
    if (old && is_adaptive(row)) least_old = std::min(least_old.value_or(*old), *old);
  }
  return {run, [&](const CollectionRow& row) {
            return is_adaptive(row) && row.has(kCollections.marking_threshold) &&
                   row.number(kCollections.marking_threshold) < least_old;
          }};
}

// A fixed threshold above all that the old regions hold from that collection on. None if the heap has no room for one,
// and then the threshold is low with good reason.
std::optional<double> percent_above_old(const ExplainedRun& run, const CollectionRow& from) {
  double most_old = 0;
  for (const CollectionRow& each : CollectionRows(&from, &run.collections.back() + 1))
    most_old = std::max(most_old, each.number_or_zero(kCollections.old_after));
  const double percent = 100 * most_old / std::max(run.heap_at(from), 1.0) + 10;
  return only_if(percent <= 75, percent);
}

}  // namespace

std::vector<std::string> troubles_in_regions(const ExplainedRun& run) {
  using Row = CollectionRow;
  std::vector<std::string> paragraphs;
  if (const Pauses failed(run, [](const Row& row) { return row.get(kCollections.promotion_failed); });
      !failed.empty()) {
    paragraphs.push_back(failed.paragraph("found no free region to copy an object into", remedies_for_failure(run)));
  }
  const Pauses humongous(run, [](const Row& row) { return row[kCollections.cause] == GcCause::humongous_allocation; });
  if (humongous.are_many()) {
    paragraphs.push_back(
        humongous.paragraph("were for humongous objects",
                            {larger_regions_for(run, humongous.first(), humongous.usual(operand::kRequest))}));
  }
  const Pauses preventive(run,
                          [](const Row& row) { return row[kCollections.cause] == GcCause::preventive_collection; });
  if (preventive.are_many()) {
    paragraphs.push_back(preventive.paragraph("came early, for fear that the survivors would not fit",
                                              {run.tried("Raise -Xmx.", {remedy::larger_heap()})}));
  }
  if (const Pauses hurried(run, has_unreachable_goal); hurried.are_many()) {
    paragraphs.push_back(hurried.paragraph(
        "left eden at its smallest, and G1 still expected to miss its goal",
        {"A small eden means more pauses, and more that survives each.",
         run.tried("Raise -XX:MaxGCPauseMillis.", {remedy::scaled("MaxGCPauseMillis", {2, 5, 20})})}));
  }
  const Pauses collapsed = with_collapsed_threshold(run);
  if (const auto percent = collapsed.are_many() ? percent_above_old(run, collapsed.first()) : std::nullopt) {
    const std::string options = fixed_threshold(run, std::max(*percent, 45.0));
    paragraphs.push_back(collapsed.paragraph(
        "left the threshold for marking below all that the old regions came down to",
        {"G1 then starts each cycle as soon as the last is over. A slow cycle or a spike in the old regions' growth is "
         "enough for that, since its predictions forget slowly.",
         run.tried(fmt::format("Try {}.", options), {remedy::options(options)})}));
  }
  return paragraphs;
}

}  // namespace gcsim
