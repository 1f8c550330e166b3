#include "reports/promotion/comparison_findings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <set>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "model/config/flag_table.h"
#include "reports/promotion/by_weight.h"
#include "reports/promotion/estimator_findings.h"
#include "reports/promotion/lock_in.h"
#include "reports/promotion/run_average.h"
#include "reports/promotion/weight_cases.h"
#include "reports/tables/jdk_cases.h"
#include "reports/text/readable.h"
#include "reports/text/to_number.h"

namespace gcsim {
namespace {

std::string capitalised(std::string text) {
  text.front() = absl::ascii_toupper(text.front());
  return text;
}

std::uint64_t weight_of(const RunRow& run) {
  return to_number<std::uint64_t>(run.axis(kWeightAxis)).value_or(kEachDefault);
}

std::vector<std::uint64_t> weights_with(const ByWeight& counts, double wanted) {
  std::vector<std::uint64_t> weights;
  for (const auto& [weight, count] : counts) {
    if (count == wanted) weights.push_back(weight);
  }
  return weights;
}

// Of many weights, all that have the greatest count and the least.
std::string counts_by_weight(const ByWeight& counts) {
  const auto [least, most] = std::ranges::minmax_element(counts, {}, &ByWeight::value_type::second);
  if (counts.size() <= kMostWeightsListed || least->second == most->second) return by_weight(counts);
  return fmt::format("from {} at {}, to {} at {}", least->second, name_weights(weights_with(counts, least->second)),
                     most->second, name_weights(weights_with(counts, most->second)));
}

std::string lock_ins_by_weight(RunRows runs, std::string_view scope) {
  ByWeight counts;
  for (const RunRow& run : runs) counts[weight_of(run)] += as_number(run.locked_in());
  const std::size_t locked = SettingRuns{runs}.locked_in();
  const std::size_t all = runs.size();
  return fmt::format("{}, {} of {} runs lock{} into full collections{}.{}", scope, locked, all, locked == 1 ? "s" : "",
                     counts.size() > 1 ? ": " + counts_by_weight(counts) : "", those_with_full_heap(runs));
}

struct ComparedMeasure {
  const AnyMeasure& measure;
  std::string_view name;
  std::string (*format)(double);
};

std::array<ComparedMeasure, 4> compared_measures() {
  return {{{kMeasures.full_collections, "the number of full collections", readable_number},
           {kMeasures.young_collections, "the number of young collections", readable_number},
           {kMeasures.promotion_failures, "the number of failed promotions", readable_number},
           {kMeasures.pause_total, "total pause time", readable_time}}};
}

bool is_default(const SettingRuns& setting) {
  return compared_weight(setting.first()) == default_weight(setting.first().collector());
}

// The collector's default if that was tried, and otherwise the first weight.
const SettingRuns& baseline_of(const WeightCase& settings) {
  return *std::ranges::max_element(settings, {}, is_default);
}

std::string name_of_baseline(const WeightCase& settings) {
  const SettingRuns& baseline = baseline_of(settings);
  return fmt::format("{}weight {}", is_default(baseline) ? "the default " : "", compared_weight(baseline.first()));
}

// A run that ends early for lack of memory differs in every measure.
bool weight_changes(const StudyInfo& study, const WeightCase& settings, const AnyMeasure& measure) {
  const SettingRuns& baseline = baseline_of(settings);
  return std::ranges::any_of(settings, [&](const SettingRuns& setting) {
    return setting.out_of_memory() != baseline.out_of_memory() || differs_clearly(setting, baseline, measure, study);
  });
}

// The one with the fewest full collections, and those that have not clearly more. Running out of memory is worse than
// any number.
std::vector<std::uint64_t> best_weights(const StudyInfo& study, const WeightCase& settings) {
  const SettingRuns least = std::ranges::min(settings, fares_better);
  std::vector<std::uint64_t> best;
  for (const SettingRuns& setting : settings) {
    if (setting.out_of_memory() == least.out_of_memory() &&
        !differs_clearly(setting, least, kMeasures.full_collections, study))
      best.push_back(weight_of(setting.first()));
  }
  return best;
}

std::vector<WeightCase> cases_changed(const StudyInfo& study, std::span<const WeightCase> cases,
                                      const AnyMeasure& measure) {
  std::vector<WeightCase> changed;
  std::ranges::copy_if(cases, std::back_inserter(changed),
                       [&](const WeightCase& each) { return weight_changes(study, each, measure); });
  return changed;
}

// "Serial and CMS", "2 of the 5 workloads"
std::string name_cases(std::span<const WeightCase> some, std::size_t all, std::span<const std::string> axes) {
  if (axes.size() == 1 && axes.front() == collector_axis()) {
    std::vector<std::string> titles;
    for (const WeightCase& each : some) titles.emplace_back(each.front().first().collector()->title);
    return readable_list(titles);
  }
  const std::string kind = axes.size() > 1                 ? "combinations of " + readable_list(axes)
                           : axes.front() == kWorkloadAxis ? "workloads"
                                                           : "values of " + axes.front();
  return fmt::format("{} of the {} {}", some.size() == all ? "each" : fmt::to_string(some.size()), all, kind);
}

std::string fewest_full_collections(const StudyInfo& study, std::span<const WeightCase> changed) {
  if (changed.empty()) return "";
  ByWeight wins;
  for (const WeightCase& settings : changed) {
    for (const std::uint64_t weight : best_weights(study, settings)) ++wins[weight];
  }
  const std::vector<std::uint64_t> best = weights_with(wins, static_cast<double>(changed.size()));
  if (best.empty()) return " No one weight always has the fewest full collections.";
  return fmt::format(" Where it changes the full collections, no weight has clearly fewer than {}.",
                     name_weights(best));
}

// What it changes, and then what it does not. Measures that it changes for the same cases share a clause.
std::string effect_of_weight(const StudyInfo& study, std::span<const WeightCase> cases,
                             std::span<const std::string> axes) {
  std::vector<std::pair<std::string, std::vector<std::string>>> changes;
  std::vector<std::string> unchanged;
  for (const ComparedMeasure& each : compared_measures()) {
    const std::vector<WeightCase> changed = cases_changed(study, cases, each.measure);
    if (changed.empty()) {
      unchanged.emplace_back(each.name);
      continue;
    }
    const std::string where = name_cases(changed, cases.size(), axes);
    if (changes.empty() || changes.back().first != where) changes.push_back({where, {}});
    changes.back().second.emplace_back(each.name);
  }
  std::string text;
  for (const auto& [where, names] : changes)
    text += fmt::format("{} changes {} for {}. ", text.empty() ? "the weight" : "It", readable_list(names), where);
  if (!unchanged.empty())
    text += fmt::format("{} makes no clear difference to {}. ", text.empty() ? "the weight" : "It",
                        readable_list(unchanged, "or"));
  text.pop_back();
  return text + fewest_full_collections(study, cases_changed(study, cases, kMeasures.full_collections));
}

std::string lock_ins_by_value(std::span<const SettingRuns> settings, const std::string& axis) {
  std::vector<std::string> items;
  for (const std::vector<SettingRuns>& group : group_by(settings, {&axis, 1})) {
    std::size_t locked = 0;
    std::size_t all = 0;
    for (const SettingRuns& setting : group) {
      locked += setting.locked_in();
      all += setting.runs.size();
    }
    items.push_back(fmt::format("{} of {} at {}", locked, all, group.front().first().axis(axis)));
  }
  return fmt::format("Runs that lock in, by {}: {}.", axis, shortened_list(items));
}

// The runs are of one JDK. Nothing if they are only one case, since the paragraph on that says all.
std::vector<std::string> whole_study(const StudyInfo& study, RunRows runs) {
  const std::vector<SettingRuns> settings = settings_in(runs);
  const std::string jdk = on_its_jdk(study, runs.front());
  std::vector<std::string> axes = study.axes;
  std::erase_if(axes, [&](const std::string& axis) {
    return axis == kWeightAxis || group_by(settings, {&axis, 1}).size() == 1;
  });
  const std::vector<WeightCase> cases = group_by(settings, axes);
  if (cases.size() < 2) return {};
  const SettingRuns all{runs};
  const std::string scope =
      jdk.empty() ? "In the whole study" : fmt::format("On JDK {}", runs.front().axis(jdk_axis()));
  const std::string effect = cases.front().size() > 1 ? effect_of_weight(study, cases, axes) : "";
  std::vector<std::string> paragraphs;
  if (all.locked_in() > 0) {
    paragraphs.push_back(lock_ins_by_weight(runs, scope) + (effect.empty() ? "" : ' ' + capitalised(effect)));
  } else {
    paragraphs.push_back(fmt::format("{}, {}", scope, effect.empty() ? "no run locks into full collections." : effect));
  }
  if (all.out_of_memory() > 0)
    paragraphs.back() += fmt::format(" Memory runs out in {}.", counted(all.out_of_memory(), "run"));
  if (all.locked_in() == 0 || !jdk.empty() || axes == std::vector<std::string>{collector_axis()}) return paragraphs;
  for (const std::string& axis : axes) paragraphs.push_back(lock_ins_by_value(settings, axis));
  return paragraphs;
}

// "total pause time falls from 80 ms to 60 ms at weight 90", for the largest change that is clear; or nothing.
std::string largest_change(const StudyInfo& study, const WeightCase& settings, const ComparedMeasure& of) {
  const SettingRuns& baseline = baseline_of(settings);
  const auto size = [&](const SettingRuns& setting) {
    if (!differs_clearly(setting, baseline, of.measure, study)) return 0.0;
    return std::abs(paired_difference(setting, baseline, of.measure, study).mean.value_or(0));
  };
  const SettingRuns largest = std::ranges::max(settings, {}, size);
  if (size(largest) == 0) return "";
  const Estimate change = paired_difference(largest, baseline, of.measure, study);
  std::string text = fmt::format("{} {} from {} to {} at weight {}", of.name, change.mean < 0 ? "falls" : "rises",
                                 of.format(baseline.mean(of.measure).value_or(0)),
                                 of.format(largest.mean(of.measure).value_or(0)), compared_weight(largest.first()));
  if (change.low == change.high) return text;
  const auto [least, most] = std::minmax({std::abs(change.low.value_or(0)), std::abs(change.high.value_or(0))});
  return fmt::format("{} (95% interval of the change: {} to {})", text, of.format(least), of.format(most));
}

// A sentence, but for its capital.
std::string changes_from_baseline(const StudyInfo& study, const WeightCase& settings) {
  std::vector<std::string> changes;
  for (const ComparedMeasure& each : compared_measures()) {
    if (std::string change = largest_change(study, settings, each); !change.empty())
      changes.push_back(std::move(change));
  }
  if (changes.empty()) return fmt::format("no weight differs clearly from {}.", name_of_baseline(settings));
  return fmt::format("against {}, {}.", name_of_baseline(settings), shortened_list(changes));
}

// Follows a list of mean counts, which would otherwise pass for a ranking.
std::string doubt_on_full_collections(const StudyInfo& study, const WeightCase& settings) {
  std::vector<std::uint64_t> doubtful;
  for (const SettingRuns& setting : settings) {
    const Estimate change = paired_difference(setting, baseline_of(settings), kMeasures.full_collections, study);
    if (change.low != change.high &&
        !differs_clearly(setting, baseline_of(settings), kMeasures.full_collections, study))
      doubtful.push_back(compared_weight(setting.first()));
  }
  if (doubtful.empty()) return "";
  return fmt::format(" At {}, the difference from {} may be chance.", name_weights(doubtful),
                     name_of_baseline(settings));
}

// A collector's lock-in is explained once, unless it ends on some JDKs and lasts on others.
using Explained = std::set<std::pair<CollectorKind, std::optional<bool>>>;

std::string compare_weights(const StudyInfo& study, const WeightCase& settings, std::string_view place,
                            Explained& explained) {
  std::vector<std::uint64_t> locking;
  std::vector<std::uint64_t> free;
  std::vector<std::uint64_t> exhausted;
  std::vector<RunRow> locked;
  std::size_t their_runs = 0;
  ByWeight full_collections;
  std::set<std::uint64_t> seen;
  for (const SettingRuns& setting : settings) {
    const std::uint64_t weight = setting.first().get(kRuns.promotion_weight);
    if (!seen.insert(weight).second) continue;  // It was given both by number and as the default.
    if (setting.locked_in() > 0) their_runs += setting.runs.size();
    (setting.locked_in() > 0 ? locking : free).push_back(weight);
    if (setting.out_of_memory() > 0) exhausted.push_back(weight);
    if (const auto mean = setting.mean(kMeasures.full_collections)) full_collections[weight] = *mean;
    std::ranges::copy(locked_runs(setting.runs), std::back_inserter(locked));
  }
  const CollectorKind collector = settings.front().first().collector();
  const std::string_view estimator = estimator_in(settings.front().first());
  std::string text = fmt::format("{}{}{}, under -XX:{}: ", collector->title,
                                 estimator == kHotSpotEstimator ? "" : fmt::format(" with {}", estimator), place,
                                 flag_of(collector->promotion_weight).name);
  if (locking.empty()) {
    text += seen.size() > 1 ? changes_from_baseline(study, settings) : "no run locks into full collections.";
  } else {
    text += fmt::format("{} lock{} into full collections", name_weights(locking), locking.size() == 1 ? "s" : "");
    if (locked.size() < their_runs) text += fmt::format(" in {} of {} runs", locked.size(), their_runs);
    text += ", " + from_which_collection(locked);
    text += free.empty() ? "." : fmt::format("; {} do{} not.", name_weights(free), free.size() == 1 ? "es" : "");
  }
  if (!full_collections.empty()) {
    text += fmt::format(" Full collections{}: {}.", exhausted.empty() ? "" : " in the runs that complete",
                        by_weight(full_collections));
    text += doubt_on_full_collections(study, settings);
  }
  if (!exhausted.empty()) text += fmt::format(" Memory runs out at {}.", name_weights(exhausted));
  if (!locked.empty() && explained.emplace(collector, locked.front()[kRuns.lock_in_ended]).second)
    text += fmt::format(" At weight {}, {}", locked.front().get(kRuns.promotion_weight), why_locked(locked.front()));
  if (!locked.empty() && seen.size() > 1) text += ' ' + capitalised(changes_from_baseline(study, settings));
  return text;
}

// Of a collector whose weight pads its predictions, and so moves its pauses rather than locks it in.
std::string compare_margins(const WeightCase& settings, std::string_view place) {
  const CollectorKind collector = settings.front().first().collector();
  std::string text = fmt::format("{}{}, under -XX:{}:", collector->title, place, weight_flag_of(collector)->name);
  const auto add = [&](std::string_view subject, const AnyMeasure& measure, double unit) {
    ByWeight values;
    for (const SettingRuns& setting : settings) {
      if (const auto mean = setting.mean(measure)) values[weight_of(setting.first())] = *mean / unit;
    }
    if (!values.empty()) text += fmt::format(" {}: {}.", subject, by_weight(values));
  };
  add("young pauses", kMeasures.young_collections, 1);
  add("Mixed ones", kMeasures.mixed_collections, 1);
  add("Full collections", kMeasures.full_collections, 1);
  add("Milliseconds in all pauses", kMeasures.pause_total, kNanosPerMillisecond);
  add("In the longest", kMeasures.pause_max, kNanosPerMillisecond);
  std::vector<std::uint64_t> exhausted;
  for (const SettingRuns& setting : settings) {
    if (setting.out_of_memory() > 0) exhausted.push_back(weight_of(setting.first()));
  }
  return text + (exhausted.empty() ? "" : fmt::format(" Memory runs out at {}.", name_weights(exhausted)));
}

std::vector<std::string> findings_on_margins(const StudyInfo& study, RunRows runs) {
  std::vector<SettingRuns> settings = settings_in(runs);
  std::erase_if(settings,
                [](const SettingRuns& each) { return each.first().collector()->promotion_weight != nullptr; });
  const bool is_example = group_by(settings, context_axes(study)).size() > 1;
  std::vector<std::string> paragraphs;
  for (const WeightCase& weights : most_affected_cases(study, settings)) {
    const std::string place = is_example ? " at " + weights.front().describe(context_axes(study)) : "";
    paragraphs.push_back(compare_margins(weights, on_its_jdk(study, weights.front().first()) + place));
  }
  return paragraphs;
}

std::vector<std::string> findings_on_averages(const StudyInfo& study, RunRows runs) {
  if (runs.empty()) return {};
  const std::vector<SettingRuns> settings = settings_in(runs);
  std::vector<std::string> paragraphs;
  for (const std::vector<RunRow>& of_jdk : runs_by_jdk(study, runs))
    std::ranges::move(whole_study(study, of_jdk), std::back_inserter(paragraphs));
  const std::vector<WeightCase> collectors = most_affected_cases(study, settings);
  std::string place;
  if (group_by(settings, context_axes(study)).size() > 1) {
    place = " at " + collectors.front().front().describe(context_axes(study));
    const bool matters = !cases_changed(study, collectors, kMeasures.full_collections).empty();
    paragraphs.push_back(
        fmt::format("What follows is one example{}.", matters ? ", where the weight matters most" : ""));
  }
  Explained explained;
  for (const WeightCase& weights : collectors)
    paragraphs.push_back(
        compare_weights(study, weights, on_its_jdk(study, weights.front().first()) + place, explained));
  if (SettingRuns{runs}.locked_in() > 0) {
    paragraphs.front() += fmt::format(
        " A run locks in when the JVM, expecting too little room for what it would promote, runs {} or more full "
        "collections in a row.",
        kLockInLength);
  }
  paragraphs.front() += runs.size() > settings.size()
                            ? " A difference is clear if its 95% interval, taken seed by seed, excludes 0."
                            : " Each setting ran once, so there are no intervals.";
  return paragraphs;
}

}  // namespace

std::vector<std::string> findings_of_comparison(const StudyInfo& study, RunRows runs) {
  std::vector<std::string> paragraphs = findings_on_averages(study, runs_with_average(runs));
  std::ranges::move(findings_on_margins(study, runs), std::back_inserter(paragraphs));
  return paragraphs;
}

std::vector<std::string> findings_of_series(const StudyInfo& study, RunRows runs, ScoreRows scores) {
  const std::uint64_t number = scores.front().get(kScores.run);
  const auto run = std::ranges::find(runs, number, &RunRow::run);
  const ByWeight needless = scores_by_weight(scores, kScores.needless_refusals);
  const ByWeight failures = scores_by_weight(scores, kScores.failures);
  if (run == runs.end() || needless.empty() || failures.empty()) return {};
  std::vector<std::string> paragraphs{
      fmt::format("AdaptiveSizePolicyWeight and CMSExpAvgFactor set the same average; their defaults are {} and {}. "
                  "Each weight was also tried on the {} of run {} ({}). Those that it would replace with a full "
                  "collection although they succeeded: {}. Those that it would allow although they failed: {}.",
                  Flags{}.adaptive_size_policy_weight, Flags{}.cms_exp_avg_factor,
                  counted(scores.front().get(kScores.attempts), "attempted young collection"), number,
                  describe_setting(*run, study.axes), by_weight(needless), by_weight(failures))};
  if (const auto others = estimators_on_series(scores)) paragraphs.push_back(*others);
  return paragraphs;
}

}  // namespace gcsim
