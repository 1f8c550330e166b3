#include "sim/logs/likeliest_setup.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "model/collectors/generational/initial_sizes.h"
#include "model/jvm/hotspot_collectors.h"
#include "sim/logs/log_replay.h"

namespace gcsim {
namespace {

using Release = std::pair<unsigned, unsigned>;  // A major version and its update.
constexpr unsigned kAnyUpdate = std::numeric_limits<unsigned>::max();

struct Releases {
  Release first;
  Release last;
  unsigned rules;
};

// Parallel's two changes went back into the updates of mid-2024, and vendors differ in which of them 17 got. Where
// rows overlap, a log's collections decide. If they cannot, the first row wins: its rules refuse least.
constexpr auto kReleases = std::to_array<Releases>({
    {{23, 0}, {25, kAnyUpdate}, 25},
    {{21, 4}, {24, kAnyUpdate}, 21},
    {{17, 12}, {17, 17}, 21},
    {{17, 12}, {17, kAnyUpdate}, 17},
    {{22, 0}, {22, kAnyUpdate}, 17},
    {{18, 0}, {21, 3}, 11},
    {{9, 0}, {17, 11}, 11},
    {{0, 0}, {8, kAnyUpdate}, 8},
});

std::vector<PromotionRules> possible_rules(const JdkRange& version) {
  const Release first{version.earliest, version.update.value_or(0)};
  const Release last{version.latest, version.update.value_or(kAnyUpdate)};
  std::vector<PromotionRules> all;
  for (const Releases& each : kReleases) {
    const bool listed = std::ranges::count(all, each.rules, &PromotionRules::jdk) > 0;
    if (each.first <= last && first <= each.last && !listed) all.push_back(promotion_rules_of(each.rules));
  }
  return all;
}

std::optional<std::string> caveat_on_rules(const LoggedRun& run, const LoggedSetup& jvm, std::size_t choices) {
  const std::string versions = run.version.in_words();
  if (!jvm.rules) {
    return fmt::format(
        "The log {} is of JDK {}, whose rules gcsim does not have. It gives no verdict on why the heap needed a full "
        "collection, nor on other weights.",
        run.file, versions);
  }
  const std::optional<unsigned> jdk = run.version.exact();
  const bool checked = jdk && promotion_rules_of(*jdk).jdk == *jdk;
  if (!run.unified || (checked && (choices == 1 || jvm.setup.collector != kParallel))) return std::nullopt;
  const std::string doubt =
      checked ? fmt::format("is of JDK {}, whose updates and vendors differ in Parallel's rules", versions)
      : jdk   ? fmt::format("is of JDK {}, whose rules gcsim has not been checked against", versions)
              : fmt::format("does not name its JDK, which is {}", versions);
  return fmt::format("The log {} {}. It is judged by the rules of JDK {}{}.", run.file, doubt, jvm.rules->jdk,
                     choices == 1 ? "" : ", since no others fit its collections better");
}

// The capacities in a log. The young generation's are without to-space.
std::optional<HeapGeometry> geometry_seen(const LoggedRun& run) {
  const auto first = std::ranges::find_if(run.collections, &LoggedCollection::has_sizes);
  if (first == run.collections.end()) return std::nullopt;
  HeapGeometry seen{.young = {first->young.capacity, first->young.capacity},
                    .old = {first->old.capacity, first->old.capacity}};
  for (const LoggedCollection& each : run.collections) {
    seen.young.max = std::max(seen.young.max, each.young.capacity);
    seen.old.max = std::max(seen.old.max, each.old.capacity);
  }
  return seen;
}

// With to-space, at the size that the flags give it. Parallel may have shrunk it since the start.
Bytes whole_young_size(const HeapGeometry& seen, const JvmSetup& setup) {
  if (setup.collector != kParallel) {
    return seen.young.max + align_down(seen.young.max / (setup.flags.survivor_ratio + 1ULL), kSpaceAlignment);
  }
  const Bytes at_first = parallel_survivor_size(seen.young.initial, setup.flags.initial_survivor_ratio - 1);
  return std::max(seen.young.initial + at_first, seen.young.max + kParallelAlignment);
}

// Whether the generations are in the proportion that they have if no flag sizes the young one.
bool has_default_shape(const HeapGeometry& seen, const JvmSetup& setup) {
  const Bytes young_share = seen.old.initial / setup.flags.new_ratio;
  const bool began_so = seen.young.initial < young_share && 3 * seen.young.initial >= 2 * young_share;
  const bool stayed_behind =
      setup.collector != kParallel && seen.young.max == seen.young.initial && seen.old.max > 2 * seen.old.initial;
  return began_so && !stayed_behind;
}

struct Heap {
  HeapGeometry geometry;
  bool stated = false;
};

// The likeliest first.
std::vector<Heap> possible_heaps(const LoggedRun& run, const Request& request, const JvmSetup& setup) {
  const bool max_is_given = request.gives(&Flags::max_heap_size);
  const Heap stated{setup.geometry, max_is_given};
  std::optional<HeapGeometry> seen = geometry_seen(run);
  if (!seen) return {stated};
  seen->initial_survivor = setup.geometry.initial_survivor;
  if (!max_is_given) return {{*seen}};
  if (request.gives(&Flags::initial_heap_size) && setup.flags.initial_heap_size == setup.flags.max_heap_size) {
    return {seen->old.max == setup.geometry.old.max ? stated : Heap{*seen}};
  }
  const bool fits = seen->old.max <= setup.geometry.old.max;
  if (request.gives(&Flags::max_new_size) || request.gives(&Flags::new_ratio) || !run.options.empty()) {
    return {fits ? stated : Heap{*seen}};
  }

  // A flag that nothing tells of may have sized the young generation.
  Heap rest_is_old{*seen};
  rest_is_old.geometry.old.max =
      std::max(seen->old.max, excess(setup.flags.max_heap_size, whole_young_size(*seen, setup)));
  std::vector<Heap> heaps{rest_is_old, {*seen}};
  // Under CMS, the young generation's default size depends on the workers.
  const bool default_is_known = setup.collector != kCms || request.gives(&Flags::parallel_gc_threads);
  if (fits && default_is_known && seen->young.max < setup.geometry.young.max) {
    const bool likeliest = !run.from_jvm_start || has_default_shape(*seen, setup);
    heaps.insert(heaps.begin() + (likeliest ? 0 : 1), stated);
  }
  return heaps;
}

bool counts_room_to_grow(const LoggedSetup& jvm) {
  return jvm.rules && (jvm.setup.collector != kParallel || jvm.rules->parallel_counts_room_to_grow);
}

// A young collection that ran shows that the old generation could have grown by what the JVM expected to promote.
class LeastOldLimit final : public Listener {
 public:
  void on_collection(const CollectionRecord& collection) override {
    if (const auto& attempt = collection.attempt) {
      reached = reached || attempt->refused || collection.promotion_failed();
      limit = std::max(limit, collection.old_before + std::min(expected_, attempt->young_used));
    }
    expected_ = collection.padded_avg_promoted;
  }

