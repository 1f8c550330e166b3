#include "sim/studies/tune/search.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <boost/random/sobol.hpp>

namespace gcsim {
namespace {

// A change must gain about this share to be kept.
constexpr double kPriceOfChange = 0.03;
// A shift makes most settings a little worse. By more than this, it shows a cliff.
constexpr double kUsualLossToShifts = 0.08;
constexpr std::uint64_t kSmallestBudgetWithShifts = 12;
// Shares of what is alive. Under other flags than its log's, a fit's promoted bytes can be a third off: see
// docs/fit.md.
constexpr double kUsualShift = 0.05;
constexpr double kShiftOfGuessedPromotion = 0.15;
// A heap or a count does not move with each flag, so the search also follows what would let it move.
constexpr double kWeightOfEase = 0.25;
constexpr double kLastWeightOfEase = 0.01;

// In thousandths, since the last bits of a logarithm depend on the host's library.
double rough_log(double value) { return std::round(1000 * std::log(value)) / 1000; }

// If a log's old generation was never collected, its fit takes all that was promoted to be alive. More of that is then
// no other program, but the same one as other flags might find it.
bool guesses_promotion(const TriedRuns& runs) {
  const TriedRun& given = runs.all().front().run;
  return runs.scenario().costs.source() == CostSource::fit && given.completed() &&
         GoalColumn(kMeasures.full_collections).of(given) + GoalColumn(kMeasures.cycles).of(given) == 0;
}

FlagChoice with_step(FlagChoice choice, std::size_t flag, int step) {
  choice.steps[flag] = step;
  return choice;
}

ChoiceRank with_price(ChoiceRank rank, const FlagChoice& choice) {
  const auto changes = std::ranges::count_if(choice.steps, [](int step) { return step != kAsGiven; });
  const double price = kPriceOfChange * static_cast<double>(changes + (choice.space == 0 ? 0 : 2));
  rank.score += price;
  if (rank.violation > 0) rank.violation += price;
  return rank;
}

}  // namespace

FlagSearch::FlagSearch(TriedRuns& runs, std::span<const FlagSpace> spaces, TuningGoal goal, std::uint64_t budget)
    : runs_(runs),
      spaces_(spaces),
      goal_(std::move(goal)),
      budget_(budget),
      weight_of_ease_(goal_.minimized.is_timed() ? 0 : kWeightOfEase),
      best_(given()) {
  const TriedRun& first = runs_.all().front().run;
  if (first.completed()) floor_ = goal_.minimized.is_timed() ? goal_.minimized.of(first, 0) : 0;
  tried_[best_] = {&first};
}

void FlagSearch::search(std::uint64_t limit) {
  // Several collectors share two thirds of the runs, and the best of them gets the rest.
  const std::uint64_t each = spaces_.size() == 1 ? limit : limit * 2 / 3 / spaces_.size();
  for (std::size_t space = 0; space < spaces_.size(); ++space) {
    limit_ = std::min(runs_.count() + each, limit - (goal_.requires_times() ? limit / 5 : 0));
    start(space);
    descend();
  }
  limit_ = limit;
  choose_best();
  settle_headroom();
  descend();
  // What is left goes to places that the descent could not reach.
  for (std::size_t count = limit / 4; runs_.count() < limit_ && count <= limit; count += limit / 8 + 1) {
    if (consider(sample_around(best_, count), 2)) descend();
  }
}

void FlagSearch::start(std::size_t space) {
  const FlagChoice base{space, spaces_[space].as_given()};
  std::vector<FlagChoice> first = single_changes(base);
  const std::size_t sampled = (limit_ - runs_.count()) / 5;
  first.resize(std::min(first.size(), sampled + 1), base);
  run(first);
  if (!tried_.contains(base)) return;
  // Those that help alone mostly help together.
  FlagChoice together = base;
  for (const FlagChoice& choice : first) {
    if (!tried_.contains(choice) || rank_of(choice) >= rank_of(base)) continue;
    for (std::size_t flag = 0; flag < base.steps.size(); ++flag) {
      if (together.steps[flag] == kAsGiven) together.steps[flag] = choice.steps[flag];
    }
  }
  std::vector<FlagChoice> sample = sample_around(together, sampled);
  sample.insert(sample.begin(), together);
  run(sample);
  if (space == 0) choose_shifts();
  if (judge(base)) best_ = base;
  sample.insert(sample.end(), first.begin(), first.end());
  consider(sample, 4);
}

// First the choice itself. Then each flag that has nothing between its values, and each that can be left out.
std::vector<FlagChoice> FlagSearch::single_changes(const FlagChoice& from) const {
  const FlagSpace& space = spaces_[from.space];
  std::vector<FlagChoice> choices{from};
  for (std::size_t flag = 0; flag < space.flags().size(); ++flag) {
    if (space.is_given(flag)) choices.push_back(with_step(from, flag, kLeftOut));
    if (space.flags()[flag].values.size() == 1) choices.push_back(with_step(from, flag, 0));
  }
  return choices;
}

std::vector<FlagChoice> FlagSearch::sample_around(const FlagChoice& from, std::size_t count) const {
  const FlagSpace& space = spaces_[from.space];
  std::vector<std::size_t> main;
  for (std::size_t flag = 0; flag < space.flags().size(); ++flag) {
    if (space.flags()[flag].is_main) main.push_back(flag);
  }
  if (main.empty()) return {};
  boost::random::sobol points(main.size());
  std::vector<FlagChoice> choices;
  for (std::size_t drawn = 0; choices.size() < count && drawn < 8 * count; ++drawn) {
    FlagChoice choice = from;
    for (const std::size_t flag : main) {
      // A third of the points leave each flag to the JVM.
      const auto steps = static_cast<double>(space.flags()[flag].values.size());
      const double place = std::ldexp(static_cast<double>(points() >> 32), -32);
      const auto step = static_cast<int>(place * (space.is_heap(flag) ? steps : std::max(1.5 * steps, 2.0)));
      choice.steps[flag] = step < steps ? step : space.is_given(flag) ? kLeftOut : kAsGiven;
    }
    if (space.allows(options(choice))) choices.push_back(std::move(choice));
  }
  return choices;
}

std::vector<FlagChoice> FlagSearch::neighbours(std::size_t flag) const {
  const FlagSpace& space = spaces_[best_.space];
  std::vector<FlagChoice> choices{with_step(best_, flag, kAsGiven)};
  if (space.is_given(flag)) choices.push_back(with_step(best_, flag, kLeftOut));
  const auto count = static_cast<int>(space.flags()[flag].values.size());
  if (count == 0) return choices;
  const int here = space.position(best_.steps, flag);
  const ChoiceRank rank = rank_of(best_);
  const bool may_rise = !space.is_heap(flag) || !goal_.minimized.is_heap() || rank.unfinished > 0 || rank.violation > 0;
  // A given size would not follow the heap.
  FlagChoice from = best_;
  for (std::size_t other = 0; space.is_heap(flag) && other < from.steps.size(); ++other) {
    const TunedFlag& size = space.flags()[other];
    if (size.in_percent_of_heap && size.is_main && space.is_given(other) && from.steps[other] == kAsGiven) {
      from.steps[other] = space.position(best_.steps, other);
    }
  }
  choices.push_back(with_step(best_, flag, here));
  for (int stride = 1; stride < count; stride *= 3) {
    choices.push_back(with_step(from, flag, std::max(here - stride, 0)));
    if (may_rise) choices.push_back(with_step(from, flag, std::min(here + stride, count - 1)));
    if (3 * stride > count / 2) break;
  }
  return choices;
}

void FlagSearch::descend() {
  const std::vector<TunedFlag>& flags = spaces_[best_.space].flags();
  const auto improve = [&](bool main) {
    bool has_moved = false;
    for (std::size_t flag = 0; flag < flags.size(); ++flag) {
      while (flags[flag].is_main == main && consider(neighbours(flag), 2)) has_moved = true;
    }
    return has_moved;
  };
  for (bool has_moved = true; has_moved;) {
    has_moved = improve(true);
    has_moved = improve(false) || has_moved;
  }
}

// If the requirements cannot be met with all the headroom, it is better to meet them with less.
void FlagSearch::settle_headroom() {
  for (const double less : {(1 + goal_.headroom) / 2, 1.0}) {
    if (rank_of(best_).violation == 0) return;
    goal_.headroom = less;
    choose_best();
  }
}

void FlagSearch::simplify(std::uint64_t limit) {
  limit_ = limit;
  weight_of_ease_ = std::min(weight_of_ease_, kLastWeightOfEase);
  choose_best();
  for (std::optional<FlagChoice> last; last != best_;) {
    last = best_;
    std::vector<FlagChoice> simpler;
    for (std::size_t flag = 0; flag < best_.steps.size(); ++flag) simpler.push_back(with_step(best_, flag, kAsGiven));
    consider(simpler, 2);
  }
}

// No one run shows what is alive: it may have had no collection, or only young ones.
void FlagSearch::choose_shifts() {
  std::vector<Bytes> estimates;
  for (const TriedRuns::Entry& entry : runs_.all()) {
    if (!entry.run.completed()) continue;
    if (entry.run.alive > Bytes{}) estimates.push_back(entry.run.alive);
    allocated_ = Bytes{static_cast<std::uint64_t>(GoalColumn(kMeasures.allocated).of(entry.run))};
  }
  std::ranges::sort(estimates);
  if (!estimates.empty()) alive_ = estimates[estimates.size() / 2];
  const double step = guesses_promotion(runs_) ? kShiftOfGuessedPromotion : kUsualShift;
  if (budget_ >= kSmallestBudgetWithShifts) shifts_ = {shift(step, 1), shift(2 * step, 2)};
}

ProgramShift FlagSearch::shift(double more_alive, unsigned number) const {
  const auto share_of = [](Bytes whole, double share) {
    return align_up(Bytes{static_cast<std::uint64_t>(share * as_number(whole))}, kKiB);
  };
  // Multiples of this are spread evenly, whatever eden's size.
  constexpr double kGoldenRatio = 0.618;
  const Bytes span = std::min(runs_.all().front().run.heap / 2, allocated_ / 25);
  return {share_of(alive_, more_alive), share_of(span, std::fmod(number * kGoldenRatio, 1)), number};
}

bool FlagSearch::consider(std::span<const FlagChoice> choices, std::size_t most_judged) {
  run(choices);
  std::vector<std::pair<ChoiceRank, FlagChoice>> ranked;
  for (const FlagChoice& choice : choices) {
    if (tried_.contains(choice)) ranked.emplace_back(rank_of(choice), choice);
  }
  std::ranges::sort(ranked);
  const FlagChoice before = best_;
  for (const auto& [rank, choice] : ranked) {
    if (!is_judged(choice)) {
      // It must promise to beat the best once it has lost as much to the shifts.
      ChoiceRank bar = rank_of(best_);
      const ChoiceRuns& runs = tried_.at(best_);
      bar.score -= std::clamp(bar.score - rank_as_it_is(best_).score, 0.0, kUsualLossToShifts);
      const bool does_the_same =
          tried_.at(choice).front()->measures == runs.front()->measures && rank >= rank_as_it_is(best_);
      if (rank >= bar || rank.unfinished > 0 || does_the_same || most_judged == 0) continue;
      --most_judged;
    }
    if (judge(choice) && rank_of(choice) < rank_of(best_)) best_ = choice;
  }
  return best_ != before;
}

void FlagSearch::run(std::span<const FlagChoice> choices) {
  std::vector<FlagChoice> fresh;
  std::vector<WantedRun> wanted;
  for (const FlagChoice& choice : choices) {
    if (tried_.contains(choice)) continue;
    OptionList list = options(choice);
    if (!spaces_[choice.space].allows(list)) continue;
    fresh.push_back(choice);
    wanted.push_back({std::move(list)});
  }
  // Some runs are kept back, to judge the best of these.
  const std::vector<const TriedRun*> runs = runs_.get(wanted, limit_ - std::min<std::uint64_t>(limit_, shifts_.size()));
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (runs[i] != nullptr) tried_[fresh[i]] = {runs[i]};
  }
}

