#include "reports/suite/suite_findings.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "reports/suite/ratio.h"
#include "reports/suite/suite_words.h"
#include "reports/tables/setting_names.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

constexpr double kLeastGain = 0.01;
constexpr double kNotableLoss = 0.05;

// The setting of a group with the least pause time, of those that complete wherever the baseline does.
struct Choice {
  const SuiteGroup* group;
  const SuiteSetting* best = nullptr;  // Null unless it gains on average.
  Ratio pauses{};
  bool is_judged = false;  // Some setting has a ratio.

  // It would gain on average on other such workloads too, or at least it loses in none of these cases.
  [[nodiscard]] bool is_sure() const {
    return best != nullptr && (pauses.geomean.high.value_or(1) < 1 || pauses.greatest->ratio < 1 + kLeastGain);
  }
  [[nodiscard]] double gain() const { return 1 - pauses.geomean.mean.value_or(1); }
  [[nodiscard]] std::string advice() const {
    if (!is_judged) return "no case completes with pauses at two settings, so there is no verdict";
    return is_sure() ? "use " + group->option_of(*best) : "keep " + group->option_of(*group->baseline);
  }
  // "Serial", without the JDK.
  [[nodiscard]] std::string subject() const {
    std::vector<std::string> axes = group->common_axes;
    std::erase(axes, jdk_axis());
    return setting_name(group->baseline->first, axes);
  }
};

Choice choose(const SuiteGroup& group) {
  Choice choice{&group};
  for (const SuiteSetting* const setting : group.others) {
    const Ratio pauses = ratio_of(setting->cases, kMeasures.pause_total);
    choice.is_judged = choice.is_judged || pauses.geomean.mean;
    const Choice rival{&group, setting, pauses, true};
    if (setting->lost_runs() > 0 || rival.gain() < kLeastGain) continue;
    if (std::pair{rival.is_sure(), rival.gain()} > std::pair{choice.is_sure(), choice.gain()}) choice = rival;
  }
  return choice;
}

// The choices that come to the same advice, and differ in their JDK alone, share a sentence.
using Verdict = std::vector<Choice>;

std::vector<Verdict> verdicts_of(std::span<const SuiteGroup> groups) {
  std::vector<Verdict> verdicts;
  for (const SuiteGroup& group : groups) {
    const Choice choice = choose(group);
    const auto alike = std::ranges::find_if(verdicts, [&](const Verdict& verdict) {
      return verdict.front().subject() == choice.subject() && verdict.front().advice() == choice.advice();
    });
    (alike == verdicts.end() ? verdicts.emplace_back() : *alike).push_back(choice);
  }
  // The first becomes the headline, and a change is more of an answer than none.
  std::stable_partition(verdicts.begin(), verdicts.end(),
                        [](const Verdict& verdict) { return verdict.front().is_sure(); });
  return verdicts;
}

// "Serial on JDK 8 and 21"
std::string subject_of(const Verdict& verdict) {
  std::vector<std::string> jdks;
  for (const Choice& choice : verdict) {
    if (std::ranges::count(choice.group->common_axes, jdk_axis()) > 0)
      jdks.emplace_back(choice.group->baseline->first.axis(jdk_axis()));
  }
  const std::string subject = verdict.front().subject();
  if (jdks.empty()) return subject.empty() ? "Over all workloads" : subject;
  return fmt::format("{}{}JDK {}", subject, subject.empty() ? "" : " on ", readable_list(jdks));
}

// "10%", "8 to 10%"
std::string gains_of(const Verdict& verdict) {
  const auto [least, most] = std::ranges::minmax(verdict, {}, &Choice::gain);
  const double low = std::round(100 * least.gain());
  const double high = std::round(100 * most.gain());
  return low == high ? fmt::format("{:.0f}%", high) : fmt::format("{:.0f} to {:.0f}%", low, high);
}

// "from 4 to 36 in 90 runs"
std::string change_of_total(const Ratio& ratio) {
  return fmt::format("from {:.0f} to {:.0f} in {}", ratio.baseline_total, ratio.total, counted(ratio.pairs, "run"));
}

std::string risks_of(const Verdict& verdict) {
  std::vector<SuiteCase> cases;
  for (const Choice& choice : verdict) std::ranges::copy(choice.best->cases, std::back_inserter(cases));
  std::string risks;
  const auto add_if_more = [&](const AnyMeasure& measure, std::string_view subject) {
    const Ratio ratio = ratio_of(cases, measure);
    if (ratio.total > ratio.baseline_total) risks += fmt::format(" {} rise {}.", subject, change_of_total(ratio));
  };
  add_if_more(kMeasures.promotion_failures, "Failed promotions");
  add_if_more(kMeasures.evacuation_failures, "Failed evacuations");
  add_if_more(kMeasures.concurrent_mode_failures, "Concurrent mode failures");
  if (const auto worst = ratio_of(cases, kMeasures.pause_total).greatest; worst && worst->ratio >= 1 + kNotableLoss) {
    risks += fmt::format(" The worst case, {}, pauses {:.0f}% longer.", worst->where->name(), 100 * (worst->ratio - 1));
  }
  return risks.empty() ? fmt::format(" It fails no more often, and no case loses {:.0f}%.", 100 * kNotableLoss) : risks;
}

