// What the JDK changes.

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "reports/findings/summaries.h"
#include "reports/tables/jdk_cases.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

bool fare_alike(const SettingRuns& a, const SettingRuns& b) {
  return !fares_better(a, b) && !fares_better(b, a) && a.locked_in() == b.locked_in();
}

// The settings of a case that fare alike, from the best to the worst.
std::vector<JdkCase> ranks_in(JdkCase settings) {
  std::ranges::stable_sort(settings, fares_better);
  std::vector<JdkCase> ranks;
  for (const SettingRuns& setting : settings) {
    (ranks.empty() || !fare_alike(ranks.back().front(), setting) ? ranks.emplace_back() : ranks.back())
        .push_back(setting);
  }
  return ranks;
}

// "JDK 8 and 21"
std::string jdks_of(const JdkCase& settings) {
  std::vector<std::string> versions;
  for (const SettingRuns& setting : settings) versions.emplace_back(setting.first().axis(jdk_axis()));
  return "JDK " + readable_list(versions);
}

std::string full_collections_of(const SettingRuns& setting) {
  const std::optional<double> mean = setting.mean(kMeasures.full_collections);
  if (!mean) return "an OutOfMemoryError";
  const std::size_t exhausted = setting.out_of_memory();
  return readable_number(*mean) + (exhausted > 0 ? fmt::format(" ({} out of memory)", counted(exhausted, "run")) : "");
}

bool stays_locked_in(const SettingRuns& setting) {
  return std::ranges::any_of(
      setting.runs, [](const RunRow& run) { return run.locked_in() && !run[kRuns.lock_in_ended].value_or(false); });
}

std::string_view gain_over(const SettingRuns& best, const SettingRuns& worst) {
  if (best.out_of_memory() < worst.out_of_memory())
    return best.out_of_memory() == 0 ? "does not run out of memory" : "runs out of memory less often";
  if (best.locked_in() < worst.locked_in()) return best.locked_in() == 0 ? "does not lock in" : "locks in less often";
  if (best.locked_in() > 0 && !stays_locked_in(best) && stays_locked_in(worst)) return "gets out of the lock-in";
  return "does best";
}

// "On JDK 25 Serial gets out of the lock-in: 24 full collections against 73 on JDK 8, at weight=10."
std::string contrast(const JdkCase& settings, std::span<const std::string> axes) {
  const std::vector<JdkCase> ranks = ranks_in(settings);
  const SettingRuns& best = ranks.front().front();
  std::vector<std::string> others;
  for (const JdkCase& rank : std::span(ranks).subspan(1))
    others.push_back(fmt::format("{} on {}", full_collections_of(rank.front()), jdks_of(rank)));
  const std::string count = full_collections_of(best);
  return fmt::format("On {} {} {}: {} full collection{} against {}{}{}.", jdks_of(ranks.front()),
                     best.first().collector()->title, gain_over(best, ranks.back().front()), count,
                     count == "1" ? "" : "s", readable_list(others), axes.empty() ? "" : ", at ", best.describe(axes));
}

struct CollectorOnJdks {
  std::vector<JdkCase> affected;
  JdkCase example;
  std::size_t cases = 0;
  std::size_t always_locked = 0;  // Cases in which a lock-in lasts on every JDK.
};

std::string effect_of_jdk(const CollectorOnJdks& collector, std::span<const std::string> axes) {
  const std::string_view title = collector.example.front().first().collector()->title;
  if (collector.affected.empty()) {
    const bool are_means = collector.example.front().runs.size() > 1;
    return fmt::format("{} has {}the same number of full collections on {}{}.", title, are_means ? "about " : "",
                       jdks_of(collector.example),
                       collector.cases == 1 ? "" : fmt::format(", at each of its {} settings", collector.cases));
  }
  std::string text = contrast(collector.example, axes);
  if (collector.cases == 1) return text;
  text += fmt::format(" The JDK changes that count at {} of {}'s {} settings", collector.affected.size(), title,
                      collector.cases);
  const std::string_view winner = ranks_in(collector.example).front().front().first().axis(jdk_axis());
  const auto losses = std::ranges::count_if(collector.affected, [&](const JdkCase& settings) {
    const auto own = std::ranges::find(settings, winner, [](const auto& s) { return s.first().axis(jdk_axis()); });
    return own != settings.end() && fares_better(std::ranges::min(settings, fares_better), *own);
  });
  return text + (losses == 0 ? "." : fmt::format("; at {} of them another does better than JDK {}.", losses, winner));
}

std::string lasting_lock_ins(const CollectorOnJdks& collector) {
  if (collector.always_locked == 0) return "";
  if (collector.cases == 1) return " It stays locked in on every one of these JDKs.";
  return fmt::format(" At {} it stays locked in on every one of these JDKs.",
                     counted(collector.always_locked, "setting"));
}

}  // namespace

std::vector<std::string> summary_of_jdks(const StudyInfo& study, RunRows runs) {
  std::vector<std::string> axes = axes_beside_jdk(study);
  if (axes == study.axes) return {};
  const std::vector<SettingRuns> settings = settings_in(runs);
  std::erase(axes, collector_axis());
  std::vector<CollectorOnJdks> found;
  for (const std::vector<SettingRuns>& of_collector : group_by(settings, {&collector_axis(), 1})) {
    std::vector<JdkCase> cases = jdk_cases(study, of_collector);
    std::erase_if(cases, [](const JdkCase& each) { return each.size() == 1; });
    if (cases.empty()) continue;
    CollectorOnJdks& collector = found.emplace_back(CollectorOnJdks{.cases = cases.size()});
    std::ranges::copy_if(cases, std::back_inserter(collector.affected), [&](const JdkCase& each) {
      const auto [best, worst] = std::ranges::minmax(each, fares_better);
      return best.out_of_memory() < worst.out_of_memory() ||
             differs_clearly(worst, best, kMeasures.full_collections, study);
    });
    collector.always_locked =
        std::ranges::count_if(cases, [](const JdkCase& each) { return std::ranges::all_of(each, stays_locked_in); });
    collector.example = collector.affected.empty() ? cases.front() : most_telling(collector.affected);
  }
  std::vector<std::string> paragraphs;
  std::vector<JdkCase> examples(found.size());
  std::ranges::transform(found, examples.begin(), &CollectorOnJdks::example);
  while (!found.empty()) {
    const auto next = &most_telling(examples) - examples.data();
    paragraphs.push_back(effect_of_jdk(found[next], axes) + lasting_lock_ins(found[next]));
    found.erase(found.begin() + next);
    examples.erase(examples.begin() + next);
  }
  return paragraphs;
}

}  // namespace gcsim
