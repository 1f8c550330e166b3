#include "sim/studies/tune/tuning.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "model/config/heap_limits.h"
#include "reports/study/accuracy.h"
#include "reports/text/readable.h"
#include "sim/studies/minheap/minimum_heap.h"
#include "sim/studies/sweep/settings.h"
#include "sim/studies/tune/search.h"

namespace gcsim {
namespace {

// A recording repeats the JVM's counts and sizes to about this: see docs/recording.md.
constexpr double kErrorOfCounts = 0.05;
constexpr std::array kMarginSteps{0.25, 0.5, 1.0};
constexpr std::array kHeapFactors{0.7, 1.5, 2.0};
// With fewer, where the last one falls decides too much.
constexpr double kFewCollections = 5;

std::string how_it_ends(const TriedRun& run) {
  switch (run.end) {
    case RunEnd::out_of_memory: return "the heap runs out";
    case RunEnd::given_up: return "the JVM does little but full collections";
    default: return "eden shrinks below what the recording serves";
  }
}

// An option whose flags a later one sets would only confuse the list of changes.
OptionList without_overridden(const OptionList& options, const Jdk& jdk) {
  OptionList kept;
  std::set<std::string_view> set_later;
  for (const std::string& option : OptionList(options.rbegin(), options.rend())) {
    std::set<std::string_view> flags = flags_in(option, jdk);
    if (flags.empty() || !std::ranges::includes(set_later, flags)) kept.push_back(option);
    set_later.merge(flags);
  }
  return {kept.rbegin(), kept.rend()};
}

// The search is free to exploit the run's end, which a service does not have.
std::vector<std::string> doubts_about_length(const Tuning& tuning) {
  const TriedRun& run = tuning.answer.run;
  if (!run.completed()) return {};
  const auto value = [&](const AnyMeasure& measure) { return GoalColumn(measure).of(run); };
  const Measures& m = kMeasures;
  const double collections = value(m.young_collections) + value(m.mixed_collections) + value(m.full_collections);
  if (collections < kFewCollections) {
    return {fmt::format("Under these options the program ends after {}, which says little of a longer run.",
                        counted(static_cast<std::uint64_t>(collections), "collection"))};
  }
  const bool promotes_more = value(m.promoted) > 1.1 * GoalColumn(m.promoted).of(tuning.given.run);
  if (!promotes_more || !tuning.given.run.completed() || value(m.full_collections) + value(m.cycles) > 0) return {};
  return {
      "These options promote more than the given ones, and the program ends before the old generation is collected. A "
      "longer run would pay for that."};
}

// Makes the answer from what the search found, with the runs that it left.
class Adviser {
 public:
  Adviser(TriedRuns& runs, std::span<const FlagSpace> spaces, const FlagSearch& search, std::uint64_t budget)
      : runs_(runs), spaces_(spaces), search_(search), goal_(search.goal()), budget_(budget) {}

  Tuning advise() {
    Tuning tuning{.goal = goal_, .given = setting_of(search_.given())};
    decide(tuning);
    tuning.answer = setting_of(answer_);
    tuning.changes = changes();
    if (goal_.is_met_by(tuning.answer.run)) tuning.margin = margin(tuning);
    for (std::size_t space = 0; spaces_.size() > 1 && space < spaces_.size(); ++space) {
      if (const auto best = search_.best_in(space)) tuning.by_collector.push_back(setting_of(*best));
    }
    for (const TriedRuns::Entry& entry : runs_.all()) {
      if (entry.wanted.shift != ProgramShift{}) continue;
      ++tuning.settings;
      if (entry.run.completed()) tuning.tried.push_back(entry.run);
    }
    tuning.varies_heap = spaces_.front().is_heap(0);
    tuning.knows_live_data = search_.alive() > Bytes{};
    tuning.answer_by_heap = by_heap(answer_, tuning.answer.run);
    tuning.given_by_heap = by_heap(search_.given(), tuning.given.run);
    tuning.runs = runs_.count();
    tuning.study = study_of(tuning);
    return tuning;
  }

