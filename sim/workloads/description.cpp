#include "sim/workloads/description.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "sim/workloads/limits.h"

namespace gcsim {
namespace {

constexpr double kDefaultRate = 500 * 0x1p20;
constexpr std::uint64_t kDefaultMedianSize = 40;
// A turn lasts no longer than this: a thread that allocates little must do so often, not in rare lumps.
constexpr double kMomentSeconds = 1e-3;
constexpr double kShareTolerance = 1e-6;

// A kind of object, and its share of some threads' bytes if that was given.
struct MixEntry {
  std::size_t kind;
  std::optional<double> share;
};
using Mix = std::vector<MixEntry>;

// Threads of one kind. What they do not say comes from the phase in which they run.
struct InheritedThreads {
  std::uint32_t count = 1;
  std::optional<double> rate;
  std::optional<Mix> mix;
  std::string name;
};

// What a phase passes on to those inside it.
struct Inheritance {
  double rate = kDefaultRate;
  std::size_t plain_kind = 0;  // Objects of the default size that die at once.
  Mix mix;
  std::vector<InheritedThreads> thread_groups{InheritedThreads{}};
};

void refuse_keys(const json::Node& place, std::initializer_list<const char*> keys, std::string_view reason) {
  for (const char* key : keys) {
    if (const std::optional<json::Node> given = place.member(key)) given->fail(reason);
  }
}

// A key that would do nothing is a mistake, and is better told than ignored.
void check_keys_apply(const ObjectsDescription& given) {
  const json::Node& place = *given.place;
  const bool has_referent = given.reference && given.reference != ReferenceKind::final;
  if (given.structure == Structure::none) refuse_keys(place, {"count", "capacity"}, R"(needs a "structure")");
  if (given.size) refuse_keys(place, {"shape"}, R"(give "size" or "shape", not both)");
  if (given.count) refuse_keys(place, {"capacity"}, R"(give "count" or "capacity", not both)");
  if (given.structure != Structure::tree) refuse_keys(place, {"fanout"}, "is for a tree alone");
  if (given.structure != Structure::queue) refuse_keys(place, {"unlink"}, "is for a queue alone");
  if (given.structure != Structure::cache) refuse_keys(place, {"evict", "reads"}, "is for a cache alone");
  if (!has_referent) {
    refuse_keys(place, {"referent_lifetime", "reads"}, R"(needs a soft, weak or phantom "reference")");
  } else if (given.structure == Structure::queue) {
    refuse_keys(place, {"reference"}, "a queue holds its nodes strongly; a cache can hold references");
  }
  if (given.structure == Structure::queue || given.structure == Structure::cache) {
    if (!given.count && !given.capacity) place.fail(R"(a queue or cache needs a "count" or a "capacity")");
    if (given.lifetime && given.lifetime->measure != Lifetime::Measure::phase &&
        !given.lifetime->length.is_always(Distribution::kEndless)) {
      refuse_keys(place, {"lifetime"},
                  R"(a queue or cache lives "forever" or for a "phase"; its size decides how long its objects live)");
    }
  }
}

void check_limits(const Workload& workload, const json::Node& place) {
  const WorkloadTotals totals = expected_totals(workload.program);
  const auto check = [&](double amount, double limit, std::string_view what) {
    if (amount > limit) place.fail(fmt::format("this comes to {:.3g} {}; the limit is {:g}", amount, what, limit));
  };
  check(totals.bytes / 0x1p40, static_cast<double>(limits::kWorkloadBytes.count) / 0x1p40, "terabytes");
  check(totals.objects, limits::kWorkloadObjects, "objects");
  check(totals.seconds / (24 * 3600), limits::kWorkloadTime.count(), "days");
  check(totals.thread_phases, limits::kPhasesRun, "phases, counting each once for each of its threads");
}

class Resolver {
 public:
  Workload run(const PhaseDescription& description) {
    const std::size_t plain_kind = add_kind({.size = Distribution::log_normal(kDefaultMedianSize, 2)});
    workload_.program = phase(description, {.plain_kind = plain_kind});
    check_limits(workload_, *description.place);
    return std::move(workload_);
  }

