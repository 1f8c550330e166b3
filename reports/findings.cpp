#include "reports/findings.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "model/flags/flag_table.h"
#include "model/records/reason.h"
#include "model/stats/gc_stats.h"
#include "reports/estimator_findings.h"
#include "reports/readable.h"
#include "reports/tables/runs_view.h"
#include "reports/tables/table_names.h"

namespace gcsim {
namespace {

using ByWeight = std::map<std::uint64_t, double>;

// "weights 3 to 47 and 50"
std::string name_weights(std::vector<std::uint64_t> weights) {
  std::ranges::sort(weights);
  std::vector<std::string> items;
  for (std::size_t first = 0, last = 0; first < weights.size(); first = ++last) {
    while (last + 1 < weights.size() && weights[last + 1] == weights[last] + 1) ++last;
    if (last == first + 1) last = first;
    items.push_back(last == first ? fmt::to_string(weights[first])
                                  : fmt::format("{} to {}", weights[first], weights[last]));
  }
  return fmt::format("weight{} {}", weights.size() == 1 ? "" : "s", readable_list(items));
}

// "72 at weight 10, 73 at 50 and 1 at 90"
std::string by_weight(const ByWeight& values) {
  constexpr std::size_t kMostListed = 6;
  const auto [least, most] = std::ranges::minmax_element(values, {}, &ByWeight::value_type::second);
  if (values.size() > 1 && least->second == most->second) return readable_number(least->second) + " at every weight";
  if (values.size() > kMostListed) {
    return fmt::format("from {} at weight {} to {} at {}", readable_number(least->second), least->first,
                       readable_number(most->second), most->first);
  }
  std::vector<std::string> items;
  for (const auto& [weight, value] : values) {
    items.push_back(fmt::format("{} at {}{}", readable_number(value), items.empty() ? "weight " : "", weight));
  }
  return readable_list(items);
}

std::vector<CsvRow> locked_runs(std::span<const CsvRow> runs) {
  std::vector<CsvRow> locked;
  std::ranges::copy_if(runs, std::back_inserter(locked), [](const CsvRow& run) { return run.whole("locked_in") != 0; });
  return locked;
}

std::string from_which_collection(std::span<const CsvRow> locked) {
  const auto first_gc = [](const CsvRow& run) { return run.whole("lock_in_gc"); };
  const auto [earliest, latest] = std::ranges::minmax(locked, {}, first_gc);
  if (first_gc(earliest) == first_gc(latest)) return fmt::format("from collection {}", first_gc(earliest));
  return fmt::format("from collection {} at the earliest and {} at the latest", first_gc(earliest), first_gc(latest));
}

// Follows "in run 3, " or the like.
std::string why_locked(const CsvRow& run) {
  const auto bytes = [&](std::string_view column) { return static_cast<double>(run.whole(column)); };
  const double margin = bytes("promoted_padding") * bytes("lock_in_deviation_bytes");
  const bool is_hotspots = estimator_in(run) == kHotSpotEstimator;
  const std::string estimate =
      is_hotspots ? fmt::format("the promotion average was {}, plus {} deviations of {}, against",
                                readable_size(bytes("lock_in_avg_promoted_bytes")), run.whole("promoted_padding"),
                                readable_size(bytes("lock_in_deviation_bytes")))
                  : fmt::format("{} still wanted more than the", estimator_in(run));
  std::string text = fmt::format("after {} in a row {} {} of room in the old generation.",
                                 counted(run.whole("longest_forced_streak"), "full collection"), estimate,
                                 readable_size(bytes("lock_in_old_room_bytes")));
  const std::string_view rule = run.text("lock_in_reason");
  if (rule == info_of(Rule::scavenge_skipped).name) {
    text += " A skipped young collection gives no sample, so the average cannot fall.";
  } else if (is_hotspots && rule == info_of(Rule::promotion_unsafe).name && margin > bytes("lock_in_old_room_bytes")) {
    text += " A refused young collection is sampled as 0, which lowers the average but never the deviation.";
  }
  return text;
}

std::string compare_weights(std::span<const SettingRuns> settings) {
  std::vector<std::uint64_t> locking;
  std::vector<std::uint64_t> free;
  std::vector<std::uint64_t> exhausted;
  std::vector<CsvRow> locked;
  ByWeight full_collections;
  for (const SettingRuns& setting : settings) {
    const std::uint64_t weight = setting.first().whole(kWeightAxis);
    (setting.locked_in() > 0 ? locking : free).push_back(weight);
    if (setting.out_of_memory() > 0) exhausted.push_back(weight);
    if (const auto mean = setting.mean("full_collections")) full_collections[weight] = *mean;
    std::ranges::copy(locked_runs(setting.runs), std::back_inserter(locked));
  }
  const CollectorKind collector = collector_of(settings.front().first());
  const std::string_view estimator = estimator_in(settings.front().first());
  std::string text = fmt::format("{}{}, under {}: ", title_of(collector),
                                 estimator == kHotSpotEstimator ? "" : fmt::format(" with {}", estimator),
                                 flag_of(weight_flag(collector)).name);
  if (locking.empty()) {
    text += "no weight locks into full collections.";
  } else {
    const std::size_t their_runs = locking.size() * settings.front().runs.size();
    text += fmt::format("{} lock{} into full collections", name_weights(locking), locking.size() == 1 ? "s" : "");
    if (locked.size() < their_runs) text += fmt::format(" in {} of {} runs", locked.size(), their_runs);
    text += ", " + from_which_collection(locked);
    text += free.empty() ? "." : fmt::format("; {} do{} not.", name_weights(free), free.size() == 1 ? "es" : "");
  }
  if (!full_collections.empty()) text += fmt::format(" Full collections: {}.", by_weight(full_collections));
  if (!exhausted.empty()) text += fmt::format(" Memory runs out at {}.", name_weights(exhausted));
  if (!locked.empty())
    text += fmt::format(" At weight {}, {}", locked.front().text(kWeightAxis), why_locked(locked.front()));
  return text;
}

std::vector<std::string> closed_loop(const StudyInfo& study, const CsvTable& runs,
                                     const std::vector<SettingRuns>& settings) {
  const std::vector<std::vector<SettingRuns>> collectors = telling_settings(study, settings);
  std::vector<std::string> paragraphs(collectors.size());
  std::ranges::transform(collectors, paragraphs.begin(), compare_weights);
  if (!collectors.empty() && settings.size() > collectors.size() * collectors.front().size()) {
    paragraphs.push_back(fmt::format(
        "That is at {}, where the weight matters most. In the whole sweep, {} of {} runs lock in.",
        collectors.front().front().describe(context_axes(study)), locked_runs(runs.rows()).size(), runs.rows().size()));
  }
  return paragraphs;
}

std::string open_loop(std::span<const CsvRow> scores) {
  const CsvRow& first = scores.front();
  ByWeight needless;
  ByWeight failures;
  for (const CsvRow& row : scores) {
    if (estimator_in(row) != kHotSpotEstimator) break;
    needless[row.whole("weight")] = static_cast<double>(row.whole("needless_refusals"));
    failures[row.whole("weight")] = static_cast<double>(row.whole("failures"));
  }
  return fmt::format(
      "On one promotion series, the {} of run {}, GCStats and CMSGCStats are the same average at the same weight; "
      "their defaults are {} and {}. Needless refusals: {}. Failures let through: {}.",
      counted(first.whole("attempts"), "attempted young collection"), first.whole("run"),
      Flags{}.adaptive_size_policy_weight, Flags{}.cms_exp_avg_factor, by_weight(needless), by_weight(failures));
}

std::string lone_run(const CsvRow& run) {
  std::string text = fmt::format(
      "{} {} after {} and {}", title_of(collector_of(run)), completed(run) ? "finished" : "ran out of memory",
      counted(run.whole("young_collections"), "young collection"), counted(run.whole("full_collections"), "full one"));
  const std::optional<double> paused = run.number("gc_percent");
  return text +
         (paused ? fmt::format(", with the program paused for {}% of the time.", readable_number(*paused)) : ".");
}

std::string logged_run(const CsvRow& run, std::span<const CsvRow> scores) {
  const std::uint64_t full = run.whole("full_collections");
  const std::uint64_t forced = run.whole("forced_full_collections");
  const std::uint64_t unexplained = run.whole("unexplained_full_collections");
  std::string text = fmt::format("Run {} has no full collection.", run.whole("run"));
  if (full > 0) {
    text = fmt::format("Run {} has {}: {} from the promotion average, {} from other causes, and {} unexplained.",
                       run.whole("run"), counted(full, "full collection"), forced, full - forced - unexplained,
                       unexplained);
  }
  if (run.whole("locked_in") != 0) {
    text += fmt::format(" It locked into full collections {}: {}", from_which_collection({&run, 1}), why_locked(run));
  }
  ByWeight refusals;
  ByWeight ergonomics;
  ByWeight failures;
  for (const CsvRow& row : scores) {
    if (estimator_in(row) != kHotSpotEstimator) continue;
    refusals[row.whole("weight")] = static_cast<double>(row.whole("refusals"));
    ergonomics[row.whole("weight")] = static_cast<double>(row.whole("ergonomics"));
    failures[row.whole("weight")] = static_cast<double>(row.whole("failures"));
  }
  if (refusals.empty()) return text;
  const CollectorKind collector = collector_of(run);
  text += fmt::format(" On its promotions, under {}: young collections refused, {}",
                      flag_of(weight_flag(collector)).name, by_weight(refusals));
  if (collector == CollectorKind::parallel)
    text += "; Ergonomics collections after a scavenge, " + by_weight(ergonomics);
  if (run.whole("promotion_failures") > 0) text += "; failures let through, " + by_weight(failures);
  return text + '.';
}

std::vector<std::string> logged_runs(const CsvTable& runs, const CsvTable& scores) {
  std::vector<std::string> paragraphs;
  std::map<std::uint64_t, std::span<const CsvRow>> scores_of;
  for (const std::span<const CsvRow> rows : stretches(scores.rows(), {"run"}))
    scores_of[rows.front().whole("run")] = rows;
  for (const CsvRow& run : runs.rows()) {
    const std::span<const CsvRow> own = scores_of[run.whole("run")];
    paragraphs.push_back(logged_run(run, own));
    if (const auto others = estimators_on_series(own)) paragraphs.push_back(*others);
  }
  paragraphs.emplace_back(
      "Each weight is judged on the heap as the log shows it. A JVM that decided otherwise would have gone on with "
      "another heap: `gcsim fit` and `gcsim compare` follow that through.");
  return paragraphs;
}

std::optional<std::string> best_and_worst(const StudyInfo& study, std::vector<SettingRuns> settings) {
  const auto paused = [](const SettingRuns& setting) { return setting.mean("pause_total_ns"); };
  std::erase_if(settings, [&](const SettingRuns& setting) { return !paused(setting); });
  if (settings.empty()) return std::nullopt;
  const auto [best, worst] = std::ranges::minmax(settings, {}, paused);
  const std::string least = readable_time(paused(best).value_or(0));
  if (settings.size() == 1 && study.axes.empty())
    return fmt::format("The pauses of a run add up to {} on average.", least);
  if (paused(best) == paused(worst))
    return fmt::format("The pauses add up to {} at every setting that completes.", least);
  return fmt::format("The pauses add up to least at {} ({}), and to most at {} ({}).", best.describe(study.axes), least,
                     worst.describe(study.axes), readable_time(paused(worst).value_or(0)));
}

std::vector<std::string> plain_runs(const StudyInfo& study, const CsvTable& runs,
                                    const std::vector<SettingRuns>& settings) {
  std::vector<std::string> paragraphs;
  const std::size_t count = runs.rows().size();
  const std::vector<CsvRow> locked = locked_runs(runs.rows());
  if (count == 1) {
    paragraphs.push_back(lone_run(runs.rows().front()));
    if (!locked.empty()) {
      paragraphs.back() += fmt::format(" It locked into full collections {}: {}", from_which_collection(locked),
                                       why_locked(locked.front()));
    }
    return paragraphs;
  }
  if (const auto range = best_and_worst(study, settings)) paragraphs.push_back(*range);
  if (!locked.empty()) {
    paragraphs.push_back(fmt::format("{} of {} runs locked into full collections, {}. In run {}, {}", locked.size(),
                                     count, from_which_collection(locked), locked.front().whole("run"),
                                     why_locked(locked.front())));
  }
  if (const std::size_t exhausted = SettingRuns{runs.rows()}.out_of_memory(); exhausted > 0) {
    paragraphs.push_back(fmt::format("{} of {} runs ran out of memory.", exhausted, count));
  }
  return paragraphs;
}

bool replications_are_identical(const CsvTable& runs, const std::vector<SettingRuns>& settings) {
  const auto course = [](const CsvRow& run) {
    return std::array{run.text("allocated_bytes"), run.text("promoted_bytes"), run.text("elapsed_ns")};
  };
  return settings.size() < runs.rows().size() && std::ranges::all_of(settings, [&](const SettingRuns& setting) {
           return std::ranges::count(setting.runs, course(setting.first()), course) == std::ssize(setting.runs);
         });
}

}  // namespace

std::vector<std::string> findings(const StudyInfo& study, const std::filesystem::path& folder) {
  const CsvTable runs(folder / kRunsFile);
  if (study.kind == StudyKind::log) return logged_runs(runs, CsvTable(folder / kOpenLoopFile));
  const std::vector<SettingRuns> settings = settings_in(runs);
  std::vector<std::string> paragraphs =
      study.kind == StudyKind::compare ? closed_loop(study, runs, settings) : plain_runs(study, runs, settings);
  if (!study.estimators.empty()) std::ranges::move(estimators_in_runs(runs), std::back_inserter(paragraphs));
  if (!study.weights.empty()) {
    if (const CsvTable scores(folder / kOpenLoopFile); !scores.rows().empty()) {
      const std::span<const CsvRow> first_series = stretches(scores.rows(), {"run"}).front();
      paragraphs.push_back(open_loop(first_series));
      if (const auto others = estimators_on_series(first_series)) paragraphs.push_back(*others);
    }
  }
  if (replications_are_identical(runs, settings)) {
    paragraphs.emplace_back(
        "The seed changed nothing, so a setting's replications are one run repeated and give no interval. For "
        "intervals, make a length, a size or a lifetime of the workload random.");
  }
  for (const std::string& caveat : study.caveats) paragraphs.push_back("Caveat: " + caveat + '.');
  return paragraphs;
}

}  // namespace gcsim
