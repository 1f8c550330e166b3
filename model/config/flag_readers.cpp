#include "model/config/flag_readers.h"

#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/config/estimator_flags.h"

namespace gcsim {

CollectorParts parts_of(const JvmSetup& setup) {
  const Flags& flags = setup.flags;
  if (setup.collector == CollectorKind::parallel) {
    return part::kScavenge | (flags.use_parallel_old_gc ? part::kParallelOld : part::kMarkSweep) |
           (flags.use_adaptive_size_policy ? part::kSizePolicy : 0);
  }
  return (flags.use_par_new_gc ? part::kParNew : part::kDefNew) |
         (setup.collector == CollectorKind::cms ? part::kCms : part::kTenured);
}

std::string describe_pairing(const JvmSetup& setup) {
  const Flags& flags = setup.flags;
  if (setup.collector == CollectorKind::parallel) {
    return flags.use_parallel_old_gc ? "PSYoungGen over ParOldGen" : "PSYoungGen over PSOldGen";
  }
  return fmt::format("{} over {}", flags.use_par_new_gc ? "ParNew" : "DefNew",
                     setup.collector == CollectorKind::cms ? "CMS" : "Tenured");
}

std::string describe_parts(CollectorParts parts) {
  // A part is named only if no name before it has covered it.
  constexpr std::array<std::pair<CollectorParts, std::string_view>, 8> kNames{{
      {part::kAll, "all"},
      {part::kTenured, "Serial"},
      {part::kScavenge | part::kMarkSweep | part::kParallelOld | part::kSizePolicy, "Parallel"},
      {part::kSizePolicy, "Parallel with UseAdaptiveSizePolicy"},
      {part::kParallelOld, "Parallel with UseParallelOldGC"},
      {part::kMarkSweep, "Parallel without UseParallelOldGC"},
      {part::kParNew, "ParNew"},
      {part::kCms, "CMS"},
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
  return (flag.readers & parts_of(setup)) != 0 && !estimator_ignores(setup, flag);
}

std::optional<std::string> ignored_flag_notice(const JvmSetup& setup, const FlagSpec& flag) {
  if (collector_reads(setup, flag)) return std::nullopt;
  if (estimator_ignores(setup, flag)) {
    return fmt::format("the estimator {} ignores {}", setup.flags.promotion_estimator, flag.name);
  }
  return fmt::format("the {} collector ignores {}, which is read by: {}", name_of(setup.collector), flag.name,
                     describe_parts(flag.readers));
}

}  // namespace gcsim
