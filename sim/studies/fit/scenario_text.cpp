#include "sim/studies/fit/scenario_text.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

// To about four digits, in a unit that reads well.
std::string size_text(double bytes) {
  for (const auto& [unit, letter] : {std::pair{kGiB, 'g'}, {kMiB, 'm'}, {kKiB, 'k'}}) {
    const double count = bytes / as_real(unit);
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

// Rounded down, so that shares never add up to more than the whole.
std::string share_text(double share) {
  int decimals = 1;
  double scale = 10;
  for (; share * 100 * scale < 100 && decimals < 6; ++decimals) scale *= 10;
  return fmt::format("{:.{}f}%", std::floor(share * 100 * scale) / scale, decimals);
}

std::string caveats_member(const std::vector<std::string>& caveats) {
  if (caveats.empty()) return "";
  std::vector<std::string> items(caveats.size());
  // They may quote a file's name or a line of it, which need not be UTF-8.
  std::ranges::transform(caveats, items.begin(), [](const std::string& caveat) {
    return nlohmann::json(caveat).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  });
  return fmt::format("\n  \"caveats\": [\n    {}\n  ],", fmt::join(items, ",\n    "));
}

double mean_eden(const FittedProgram& program) {
  return mean_over_scavenges(program.intervals, [](const Interval& each) { return each.allocated; });
}

class ScenarioWriter {
 public:
  explicit ScenarioWriter(const FittedProgram& program) : program_(program) {
    // A simulation's time goes by objects. They are as large as keeps it quick, but small beside the spaces.
    // Each full collection visits again all that is alive, but that counts for little: fewer objects mean more noise.
    constexpr double kObjects = 500'000;
    double allocated = 0;
    double kept = 0;
    double compacted = 0;
    for (const Interval& interval : program.intervals) {
      const ByLifetime& shares = program.lifetimes.shares[interval.behaviour];
      allocated += interval.allocated;
      kept += interval.allocated * std::accumulate(shares.begin(), shares.end(), 0.0);
      if (interval.full) compacted += interval.live.value_or(0);
    }
    const double survivors =
        mean_over_scavenges(program.intervals, [](const Interval& each) { return each.survivors + each.promoted; });
    const auto power_of_two = [](double size, double least, double most) {
      return Bytes{std::bit_floor(truncate_to_bytes(std::max(std::min(size, most), least)).count)};
    };
    kept_size_ = power_of_two(std::max(kept, compacted / 16) / kObjects, 128, survivors / 32);
    garbage_size_ = power_of_two(allocated / kObjects, 512, mean_eden(program) / 128);
  }

  [[nodiscard]] std::string text() const {
    const JvmSetup& setup = program_.jvm.setup;
    std::vector<std::string> costs;
    for (const CostEntry& entry : kCostEntries) {
      const Picoseconds cost = program_.costs.*entry.field;
      if (cost != CostTable{}.*entry.field)
        costs.push_back(fmt::format(R"("{}": "{}")", entry.name, time_text(static_cast<double>(cost.count) * 1e-12)));
    }
    return fmt::format(R"({{
  "name": "{}",
  "description": "Fitted to a GC log. Lifetimes are in bytes allocated, and the sizes of objects are arbitrary.",{}
  "jdk": {},
  "machine": {{"processors": {}, "memory": "{}"}},
  "flags": ["{}"],
  "workload": {{
    "size": "{}",
    "phases": [
      {}
    ]
  }},
  "costs": {{
    {}
  }}
}}
)",
                       program_.name, caveats_member(program_.caveats), setup.jdk.version, setup.machine.processors,
                       spell(setup.machine.memory), fmt::join(program_.jvm.options, R"(", ")"), spell(kept_size_),
                       fmt::join(phases(), ",\n      "), fmt::join(costs, ",\n    "));
  }

 private:
  struct Length {
    double bytes = 0;
    double seconds = 0;

    Length operator/(std::size_t parts) const {
      return {bytes / static_cast<double>(parts), seconds / static_cast<double>(parts)};
    }
  };

  [[nodiscard]] std::vector<std::string> phases() const {
    std::vector<std::string> phases;
    if (const double bytes = program_.warm_up(); bytes > 0) {
      const Length first = length_of(program_.stretches.front(), 0);
      ByLifetime shares{};
      shares[forever] = program_.lifetimes.alive_before * program_.live_scale / bytes;
      phases.push_back(R"({"name": "before the log", )" +
                       body({bytes, bytes * first.seconds / first.bytes}, shares, 8));
    }
    for (const Stretch& stretch : program_.stretches) phases.push_back(phase_of(stretch));

    // A log ends at its last collection. Half an eden more makes sure of that one, and is the best guess of what
    // followed.
    const Stretch& last = program_.stretches.back();
    if (last.requested_collections == 0) {
      const Length usual = length_of(last, last.behaviour);
      const double bytes = std::max(program_.intervals.back().allocated, mean_eden(program_)) / 2;
      phases.push_back(R"({"name": "after the log", )" +
                       body({bytes, bytes * usual.seconds / usual.bytes}, shares_of(last.behaviour), 8));
    }
    return phases;
  }

  [[nodiscard]] Length length_of(const Stretch& stretch, std::size_t behaviour) const {
    Length length;
    for (std::size_t i = stretch.begin; i < stretch.end; ++i) {
      if (program_.intervals[i].behaviour != behaviour) continue;
      length.bytes += program_.intervals[i].allocated * program_.allocation_scale;
      length.seconds += program_.intervals[i].seconds;
    }
    return length;
  }

  [[nodiscard]] ByLifetime shares_of(std::size_t behaviour) const {
    ByLifetime shares = program_.lifetimes.shares[behaviour];
    shares[medium] += std::max(1 - program_.live_scale, 0.0) * shares[forever];
    shares[forever] *= program_.live_scale;
    const double scale =
        std::min(program_.survival_scale, 1 / std::max(std::accumulate(shares.begin(), shares.end(), 0.0), 1e-9));
    for (double& share : shares) share *= scale;
    return shares;
  }

  // Requested collections and bursts are spread evenly over the stretch. A burst comes first, or a requested collection
  // would take it before it was promoted.
  [[nodiscard]] std::string phase_of(const Stretch& stretch) const {
    std::string text = stretch.end == stretch.begin + 1
                           ? fmt::format(R"({{"name": "pause {}", )", stretch.end)
                           : fmt::format(R"({{"name": "pauses {} to {}", )", stretch.begin + 1, stretch.end);
    const std::size_t rounds = std::max<std::size_t>(stretch.requested_collections, 1);
    if (rounds > 1) text += fmt::format(R"("repeat": {}, )", rounds);
    if (stretch.requested_collections > 0) text += R"("gc": true, )";
    const Length quiet = length_of(stretch, stretch.behaviour) / rounds;
    if (stretch.bursts == 0) return text + body(quiet, shares_of(stretch.behaviour), 8);

    const std::size_t bursts = std::max<std::size_t>((stretch.bursts + rounds / 2) / rounds, 1);
    const Length burst = length_of(stretch, stretch.behaviour + 1) / (rounds * bursts);
    return text + fmt::format(R"("phases": [{{"repeat": {}, "phases": [
        {{"name": "burst", {},
        {{"name": "quiet", {}]}}]}})",
                              bursts, body(burst, shares_of(stretch.behaviour + 1), 10),
                              body(quiet / bursts, shares_of(stretch.behaviour), 10));
  }

  // The rest of a phase, to its closing brace.
  [[nodiscard]] std::string body(Length length, const ByLifetime& shares, std::size_t indent) const {
    constexpr double kNegligible = 1e-3;
    const double all = std::accumulate(shares.begin(), shares.end(), 0.0);
    std::vector<std::string> objects;
    for (const LifetimeKind kind : {brief, medium, lasting, forever}) {
      if (shares[kind] <= std::max(kNegligible * all, 1e-8)) continue;
      const std::string lifetime =
          kind == forever
              ? R"("forever")"
              : fmt::format(R"({{"mean": "{}"}})",
                            size_text(program_.lifetimes.mean[kind] * (kind == lasting ? program_.live_scale : 1)));
      objects.push_back(fmt::format(R"({{"share": "{}", "lifetime": {}}})", share_text(shares[kind]), lifetime));
    }
    objects.push_back(fmt::format(R"({{"size": "{}"}})", spell(garbage_size_)));
    // A phase's duration allows for the default cost of allocating, whatever the scenario makes that.
    const double usual = seconds_to_allocate(length.bytes, CostTable{});
    const double seconds = length.seconds + usual - seconds_to_allocate(length.bytes, program_.costs);
    const std::string line = '\n' + std::string(indent, ' ');
    return fmt::format(R"("allocate": "{}", "duration": "{}", "objects": [{}{}]}})", size_text(length.bytes),
                       time_text(std::max(seconds, 1.01 * usual)), line, fmt::join(objects, "," + line));
  }

  const FittedProgram& program_;
  Bytes kept_size_;
  Bytes garbage_size_;
};

}  // namespace

double seconds_to_allocate(double bytes, const CostTable& costs) {
  return 1e-12 * bytes * static_cast<double>(costs.allocate_byte.count);
}

// As gently as the log promotes, if that does not take too long, so that the promotion average is not thrown.
double FittedProgram::warm_up() const {
  if (lifetimes.alive_before == 0) return 0;
  const double eden = mean_eden(*this);
  const double promoted = mean_over_scavenges(intervals, [](const Interval& each) { return each.promoted; });
  const double most_collections = std::max(20.0, static_cast<double>(intervals.size()) / 4);
  return std::max(std::min(lifetimes.alive_before / std::max(promoted, 1.0), most_collections) * eden,
                  2 * lifetimes.alive_before);
}

std::string scenario_text(const FittedProgram& program) { return ScenarioWriter(program).text(); }

}  // namespace gcsim