std::string reason_to_keep(const Verdict& verdict) {
  const Choice nearest = std::ranges::max(verdict, {}, &Choice::gain);
  if (nearest.best == nullptr) {
    const bool loses_runs = std::ranges::any_of(verdict, [](const Choice& choice) {
      return std::ranges::any_of(choice.group->others, &SuiteSetting::lost_runs);
    });
    return fmt::format("No other setting shortens the pauses on average{}.",
                       loses_runs ? " without running out of memory more often" : "");
  }
  const Estimate& ratio = nearest.pauses.geomean;
  return fmt::format("With {} the pauses are {}{:.0f}% shorter on average, but that may be chance: {}.",
                     nearest.group->name_of(*nearest.best), verdict.size() > 1 ? "up to " : "", 100 * nearest.gain(),
                     ratio.low && ratio.high ? fmt::format("the 95% interval is {} to {}", readable_change(*ratio.low),
                                                           readable_change(*ratio.high))
                                             : "one workload gives no interval");
}

// Of the settings that pause about as long as the baseline or less, those whose promotions fail far less often.
std::string safer_settings(const Verdict& verdict) {
  constexpr double kFewestFailuresSaved = 10;
  std::vector<std::string> items;
  for (const Choice& choice : verdict) {
    for (const SuiteSetting* const setting : choice.group->others) {
      const std::optional<double> pauses = ratio_of(setting->cases, kMeasures.pause_total).geomean.mean;
      const Ratio failures = ratio_of(setting->cases, kMeasures.promotion_failures);
      if (!pauses || *pauses >= 1 + kNotableLoss || setting->lost_runs() > 0) continue;
      if (failures.baseline_total - failures.total < std::max(failures.total, kFewestFailuresSaved)) continue;
      items.push_back(fmt::format("{} with {}{} (pause time {})", change_of_total(failures),
                                  choice.group->name_of(*setting),
                                  verdict.size() > 1 ? fmt::format(" on JDK {}", setting->first.axis(jdk_axis())) : "",
                                  readable_change(*pauses)));
    }
  }
  return items.empty() ? "" : fmt::format(" If failed promotions matter more, they fall {}.", shortened_list(items));
}

std::string sentence_of(const Verdict& verdict) {
  const Choice& first = verdict.front();
  std::string advice = fmt::format("{}: {}.", subject_of(verdict), first.advice());
  if (!first.is_judged) return advice;
  if (!first.is_sure()) return advice + ' ' + reason_to_keep(verdict) + safer_settings(verdict);
  const bool is_borne_out =
      std::ranges::all_of(verdict, [](const Choice& each) { return each.pauses.geomean.high.value_or(1) < 1; });
  return fmt::format(
      "{} It cuts pause time by {} against {}.{}{}", advice, gains_of(verdict),
      first.group->name_of(*first.group->baseline),
      is_borne_out ? "" : " None of these workloads loses, but they are too few to show that others would gain.",
      risks_of(verdict));
}

}  // namespace

std::vector<std::string> suite_findings(const Suite& suite) {
  constexpr std::size_t kMostVerdicts = 12;
  const std::vector<SuiteGroup> groups = suite.groups();
  const std::vector<Verdict> verdicts = verdicts_of(groups);
  std::vector<std::string> paragraphs;
  for (const Verdict& verdict : std::span(verdicts).first(std::min(verdicts.size(), kMostVerdicts)))
    paragraphs.push_back(sentence_of(verdict));
  if (verdicts.size() > kMostVerdicts)
    paragraphs.push_back(
        fmt::format("The tables have {}.", counted(verdicts.size() - kMostVerdicts, "more comparison")));
  if (std::ranges::any_of(suite.settings, [](const SuiteSetting& setting) { return setting.out_of_memory() > 0; }))
    paragraphs.emplace_back(kIncompleteRunsRule);
  if (suite.heap_factors.size() > 1) {
    paragraphs.emplace_back(
        "A heap factor is the heap's size as a multiple of the smallest that the workload runs in. Trust the means "
        "more than a single worst case: in the smallest heap, that often does not show on a real JVM.");
  }
  return paragraphs;
}

}  // namespace gcsim