 private:
  Phase phase(const PhaseDescription& given, Inheritance from) {
    if (given.rate) from.rate = *given.rate;
    if (given.size) from.plain_kind = add_kind({.size = *given.size});
    if (given.objects) from.mix = mix(*given.objects, from);
    if (given.threads) from.thread_groups = thread_groups(given, from);
    count_mixes(from, *given.place);

    Phase result{.repeat = given.repeat, .gc = given.gc, .allocate = given.allocate, .duration = given.duration};
    if (given.phases.empty()) {
      add_threads(result, from);
      check_length(given, result);
    } else {
      refuse_keys(*given.place, {"allocate", "duration"},
                  R"(what has "phases" is as long as they are; put this in one of them)");
      for (const PhaseDescription& part : given.phases) result.phases.push_back(phase(part, from));
    }
    return result;
  }

  // Inheritance multiplies, so a short text could describe a very large workload.
  void count_mixes(const Inheritance& from, const json::Node& place) {
    mix_entries_ += from.mix.size();
    for (const InheritedThreads& threads : from.thread_groups)
      mix_entries_ += 1 + (threads.mix ? threads.mix->size() : from.mix.size());
    if (mix_entries_ > limits::kMixEntries) {
      place.fail(fmt::format(R"(the phases so far have or inherit more than {} entries of "threads" and "objects")",
                             limits::kMixEntries));
    }
  }

  static void check_length(const PhaseDescription& given, const Phase& phase) {
    if (!given.allocate && !given.duration && !given.gc) {
      given.place->fail(R"(expected a length: "allocate", "duration" or a list of "phases")");
    }
    if (given.allocate && given.duration) {
      refuse_keys(*given.place, {"rate"}, R"(follows from "allocate" and "duration"; give two of the three)");
    }
    if (given.allocate && !given.allocate->is_always(0) && phase.bytes_per_second == 0) {
      refuse_keys(*given.place, {"allocate"}, "cannot be reached at a rate of 0");
    }
  }

  std::vector<InheritedThreads> thread_groups(const PhaseDescription& given, const Inheritance& from) {
    std::vector<InheritedThreads> result;
    std::uint64_t threads = 0;
    for (const ThreadsDescription& group : *given.threads) {
      result.push_back({.count = group.count, .rate = group.rate, .name = group.name});
      if (group.objects) result.back().mix = mix(*group.objects, from);
      threads += group.count;
    }
    if (threads > limits::kWorkloadThreads || result.size() > limits::kThreadGroups) {
      refuse_keys(*given.place, {"threads"},
                  fmt::format("the limit is {} threads in {} groups", limits::kWorkloadThreads, limits::kThreadGroups));
    }
    return result;
  }

  void add_threads(Phase& phase, const Inheritance& from) {
    const auto rate_of = [&](const InheritedThreads& threads) {
      return threads.count == 0 ? 0 : threads.rate.value_or(from.rate);
    };
    for (const InheritedThreads& threads : from.thread_groups) phase.bytes_per_second += rate_of(threads);
    const WorkloadTotals totals = expected_totals(phase);
    const double bytes_in_a_moment = totals.bytes * kMomentSeconds / std::max(totals.seconds, 1e-9);
    for (const InheritedThreads& threads : from.thread_groups) {
      ThreadGroup& group =
          phase.threads.emplace_back(ThreadGroup{.name = threads.name, .count = threads.count, .share = 0});
      if (rate_of(threads) == 0) continue;
      group.share = rate_of(threads) / phase.bytes_per_second;
      const double turn = bytes_in_a_moment * group.share / threads.count;
      group.turn = Bytes{static_cast<std::uint64_t>(std::clamp(turn, 1.0, as_number(kLongestTurn)))};
      add_runs(group, threads.mix.value_or(from.mix), from.plain_kind);
    }
  }

