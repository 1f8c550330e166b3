#include "sim/logs/replay/log_columns.h"

#include <algorithm>

namespace gcsim {

bool log_can_tell(const LoggedRun& run, const LoggedSetup& jvm, InLog condition) {
  const auto any = [&](auto property) { return std::ranges::any_of(run.collections, property); };
  const auto needs_verdict = [](const LoggedCollection& each) {
    return each.kind == CollectionKind::full && !each.is_requested() && !each.regions;
  };
  switch (condition) {
    case InLog::never: break;
    case InLog::always: return true;
    case InLog::with_time_stamps: return run.stamps != Stamps::none;
    case InLog::with_cpu_times: return run.has_cpu_times;
    case InLog::with_sizes: return any(&LoggedCollection::has_sizes);
    case InLog::with_sizes_or_failures:
      return run.dialect().has_regions || any(&LoggedCollection::has_sizes) || any(&LoggedCollection::promotion_failed);
    case InLog::with_sizes_of_cycles:
      return (!run.unified && !run.dialect().has_regions) || any(&LoggedCollection::has_sizes);
    case InLog::with_tenuring: return run.max_tenuring_threshold.has_value();
    case InLog::with_verdicts: return jvm.rules && any(&LoggedCollection::has_sizes);
    case InLog::with_verdicts_if_needed: return !any(needs_verdict) || log_can_tell(run, jvm, InLog::with_verdicts);
    case InLog::with_collector: return jvm.collector_is_known;
    case InLog::with_heap_limit: return jvm.request.gives(&Flags::max_heap_size);
    case InLog::with_soft_reference_policy:
      return !run.options.empty() ||
             jvm.setup.flags.soft_ref_lru_policy_ms_per_mb != Flags{}.soft_ref_lru_policy_ms_per_mb;
    case InLog::with_out_of_memory_error: return run.stated_error != StatedError::none;
  }
  return false;
}

}  // namespace gcsim