 private:
  [[nodiscard]] TunedSetting setting_of(const FlagChoice& choice) const {
    return {search_.options(choice), spaces_[choice.space].collector(), *search_.runs_of(choice).front()};
  }

  void decide(Tuning& tuning) {
    const ChoiceRuns given = search_.runs_of(search_.given());
    const ChoiceRuns best = search_.runs_of(search_.best());
    const ChoiceRank before = search_.rank_of(given);
    const ChoiceRank after = search_.rank_of(best);
    const GoalColumn column = goal_.minimized;
    tuning.error = column.is_timed() ? entry_of(runs_.scenario().costs.source()).ranking_error : kErrorOfCounts;
    if (best.front()->completed()) tuning.gain = search_.gain(*given.front(), *best.front());
    tuning.is_needed =
        after.unfinished < before.unfinished ||
        (before.violation > 0 && (after.violation == 0 || after.violation < before.violation - tuning.error));
    const bool is_better = tuning.gain > tuning.error && after.score < before.score - tuning.error / 2;
    tuning.best_options = search_.options(search_.best());
    answer_ = tuning.is_needed || is_better ? search_.best() : search_.given();
    tuning.verdict = !goal_.is_met_by(*search_.runs_of(answer_).front()) ? TuningVerdict::out_of_reach
                     : answer_ == search_.given()                        ? TuningVerdict::keep
                                                                         : TuningVerdict::improved;
  }

  [[nodiscard]] std::string figure(GoalColumn column, const TriedRun& run) const {
    return fmt::format("{} is {}", column.subject(), column.readable(column.of(run)));
  }

  // What is worse in `other` than in `own`. Empty if nothing that the goal names is, by much.
  [[nodiscard]] std::string loss(const TriedRun& own, const TriedRun& other) const {
    if (!other.completed()) return own.completed() ? how_it_ends(other) : "";
    if (!own.completed()) return "";
    for (const Requirement& each : goal_.requirements) {
      if (each.strain(other, goal_.headroom) <= std::max(each.strain(own, goal_.headroom), 1.0)) continue;
      return figure(each.column, other) + (each.is_met_by(other) ? ", which leaves too little headroom" : "");
    }
    const double gain = search_.gain(other, own);
    return gain < 0.02 ? "" : fmt::format("{}, so it saves {:.0f}%", figure(goal_.minimized, other), 100 * gain);
  }

  [[nodiscard]] FlagChange change_from(const FlagChoice& without, std::string what, std::string_view lead) const {
    FlagChange change{std::move(what), "The budget had no run left to try the rest without it."};
    if (!spaces_[without.space].allows(search_.options(without))) change.effect = "The other options need it.";
    const ChoiceRuns own = search_.runs_of(answer_);
    const ChoiceRuns others = search_.runs_of(without);
    if (others.empty()) return change;
    if (others.front()->completed()) change.without = goal_.minimized.of(*others.front());
    change.effect = "It gains little by itself.";
    for (std::size_t i = 0; i < std::min(own.size(), others.size()); ++i) {
      const std::string lost = loss(*own[i], *others[i]);
      if (lost.empty()) continue;
      change.effect = fmt::format("{}{}, {}.", lead, i == 0 ? "" : " and with a little more live data", lost);
      break;
    }
    return change;
  }

