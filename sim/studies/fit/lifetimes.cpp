#include "sim/studies/fit/lifetimes.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <numeric>
#include <utility>

#include "model/collectors/parallel/adaptive_size_policy.h"
#include "model/tracing/age_table.h"
#include "sim/studies/fit/minimise.h"

namespace gcsim {
namespace {

double sum_of(const ByLifetime& parts) { return std::accumulate(parts.begin(), parts.end(), 0.0); }

// exp(-x), in arithmetic alone: the search would magnify the last digit, in which hosts' libraries differ.
double exp_of_minus(double x) {
  const double y = x / 16;
  return 1 / square(square(square(square(1 + y * (1 + y / 2 * (1 + y / 3 * (1 + y / 4)))))));
}

// The bytes that a young generation is expected to hold, by age and kind, when it is collected at the log's moments.
// It stands in for the simulator while there are dozens of unknowns, at a ten-thousandth of the cost.
class ExpectedHeap {
 public:
  ExpectedHeap(const Lifetimes& lifetimes, const JvmSetup& setup)
      : lifetimes_(lifetimes),
        setup_(setup),
        adaptive_(setup.has_part(part::kSizePolicy)),
        has_age_table_(!setup.has_part(part::kScavenge)),
        threshold_(adaptive_ ? setup.flags.initial_tenuring_threshold : setup.flags.max_tenuring_threshold) {
    live_[forever] = lifetimes.alive_before;
  }

  void pass(const Interval& interval) {
    allocate(interval);
    if (interval.scavenged || interval.promoted_before_failure > 0) scavenge(interval);
    if (interval.scavenged) adapt_threshold(interval);
    if (interval.full) oldest_ = 0;
  }

  [[nodiscard]] double survivors() const { return survivors_; }
  [[nodiscard]] double promoted() const { return promoted_; }
  [[nodiscard]] double of_age(std::size_t age) const { return age <= oldest_ ? sum_of(ages_[age]) : 0; }
  [[nodiscard]] double live() const { return sum_of(live_); }

 private:
  void allocate(const Interval& interval) {
    for (const LifetimeKind kind : {brief, medium, lasting, forever}) {
      const double lives = kind == forever ? 0 : interval.allocated / lifetimes_.mean[kind];
      const double left = exp_of_minus(lives);
      ages_[0][kind] =
          lifetimes_.shares[interval.behaviour][kind] * interval.allocated * (lives < 1e-6 ? 1 : (1 - left) / lives);
      live_[kind] = live_[kind] * left + ages_[0][kind];
      for (std::size_t age = 1; age <= oldest_; ++age) ages_[age][kind] *= left;
    }
  }

  void scavenge(const Interval& interval) {
    const std::size_t kept = std::min<std::size_t>({oldest_ + 1, threshold_, kMaxAge});
    double young = 0;
    double alive = 0;
    for (std::size_t age = 0; age <= oldest_; ++age) {
      alive += sum_of(ages_[age]);
      if (age < kept) young = alive;
    }
    survivors_ = std::min(young, interval.survivor_capacity);
    promoted_ = alive - survivors_;
    const double fitting = young > survivors_ ? survivors_ / young : 1;
    for (std::size_t age = oldest_ = kept; age > 0; --age) {
      std::ranges::transform(ages_[age - 1], ages_[age].begin(), [&](double bytes) { return bytes * fitting; });
    }
  }

  void adapt_threshold(const Interval& interval) {
    if (interval.next_threshold) {
      threshold_ = *interval.next_threshold;
    } else if (adaptive_) {
      // The policy lowers it for as long as young collections cost more than full ones, as they nearly always do.
      if (++scavenges_ >= kSizePolicyReadyAfter && threshold_ > 1) --threshold_;
    } else if (has_age_table_) {
      // The log's own total decides whether the threshold falls; the expected ages only say how far.
      BytesByAge ages{};
      const double scale = interval.survivors / std::max(survivors_, 1.0);
      for (std::size_t age = 1; age <= oldest_; ++age) ages[age] = truncate_to_bytes(of_age(age) * scale);
      const Bytes desired = desired_survivor_size(truncate_to_bytes(interval.survivor_capacity), setup_.flags);
      threshold_ = compute_tenuring_threshold(ages, desired, setup_.flags);
    }
  }