bool FlagSearch::judge(const FlagChoice& choice) {
  if (is_judged(choice)) return true;
  std::vector<WantedRun> wanted{{options(choice)}};
  for (const ProgramShift& each : shifts_) wanted.push_back({wanted.front().options, each});
  const ChoiceRuns runs = runs_.get(wanted, limit_);
  if (std::ranges::count(runs, nullptr) > 0) return false;
  tried_[choice] = runs;
  return true;
}

bool FlagSearch::is_judged(const FlagChoice& choice) const { return tried_.at(choice).size() > shifts_.size(); }

void FlagSearch::choose_best() {
  for (std::size_t space = 0; space < spaces_.size(); ++space) {
    const std::optional<FlagChoice> choice = best_in(space);
    if (choice && rank_of(*choice) < rank_of(best_)) best_ = *choice;
  }
  std::vector<FlagChoice> all;
  for (const auto& [choice, runs] : tried_) all.push_back(choice);
  consider(all, 2);
}

std::optional<FlagChoice> FlagSearch::best_in(std::size_t space) const {
  std::optional<FlagChoice> best;
  for (const auto& [choice, runs] : tried_) {
    if (choice.space == space && is_judged(choice) && (!best || rank_of(choice) < rank_of(*best))) best = choice;
  }
  return best;
}