  [[nodiscard]] std::vector<FlagChange> changes() const {
    const FlagSpace& space = spaces_[answer_.space];
    std::vector<FlagChange> changes;
    if (answer_.space != 0) {
      changes.push_back(change_from(search_.best_in(0).value_or(search_.given()),
                                    describe_change(search_.options(search_.given()), space.options(space.as_given())),
                                    fmt::format("Under {} at its best", spaces_.front().collector()->title)));
    }
    for (std::size_t flag = 0; flag < answer_.steps.size(); ++flag) {
      if (answer_.steps[flag] == kAsGiven) continue;
      FlagChoice without = answer_;
      without.steps[flag] = kAsGiven;
      // A size that is a share of the heap moves with it, but is a change of its own.
      FlagChoice alone{answer_.space, space.as_given()};
      alone.steps[flag] = answer_.steps[flag];
      const std::string what = space.is_heap(flag)
                                   ? describe_change(space.options(space.as_given()), search_.options(alone))
                                   : describe_change(search_.options(without), search_.options(answer_));
      changes.push_back(change_from(without, what, "Without that change"));
      if (answer_.steps[flag] >= 0) changes.back().price = space.flags()[flag].price;
    }
    return changes;
  }

  // Empty if it meets the requirements, and is no worse than the given flags.
  [[nodiscard]] std::string fault_of(const TriedRun& run, const TriedRun* given) const {
    if (!run.completed()) return how_it_ends(run);
    if (const Requirement* const failed = goal_.failed_by(run)) return figure(failed->column, run);
    const bool is_beaten = given != nullptr && goal_.is_met_by(*given) && search_.gain(*given, run) < 0;
    return is_beaten ? "the given flags do better" : "";
  }

  // Empty unless the minimized column grows much faster than what is alive, and by much of what the given flags had.
  [[nodiscard]] std::string jump_in(const TriedRun& shifted, const TriedRun& own, double more_alive) const {
    constexpr double kCliff = 1.5;
    const GoalColumn column = goal_.minimized;
    const double usual = std::max(column.of(own), column.of(runs_.all().front().run) / 4);
    if (column.of(shifted) <= kCliff * (1 + more_alive) * usual) return "";
    return fmt::format("{} jumps to {}", column.subject(), column.readable(column.of(shifted)));
  }

  [[nodiscard]] double headroom_of(const TriedRun& run) const {
    const auto holds_at = [&](int percent) {
      return std::ranges::all_of(goal_.requirements,
                                 [&](const Requirement& each) { return each.strain(run, percent / 100.0) <= 1; });
    };
    int percent = 100;
    while (percent < 1000 && holds_at(percent + 1)) ++percent;
    return percent / 100.0;
  }

  std::optional<TuningMargin> margin(const Tuning& tuning) {
    if (search_.shifts().empty() || search_.alive() == Bytes{}) return std::nullopt;
    TuningMargin margin{.alive = search_.alive(), .headroom = headroom_of(tuning.answer.run)};
    std::vector<ProgramShift> shifts = search_.shifts();
    for (const double share : kMarginSteps) {
      const ProgramShift next = search_.shift(share, shifts.size() + 1);
      if (next.more_alive > shifts.back().more_alive) shifts.push_back(next);
    }
    for (const ProgramShift& shift : shifts) {
      std::vector<WantedRun> wanted{{tuning.answer.options, shift}};
      if (!goal_.minimized.is_heap() && !tuning.is_needed) wanted.push_back({tuning.given.options, shift});
      const std::vector<const TriedRun*> runs = runs_.get(wanted, budget_);
      if (std::ranges::count(runs, nullptr) > 0) break;
      margin.next_share = std::round(20 * as_number(shift.more_alive) / as_number(margin.alive)) / 20;
      margin.beyond = fault_of(*runs.front(), runs.size() > 1 ? runs.back() : nullptr);
      if (margin.beyond.empty()) margin.beyond = jump_in(*runs.front(), tuning.answer.run, margin.next_share);
      if (!margin.beyond.empty()) break;
      margin.share = margin.next_share;
    }
    return margin;
  }

