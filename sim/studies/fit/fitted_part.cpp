#include "sim/studies/fit/fitted_part.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/logs/replay/unlogged_errors.h"

namespace gcsim {
namespace {

constexpr std::size_t kMostCollections = 20'000;

struct Part {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

Part longest_whole_part(const std::vector<LoggedCollection>& collections) {
  Part longest;
  Part part;
  for (const LoggedCollection& each : collections) {
    if (each.follows_gap) part.begin = part.end;
    ++part.end;
    if (!each.has_sizes()) part.begin = part.end;
    if (part.size() > longest.size()) longest = part;
  }
  return longest;
}

}  // namespace

std::vector<std::string> keep_part_to_fit(LoggedRun& run, const JvmSetup& setup) {
  Part part = longest_whole_part(run.collections);
  if (part.size() == 0) {
    throw InputError(run.file +
                     ": a fit needs collections with the sizes of both generations; log with -XX:+PrintGCDetails or, "
                     "from JDK 9 on, -Xlog:gc*");
  }
  std::string_view why = "its longest stretch with nothing missing";
  const auto end_at = [&](std::size_t end, std::string_view reason) {
    if (end <= part.begin || end >= part.end) return;
    part.end = end;
    why = reason;
  };
  end_at(part.begin + kMostCollections, "a fit takes no more");
  // A real program may catch the error and go on, but a simulated one ends with it.
  if (const std::optional<std::size_t> first = first_futile_streak(run, setup))
    end_at(*first, "from there on the heap was exhausted, and Parallel gives up on such a program");
  const std::size_t all = run.collections.size();
  if (part.size() == all) return {};

  const LoggedCollection& last = run.collections[part.end - 1];
  std::erase_if(run.pauses, [&](const LoggedPause& each) { return each.start > last.start + last.length; });
  run.collections.resize(part.end);
  run.collections.erase(run.collections.begin(), run.collections.begin() + static_cast<std::ptrdiff_t>(part.begin));
  run.collections.front().follows_gap = false;
  run.from_jvm_start = run.from_jvm_start && part.begin == 0;
  run.gaps.clear();
  const auto first_pause = std::ranges::find_if(
      run.pauses, [&](const LoggedPause& each) { return each.start + each.length >= run.collections.front().start; });
  if (first_pause != run.pauses.end()) run.pauses.erase(run.pauses.begin(), first_pause);
  const auto renumber = [&](auto& records) {
    std::erase_if(records, [&](const auto& each) { return each.after_gc < part.begin || each.after_gc > part.end; });
    for (auto& each : records) each.after_gc -= part.begin;
  };
  renumber(run.cycles);
  renumber(run.lone_refusals);
  return {fmt::format("The scenario is fitted only to collections {} to {} of the log's {}: {}.", part.begin + 1,
                      part.end, all, why)};
}

}  // namespace gcsim
