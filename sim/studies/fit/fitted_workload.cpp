#include "sim/studies/fit/fitted_workload.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

// To about four digits, in a unit that reads well.
std::string size_text(double bytes) {
  for (const auto& [unit, letter] : {std::pair{kGiB, 'g'}, {kMiB, 'm'}, {kKiB, 'k'}}) {
    const double count = bytes / as_number(unit);
    if (count >= 1)
      return count < 1000 ? fmt::format("{:.4g}{}", count, letter) : fmt::format("{:.0f}{}", count, letter);
  }
  return fmt::format("{:.0f}", std::max(bytes, 1.0));
}

std::string time_text(double seconds) {
  for (const auto& [unit, name] : {std::pair{1.0, "s"}, {1e-3, "ms"}, {1e-6, "us"}, {1e-9, "ns"}}) {
    const double count = seconds / unit;
    if (count >= 1) return count < 999 ? fmt::format("{:.3g}{}", count, name) : fmt::format("{:.0f}{}", count, name);
  }
  return fmt::format("{:.0f}ps", seconds * 1e12);
}

Spelled<Bytes> rounded_size(double bytes) {
  const std::string text = size_text(bytes);
  return {text, parse_size(text)};
}

Spelled<Duration> rounded_duration(double seconds) {
  const std::string text = time_text(seconds);
  return {text, to_duration(parse_time(text))};
}

// Rounded down, so that shares never add up to more than the whole.
Spelled<double> rounded_share(double share) {
  int decimals = 1;
  double scale = 10;
  for (; share * 100 * scale < 100 && decimals < 6; ++decimals) scale *= 10;
  const double percent = std::floor(share * 100 * scale) / scale;
  return {fmt::format("{:.{}f}%", percent, decimals), percent / 100};
}

class WorkloadMaker {
 public:
  explicit WorkloadMaker(const FittedProgram& program) : program_(program) {
    // A simulation's time goes by objects. They are as large as keeps it quick, but small beside the spaces.
    // Each full collection visits again all that is alive, but that counts for little: fewer objects mean more noise.
    // A short log needs fewer, and the search for a program under G1 takes many more simulations.
    const Bytes region = program.jvm.setup.geometry.region_size;
    const double objects = std::clamp(1500.0 * static_cast<double>(program.intervals.size()), 40'000.0,
                                      program.is_of_g1() ? 60'000.0 : 200'000.0);
    double allocated = 0;
    double kept = 0;
    double compacted = 0;
    double promoted = 0;
    for (const Interval& interval : program.intervals) {
      const ByLifetime& shares = program.lifetimes.shares[interval.behaviour];
      allocated += interval.allocated;
      kept += interval.allocated * std::accumulate(shares.begin(), shares.end(), 0.0);
      promoted += interval.promoted;
      if (interval.full) compacted += interval.live.value_or(0);
    }
    promoted_share_ = promoted / allocated;
    const double survivors =
        mean_over_scavenges(program.intervals, [](const Interval& each) { return each.survivors + each.promoted; });
    const auto power_of_two = [](double size, double least, double most) {
      return Bytes{std::bit_floor(truncate_to_bytes(std::max(std::min(size, most), least)).count)};
    };
    // What does not fit the end of a region wastes that.
    const double most = region > Bytes{} ? as_number(region) / 16 : program.mean_eden();
    kept_size_ = power_of_two(std::max(kept, compacted / 16) / objects, 128, std::min(survivors / 32, most / 2));
    garbage_size_ =
        power_of_two(allocated / objects, 512, std::min(program.mean_eden() / 64, region > Bytes{} ? 4 * most : most));
  }

  [[nodiscard]] FittedWorkload make() const { return {kept_size_, garbage_size_, phases()}; }

 private:
  struct Length {
    double bytes = 0;
    double seconds = 0;
    double humongous = 0;  // Beside those bytes.

    Length operator/(std::size_t parts) const {
      const auto count = static_cast<double>(parts);
      return {bytes / count, seconds / count, humongous / count};
    }
  };