  std::vector<TriedRun> by_heap(const FlagChoice& choice, const TriedRun& own) {
    const FlagSpace& space = spaces_[choice.space];
    std::vector<WantedRun> wanted;
    for (const double factor : kHeapFactors) {
      const Bytes heap = align_up(Bytes{static_cast<std::uint64_t>(factor * as_number(own.heap))}, kHeapAlignment);
      OptionList options = space.options(choice.steps, heap);
      if (space.allows(options)) wanted.push_back({std::move(options)});
    }
    std::vector<TriedRun> runs{own};
    for (const TriedRun* const run : runs_.get(wanted, budget_)) {
      if (run != nullptr) runs.push_back(*run);
    }
    std::erase_if(runs, [](const TriedRun& run) { return !run.completed(); });
    std::ranges::stable_sort(runs, {}, &TriedRun::heap);
    return runs;
  }

  [[nodiscard]] StudyInfo study_of(const Tuning& tuning) const {
    const Scenario& scenario = runs_.scenario();
    StudyInfo study{.name = scenario.name};
    add_caveats(study, scenario.caveats);
    add_cost_source(study, scenario.costs.source());
    for (const TunedSetting* const setting : {&tuning.given, &tuning.answer}) {
      const ConfiguredJvm jvm = runs_.jvm_with(setting->options);
      add_simulated_jvm(study, jvm.config);
      add_caveats(study, jvm.caveats);
      add_caveats(study, setting->run.caveats);
    }
    add_caveats(study, doubts_about_length(tuning));
    return study;
  }

  TriedRuns& runs_;
  std::span<const FlagSpace> spaces_;
  const FlagSearch& search_;
  const TuningGoal& goal_;
  std::uint64_t budget_;
  FlagChoice answer_;
};

std::uint64_t usual_budget(std::span<const FlagSpace> spaces) {
  const std::size_t further = spaces.size() - 1 + (spaces.front().is_heap(0) ? 1 : 0);
  return kRunsForOneCollector + kRunsForEachFurther * further;
}

std::vector<FlagSpace> spaces_of(const TuningTask& task, const TriedRuns& runs, const OptionList& given) {
  return flag_spaces(runs, given, Freedom::of(task.varied, task.goal, runs.scenario().jdk()), task.goal);
}

}  // namespace

OptionList given_options(const Scenario& scenario, Engine& engine) {
  const Jdk& jdk = scenario.jdk();
  OptionList options = without_overridden(scenario.flags, jdk);
  if (scenario.collector && collectors_asked_for(parse_options(options, jdk)) != std::vector{*scenario.collector}) {
    options = with_collector(std::move(options), *scenario.collector, jdk);
  }
  if (scenario.heap_factor) {
    Request request = request_of(scenario);
    apply_heap_factor(
        request, scenario,
        scenario.min_heap ? *scenario.min_heap : HeapSearch(scenario, engine).smallest_that_completes().heap);
    options = with_heap(std::move(options), request.flags.max_heap_size, jdk);
  }
  return as_java_takes(options, jdk);
}

std::uint64_t budget_of(const TuningTask& task, const TriedRuns& runs, const OptionList& given) {
  return task.budget.value_or(usual_budget(spaces_of(task, runs, given)));
}

Tuning tune(const TuningTask& task, TriedRuns& runs, const OptionList& given) {
  const std::vector<FlagSpace> spaces = spaces_of(task, runs, given);
  const std::uint64_t budget = budget_of(task, runs, given);
  if (task.goal.minimized.is_heap()) runs.give_up_at(10);
  runs.get(std::array{WantedRun{given}}, budget);

  // What is kept back is enough to take back a few changes, and then to find the margin and draw the figure.
  const std::uint64_t to_report = std::min<std::uint64_t>(budget / 6, 2 * (kMarginSteps.size() + kHeapFactors.size()));
  const std::uint64_t to_simplify = std::min<std::uint64_t>(budget / 6, 16);
  FlagSearch search(runs, spaces, task.goal, budget);
  search.search(budget - to_report - to_simplify);
  search.simplify(budget - to_report);
  Tuning tuning = Adviser(runs, spaces, search, budget).advise();
  tuning.had_small_budget = budget < usual_budget(spaces);
  return tuning;
}

}  // namespace gcsim
