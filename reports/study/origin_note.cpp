#include "reports/study/origin_note.h"

#include <fmt/format.h>

#include "reports/study/accuracy.h"
#include "reports/text/readable.h"

namespace gcsim {

std::string origin_note(const StudyInfo& study) {
  if (study.caveats.empty()) return origin_of(study);
  return fmt::format("{} The results have {}: see their report.", origin_of(study),
                     counted(study.caveats.size(), "caveat"));
}

}  // namespace gcsim
