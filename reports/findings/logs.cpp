// What `log` finds. An empty cell is something that the log does not tell, and gets no verdict.

#include <fmt/format.h>

#include "reports/findings/full_old_generation.h"
#include "reports/findings/summaries.h"
#include "reports/tables/settings.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

std::string all_jvms(RunRows runs) {
  std::uint64_t full = 0;
  std::size_t with_any = 0;
  for (const RunRow& run : runs) {
    full += run.get(kMeasures.full_collections);
    if (run.get(kMeasures.full_collections) > 0) ++with_any;
  }
  const SettingRuns all{runs};
  std::string text = fmt::format("The logs show {} of a JVM, ", counted(all.runs.size(), "run"));
  text += full == 0 ? "and no full collection."
                    : fmt::format("with {} in {} of them.", counted(full, "full collection"), with_any);
  if (all.locked_in() > 0) text += fmt::format(" {} locked in.", counted(all.locked_in(), "run"));
  if (all.out_of_memory() > 0) text += fmt::format(" {} ran out of memory.", counted(all.out_of_memory(), "run"));
  return text;
}

std::string full_collections_of(const RunRow& run) {
  const std::uint64_t full = run.get(kMeasures.full_collections);
  const std::string subject =
      fmt::format("Run {} {}", run.run(), run.completed() ? "has" : "ran out of memory, and has");
  if (full == 0) return subject + " no full collection in its log.";
  const std::string text = fmt::format("{} {}", subject, counted(full, "full collection"));
  if (run.collector()->promotion_policy == nullptr) return text + '.';
  if (!run.has(kMeasures.forced_full_collections)) {
    return text + ". gcsim cannot tell from this log whether the promotion average caused any.";
  }
  const std::uint64_t forced = run.get(kMeasures.forced_full_collections);
  const std::uint64_t unexplained = run.get(kMeasures.unexplained_full_collections);
  return fmt::format("{}: {} from the promotion average, {} from other causes, and {} unexplained.", text, forced,
                     full - forced - unexplained, unexplained);
}

std::string full_heap_of(const RunRow& run) {
  const std::optional<std::string> full = describe_if_full(run, kRuns.final_old_available);
  if (!full || run.get(kMeasures.full_collections) == 0) return "";
  return fmt::format(" At its end the old generation is {}.", *full);
}

std::string cycles_and_pauses_of(const RunRow& run) {
  std::string text;
  if (const std::uint64_t cycles = run.get(kMeasures.cycles))
    text += fmt::format(" It has {}.", counted(cycles, fmt::format("{} cycle", run.collector()->title)));
  if (const std::uint64_t failed = run.get(kMeasures.evacuation_failures))
    text += fmt::format(" {} failed to evacuate.", counted(failed, "pause"));
  if (const auto longest = run.number(kMeasures.pause_max)) {
    text += fmt::format(" Its longest pause is {}.", readable_time(*longest));
  }
  return text;
}

}  // namespace

std::vector<std::string> summary_of_logs(RunRows runs, const AddedFindings& added) {
  std::vector<std::string> paragraphs;
  if (runs.size() > 1) paragraphs.push_back(all_jvms(runs));
  for (const RunRow& run : runs) {
    const AddedFindings::OnRun more = added.on(run);
    paragraphs.push_back(full_collections_of(run) + more.on_full_collections +
                         (more.says_old_is_full ? "" : full_heap_of(run)) + cycles_and_pauses_of(run) + more.last);
    paragraphs.insert(paragraphs.end(), more.paragraphs.begin(), more.paragraphs.end());
  }
  return paragraphs;
}

}  // namespace gcsim
