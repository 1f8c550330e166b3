#include "sim/logs/replay/unlogged_errors.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "model/collectors/g1/g1_rules.h"
#include "sim/logs/replay/g1_reasons.h"
#include "sim/logs/replay/log_replay.h"

namespace gcsim {
namespace {

// The JVM gives up on a class if even the last ditch unloads nothing.
bool frees_no_metadata(const LoggedCollection& each) {
  return each.cause == GcCause::last_ditch && each.metadata && each.metadata->after >= each.metadata->before;
}

// The first collection after which G1 would have given up, had the object still not fitted.
std::optional<std::size_t> first_last_resort(const LoggedRun& run) {
  for (std::size_t i = 0; i < run.collections.size(); ++i) {
    if (run.collections[i].regions && g1_pause_reason(run, i).rule == rule::kNoRegionsAfterFull) return i + 1;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::size_t> first_futile_streak(const LoggedRun& run, const JvmSetup& setup) {
  constexpr std::size_t kStreak = 5;
  const Flags& flags = setup.flags;
  if ((setup.variant().parts & part::kSizePolicy) == 0 || !flags.use_gc_overhead_limit) return std::nullopt;
  const auto is_little = [&](Bytes part, Bytes whole) { return part <= whole / 100 * flags.gc_heap_free_limit; };
  const Bytes limit = setup.geometry.old.max;
  std::size_t streak = 0;
  for (std::size_t i = 0; i < run.collections.size(); ++i) {
    const LoggedCollection& each = run.collections[i];
    const bool futile = !each.is_young() && !each.is_requested() && each.has_sizes() &&
                        is_little(excess(limit, each.old.after), limit) &&
                        is_little(excess(each.young.before, each.young.after), each.young.capacity);
    streak = futile ? streak + 1 : 0;
    if (streak == kStreak) return i + 2 - kStreak;
  }
  return std::nullopt;
}

std::vector<std::string> caveats_on_errors(const LoggedRun& run, const LoggedSetup& jvm) {
  std::vector<std::string> caveats;
  const auto futile = std::ranges::find_if(run.collections, frees_no_metadata);
  if (run.stated_error == StatedError::class_metadata) {
    caveats.push_back(fmt::format(
        "The JVM of {} ran out of memory for class metadata. The outcome tells only of the heap.", run.file));
  } else if (futile != run.collections.end()) {
    caveats.push_back(
        fmt::format("The JVM of {} has most likely run out of memory for class metadata: collection {}, its last "
                    "resort, freed none. The outcome tells only of the heap.",
                    run.file, futile - run.collections.begin() + 1));
  }
  if (const std::optional<std::size_t> last_resort = first_last_resort(run)) {
    if (Listener nobody; replay_log(run, jvm, nobody).outcome == Outcome::completed) {
      caveats.push_back(
          fmt::format("The JVM of {} may have run out of memory, which only the program's own output would show: "
                      "collection {} was G1's last resort.",
                      run.file, *last_resort));
    }
  }
  const std::optional<std::size_t> first = first_futile_streak(run, jvm.setup);
  if (Listener nobody; first && replay_log(run, jvm, nobody).outcome == Outcome::completed) {
    caveats.push_back(
        fmt::format("The JVM of {} may have run out of memory, which only the program's own output would show: from "
                    "collection {} on, full collections freed next to nothing, and Parallel then gives up with \"GC "
                    "overhead limit exceeded\".",
                    run.file, *first));
  }
  return caveats;
}

}  // namespace gcsim
