#include "sim/studies/fit/intervals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace gcsim {
namespace {

constexpr std::size_t kMostStretches = 12;

double median(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

std::vector<double> net_survivals(std::span<const Interval> intervals) {
  std::vector<double> values;
  for (const Interval& interval : intervals) {
    if (interval.scavenged) values.push_back(interval.net_survival);
  }
  return values;
}

// One collection may follow another at once, as the GC locker's do. What survived is then no share of what was
// allocated.
bool is_too_short_to_tell(const Interval& interval, double eden) {
  return interval.scavenged && interval.allocated < eden / 30;
}

// What CMS swept shows as the old generation's shrinking between young collections.
std::vector<std::optional<double>> live_at_cycles(const LoggedRun& run) {
  std::vector<std::optional<double>> live(run.collections.size());
  for (const CycleRecord& cycle : run.cycles) {
    const std::size_t last = cycle.after_gc + cycle.young_collections;
    if (cycle.outcome != CycleOutcome::completed || cycle.after_gc == 0 || last >= live.size()) continue;
    Bytes swept;
    for (std::size_t i = cycle.after_gc; i <= last; ++i) {
      swept += excess(run.collections[i - 1].old.after, run.collections[i].old.before);
    }
    const LoggedCollection& before = run.collections[cycle.after_gc - 1];
    live[cycle.after_gc - 1] = as_number(excess(before.old.after, swept) + before.young.after);
  }
  return live;
}

// Parallel resizes its spaces, but the next collection shows eden, and the rest of the capacity is the survivors'.
double survivor_capacity(const LoggedRun& run, std::size_t index, const JvmSetup& setup, double previous) {
  const LoggedCollection& young = run.collections[index];
  if (!setup.has_part(part::kScavenge)) {
    return std::max(as_number(young.young.capacity) / (setup.flags.survivor_ratio + 1.0), as_number(young.young.after));
  }
  double capacity = previous;
  if (index + 1 < run.collections.size() && run.collections[index + 1].is_young()) {
    const Bytes rest = excess(young.young.capacity, excess(run.collections[index + 1].young.before, young.young.after));
    if (2 * rest <= young.young.capacity) capacity = as_number(rest);
  }
  return std::max(capacity, as_number(young.young.after));
}

// Finds the cut of a phase that most lowers the squared error of taking each part to be constant.
class Cutter {
 public:
  struct Cut {
    std::size_t place = 0;
    double gain = 0;
  };

  explicit Cutter(std::span<const Interval> intervals) {
    constexpr double kWeightOfPace = 0.3;
    constexpr double kWeightOfLockIn = 1;
    const double eden = mean_eden(intervals);
    const double survival =
        mean_over_scavenges(intervals, [](const Interval& each) { return each.survivors + each.promoted; }) /
        std::max(1.0, eden);
    const auto pace = [](const Interval& each) { return each.seconds / std::max(each.allocated, 1.0); };
    const double usual_pace =
        mean_over_scavenges(intervals, [](const Interval& each) { return each.seconds; }) / std::max(1.0, eden);
    const double usual_survival = median(net_survivals(intervals));
    Features value{};
    std::vector<double> steps;
    for (const Interval& interval : intervals) {
      const Features before = value;
      if (is_too_short_to_tell(interval, eden)) {
        add(value);
        continue;
      }
      // A full collection does not show what a young one would have found. But for a burst, it is taken to be the
      // usual.
      value = {(interval.scavenged ? interval.net_survival : interval.burst_survival.value_or(usual_survival)) /
                   std::max(survival, 1e-9),
               kWeightOfPace * pace(interval) / std::max(pace(interval) + usual_pace, 1e-18),
               interval.scavenged || interval.request ? 0 : kWeightOfLockIn};
      steps.push_back(squared_distance(value, before));
      add(value);
    }
    // A cut must stand out from the noise between neighbours, and be worth a phase of its own.
    const auto count = static_cast<double>(intervals.size());
    least_gain_ = std::max(0.0005 * count, std::min(count / 8, 16.0) * median(steps));
  }

  [[nodiscard]] Cut best_cut(std::size_t begin, std::size_t end) const {
    Cut best;
    for (std::size_t place = begin + 1; place < end; ++place) {
      const double gain = explained(begin, place) + explained(place, end) - explained(begin, end);
      if (gain > std::max(best.gain, least_gain_)) best = {place, gain};
    }
    return best;
  }

 private:
  using Features = std::array<double, 3>;  // Survival, pace, and whether a full collection took a young one's place.

  void add(Features value) {
    std::ranges::transform(sums_.back(), value, value.begin(), std::plus{});
    sums_.push_back(value);
  }

  static double squared_distance(const Features& a, const Features& b) {
    return square(a[0] - b[0]) + square(a[1] - b[1]) + square(a[2] - b[2]);
  }

  [[nodiscard]] double explained(std::size_t begin, std::size_t end) const {
    return squared_distance(sums_[end], sums_[begin]) / static_cast<double>(end - begin);
  }

  std::vector<Features> sums_{{}};
  double least_gain_ = 0;
};

// A few requested collections each end a phase, so that they keep their places. Of more, the last of each kind in a row
// does, since a phase has one kind.
std::vector<std::size_t> cuts_after_requests(std::span<const Interval> intervals) {
  std::vector<std::size_t> after_each;
  std::vector<std::size_t> after_rows;
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    if (!intervals[i].request) continue;
    if (!after_each.empty() && intervals[after_each.back() - 1].request != intervals[i].request)
      after_rows.push_back(after_each.back());
    after_each.push_back(i + 1);
  }
  if (after_each.size() <= kFewRequests) return after_each;
  return after_rows.size() <= kFewRequests ? after_rows : std::vector<std::size_t>{};
}

std::vector<std::size_t> find_cuts(std::span<const Interval> intervals) {
  std::vector<std::size_t> cuts = cuts_after_requests(intervals);
  cuts.insert(cuts.begin(), 0);
  if (cuts.back() < intervals.size()) cuts.push_back(intervals.size());
  const Cutter cutter(intervals);
  while (cuts.size() <= kMostStretches) {
    Cutter::Cut best;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      best = std::ranges::max(best, cutter.best_cut(cuts[i - 1], cuts[i]), {}, &Cutter::Cut::gain);
    }
    if (best.gain == 0) break;
    cuts.insert(std::ranges::upper_bound(cuts, best.place), best.place);
  }
  return cuts;
}

