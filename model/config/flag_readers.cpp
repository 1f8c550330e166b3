#include "model/config/flag_readers.h"

#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/config/estimator_flags.h"

namespace gcsim {

std::string describe_parts(CollectorParts parts) {
  // A part is named only if no name before it has covered it.
  constexpr std::array<std::pair<CollectorParts, std::string_view>, 11> kNames{{
      {part::kAll, "all"},
      {part::kWithPromotionAverage, "all but G1"},
      {part::kTenured, "Serial"},
      {part::kScavenge | part::kMarkSweep | part::kParallelOld | part::kSizePolicy, "Parallel"},
      {part::kSizePolicy, "Parallel with UseAdaptiveSizePolicy"},
      {part::kParallelOld, "Parallel with UseParallelOldGC"},
      {part::kMarkSweep, "Parallel without UseParallelOldGC"},
      {part::kParNew, "ParNew"},
      {part::kCms, "CMS"},
      {part::kG1, "G1"},
      {part::kOwn, "the collector that declares it"},
  }};
  std::vector<std::string_view> names;
  for (const auto& [named, name] : kNames) {
    if ((parts & named) != named) continue;
    names.push_back(name);
    parts &= ~named;
  }
  return fmt::to_string(fmt::join(names, ", "));
}

bool collector_reads(const JvmSetup& setup, const FlagSpec& flag) {
  return (flag.readers & setup.variant().parts) != 0 && !estimator_ignores(setup, flag);
}

std::optional<std::string> ignored_flag_notice(const JvmSetup& setup, const FlagSpec& flag) {
  if (collector_reads(setup, flag)) return std::nullopt;
  if (estimator_ignores(setup, flag)) {
    return fmt::format("the estimator {} ignores {}", setup.flags.promotion_estimator, flag.name);
  }
  return fmt::format("the {} collector ignores {}, which is read by: {}", setup.collector->name, flag.name,
                     describe_parts(flag.readers));
}

}  // namespace gcsim
