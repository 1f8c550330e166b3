// What `run` finds.

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "reports/findings/summaries.h"
#include "reports/tables/jdk_cases.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

std::string lone_run(const RunRow& run) {
  std::vector<std::string> counts{counted(run.get(kMeasures.young_collections), "young collection")};
  if (run.collector()->has_regions) counts.push_back(counted(run.get(kMeasures.mixed_collections), "mixed one"));
  counts.push_back(counted(run.get(kMeasures.full_collections), "full one"));
  const std::string text = fmt::format("{} {} after {}", run.collector()->title,
                                       run.completed() ? "finished" : "ran out of memory", readable_list(counts));
  const std::optional<double> paused = run.number(kMeasures.gc_percent);
  return text +
         (paused ? fmt::format(", with the program paused for {}% of the time.", readable_number(*paused)) : ".");
}

bool changes_the_program(const std::string& axis) {
  return axis == "seed" || axis == kWorkloadAxis || axis.starts_with("workload.");
}

double paused(const SettingRuns& setting) { return setting.mean(kMeasures.pause_total).value_or(0); }

// Settings by their pauses. One at which a run stopped early would win by that, and has no rank.
class Ranking {
 public:
  Ranking(const StudyInfo& study, std::span<const SettingRuns> settings) {
    std::ranges::copy_if(settings, std::back_inserter(ranked_),
                         [](const SettingRuns& s) { return s.out_of_memory() == 0; });
    std::ranges::stable_sort(ranked_, {}, paused);
    std::ranges::copy_if(ranked_, std::back_inserter(best_), [&](const SettingRuns& s) {
      return !differs_clearly(s, ranked_.front(), kMeasures.pause_total, study);
    });
  }

  [[nodiscard]] std::size_t size() const { return ranked_.size(); }
  // The first, and those that are not clearly worse.
  [[nodiscard]] std::span<const SettingRuns> best() const { return best_; }
  // The last of the others, if there are any.
  [[nodiscard]] std::optional<SettingRuns> worst() const {
    const auto last = std::find_if(ranked_.rbegin(), ranked_.rend(), [&](const SettingRuns& s) {
      return std::ranges::none_of(best_, [&](const SettingRuns& good) { return &good.first() == &s.first(); });
    });
    return last == ranked_.rend() ? std::nullopt : std::optional{*last};
  }

 private:
  std::vector<SettingRuns> ranked_;
  std::vector<SettingRuns> best_;
};

// "Xmn=4m (1.2 s; about the same at 2 other settings)"
std::string name_with_time(std::span<const SettingRuns> tied, std::span<const std::string> axes) {
  const std::string others = tied.size() == 2 ? tied.back().describe(axes) : counted(tied.size() - 1, "other setting");
  return fmt::format("{} ({}{})", tied.front().describe(axes), readable_time(paused(tied.front())),
                     tied.size() == 1 ? "" : "; about the same at " + others);
}

std::string pauses_of_one_program(const Ranking& ranking, std::span<const std::string> axes) {
  if (const std::optional<SettingRuns> worst = ranking.worst()) {
    return fmt::format("The pauses add up to least at {}, and to most at {}.", name_with_time(ranking.best(), axes),
                       name_with_time({&*worst, 1}, axes));
  }
  const std::string least = readable_time(paused(ranking.best().front()));
  const std::string most = readable_time(paused(ranking.best().back()));
  if (least == most) return fmt::format("The pauses add up to {} at every setting that completes.", least);
  return fmt::format("The pauses add up to about the same at every setting that completes: {} to {}.", least, most);
}

// Settings are ranked within each program, never across them.
std::string pauses_of_programs(const StudyInfo& study, std::span<const std::vector<SettingRuns>> programs,
                               std::span<const std::string> program_axes, std::span<const std::string> other_axes) {
  std::map<std::string, std::size_t> wins;
  std::vector<std::string> winners;  // In the order of their first win.
  std::vector<std::string> items;
  bool differs = false;
  for (const std::vector<SettingRuns>& settings : programs) {
    const Ranking ranking(study, settings);
    differs = differs || ranking.best().size() < settings.size();
    for (const SettingRuns& best : ranking.best()) {
      if (++wins[best.describe(other_axes)] == 1) winners.push_back(best.describe(other_axes));
    }
    items.push_back(
        fmt::format("for {}, {}", settings.front().describe(program_axes),
                    ranking.size() == 0 ? "no setting completes" : "at " + name_with_time(ranking.best(), other_axes)));
  }
  if (!differs)
    return fmt::format("For each of the {} workloads, the pauses add up to about the same at every setting.",
                       programs.size());
  std::erase_if(winners, [&](const std::string& name) { return wins[name] < programs.size(); });
  const std::string headline =
      winners.empty()
          ? fmt::format("No one setting has the least time in pauses for all {} workloads.", programs.size())
          : fmt::format("For each of the {} workloads, no setting pauses clearly less than {}.", programs.size(),
                        winners.front());
  return fmt::format("{} The pauses add up to least: {}.", headline, shortened_list(items));
}

