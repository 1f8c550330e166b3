#include "reports/promotion/lock_in.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/collectors/generational/rules.h"
#include "reports/findings/full_old_generation.h"
#include "reports/promotion/run_average.h"
#include "reports/tables/jdk_cases.h"
#include "reports/text/readable.h"

namespace gcsim {

std::vector<RunRow> locked_runs(RunRows runs) {
  std::vector<RunRow> locked;
  std::ranges::copy_if(runs, std::back_inserter(locked), &RunRow::locked_in);
  return locked;
}

std::string from_which_collection(RunRows locked) {
  const auto first_gc = [](const RunRow& run) { return run.get(kRuns.lock_in_gc); };
  const auto [earliest, latest] = std::ranges::minmax(locked, {}, first_gc);
  if (first_gc(earliest) == first_gc(latest)) return fmt::format("from collection {}", first_gc(earliest));
  return fmt::format("from collection {} at the earliest and {} at the latest", first_gc(earliest), first_gc(latest));
}

bool is_locked_by_full_heap(const RunRow& run) {
  return run.locked_in() && describe_if_full(run, kRuns.lock_in_old_room).has_value();
}

std::string those_with_full_heap(RunRows runs) {
  const auto count = std::ranges::count_if(runs, is_locked_by_full_heap);
  return count == 0 ? "" : fmt::format(" In {} of those, full collections leave the old generation full.", count);
}

std::string why_locked(const RunRow& run) {
  const std::string streak = counted(run.get(kMeasures.longest_forced_streak), "full collection");
  if (const std::optional<std::string> full = describe_if_full(run, kRuns.lock_in_old_room)) {
    return fmt::format("after {} in a row the old generation was still {}. `gcsim explain` says why.", streak, *full);
  }
  if (!run.has(kRuns.lock_in_avg_promoted) || !run.has(kRuns.lock_in_old_room)) {
    return fmt::format("it had {} in a row. The log shows the refusals, but not the promotions that led to them.",
                       streak);
  }
  const double margin = run.number_or_zero(kRuns.promoted_padding) * run.number_or_zero(kRuns.lock_in_deviation);
  const bool is_hotspots = estimator_in(run) == kHotSpotEstimator;
  const std::string estimate =
      is_hotspots
          ? fmt::format("the promotion average was {}, plus {} deviations of {}, against",
                        readable_size(run.number_or_zero(kRuns.lock_in_avg_promoted)), run.get(kRuns.promoted_padding),
                        readable_size(run.number_or_zero(kRuns.lock_in_deviation)))
          : fmt::format("{} still wanted more than the", estimator_in(run));
  std::string text = fmt::format("after {} in a row {} {} of room in the old generation.", streak, estimate,
                                 readable_size(run.number_or_zero(kRuns.lock_in_old_room)));
  const Named<Rule> rule = run.get(kRuns.lock_in_rule);
  if (rule == rule::kScavengeSkipped) {
    text += " A skipped young collection gives no sample, so the average cannot fall.";
  } else if (is_hotspots && !rules_of(run).serial_samples_full_collections && rule == rule::kPromotionUnsafe &&
             margin > run.number_or_zero(kRuns.lock_in_old_room)) {
    text += " A refused young collection is sampled as 0, which lowers the average but never the deviation.";
  } else if (is_hotspots && rules_of(run).serial_samples_full_collections && rule == rule::kPromotionUnsafe) {
    text += " Each full collection is sampled by what it adds to the old generation.";
    if (run[kRuns.lock_in_avg_promoted] == Bytes{}) text += " That is 0 here, which never lowers the deviation.";
  }
  if (run[kRuns.lock_in_ended].value_or(false)) text += " Young collections came back before the end.";
  return text;
}

std::string lock_in_of(const RunRow& run) {
  if (!run.locked_in()) return "";
  return fmt::format(" It locked into full collections {}: {}", from_which_collection({&run, 1}), why_locked(run));
}

std::optional<std::string> lock_ins_among(const StudyInfo& study, RunRows runs) {
  const std::vector<RunRow> locked = locked_runs(runs);
  if (locked.empty()) return std::nullopt;
  return fmt::format("{} of {}{} locked into full collections, {}.{} In run {}, {}", locked.size(),
                     counted(runs.size(), "run"), on_its_jdk(study, runs.front()), from_which_collection(locked),
                     locked.size() > 1 ? those_with_full_heap(locked) : "", locked.front().run(),
                     why_locked(locked.front()));
}

}  // namespace gcsim
