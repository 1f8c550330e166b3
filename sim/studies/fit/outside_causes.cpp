#include "sim/studies/fit/outside_causes.h"

#include <algorithm>

#include "model/collectors/cms/cycle_rules.h"
#include "model/events/logged_rules.h"
#include "sim/logs/replay/log_replay.h"
#include "sim/studies/fit/intervals.h"

namespace gcsim {
namespace {

// CMS logs no cause. Its own are a timer, the occupancy, a generation that has just grown, and a forecast that the room
// will be gone by the cycle's end.
bool is_unprompted_under_cms(const LoggedRun& run, const CycleRecord& cycle, const Flags& flags) {
  constexpr double kLeastUsualOccupancy = 0.5;
  constexpr std::uint64_t kPaddingOfForecast = 3;
  const std::vector<LoggedCollection>& all = run.collections;
  const std::size_t last = cycle.after_gc - 1;
  const bool has_grown = last > 0 && all[last].old.capacity > all[last - 1].old.capacity;
  Bytes promoted;
  for (std::size_t i = last; i < std::min<std::size_t>(last + cycle.young_collections + 2, all.size()); ++i)
    promoted += all[i].promoted();
  const double occupancy = std::min(kLeastUsualOccupancy, initiating_occupancy(flags));
  return flags.cms_trigger_interval < 0 && !has_grown &&
         as_real(cycle.old_before) < occupancy * as_real(cycle.old_capacity) &&
         cycle.old_before + all[last].young.capacity + kPaddingOfForecast * promoted < cycle.old_capacity;
}

}  // namespace

// Some logs name no causes, but nothing in the heap explains a timer's System.gc() either.
std::vector<bool> find_requested(const LoggedRun& run, const LoggedSetup& jvm) {
  struct Verdicts final : Listener {
    void on_collection(const CollectionRecord& collection) override {
      unexplained.push_back(collection.reason.rule == rule::kUnexplained || collection.reason.rule == rule::kUnjudged);
    }
    std::vector<bool> unexplained;
  } verdicts;
  replay_log(run, jvm, verdicts);
  std::vector<bool> requested;
  for (std::size_t i = 0; i < run.collections.size(); ++i) {
    const LoggedCollection& each = run.collections[i];
    const bool had_room = each.old.before < each.old.capacity / 10 * 9 && each.young_step == YoungStep::none;
    requested.push_back(each.is_requested() || (i > 0 && fails_by_fragmentation(run.collections[i - 1])) ||
                        (each.cause == GcCause::unstated && had_room && verdicts.unexplained.at(i)));
  }
  return requested;
}

bool fails_by_fragmentation(const LoggedCollection& collection) {
  return collection.is_young() && collection.promotion_failed && !collection.regions &&
         collection.used_before() < collection.old.capacity;
}

std::uint64_t count_unprompted_cycles(const LoggedRun& run, const JvmSetup& setup) {
  return static_cast<std::uint64_t>(std::ranges::count_if(run.cycles, [&](const CycleRecord& cycle) {
    if (cycle.after_gc == 0) return false;
    return run.dialect().has_regions ? run.collections[cycle.after_gc - 1].cause == GcCause::metadata_threshold
                                     : is_unprompted_under_cms(run, cycle, setup.flags);
  }));
}

}  // namespace gcsim
