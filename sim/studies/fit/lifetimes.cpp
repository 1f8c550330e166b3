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
  // Of what lasts, in one interval.
  struct Births {
    double end;  // In bytes allocated, as is the length.
    double length;
    double share;
  };

  void allocate(const Interval& interval) {
    const ByLifetime& shares = lifetimes_.shares[interval.behaviour];
    for (const LifetimeKind kind : {forever, leaking})
      live_[kind] += ages_[0][kind] = shares[kind] * interval.allocated;
    for (const LifetimeKind kind : {brief, medium, lasting}) {
      if (kind == lasting && lifetimes_.dying == Dying::in_order)
        return allocate_in_order(interval.allocated, shares[kind]);
      const double lives = interval.allocated / lifetimes_.mean[kind];
      const double left = exp_of_minus(lives);
      ages_[0][kind] = shares[kind] * interval.allocated * (lives < 1e-6 ? 1 : (1 - left) / lives);
      live_[kind] = live_[kind] * left + ages_[0][kind];
      for (std::size_t age = 1; age <= oldest_; ++age) ages_[age][kind] *= left;
    }
  }

  // Those of an age are taken to be from the interval so many back.
  void allocate_in_order(double allocated, double share) {
    const double dead_before = now_ - lifetimes_.mean[lasting];
    const double dead_after = dead_before + allocated;
    births_.push_back({.end = now_ += allocated, .length = allocated, .share = share});
    const auto alive = [](const Births& births, double dead) {
      return births.share * std::clamp(births.end - dead, 0.0, births.length);
    };
    ages_[0][lasting] = alive(births_.back(), dead_after);
    live_[lasting] += ages_[0][lasting];
    for (std::size_t age = 1; age <= oldest_; ++age) {
      const Births& births = births_[births_.size() - 1 - age];
      ages_[age][lasting] *= alive(births, dead_after) / std::max(alive(births, dead_before), 1.0);
    }
    for (; first_alive_ + 1 < births_.size(); ++first_alive_) {
      const Births& births = births_[first_alive_];
      live_[lasting] -= alive(births, dead_before) - alive(births, dead_after);
      if (births.end > dead_after) break;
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
  double now_ = 0;  // These three are for what dies in order.
  std::vector<Births> births_;
  std::size_t first_alive_ = 0;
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
    eden_ = mean_eden(intervals);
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
      behaviour.net_survival += interval.net_survival * interval.allocated;
      behaviour.scavenged += interval.allocated;
    }
    if (!lives_.empty()) most_live_ = std::ranges::max(lives_);
    leaks_ = has_leak();
    commonest_ = static_cast<std::size_t>(std::ranges::max_element(behaviours_, {}, &Behaviour::scavenges) -
                                          behaviours_.begin());
    const LoggedCollection& first = run.collections.front();
    const std::uint64_t humongous =
        first.regions ? first.regions->figures.get(G1Figure::humongous_before).value_or(0) : 0;
    old_at_first_ = as_number(excess(first.old.before, setup.geometry.region_size * humongous));
  }

  [[nodiscard]] Lifetimes best(unsigned threads) const {
    constexpr double kIntervalsToEvaluate = 1e7;
    const int evaluations =
        static_cast<int>(std::clamp(kIntervalsToEvaluate / static_cast<double>(intervals_.size()), 300.0, 6000.0));
    struct Found {
      Lifetimes lifetimes;
      double misfit;
    };
    const auto search = [&](double lasting_part, Dying dying) {
      const auto objective = [&](std::span<const double> unknowns) {
        return misfit(lifetimes_at(unknowns, dying)) + implausibility(unknowns);
      };
      const Minimum minimum = minimise(objective, unknowns(lasting_part), evaluations);
      return Found{lifetimes_at(minimum.place, dying), minimum.value};
    };
    // Survivors may be few that last or many that do not, and a search from the one seldom finds the other.
    const std::launch when = threads > 1 ? std::launch::async : std::launch::deferred;
    std::future<Found> many = std::async(when, search, 0.1, Dying::at_random);
    // Under G1 the simulator decides how they die.
    const bool tries_order = !lives_.empty() && !setup_.geometry.has_regions();
    std::future<Found> in_order = std::async(tries_order ? when : std::launch::deferred, search, 0.9, Dying::in_order);
    const Found few = search(0.9, Dying::at_random);
    const Found at_random = std::ranges::min(few, many.get(), {}, &Found::misfit);
    if (!tries_order) return at_random.lifetimes;
    const Found ordered = in_order.get();
    return (ordered.misfit < 0.7 * at_random.misfit ? ordered : at_random).lifetimes;
  }

 private:
  enum : std::uint8_t { brief_share, medium_mean, lasting_mean, permanent_bytes, leaked_bytes, first_behaviour };

  struct Behaviour {
    double allocated = 0;
    double scavenges = 0;
    double promoted = 0;
    double scavenged = 0;       // Allocated before those.
    double net_survival = 0;    // In bytes.
    double kept_in_bursts = 0;  // That only full collections saw.
  };

  [[nodiscard]] double typical_share() const { return kept_ / eden_; }
  // The lifetime of what lasts, if the live set were all of that kind.
  [[nodiscard]] double turnover() const { return std::max(most_live_ / std::max(promoted_, kept_ / 100), 4.0) * eden_; }

  // How much more is alive at the end than at its least after the start.
  [[nodiscard]] double late_growth() const {
    double least = lives_.back();
    for (const Interval& each : intervals_.subspan(intervals_.size() / 8))
      least = std::min(least, each.live.value_or(least));
    return lives_.back() - least;
  }
  // It is told from a slow turnover only where it fills the heap.
  [[nodiscard]] bool has_leak() const {
    const HeapGeometry& heap = setup_.geometry;
    return !heap.has_regions() && !lives_.empty() &&
           lives_.back() > 0.8 * std::max(most_live_, as_number(heap.old.max)) && late_growth() > most_live_ / 5;
  }
  [[nodiscard]] double first_leak() const { return leaks_ ? std::sqrt(late_growth() / most_live_ / 2) : 0; }

  [[nodiscard]] std::vector<Unknown> unknowns(double lasting_part) const {
    const double most = std::sqrt(1 / typical_share());
    // Whole regions of survivors do not tell what lasts from what overflows and soon dies. Unless a collection of the
    // old regions does, the objects that soon die are no more than explain the survivors.
    const bool is_blind = setup_.geometry.has_regions() && lives_.empty();
    const double most_passing = is_blind ? std::sqrt(std::max(1 - promoted_ / kept_, 0.01)) : most;
    // Under G1 the simulator goes on to decide how the old objects die, so those must be of the kind that lasts.
    const Unknown medium_lives =
        setup_.geometry.has_regions() ? Unknown{0.9, 0.5, 1.1, 0.15} : Unknown{1.7, 0.8, 6, 0.4};
    std::vector<Unknown> all{
        {0.5, 0, most_passing, 0.3}, medium_lives, {1, 0.1, 30, 0.3}, {0.6, 0, 1.2, 0.2}, {first_leak(), 0, 1.2, 0.15}};
    for (const Behaviour& each : behaviours_) {
      const Behaviour& behaviour = each.scavenges > 0 ? each : behaviours_[commonest_];
      const double seen =
          std::max(behaviour.net_survival / std::max(behaviour.scavenged, 1.0), each.kept_in_bursts / each.allocated);
      const double survival = std::max(seen / typical_share(), 0.01);
      all.push_back({std::sqrt(survival * (1 - lasting_part) * 1.5), 0, most_passing, 0.15});
      all.push_back({std::sqrt(survival * lasting_part), 0, most, 0.15});
    }
    return all;
  }

  [[nodiscard]] Lifetimes lifetimes_at(std::span<const double> unknowns, Dying dying) const {
    Lifetimes lifetimes{.mean = {eden_ / kBriefLivesInEden, eden_ * square(unknowns[medium_mean]),
                                 turnover() * square(unknowns[lasting_mean])},
                        .dying = dying,
                        .live_set_is_known = !lives_.empty()};
    // What a program keeps for good, it mostly makes first.
    double permanent = lives_.empty() ? total_ : most_live_ * square(unknowns[permanent_bytes]);
    if (begins_late_) lifetimes.alive_before = lives_.empty() ? old_at_first_ : std::exchange(permanent, 0);
    for (std::size_t i = 0; i < behaviours_.size(); ++i) {
      const double long_lived = typical_share() * square(unknowns[first_behaviour + 2 * i + 1]);
      const double for_good = std::min(long_lived, permanent / behaviours_[i].allocated);
      permanent = std::max(0.0, permanent - for_good * behaviours_[i].allocated);
      ByLifetime shares{typical_share() * square(unknowns[brief_share]),
                        typical_share() * square(unknowns[first_behaviour + 2 * i]), long_lived - for_good, for_good,
                        0};
      const double all = std::max(sum_of(shares), 1.0);
      for (double& share : shares) share /= all;
      lifetimes.shares.push_back(shares);
    }
    // A leak shows towards the end.
    double leaked = leaks_ ? most_live_ * square(unknowns[leaked_bytes]) : 0;
    for (std::size_t i = behaviours_.size(); i-- > 0 && leaked > 0;) {
      ByLifetime& shares = lifetimes.shares[i];
      shares[leaking] = std::min(kLeakShare * shares[lasting], leaked / behaviours_[i].allocated);
      shares[lasting] -= shares[leaking];
      leaked -= shares[leaking] * behaviours_[i].allocated;
    }
    return lifetimes;
  }

  // Near the old generation's size, a little more that is alive brings many more collections.
  [[nodiscard]] double live_scale(double live) const {
    if (setup_.geometry.has_regions()) return most_live_;
    const double old = as_number(setup_.geometry.old.max);
    return std::min(most_live_, 2 * std::max(std::abs(old - live), old / 8));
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
      if (interval.live) live_error += square((heap.live() - *interval.live) / live_scale(*interval.live));
      // A young collection that failed had more to promote than it did.
      each_error += square(std::max(kFailureMargin * interval.promoted_before_failure - heap.promoted(), 0.0) / kept_);
      if (!interval.scavenged) continue;
      promoted[interval.behaviour] += heap.promoted();
      each_error += square((heap.survivors() - interval.survivors) / kept_) +
                    square((heap.promoted() - interval.promoted) / kept_);
      const std::vector<Bytes>& ages = interval.details->ages;
      for (std::size_t age = 1; age < ages.size(); ++age)
        each_error += square((heap.of_age(age) - as_number(ages[age])) / kept_);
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
  static constexpr double kLeakShare = 0.5;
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
  double most_live_ = 0;
  bool leaks_ = false;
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