  [[nodiscard]] std::vector<FittedPhase> phases() const {
    std::vector<FittedPhase> phases;
    if (const HumongousObjects& humongous = program_.humongous; humongous.permanent > 0) {
      // The phase ends with the object that completes its length.
      FittedPhase& phase = phases.emplace_back(
          filled({"humongous objects that stay"}, {(humongous.permanent - 0.5) * humongous.size}, {}));
      phase.kept.push_back({.share = {"100%", 1}, .size = rounded_size(humongous.size)});
    }
    if (const double bytes = program_.warm_up(); bytes > 0) {
      const Length first = length_of(program_.phases.front(), 0);
      ByLifetime shares{};
      shares[forever] = program_.lifetimes.alive_before * program_.corrections.permanent / bytes;
      phases.push_back(filled({"before the log"}, {bytes, bytes * first.seconds / first.bytes}, shares));
    }
    for (const LoggedPhase& logged : program_.phases) phases.push_back(phase_of(logged));

    // A log ends at its last collection. Half an eden more makes sure of that one, and is the best guess of what
    // followed.
    const LoggedPhase& last = program_.phases.back();
    if (last.requested_collections == 0) {
      const Length usual = length_of(last, last.behaviour);
      // A heap that ends full has room for nothing more.
      const Interval& end = program_.intervals.back();
      const double bytes = std::max(end.allocated, end.scavenged ? program_.mean_eden() : 0) / 2;
      phases.push_back(filled({"after the log"}, {bytes, bytes * usual.seconds / usual.bytes},
                              end.scavenged ? shares_of(last.behaviour) : ByLifetime{}));
    }
    return phases;
  }

  [[nodiscard]] Length length_of(const LoggedPhase& logged, std::size_t behaviour) const {
    Length length;
    for (std::size_t i = logged.begin; i < logged.end; ++i) {
      if (program_.intervals[i].behaviour != behaviour) continue;
      length.bytes += program_.intervals[i].allocated * program_.allocation_scale;
      length.seconds += program_.intervals[i].seconds;
      if (const HumongousObjects& humongous = program_.humongous; humongous.size > 0) {
        length.humongous += program_.intervals[i].humongous * humongous.size / humongous.footprint;
      }
    }
    if (logged.begin == 0 && behaviour == logged.behaviour) length.bytes += std::max(program_.delay, -length.bytes / 2);
    return length;
  }

  [[nodiscard]] ByLifetime shares_of(std::size_t behaviour) const {
    ByLifetime shares = program_.lifetimes.shares[behaviour];
    const Corrections& by = program_.corrections;
    shares[lasting] = std::max(shares[lasting] + (by.promotion - 1) * promoted_share_, 0.0) * by.survival;
    for (const LifetimeKind kind : {brief, medium}) shares[kind] *= by.survival * by.passing;
    // What is no longer kept for good was still promoted.
    shares[lasting] += std::max(1 - by.permanent, 0.0) * shares[forever];
    shares[forever] = shares[forever] * by.permanent + std::exchange(shares[leaking], 0) * by.leak;
    const double all = std::max(std::accumulate(shares.begin(), shares.end(), 0.0), 1.0);
    for (double& share : shares) share /= all;
    return shares;
  }

  // Requested collections and bursts are spread evenly over the phase. A burst comes first, or a requested collection
  // would take it before it was promoted.
  [[nodiscard]] FittedPhase phase_of(const LoggedPhase& logged) const {
    FittedPhase phase{logged.end == logged.begin + 1 ? fmt::format("pause {}", logged.end)
                                                     : fmt::format("pauses {} to {}", logged.begin + 1, logged.end)};
    const std::size_t rounds = std::max<std::size_t>(logged.requested_collections, 1);
    if (rounds > 1) phase.repeat = rounds;
    if (logged.requested_collections > 0) phase.gc = logged.request;
    const Length quiet = length_of(logged, logged.behaviour) / rounds;
    if (logged.bursts == 0) return filled(phase, quiet, shares_of(logged.behaviour));

    if (program_.lifetimes.dying == Dying::together) return without_bursts(phase, logged, rounds);

    const std::size_t bursts = std::max<std::size_t>((logged.bursts + rounds / 2) / rounds, 1);
    const Length burst = length_of(logged, logged.behaviour + 1) / (rounds * bursts);
    phase.phases.push_back({.repeat = bursts,
                            .phases = {filled({"burst"}, burst, shares_of(logged.behaviour + 1)),
                                       filled({"quiet"}, quiet / bursts, shares_of(logged.behaviour))}});
    return phase;
  }

