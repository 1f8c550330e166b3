#include "sim/studies/fit/outside_causes.h"

#include <algorithm>

#include "model/collectors/cms/cycle_rules.h"
#include "model/events/logged_rules.h"
#include "sim/logs/replay/log_replay.h"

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
         as_number(cycle.old_before) < occupancy * as_number(cycle.old_capacity) &&
         cycle.old_before + all[last].young.capacity + kPaddingOfForecast * promoted < cycle.old_capacity;
}

// The collections with which a cycle began that the old objects did not call for. Class metadata starts most of those.
std::vector<std::size_t> find_unprompted_cycles(const LoggedRun& run, const JvmSetup& setup) {
  std::vector<std::size_t> found;
  for (const CycleRecord& cycle : run.cycles) {
    if (cycle.after_gc == 0) continue;
    const std::size_t last = cycle.after_gc - 1;
    if (run.dialect().has_regions ? run.collections[last].cause == GcCause::metadata_threshold
                                  : is_unprompted_under_cms(run, cycle, setup.flags)) {
      found.push_back(last);
    }
  }
  return found;
}

// The request that gives a full collection under the log's JVM, and answers other flags as this one would.
GcRequest request_like(GcCause cause, const JvmSetup& setup) {
  if (cause == GcCause::metadata_threshold && !setup.collector->has_concurrent_cycles) return GcRequest::metadata;
  const bool calls_collect_fully = !setup.flags.disable_explicit_gc && !setup.flags.explicit_gc_invokes_concurrent;
  const bool may_be_a_call = cause == GcCause::system_gc || cause == GcCause::unstated;
  return calls_collect_fully && may_be_a_call ? GcRequest::system : GcRequest::forced;
}

// Some logs name no causes, but nothing in the heap explains a timer's System.gc() either.
Requests find_requested_full_collections(const LoggedRun& run, const LoggedSetup& jvm) {
  struct Verdicts final : Listener {
    void on_collection(const CollectionRecord& collection) override {
      unexplained.push_back(collection.reason.rule == rule::kUnexplained || collection.reason.rule == rule::kUnjudged);
    }
    std::vector<bool> unexplained;
  } verdicts;
  replay_log(run, jvm, verdicts);
  Requests requests(run.collections.size());
  for (std::size_t i = 0; i < run.collections.size(); ++i) {
    const LoggedCollection& each = run.collections[i];
    if (each.kind != CollectionKind::full) continue;
    const bool had_room =
        !each.regions && each.old.before < each.old.capacity / 10 * 9 && each.young_step == YoungStep::none;
    if (i > 0 && fails_by_fragmentation(run.collections[i - 1])) {
      requests[i] = GcRequest::forced;
    } else if (each.is_requested() || (each.cause == GcCause::unstated && had_room && verdicts.unexplained.at(i))) {
      requests[i] = request_like(each.cause, jvm.setup);
    }
  }
  return requests;
}

}  // namespace

Requests find_requests(const LoggedRun& run, const LoggedSetup& jvm) {
  Requests requests = find_requested_full_collections(run, jvm);
  const std::size_t fulls =
      requests.size() - static_cast<std::size_t>(std::ranges::count(requests, Requests::value_type{}));
  const std::vector<std::size_t> cycles = find_unprompted_cycles(run, jvm.setup);
  // A phase has one kind of request, and there a cycle must not turn into a full collection.
  if (fulls > 0 && fulls + cycles.size() > kFewRequests) return requests;
  for (const std::size_t last : cycles) requests[last] = requests[last].value_or(GcRequest::metadata);
  return requests;
}

bool fails_by_fragmentation(const LoggedCollection& collection) {
  return collection.is_young() && collection.promotion_failed && !collection.regions &&
         collection.used_before() < collection.old.capacity;
}

std::uint64_t count_cycles_left_out(const LoggedRun& run, const JvmSetup& setup, const Requests& requests) {
  return static_cast<std::uint64_t>(std::ranges::count_if(
      find_unprompted_cycles(run, setup), [&](std::size_t last) { return requests[last] != GcRequest::metadata; }));
}

}  // namespace gcsim
