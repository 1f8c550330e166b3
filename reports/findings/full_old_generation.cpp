#include "reports/findings/full_old_generation.h"

#include <fmt/format.h>

#include "reports/text/readable.h"

namespace gcsim {

std::optional<std::string> describe_if_full(const RunRow& run, Column<FinishedRun, Bytes> free_column) {
  const std::optional<double> limit = run.number(kRuns.max_old);
  const std::optional<double> free = run.number(free_column);
  if (!limit || !free || !run.is_old_filled_by(*limit - *free)) return std::nullopt;
  return fmt::format("full, with {} of {} free", readable_size(*free), readable_size(*limit));
}

}  // namespace gcsim
