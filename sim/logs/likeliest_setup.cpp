#include "sim/logs/likeliest_setup.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/collectors/generational/initial_sizes.h"
#include "model/collectors/generational/promotion_policy.h"
#include "sim/logs/possible_heaps.h"
#include "sim/logs/possible_rules.h"
#include "sim/logs/replay/log_replay.h"

namespace gcsim {
namespace {

// Every verdict rests on a replay of the promotion average.
bool can_be_judged(const LoggedSetup& jvm) {
  return jvm.dialect().verdicts != VerdictRules::none && jvm.setup.collector->promotion_weight != nullptr;
}

std::optional<std::string> caveat_on_rules(const LoggedRun& run, const LoggedSetup& jvm, std::size_t choices) {
  const std::string versions = run.version.in_words();
  if (!jvm.rules) {
    return fmt::format(
        "The log {} is of {}, whose rules gcsim does not have. It gives no verdict on why the heap needed a full "
        "collection, nor on other weights.",
        run.file, jvm.setup.collector->title);
  }
  const std::optional<unsigned> jdk = run.version.exact();
  const bool checked = jdk && nearest_jdk(*jdk).version == *jdk;
  if (!run.unified || (checked && (choices == 1 || !jvm.dialect().rules_differ_by_update))) return std::nullopt;
  const std::string doubt = checked ? fmt::format("is of JDK {}, whose updates and vendors differ in {}'s rules",
                                                  versions, jvm.setup.collector->title)
                            : jdk
                                ? fmt::format("is of JDK {}, whose rules gcsim has not been checked against", versions)
                                : fmt::format("does not name its JDK, which is {}", versions);
  return fmt::format("The log {} {}. It is judged by the rules of JDK {}{}.", run.file, doubt, jvm.rules->jdk,
                     choices == 1 ? "" : ", since no others fit its collections better");
}

bool counts_room_to_grow(const LoggedSetup& jvm) {
  return jvm.rules && jvm.setup.collector->promotion_policy->counts_room_to_grow(*jvm.rules);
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

std::string caveat_on_late_start(const LoggedRun& run, bool average_matters) {
  return fmt::format(
      "The log {} begins after the JVM did, so {}.", run.file,
      average_matters ? "the promotion average is unsure at first" : "its start is missing from all counts");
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
    const bool all_young = std::ranges::all_of(run.collections, &LoggedCollection::is_completed_young);
    caveats.push_back(caveat_on_late_start(run, /*average_matters=*/!all_young));
  }
}

// No verdict rests on it.
void take_heap_of_regions(const LoggedRun& run, LoggedSetup& jvm) {
  HeapGeometry& geometry = jvm.setup.geometry;
  jvm.heap_is_stated = jvm.request.gives(&Flags::max_heap_size);
  if (!jvm.heap_is_stated) geometry.old.max = {};
  for (const LoggedCollection& each : run.collections)
    geometry.old.max = std::max(geometry.old.max, each.heap.capacity);
  if (!run.from_jvm_start && (run.unified || geometry_seen(run))) {
    jvm.verdict_caveats.push_back(caveat_on_late_start(run, /*average_matters=*/false));
  }
  geometry.region_size = run.header.region_size.value_or(geometry.region_size);
}

}  // namespace

void choose_likeliest_setup(const LoggedRun& run, LoggedSetup& jvm) {
  if (run.dialect().has_regions) return take_heap_of_regions(run, jvm);
  const std::vector<PromotionRules> rules =
      can_be_judged(jvm) ? possible_rules(run.version) : std::vector<PromotionRules>{};
  const std::vector<PossibleHeap> heaps = possible_heaps(run, jvm.request, jvm.setup);
  LoggedSetup trial = jvm;
  jvm.setup.geometry = heaps.front().geometry;
  jvm.heap_is_stated = heaps.front().stated;

  std::optional<std::uint64_t> fewest;
  for (const PossibleHeap& heap : heaps) {
    for (const PromotionRules& each : rules) {
      if (fewest == 0U) break;
      trial.rules = each;
      trial.setup.geometry = heap.geometry;
      trial.heap_is_stated = heap.stated;
      if (!jvm.request.gives(&Flags::max_heap_size)) allow_for_growth(run, trial);
      const std::uint64_t count = heaps.size() * rules.size() == 1 ? 0 : count_contradictions(run, trial);
      if (fewest && count >= *fewest) continue;
      fewest = count;
      jvm = trial;
    }
  }
  add_caveats(run, jvm, rules.size());
}

}  // namespace gcsim
