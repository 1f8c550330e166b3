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

}  // namespace gcsim
