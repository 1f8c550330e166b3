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
  const std::string subject = run.completed() ? " It has" : " It ran out of memory, and has";
  if (full == 0) return subject + " no full collection in its log.";
  const std::string text = fmt::format("{} {}", subject, counted(full, "full collection"));
  if (run.collector()->promotion_policy == nullptr) return text + '.';
  if (!run.has(kMeasures.forced_full_collections)) {
    return text + ". gcsim cannot tell from this log whether the promotion average caused any.";
  }
  const std::uint64_t forced = run.get(kMeasures.forced_full_collections);
  const std::uint64_t unexplained = run.get(kMeasures.unexplained_full_collections);
  if (forced + unexplained == 0) return text + '.';
  return fmt::format("{}: {} from the promotion average, {} from other causes, and {} unexplained.", text, forced,
                     full - forced - unexplained, unexplained);
}

std::string full_heap_of(const RunRow& run) {
  const std::optional<std::string> full = describe_if_full(run, kRuns.final_old_available);
  if (!full || run.get(kMeasures.full_collections) == 0) return "";
  return fmt::format(" At its end the old generation is {}.", *full);
}

// A log without time stamps does not tell how long the program ran.
std::string pauses_of(const RunRow& run) {
  const std::optional<double> percent = run.number(kMeasures.gc_percent);
  const std::optional<double> longest = run.number(kMeasures.pause_max);
  return fmt::format(
      "Run {} was paused for {}{}.", run.run(),
      percent ? readable_number(*percent) + "% of its time" : readable_duration(run.get(kMeasures.pause_total)),
      longest ? ", and its longest pause took " + readable_time(*longest) : "");
}

std::string failures_of(const RunRow& run) {
  const std::uint64_t failed = run.get(kMeasures.evacuation_failures);
  return failed == 0 ? "" : fmt::format(" {} found no free region to copy an object into.", counted(failed, "pause"));
}

}  // namespace

std::vector<std::string> summary_of_logs(RunRows runs, const AddedFindings& added) {
  std::vector<std::string> paragraphs;
  if (runs.size() > 1) paragraphs.push_back(all_jvms(runs));
  for (const RunRow& run : runs) {
    const AddedFindings::OnRun more = added.on(run);
    paragraphs.push_back(pauses_of(run) + full_collections_of(run) + more.on_full_collections +
                         (more.says_old_is_full ? "" : full_heap_of(run)) + failures_of(run) + more.last);
    paragraphs.insert(paragraphs.end(), more.paragraphs.begin(), more.paragraphs.end());
  }
  return paragraphs;
}

}  // namespace gcsim
