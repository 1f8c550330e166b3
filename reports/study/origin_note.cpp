#include "reports/study/origin_note.h"

#include <fmt/format.h>

#include "reports/study/accuracy.h"
#include "reports/text/readable.h"

namespace gcsim {

std::string origin_note(const StudyInfo& study, bool shows_times) {
  std::string origin = shows_times ? origin_with_times(study) : origin_of(study);
  if (study.caveats.empty()) return origin;
  return fmt::format("{} The results have {}: see their report.", origin, counted(study.caveats.size(), "caveat"));
}

}  // namespace gcsim
