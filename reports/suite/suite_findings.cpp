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
    return is_sure() ? "use " + group->name_of(*best) : "keep " + group->name_of(*group->baseline);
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

std::string risks_of(const Verdict& verdict) {
  std::vector<std::string> risks;
  const auto add_if_more = [&](const AnyMeasure& measure, std::string_view noun) {
    double own = 0;
    double baseline = 0;
    for (const Choice& choice : verdict) {
      const Ratio ratio = ratio_of(choice.best->cases, measure);
      own += ratio.total;
      baseline += ratio.baseline_total;
    }
    if (own > baseline)
      risks.push_back(fmt::format("{} instead of {:.0f}", counted(static_cast<std::uint64_t>(own), noun), baseline));
  };
  add_if_more(kMeasures.promotion_failures, "failed promotion");
  add_if_more(kMeasures.evacuation_failures, "failed evacuation");
  add_if_more(kMeasures.concurrent_mode_failures, "concurrent mode failure");
  const CaseRatio worst = *std::ranges::max(verdict, {}, [](const Choice& choice) {
                             return choice.pauses.greatest->ratio;
                           }).pauses.greatest;
  if (worst.ratio >= 1 + kNotableLoss) {
    risks.push_back(fmt::format("{:.0f}% more pause time for {}", 100 * (worst.ratio - 1), worst.where->name()));
  }
  if (risks.empty()) return fmt::format("It fails no more often, and no case loses {:.0f}%.", 100 * kNotableLoss);
  return fmt::format("The risk is {}.", readable_list(risks));
}

std::string reason_to_keep(const Verdict& verdict) {
  const Choice nearest = std::ranges::max(verdict, {}, &Choice::gain);
  if (nearest.best == nullptr) return "Nothing else that completes as often has less pause time.";
  return fmt::format(
      "With {} the pauses are {}{:.0f}% shorter on average, but that is not sure: they are {:.0f}% longer for {}.",
      nearest.group->name_of(*nearest.best), verdict.size() > 1 ? "up to " : "", 100 * nearest.gain(),
      100 * (nearest.pauses.greatest->ratio - 1), nearest.pauses.greatest->where->name());
}

std::string sentence_of(const Verdict& verdict) {
  const Choice& first = verdict.front();
  std::string advice = fmt::format("{}: {}.", subject_of(verdict), first.advice());
  if (!first.is_judged) return advice;
  if (!first.is_sure()) return advice + ' ' + reason_to_keep(verdict);
  return fmt::format("{} It cuts pause time by {}. {}", advice, gains_of(verdict), risks_of(verdict));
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
  return paragraphs;
}

}  // namespace gcsim
