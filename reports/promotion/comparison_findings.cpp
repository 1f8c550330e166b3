#include "reports/promotion/comparison_findings.h"

#include <algorithm>
#include <iterator>
#include <set>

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
  if (locked == 0) return fmt::format("{}, none of the {} runs locks into full collections.", scope, all);
  return fmt::format("{}, {} of {} runs lock{} into full collections{}.{}", scope, locked, all, locked == 1 ? "s" : "",
                     counts.size() > 1 ? ": " + counts_by_weight(counts) : "", those_with_full_heap(runs));
}

// Those with the fewest full collections, or none if all have as many. Running out of memory is worse than any number.
std::vector<std::uint64_t> best_weights(const WeightCase& settings) {
  const auto badness = [](const SettingRuns& s) {
    return std::pair{s.out_of_memory(), s.mean(kMeasures.full_collections)};
  };
  const auto least = badness(std::ranges::min(settings, {}, badness));
  std::vector<std::uint64_t> best;
  for (const SettingRuns& setting : settings) {
    if (badness(setting) == least) best.push_back(weight_of(setting.first()));
  }
  if (best.size() == settings.size()) best.clear();
  return best;
}

std::string name_of_cases(std::span<const std::string> axes) {
  if (axes.size() > 1) return "combinations of " + readable_list(axes);
  return axes.front() == collector_axis() || axes.front() == "workload" ? axes.front() + 's'
                                                                        : "values of " + axes.front();
}

std::string effect_of_weight(std::span<const WeightCase> cases, std::span<const std::string> axes) {
  ByWeight wins;
  std::size_t affected = 0;
  for (const WeightCase& settings : cases) {
    for (const SettingRuns& setting : settings) wins.try_emplace(weight_of(setting.first()));
    const std::vector<std::uint64_t> best = best_weights(settings);
    for (const std::uint64_t weight : best) ++wins[weight];
    if (!best.empty()) ++affected;
  }
  if (wins.size() < 2) return "";
  const std::string how_many = affected == 0 ? "none" : affected == cases.size() ? "each" : fmt::to_string(affected);
  std::string text = fmt::format(" The weight changes the number of full collections for {} of the {} {}.", how_many,
                                 cases.size(), name_of_cases(axes));
  if (affected == 0) return text;
  const std::vector<std::uint64_t> always_best = weights_with(wins, static_cast<double>(affected));
  if (always_best.empty()) {
    return fmt::format("{} No weight is best for all of those: the number for which it has the fewest is {}.", text,
                       counts_by_weight(wins));
  }
  return fmt::format("{} For {}, they are fewest at {}.", text, affected == 1 ? "that one" : "all of those",
                     name_weights(always_best));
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
  std::vector<std::string> paragraphs{
      lock_ins_by_weight(runs,
                         jdk.empty() ? "In the whole study" : fmt::format("On JDK {}", runs.front().axis(jdk_axis()))) +
      effect_of_weight(cases, axes)};
  if (all.out_of_memory() > 0)
    paragraphs.back() += fmt::format(" Memory runs out in {}.", counted(all.out_of_memory(), "run"));
  if (all.locked_in() == 0 || !jdk.empty() || axes == std::vector<std::string>{collector_axis()}) return paragraphs;
  for (const std::string& axis : axes) paragraphs.push_back(lock_ins_by_value(settings, axis));
  return paragraphs;
}

// A collector's lock-in is explained once, unless it ends on some JDKs and lasts on others.
using Explained = std::set<std::pair<CollectorKind, std::optional<bool>>>;

std::string compare_weights(const WeightCase& settings, std::string_view place, Explained& explained) {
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
  std::string text = fmt::format("{}{}{}, under {}: ", collector->title,
                                 estimator == kHotSpotEstimator ? "" : fmt::format(" with {}", estimator), place,
                                 flag_of(collector->promotion_weight).name);
  if (locking.empty()) {
    text += "no weight locks into full collections.";
  } else {
    text += fmt::format("{} lock{} into full collections", name_weights(locking), locking.size() == 1 ? "s" : "");
    if (locked.size() < their_runs) text += fmt::format(" in {} of {} runs", locked.size(), their_runs);
    text += ", " + from_which_collection(locked);
    text += free.empty() ? "." : fmt::format("; {} do{} not.", name_weights(free), free.size() == 1 ? "es" : "");
  }
  if (!full_collections.empty()) {
    text += fmt::format(" Full collections{}: {}.", exhausted.empty() ? "" : " in the runs that complete",
                        by_weight(full_collections));
  }
  if (!exhausted.empty()) text += fmt::format(" Memory runs out at {}.", name_weights(exhausted));
  if (!locked.empty() && explained.emplace(collector, locked.front()[kRuns.lock_in_ended]).second)
    text += fmt::format(" At weight {}, {}", locked.front().get(kRuns.promotion_weight), why_locked(locked.front()));
  return text;
}

// Of a collector whose weight pads its predictions, and so moves its pauses rather than locks it in.
std::string compare_margins(const WeightCase& settings, std::string_view place) {
  const CollectorKind collector = settings.front().first().collector();
  std::string text = fmt::format("{}{}, under {}:", collector->title, place, weight_flag_of(collector)->name);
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
    const bool matters =
        std::ranges::any_of(collectors, [](const WeightCase& each) { return !best_weights(each).empty(); });
    paragraphs.push_back(
        fmt::format("What follows is one example{}.", matters ? ", where the weight matters most" : ""));
  }
  Explained explained;
  for (const WeightCase& weights : collectors)
    paragraphs.push_back(compare_weights(weights, on_its_jdk(study, weights.front().first()) + place, explained));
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
  std::vector<std::string> paragraphs{fmt::format(
      "On one promotion series, the {} of run {} ({}), GCStats and CMSGCStats are the same average at the same weight; "
      "their defaults are {} and {}. Needless refusals: {}. Failures let through: {}.",
      counted(scores.front().get(kScores.attempts), "attempted young collection"), number,
      describe_setting(*run, study.axes), Flags{}.adaptive_size_policy_weight, Flags{}.cms_exp_avg_factor,
      by_weight(needless), by_weight(failures))};
  if (const auto others = estimators_on_series(scores)) paragraphs.push_back(*others);
  return paragraphs;
}

}  // namespace gcsim