  const Lifetimes& lifetimes_;
  const JvmSetup& setup_;
  bool adaptive_;
  bool has_age_table_;
  unsigned threshold_;
  unsigned scavenges_ = 0;
  std::array<ByLifetime, kMaxAge + 1> ages_{};
  std::size_t oldest_ = 0;
  ByLifetime live_{};
  double survivors_ = 0;
  double promoted_ = 0;
};

// The unknowns are square roots, of shares over the log's typical one and of lifetimes over eden, so that one size of
// step suits them all and none can turn negative.
class LifetimeFit {
 public:
  LifetimeFit(std::span<const Interval> intervals, const LoggedRun& run, const JvmSetup& setup)
      : intervals_(intervals), setup_(setup), begins_late_(!run.from_jvm_start) {
    const auto mean = [&](auto function) { return mean_over_scavenges(intervals, function); };
    eden_ = mean([](const Interval& each) { return each.allocated; });
    kept_ = std::max(mean([](const Interval& each) { return each.survivors + each.promoted; }), 1.0);
    promoted_ = mean([](const Interval& each) { return each.promoted; });
    for (const Interval& interval : intervals) {
      behaviours_.resize(std::max(behaviours_.size(), interval.behaviour + 1));
      Behaviour& behaviour = behaviours_[interval.behaviour];
      behaviour.allocated += interval.allocated;
      total_ += interval.allocated;
      if (interval.live) lives_.push_back(*interval.live);
      behaviour.kept_in_bursts += interval.burst_survival.value_or(0) * interval.allocated;
      if (!interval.scavenged) continue;
      ++scavenges_;
      ++behaviour.scavenges;
      behaviour.promoted += interval.promoted;
      behaviour.net_survival += interval.net_survival;
    }
    commonest_ = static_cast<std::size_t>(std::ranges::max_element(behaviours_, {}, &Behaviour::scavenges) -
                                          behaviours_.begin());
    const LoggedCollection& first = run.collections.front();
    const std::uint64_t humongous =
        first.regions ? first.regions->figures.get(G1Figure::humongous_before).value_or(0) : 0;
    old_at_first_ = as_real(excess(first.old.before, setup.geometry.region_size * humongous));
  }

  [[nodiscard]] Lifetimes best(unsigned threads) const {
    constexpr double kIntervalsToEvaluate = 3e7;
    const int evaluations =
        static_cast<int>(std::clamp(kIntervalsToEvaluate / static_cast<double>(intervals_.size()), 600.0, 12000.0));
    const auto objective = [&](std::span<const double> unknowns) {
      return misfit(lifetimes_at(unknowns)) + implausibility(unknowns);
    };
    // Survivors may be few that last or many that do not, and a search from the one seldom finds the other.
    const auto search = [&](double lasting_part) {
      return minimise(objective, unknowns(lasting_part), evaluations / 2);
    };
    std::future<Minimum> other_search =
        std::async(threads > 1 ? std::launch::async : std::launch::deferred, search, 0.1);
    const Minimum few = search(0.9);
    const Minimum many = other_search.get();
    return lifetimes_at((few.value <= many.value ? few : many).place);
  }

 private:
  enum : std::uint8_t { brief_share, medium_mean, lasting_mean, permanent_bytes, first_behaviour };

  struct Behaviour {
    double allocated = 0;
    double scavenges = 0;
    double promoted = 0;
    double net_survival = 0;    // Summed.
    double kept_in_bursts = 0;  // That only full collections saw.
  };

  [[nodiscard]] double typical_share() const { return kept_ / eden_; }
  [[nodiscard]] double typical_live() const { return lives_.empty() ? 0 : std::ranges::max(lives_); }
  // The lifetime of what lasts, if the live set were all of that kind.
  [[nodiscard]] double turnover() const {
    return std::max(typical_live() / std::max(promoted_, kept_ / 100), 4.0) * eden_;
  }

  [[nodiscard]] std::vector<Unknown> unknowns(double lasting_part) const {
    const double most = std::sqrt(1 / typical_share());
    // Under G1 the simulator goes on to decide how the old objects die, so those must be of the kind that lasts.
    const Unknown medium_lives =
        setup_.geometry.region_size > Bytes{} ? Unknown{0.9, 0.5, 1.1, 0.15} : Unknown{1.7, 0.8, 6, 0.4};
    std::vector<Unknown> all{{0.5, 0, most, 0.3}, medium_lives, {1, 0.1, 30, 0.3}, {0.6, 0, 1.2, 0.2}};
    for (const Behaviour& each : behaviours_) {
      const Behaviour& behaviour = each.scavenges > 0 ? each : behaviours_[commonest_];
      const double seen =
          std::max(behaviour.net_survival / std::max(behaviour.scavenges, 1.0), each.kept_in_bursts / each.allocated);
      const double survival = std::max(seen / typical_share(), 0.01);
      all.push_back({std::sqrt(survival * (1 - lasting_part) * 1.5), 0, most, 0.15});
      all.push_back({std::sqrt(survival * lasting_part), 0, most, 0.15});
    }
    return all;
  }

