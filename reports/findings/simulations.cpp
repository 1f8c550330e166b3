// What `run` finds.

#include <algorithm>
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
  explicit Ranking(std::span<const SettingRuns> settings) {
    std::ranges::copy_if(settings, std::back_inserter(ranked_),
                         [](const SettingRuns& s) { return s.out_of_memory() == 0; });
    std::ranges::stable_sort(ranked_, {}, paused);
  }

  [[nodiscard]] std::size_t size() const { return ranked_.size(); }
  [[nodiscard]] bool is_level() const { return best().size() == size(); }
  // Each has those that tie.
  [[nodiscard]] std::span<const SettingRuns> best() const { return size() == 0 ? ranked_ : like(ranked_.front()); }
  [[nodiscard]] std::span<const SettingRuns> worst() const { return size() == 0 ? ranked_ : like(ranked_.back()); }

 private:
  [[nodiscard]] std::span<const SettingRuns> like(const SettingRuns& setting) const {
    return {std::ranges::lower_bound(ranked_, paused(setting), {}, paused),
            std::ranges::upper_bound(ranked_, paused(setting), {}, paused)};
  }

  std::vector<SettingRuns> ranked_;
};

std::string time_of(std::span<const SettingRuns> tied) { return readable_time(paused(tied.front())); }

// "Xmn=4m and 2 other settings (1.2 s)"
std::string name_with_time(std::span<const SettingRuns> tied, std::span<const std::string> axes) {
  return fmt::format("{}{} ({})", tied.front().describe(axes),
                     tied.size() == 1 ? "" : " and " + counted(tied.size() - 1, "other setting"), time_of(tied));
}

std::string pauses_of_one_program(const Ranking& ranking, std::span<const std::string> axes) {
  if (ranking.is_level()) {
    return fmt::format("The pauses add up to {} at every setting that completes.", time_of(ranking.best()));
  }
  return fmt::format("The pauses add up to least at {}, and to most at {}.", name_with_time(ranking.best(), axes),
                     name_with_time(ranking.worst(), axes));
}

// Settings are ranked within each program, never across them.
std::string pauses_of_programs(std::span<const std::vector<SettingRuns>> programs,
                               std::span<const std::string> program_axes, std::span<const std::string> other_axes) {
  std::map<std::string, std::size_t> wins;
  std::vector<std::string> winners;  // In the order of their first win.
  std::vector<std::string> items;
  bool differs = false;
  for (const std::vector<SettingRuns>& settings : programs) {
    const Ranking ranking(settings);
    differs = differs || ranking.best().size() < settings.size();
    for (const SettingRuns& best : ranking.best()) {
      if (++wins[best.describe(other_axes)] == 1) winners.push_back(best.describe(other_axes));
    }
    items.push_back(fmt::format("for {}, {}", settings.front().describe(program_axes),
                                ranking.size() == 0 ? "none completes" : name_with_time(ranking.best(), other_axes)));
  }
  if (!differs)
    return fmt::format("For each of the {} workloads, the pauses add up to the same at every setting.",
                       programs.size());
  std::erase_if(winners, [&](const std::string& name) { return wins[name] < programs.size(); });
  const std::string headline =
      winners.empty()
          ? fmt::format("No one setting has the least time in pauses for all {} workloads.", programs.size())
          : fmt::format("For each of the {} workloads, the pauses add up to least at {}.", programs.size(),
                        winners.front());
  return fmt::format("{} The best setting is, {}.", headline, shortened_list(items));
}

std::string pauses_by_setting(const StudyInfo& study, std::span<const SettingRuns> settings) {
  if (settings.size() == 1) {
    const std::optional<double> mean = settings.front().mean(kMeasures.pause_total);
    return mean ? fmt::format("The pauses of a run that completes add up to {} on average.", readable_time(*mean)) : "";
  }
  const Ranking ranking(settings);
  if (ranking.size() == 0) return "";
  std::vector<std::string> program_axes;
  std::vector<std::string> other_axes;
  for (const std::string& axis : study.axes) (changes_the_program(axis) ? program_axes : other_axes).push_back(axis);
  const std::vector<std::vector<SettingRuns>> programs = group_by(settings, program_axes);
  if (programs.size() == 1) return pauses_of_one_program(ranking, study.axes);
  if (programs.size() < settings.size()) return pauses_of_programs(programs, program_axes, other_axes);
  std::vector<std::string> items;
  for (const SettingRuns& setting : settings) {
    items.push_back(fmt::format("{} for {}", setting.out_of_memory() > 0 ? "no total" : readable_time(paused(setting)),
                                setting.describe(program_axes)));
  }
  return fmt::format("Each of the {} settings is a different workload, so they are not ranked. Time in pauses: {}.",
                     settings.size(), shortened_list(items));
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
  return paragraphs;
}

}  // namespace gcsim