std::string pauses_by_setting(const StudyInfo& study, std::span<const SettingRuns> settings) {
  if (settings.size() == 1) {
    const std::optional<double> mean = settings.front().mean(kMeasures.pause_total);
    return mean ? fmt::format("The pauses of a run that completes add up to {} on average.", readable_time(*mean)) : "";
  }
  const Ranking ranking(study, settings);
  if (ranking.size() == 0) return "";
  std::vector<std::string> program_axes;
  std::vector<std::string> other_axes;
  for (const std::string& axis : study.axes) (changes_the_program(axis) ? program_axes : other_axes).push_back(axis);
  const std::vector<std::vector<SettingRuns>> programs = group_by(settings, program_axes);
  if (programs.size() == 1) return pauses_of_one_program(ranking, study.axes);
  if (programs.size() < settings.size()) return pauses_of_programs(study, programs, program_axes, other_axes);
  std::vector<std::string> items;
  for (const SettingRuns& setting : settings) {
    items.push_back(fmt::format("{} for {}", setting.out_of_memory() > 0 ? "no total" : readable_time(paused(setting)),
                                setting.describe(program_axes)));
  }
  return fmt::format("Each of the {} settings is a different workload, so they are not ranked. Time in pauses: {}.",
                     settings.size(), shortened_list(items));
}

// "5% less is allocated and 20% less is promoted", or nothing.
std::string changed_volumes(const StudyInfo& study, const SettingRuns& setting, const SettingRuns& first) {
  constexpr double kLeastPercent = 2;
  std::vector<std::string> changes;
  for (const auto& [measure, verb] : {std::pair{kMeasures.allocated, "allocated"}, {kMeasures.promoted, "promoted"}}) {
    const double before = first.mean(measure).value_or(0);
    if (before == 0 || !differs_clearly(setting, first, measure, study)) continue;
    const double percent = 100 * paired_difference(setting, first, measure, study).mean.value_or(0) / before;
    if (std::abs(percent) >= kLeastPercent)
      changes.push_back(fmt::format("{:.0f}% {} is {}", std::abs(percent), percent < 0 ? "less" : "more", verb));
  }
  return changes.empty() ? "" : readable_list(changes);
}

// Of a few settings of one program. Each is named by what sets it apart from the first.
std::string changes_from_first(const StudyInfo& study, std::span<const SettingRuns> settings) {
  constexpr std::size_t kMostSettings = 6;
  if (settings.size() > kMostSettings || std::ranges::any_of(study.axes, changes_the_program)) return "";
  std::vector<std::string> items;
  for (const SettingRuns& setting : settings.subspan(1)) {
    std::vector<std::string> axes = study.axes;
    std::erase_if(axes, [&](const std::string& axis) {
      return setting.first().axis(axis) == settings.front().first().axis(axis);
    });
    if (const std::string changes = changed_volumes(study, setting, settings.front()); !changes.empty())
      items.push_back(fmt::format("{} at {}", changes, setting.describe(axes)));
  }
  return items.empty() ? "" : fmt::format("Against the first row, {}.", shortened_list(items));
}

}  // namespace

std::vector<std::string> summary_of_simulations(const StudyInfo& study, RunRows runs, const AddedFindings& added) {
  if (runs.size() == 1) {
    const AddedFindings::OnRun more = added.on(runs.front());
    std::vector<std::string> paragraphs = more.paragraphs;
    paragraphs.insert(paragraphs.begin(), lone_run(runs.front()) + more.on_full_collections + more.last);
    return paragraphs;
  }
  const std::vector<SettingRuns> settings = settings_in(runs);
  std::vector<std::string> paragraphs;
  if (std::string pauses = pauses_by_setting(study, settings); !pauses.empty()) paragraphs.push_back(std::move(pauses));
  if (SettingRuns{runs}.out_of_memory() > 0) {
    const bool are_ranked = settings.size() > 1 && !paragraphs.empty();
    std::vector<std::string> shares;
    for (const std::vector<RunRow>& of_jdk : runs_by_jdk(study, runs)) {
      shares.push_back(fmt::format("{} of {}{}", SettingRuns{of_jdk}.out_of_memory(), counted(of_jdk.size(), "run"),
                                   on_its_jdk(study, of_jdk.front())));
    }
    paragraphs.push_back(fmt::format("{} ran out of memory.{}", readable_list(shares),
                                     are_ranked ? " Their settings are left out of that." : ""));
  }
  if (std::string changes = changes_from_first(study, settings); !changes.empty())
    paragraphs.push_back(std::move(changes));
  return paragraphs;
}

}  // namespace gcsim