OptionList FlagSearch::options(const FlagChoice& choice) const { return spaces_[choice.space].options(choice.steps); }

ChoiceRuns FlagSearch::runs_of(const FlagChoice& choice) const {
  const auto found = tried_.find(choice);
  return found == tried_.end() ? ChoiceRuns{} : found->second;
}

double FlagSearch::gain(const TriedRun& from, const TriedRun& to) const {
  const double before = goal_.minimized.of(from);
  const double after = goal_.minimized.of(to);
  return before == after ? 0 : (before - after) / std::max(before - floor_, 1e-9);
}

double FlagSearch::score_of(const TriedRun& run) const {
  // What is left of a hundredth of the given flags' figure is not worth a change.
  const TriedRun& first = runs_.all().front().run;
  const auto log_of = [&](GoalColumn column, double floor) {
    const double negligible = column.is_heap() ? 0 : (column.of(first) - floor) / 100;
    return rough_log(std::max(column.of(run) - floor, 0.0) + std::max(negligible, 1e-6));
  };
  double strain = 0;
  for (const Requirement& each : goal_.requirements) {
    if (!each.column.is_heap()) strain = std::max({strain, each.strain(run), 0.1});
  }
  const double ease = strain > 0 ? rough_log(strain) : log_of(GoalColumn(kMeasures.pause_total), 0);
  return log_of(goal_.minimized, floor_) + weight_of_ease_ * ease;
}

ChoiceRank FlagSearch::rank_of(const ChoiceRuns& runs) const {
  ChoiceRank rank;
  std::vector<double> scores;
  for (const TriedRun* const run : runs) {
    if (!run->completed()) {
      rank.unfinished += run == runs.front() ? shifts_.size() + 1 : 1;
      continue;
    }
    double violation = 0;
    for (const Requirement& each : goal_.requirements) {
      const double strain = each.strain(*run, goal_.headroom);
      if (strain > 1) violation += std::max(rough_log(strain), 0.001);
    }
    rank.violation = std::max(rank.violation, violation);
    scores.push_back(score_of(*run));
  }
  // Half by the worst, so that one cliff among the shifts counts.
  for (const double score : scores) rank.score += (score + std::ranges::max(scores)) / 2 / as_number(scores.size());
  return rank;
}

ChoiceRank FlagSearch::rank_of(const FlagChoice& choice) const {
  return with_price(rank_of(tried_.at(choice)), choice);
}

ChoiceRank FlagSearch::rank_as_it_is(const FlagChoice& choice) const {
  return with_price(rank_of(ChoiceRuns{tried_.at(choice).front()}), choice);
}

}  // namespace gcsim