  [[nodiscard]] Lifetimes lifetimes_at(std::span<const double> unknowns) const {
    Lifetimes lifetimes{.mean = {eden_ / kBriefLivesInEden, eden_ * square(unknowns[medium_mean]),
                                 turnover() * square(unknowns[lasting_mean])},
                        .live_set_is_known = !lives_.empty()};
    // What a program keeps for good, it mostly makes first.
    double permanent = lives_.empty() ? total_ : typical_live() * square(unknowns[permanent_bytes]);
    if (begins_late_) lifetimes.alive_before = lives_.empty() ? old_at_first_ : std::exchange(permanent, 0);
    for (std::size_t i = 0; i < behaviours_.size(); ++i) {
      const double long_lived = typical_share() * square(unknowns[first_behaviour + 2 * i + 1]);
      const double for_good = std::min(long_lived, permanent / behaviours_[i].allocated);
      permanent = std::max(0.0, permanent - for_good * behaviours_[i].allocated);
      ByLifetime shares{typical_share() * square(unknowns[brief_share]),
                        typical_share() * square(unknowns[first_behaviour + 2 * i]), long_lived - for_good, for_good};
      const double all = std::max(sum_of(shares), 1.0);
      for (double& share : shares) share /= all;
      lifetimes.shares.push_back(shares);
    }
    return lifetimes;
  }

  // Promotion is judged mostly in sums, since a threshold that is out by one moves it to the next collection.
  [[nodiscard]] double misfit(const Lifetimes& lifetimes) const {
    const double promotion_scale = promoted_ + kept_ / 50;
    ExpectedHeap heap(lifetimes, setup_);
    std::vector<double> promoted(behaviours_.size());
    double each_error = 0;
    double live_error = 0;
    for (const Interval& interval : intervals_) {
      heap.pass(interval);
      if (interval.live) live_error += square((heap.live() - *interval.live) / typical_live());
      // A young collection that failed had more to promote than it did.
      each_error += square(std::max(kFailureMargin * interval.promoted_before_failure - heap.promoted(), 0.0) / kept_);
      if (!interval.scavenged) continue;
      promoted[interval.behaviour] += heap.promoted();
      each_error += square((heap.survivors() - interval.survivors) / kept_) +
                    square((heap.promoted() - interval.promoted) / kept_);
      const std::vector<Bytes>& ages = interval.details->ages;
      for (std::size_t age = 1; age < ages.size(); ++age)
        each_error += square((heap.of_age(age) - as_real(ages[age])) / kept_);
    }
    double sums_error = 0;
    double excess_promoted = 0;
    for (std::size_t i = 0; i < behaviours_.size(); ++i) {
      const double difference = (promoted[i] - behaviours_[i].promoted) / promotion_scale;
      sums_error += square(difference) / std::max(behaviours_[i].scavenges, 1.0);
      excess_promoted += difference;
    }
    return (each_error + 0.2 * sums_error) / scavenges_ + square(excess_promoted / scavenges_) +
           4 * live_error / static_cast<double>(std::max<std::size_t>(lives_.size(), 1));
  }

  // Where the log cannot choose, this does: a little of each kind, and much the same in every phase.
  [[nodiscard]] double implausibility(std::span<const double> unknowns) const {
    double mean_medium = 0;
    for (std::size_t i = 0; i < behaviours_.size(); ++i) {
      mean_medium += unknowns[first_behaviour + 2 * i] * behaviours_[i].allocated / total_;
    }
    double spread = 0;
    // A phase of full collections alone is most likely the program's usual self, unless they show a burst.
    double unseen = 0;
    for (std::size_t i = 0; i < behaviours_.size(); ++i) {
      const bool is_unseen = behaviours_[i].scavenges == 0 && behaviours_[i].kept_in_bursts == 0;
      for (std::size_t kind = 0; kind < 2 && is_unseen; ++kind) {
        unseen += square(unknowns[first_behaviour + 2 * i + kind] - unknowns[first_behaviour + 2 * commonest_ + kind]);
      }
      spread += square(unknowns[first_behaviour + 2 * i] - mean_medium) / static_cast<double>(behaviours_.size());
    }
    return 0.1 * unseen + 0.002 * (spread + square(mean_medium - 0.4) + square(unknowns[brief_share] - 0.5)) +
           0.0005 * square(unknowns[medium_mean] - 1.5);
  }

  static constexpr double kBriefLivesInEden = 5;
  static constexpr double kFailureMargin = 1.05;

  std::span<const Interval> intervals_;
  const JvmSetup& setup_;
  bool begins_late_;
  double eden_ = 0;  // These three are means over the young collections.
  double kept_ = 0;
  double promoted_ = 0;
  double scavenges_ = 0;
  double total_ = 0;
  double old_at_first_ = 0;
  std::size_t commonest_ = 0;  // The behaviour with most young collections.
  std::vector<Behaviour> behaviours_;
  std::vector<double> lives_;
};

}  // namespace

Lifetimes fit_lifetimes(std::span<const Interval> intervals, const LoggedRun& run, const JvmSetup& setup,
                        unsigned threads) {
  return LifetimeFit(intervals, run, setup).best(threads);
}

}  // namespace gcsim