  // Shares are of bytes, and choices are of runs. What is left goes to the kinds with no share, or to plain objects.
  void add_runs(ThreadGroup& group, Mix entries, std::size_t plain_kind) {
    double left = 1;
    for (const MixEntry& entry : entries) left -= entry.share.value_or(0);
    const auto unshared = std::ranges::count(entries, std::optional<double>{}, &MixEntry::share);
    if (unshared == 0 && left > kShareTolerance) entries.push_back({plain_kind, left});

    std::vector<double> weights;
    for (const MixEntry& entry : entries) {
      const double share = entry.share ? *entry.share : left / static_cast<double>(unshared);
      const double objects_per_byte = share / footprints_[entry.kind];
      if (objects_per_byte <= 0) continue;
      const double run = std::ceil(objects_per_byte * as_number(group.turn) / 2);
      group.runs.push_back({entry.kind, static_cast<std::uint32_t>(run)});
      workload_.guesses_shapes |= !workload_.kinds[entry.kind].shape;
      weights.push_back(objects_per_byte / run);
      group.objects_per_byte += objects_per_byte;
    }
    group.choice = WeightedChoice(weights);
  }

  Mix mix(const std::vector<ObjectsDescription>& list, const Inheritance& from) {
    Mix result;
    double total = 0;
    for (const ObjectsDescription& given : list) {
      result.push_back({find_or_add_kind(given, from), given.share});
      total += given.share.value_or(0);
      if (total > 1 + kShareTolerance) {
        refuse_keys(*given.place, {"share"}, fmt::format("brings the shares to {:g}%, above 100%", total * 100));
      }
    }
    return result;
  }

  std::size_t find_or_add_kind(const ObjectsDescription& given, const Inheritance& from) {
    const auto known = kinds_by_name_.find(given.name);
    if (known == kinds_by_name_.end()) {
      const std::size_t kind = add_kind(new_kind(given, from));
      if (!given.name.empty()) kinds_by_name_.emplace(given.name, kind);
      return kind;
    }
    for (const auto& [key, value] : given.place->members()) {
      if (key == "name" || key == "share") continue;
      value.fail(fmt::format(R"("{:.60}" is described earlier, so only its "share" may be given here)", given.name));
    }
    return known->second;
  }

  [[nodiscard]] ObjectFamily new_kind(const ObjectsDescription& given, const Inheritance& from) const {
    check_keys_apply(given);
    ObjectFamily kind{.size = given.size.value_or(workload_.kinds[from.plain_kind].size),
                      .shape = given.shape,
                      .lifetime = given.lifetime.value_or(Lifetime{}),
                      .structure = given.structure,
                      .fanout = given.fanout,
                      .unlink = given.unlink,
                      .evict = given.evict,
                      .reads = given.reads,
                      .reference = given.reference,
                      .referent_lifetime = given.referent_lifetime};
    if (kind.shape && kind.shape->pointers < kind.slots()) {
      refuse_keys(*given.place, {"shape"},
                  fmt::format(R"(needs "pointers" of at least {}, for the links of its structure)", kind.slots()));
    }
    if (given.count) kind.count = *given.count;
    if (given.capacity) {
      kind.count = static_cast<std::uint64_t>(std::ceil(static_cast<double>(given.capacity->count) / kind.mean_size()));
    }
    if (kind.structure == Structure::cache && kind.count > limits::kCacheEntries) {
      given.place->fail(fmt::format("this cache has {} entries; the limit is {}", kind.count, limits::kCacheEntries));
    }
    return kind;
  }

  std::size_t add_kind(ObjectFamily kind) {
    footprints_.push_back(kind.mean_footprint());
    workload_.kinds.push_back(std::move(kind));
    return workload_.kinds.size() - 1;
  }

  Workload workload_;
  std::size_t mix_entries_ = 0;
  std::vector<double> footprints_;  // Of each kind.
  std::map<std::string, std::size_t> kinds_by_name_;
};

}  // namespace

Workload resolve(const PhaseDescription& description) { return Resolver().run(description); }

}  // namespace gcsim