  // The end of a burst would end a batch.
  [[nodiscard]] FittedPhase without_bursts(const FittedPhase& phase, const LoggedPhase& logged,
                                           std::size_t rounds) const {
    const Length quiet = length_of(logged, logged.behaviour);
    const Length burst = length_of(logged, logged.behaviour + 1);
    const Length whole{quiet.bytes + burst.bytes, quiet.seconds + burst.seconds, quiet.humongous + burst.humongous};
    ByLifetime shares{};
    std::ranges::transform(shares_of(logged.behaviour), shares_of(logged.behaviour + 1), shares.begin(),
                           [&](double a, double b) { return (a * quiet.bytes + b * burst.bytes) / whole.bytes; });
    return filled(phase, whole / rounds, shares);
  }

  // `of_all` is the share of all bytes that are not humongous.
  [[nodiscard]] KeptObjects kept_objects(LifetimeKind kind, double share, double of_all) const {
    KeptObjects kept{rounded_share(share * of_all)};
    if (kind == forever) return kept;
    const Corrections& by = program_.corrections;
    const double mean = program_.lifetimes.mean[kind] * (kind == lasting  ? by.lasting_life
                                                         : kind == medium ? by.medium_life
                                                                          : 1);
    if (kind == lasting && program_.lifetimes.dying == Dying::together) {
      kept.batch = rounded_size(std::max(2 * mean * share, as_number(kept_size_)));
    } else {
      kept.mean_lifetime = rounded_size(mean / of_all);
      kept.lifetime_is_fixed = kind == lasting && program_.lifetimes.dying == Dying::in_order;
    }
    return kept;
  }

  // Parallel's policy learns that the survivors overflowed only when a PLAB cannot be refilled, and large objects are
  // copied without one. So there must be as many of each smaller size, to fill the room that the larger ones leave.
  [[nodiscard]] std::vector<Bytes> sizes_that_fill_buffers() const {
    std::vector<Bytes> sizes{kept_size_};
    const JvmSetup& setup = program_.jvm.setup;
    if (!setup.has_part(part::kSizePolicy)) return sizes;
    const Bytes largest_in_buffer = std::max(to_bytes(Words{setup.flags.young_plab_size}) / 2, kKiB);
    while (sizes.back() > largest_in_buffer) {
      sizes.push_back(sizes.back() <= 16 * largest_in_buffer ? largest_in_buffer : sizes.back() / 8);
    }
    return sizes;
  }

  [[nodiscard]] FittedPhase filled(FittedPhase phase, Length length, const ByLifetime& shares) const {
    constexpr double kNegligible = 1e-3;
    const double all = std::accumulate(shares.begin(), shares.end(), 0.0);
    const double small = length.humongous > 0 ? length.bytes / (length.bytes + length.humongous) : 1;
    length.bytes += length.humongous;
    ByLifetime surviving = shares;
    surviving[brief] /= 5;
    const auto commonest = std::ranges::max_element(surviving) - surviving.begin();
    for (const LifetimeKind kind : {brief, medium, lasting, forever}) {
      if (shares[kind] <= std::max(kNegligible * all, 1e-8)) continue;
      const std::vector<Bytes> sizes = kind == commonest ? sizes_that_fill_buffers() : std::vector{kept_size_};
      const double sum = as_number(std::accumulate(sizes.begin(), sizes.end(), Bytes{}));
      for (const Bytes size : sizes) {
        phase.kept.push_back(kept_objects(kind, shares[kind] * (as_number(size) / sum), small));
        if (size != kept_size_) phase.kept.back().size = rounded_size(as_number(size));
      }
    }
    if (1 - small > 1e-8) {
      phase.kept.push_back({.share = rounded_share(1 - small),
                            .mean_lifetime = rounded_size(program_.humongous.lifetime),
                            .lifetime_is_fixed = true,
                            .size = rounded_size(program_.humongous.size)});
    }
    // A phase's duration allows for the default cost of allocating, whatever the scenario makes that.
    const double usual = seconds_to_allocate(length.bytes, CostTable{});
    const double seconds = length.seconds + usual - seconds_to_allocate(length.bytes, program_.cost_table());
    phase.allocate = rounded_size(length.bytes);
    phase.duration = rounded_duration(std::max(seconds, 1.01 * usual));
    return phase;
  }

  const FittedProgram& program_;
  Bytes kept_size_;
  Bytes garbage_size_;
  double promoted_share_ = 0;  // Of all that the log allocated.
};

}  // namespace

FittedWorkload workload_of(const FittedProgram& program) { return WorkloadMaker(program).make(); }

}  // namespace gcsim
