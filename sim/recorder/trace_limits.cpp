#include "sim/recorder/trace_limits.h"

#include <fmt/core.h>

#include "model/input_error.h"
#include "sim/scenario/quantities.h"

namespace gcsim {

void require_fine_enough(const TraceInfo& info, std::string_view name, Bytes eden) {
  if (eden >= smallest_eden_for(info)) return;
  throw InputError(fmt::format(
      "{0}: an eden of {1} is too small for this trace, which knows deaths only to within {2} of allocation and so "
      "needs an eden of at least {3}; enlarge the young generation, or record again with `gcsim record --eden {1}`",
      name, spell(eden), spell(info.death_granularity), spell(smallest_eden_for(info))));
}

std::optional<std::string> judge_shrunk_eden(const TraceInfo& info, std::string_view name, Bytes eden) {
  const Bytes served = smallest_eden_for(info);
  if (eden >= served) return std::nullopt;
  if (eden < served / 3) require_fine_enough(info, name, eden);
  return fmt::format(
      "{}: the JVM shrank eden below the {} that this trace was recorded for, so somewhat more survives than in the "
      "program; `gcsim record --eden {}` would avoid that",
      name, spell(served), spell(align_down(served / 3, kKiB)));
}

}  // namespace gcsim
