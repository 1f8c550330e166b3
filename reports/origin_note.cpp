#include "reports/origin_note.h"

#include <fmt/format.h>

#include "reports/accuracy.h"
#include "reports/readable.h"

namespace gcsim {

std::string origin_note(const StudyInfo& study) {
  if (study.caveats.empty()) return origin_of(study);
  return fmt::format("{} The results have {}: see their report.", origin_of(study),
                     counted(study.caveats.size(), "caveat"));
}

}  // namespace gcsim