  Bytes limit;
  bool reached = false;

 private:
  Bytes expected_;
};

// An old generation that grew, and never refused or failed a promotion, need not have reached its limit.
void allow_for_growth(const LoggedRun& run, LoggedSetup& jvm) {
  GenerationSizes& old = jvm.setup.geometry.old;
  if (!counts_room_to_grow(jvm) || old.initial == old.max) return;
  LeastOldLimit least;
  replay_log(run, jvm, least);
  if (!least.reached) old.max = std::max(old.max, align_up(least.limit, kSpaceAlignment));
}

// Generations that, as logged, fill the whole heap leave nothing to guess.
bool old_limit_is_sure(const HeapGeometry& seen, const LoggedSetup& jvm) {
  const Bytes unaccounted = excess(jvm.setup.flags.max_heap_size, seen.old.max + seen.young.max);
  const bool filled = unaccounted != Bytes{} && unaccounted <= seen.young.max / 2;
  return jvm.heap_is_stated || (filled && jvm.setup.geometry.old.max == seen.old.max);
}

void add_caveats(const LoggedRun& run, LoggedSetup& jvm, std::size_t choices_of_rules) {
  const std::optional<HeapGeometry> seen = geometry_seen(run);
  if (!seen) return;  // The reader has said that such a log gets no verdict.
  std::vector<std::string>& caveats = jvm.verdict_caveats;
  if (auto caveat = caveat_on_rules(run, jvm, choices_of_rules)) caveats.push_back(std::move(*caveat));
  if (counts_room_to_grow(jvm) && !old_limit_is_sure(*seen, jvm)) {
    caveats.push_back(
        fmt::format("The old generation's limit is taken to be {}K, from the sizes in {}. If it was another, give the "
                    "JVM's -Xmx and -Xmn.",
                    jvm.setup.geometry.old.max / kKiB, run.file));
  }
  if (jvm.rules && !run.from_jvm_start) {
    caveats.push_back(
        fmt::format("The log {} begins after the JVM did, so the promotion average is unsure at first.", run.file));
  }
}

}  // namespace

void choose_likeliest_setup(const LoggedRun& run, const Request& request, LoggedSetup& jvm) {
  const std::vector<PromotionRules> rules = possible_rules(run.version);
  const std::vector<Heap> heaps = possible_heaps(run, request, jvm.setup);
  LoggedSetup trial = jvm;
  jvm.setup.geometry = heaps.front().geometry;
  jvm.heap_is_stated = heaps.front().stated;

  std::optional<std::uint64_t> fewest;
  for (const Heap& heap : heaps) {
    for (const PromotionRules& each : rules) {
      if (fewest == 0U) break;
      trial.rules = each;
      trial.setup.geometry = heap.geometry;
      trial.heap_is_stated = heap.stated;
      if (!request.gives(&Flags::max_heap_size)) allow_for_growth(run, trial);
      const std::uint64_t count = heaps.size() * rules.size() == 1 ? 0 : count_contradictions(run, trial);
      if (fewest && count >= *fewest) continue;
      fewest = count;
      jvm = trial;
    }
  }
  add_caveats(run, jvm, rules.size());
}

}  // namespace gcsim
