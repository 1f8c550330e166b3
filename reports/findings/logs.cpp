// What `log` finds. An empty cell is something that the log does not tell, and gets no verdict.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/config/flag_table.h"
#include "model/stats/gc_stats.h"
#include "reports/findings/estimators.h"
#include "reports/findings/phrases.h"
#include "reports/findings/study_kinds.h"
#include "reports/tables/runs_view.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

std::string all_jvms(const CsvTable& runs) {
  std::uint64_t full = 0;
  std::size_t with_any = 0;
  for (const CsvRow& run : runs.rows()) {
    full += run.whole("full_collections");
    if (run.whole("full_collections") > 0) ++with_any;
  }
  const SettingRuns all{runs.rows()};
  std::string text = fmt::format("The logs show {} of a JVM, ", counted(all.runs.size(), "run"));
  text += full == 0 ? "and no full collection."
                    : fmt::format("with {} in {} of them.", counted(full, "full collection"), with_any);
  if (all.locked_in() > 0) text += fmt::format(" {} locked in.", counted(all.locked_in(), "run"));
  if (all.out_of_memory() > 0) text += fmt::format(" {} ran out of memory.", counted(all.out_of_memory(), "run"));
  return text;
}

std::string full_collections_of(const CsvRow& run) {
  const std::uint64_t full = run.whole("full_collections");
  const std::string subject =
      fmt::format("Run {} {}", run.whole("run"), completed(run) ? "has" : "ran out of memory, and has");
  if (full == 0) return subject + " no full collection in its log.";
  const std::string text = fmt::format("{} {}", subject, counted(full, "full collection"));
  if (run.text("forced_full_collections").empty()) {
    return text + ". gcsim cannot tell from this log whether the promotion average caused any.";
  }
  const std::uint64_t forced = run.whole("forced_full_collections");
  const std::uint64_t unexplained = run.whole("unexplained_full_collections");
  return fmt::format("{}: {} from the promotion average, {} from other causes, and {} unexplained.", text, forced,
                     full - forced - unexplained, unexplained);
}

// The average then refuses young collections too, and rightly.
std::string full_heap_of(const CsvRow& run) {
  const std::optional<std::string> full = as_full(run, "final_old_available_bytes");
  if (!full || run.whole("full_collections") == 0 || is_locked_by_full_heap(run)) return "";
  return fmt::format(" At its end the old generation is {}.", *full);
}

std::string cycles_and_pauses_of(const CsvRow& run) {
  std::string text;
  if (const std::uint64_t cycles = run.whole("cms_cycles"))
    text += fmt::format(" It has {}.", counted(cycles, "CMS cycle"));
  if (const auto longest = run.number_if_any("pause_max_ns")) {
    text += fmt::format(" Its longest pause is {}.", readable_time(*longest));
  }
  return text;
}

// Empty if the weights could not be judged.
std::string weights_on(const CsvRow& run, std::span<const CsvRow> scores) {
  const ByWeight refusals = scores_by_weight(scores, "refusals");
  if (refusals.empty() || scores.front().whole("attempts") == 0) return "";
  std::string text = fmt::format(" On its promotions, under {}: young collections refused, {}",
                                 flag_of(collector_of(run)->promotion_weight).name, by_weight(refusals));
  const ByWeight ergonomics = scores_by_weight(scores, "ergonomics");
  if (std::ranges::any_of(ergonomics, [](const auto& each) { return each.second > 0; })) {
    text += "; Ergonomics collections after a scavenge, " + by_weight(ergonomics);
  }
  const ByWeight failures = scores_by_weight(scores, "failures");
  if (run.whole("promotion_failures") > 0 && !failures.empty())
    text += "; failures let through, " + by_weight(failures);
  return text + '.';
}

}  // namespace

std::vector<std::string> findings_of_logs(const CsvTable& runs, const CsvTable& scores) {
  std::vector<std::string> paragraphs;
  if (runs.rows().size() > 1) paragraphs.push_back(all_jvms(runs));
  std::map<std::uint64_t, std::span<const CsvRow>> scores_of;
  for (const std::span<const CsvRow> rows : stretches(scores.rows(), {"run"})) {
    scores_of[rows.front().whole("run")] = rows;
  }
  bool has_judged = false;
  for (const CsvRow& run : runs.rows()) {
    const std::span<const CsvRow> own = scores_of[run.whole("run")];
    const std::string weights = weights_on(run, own);
    paragraphs.push_back(full_collections_of(run) + lock_in_of(run) + full_heap_of(run) + cycles_and_pauses_of(run) +
                         (weights.empty() ? " No weight can be judged from it." : weights));
    if (weights.empty()) continue;
    has_judged = true;
    if (const auto others = estimators_on_series(own)) paragraphs.push_back(*others);
  }
  if (has_judged) {
    paragraphs.emplace_back(
        "Each weight is judged on the heap as the log shows it. A JVM that decided otherwise would have gone on with "
        "another heap: `gcsim fit` and `gcsim compare` follow that through.");
  }
  return paragraphs;
}

}  // namespace gcsim