// Returns the number of bursts. Fewer than three are no pattern.
std::size_t mark_bursts(std::span<Interval> intervals, std::size_t behaviour) {
  std::vector<double> values = net_survivals(intervals);
  const double usual = median(values);
  for (double& value : values) value = std::abs(value - usual);
  const double eden = mean_eden(intervals);
  const double mean = mean_over_scavenges(
      intervals, [&](const Interval& each) { return is_too_short_to_tell(each, eden) ? usual : each.net_survival; });
  const double limit = std::max(usual + 6 * median(values), 2 * mean);

  std::size_t bursts = 0;
  bool inside = false;
  for (Interval& interval : intervals) {
    const bool burst = interval.scavenged && !is_too_short_to_tell(interval, eden) &&
                       interval.net_survival > limit + 2 * interval.resolution / interval.allocated;
    if (burst && !inside) ++bursts;
    inside = burst;
    interval.behaviour = behaviour + (burst ? 1 : 0);
  }
  if (bursts >= 3 && mean > 0) return bursts;
  for (Interval& interval : intervals) interval.behaviour = behaviour;
  return 0;
}

}  // namespace

std::vector<Interval> intervals_of(const LoggedRun& run, const JvmSetup& setup, const Requests& requests) {
  const std::vector<std::optional<double>> live = live_at_cycles(run);
  std::vector<Interval> intervals;
  // Of a log that begins late, the first collection is taken to follow one like itself.
  const LoggedCollection& first = run.collections.front();
  Bytes young_left = run.from_jvm_start ? Bytes{} : first.young.after;
  double heap_left = as_number(young_left + first.old.before);
  double heap_at_start = heap_left;  // Of the interval.
  Duration resumed = run.from_jvm_start ? Duration{} : first.start;
  double capacity = as_number(setup.geometry.initial_survivor);
  for (std::size_t i = 0; i < run.collections.size(); ++i) {
    const LoggedCollection& logged = run.collections[i];
    const Bytes allocated = excess(logged.young.before, young_left);
    if (intervals.empty() || allocated > kLogRounding) {
      heap_at_start = heap_left;
      Interval& interval =
          intervals.emplace_back(Interval{.allocated = std::max(as_number(allocated), 1.0),
                                          .seconds = std::max(0.0, to_seconds(logged.start - resumed))});
      if (logged.is_completed_young()) {
        interval.scavenged = true;
        interval.survivors = as_number(logged.young.after);
        interval.promoted = as_number(logged.promoted());
        interval.survivor_capacity = capacity = survivor_capacity(run, i, setup, capacity);
        interval.net_survival = (interval.survivors + interval.promoted - as_number(young_left)) / interval.allocated;
        interval.details = &*logged.details;
        interval.next_threshold = logged.details->tenuring_threshold;
        interval.live = live[i];
      } else if (logged.is_young() && logged.margin == Bytes{} && !fails_by_fragmentation(logged)) {
        interval.promoted_before_failure = as_number(logged.promoted());
        interval.survivor_capacity = capacity;
      }
    }
    if (!intervals.back().request) intervals.back().request = requests[i];
    if (!logged.is_young()) {
      Interval& interval = intervals.back();
      interval.full = true;
      interval.live = as_number(logged.young.after + logged.old.after);
      const double kept = std::max(*interval.live - heap_at_start, interval.promoted_before_failure);
      if (!interval.scavenged) interval.burst_survival = std::min(kept / interval.allocated, 1.0);
    }
    young_left = logged.young.after;
    heap_left = as_number(logged.used_after());
    resumed = logged.start + logged.length;
  }
  forget_small_bursts(intervals);
  return intervals;
}

double mean_eden(std::span<const Interval> intervals) {
  return mean_over_scavenges(intervals, [](const Interval& each) { return each.allocated; });
}

void forget_small_bursts(std::span<Interval> intervals) {
  const double least_burst = std::max(0.1, 2 * median(net_survivals(intervals)));
  for (Interval& interval : intervals) {
    if (interval.burst_survival < least_burst) interval.burst_survival.reset();
  }
}

std::vector<LoggedPhase> find_phases(std::span<Interval> intervals) {
  const std::vector<std::size_t> cuts = find_cuts(intervals);
  std::vector<LoggedPhase> phases;
  std::size_t behaviour = 0;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const std::span<Interval> part = intervals.subspan(cuts[i - 1], cuts[i] - cuts[i - 1]);
    const auto count = [&](std::optional<GcRequest> request) {
      return static_cast<std::size_t>(std::ranges::count(part, request, &Interval::request));
    };
    phases.push_back({.begin = cuts[i - 1],
                      .end = cuts[i],
                      .behaviour = behaviour,
                      .bursts = mark_bursts(part, behaviour),
                      .requested_collections = part.size() - count(std::nullopt),
                      .request = std::ranges::max(kGcRequests, {}, count)});
    behaviour += phases.back().bursts > 0 ? 2 : 1;
  }
  return phases;
}

}  // namespace gcsim
