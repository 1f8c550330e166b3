#include "reports/origin_note.h"

#include <fmt/format.h>

#include "reports/accuracy.h"
#include "reports/readable.h"

namespace gcsim {

std::string source_of(const StudyInfo& study) {
  return fmt::format("{} {}.", study.kind == StudyKind::log ? "From a log of" : "Simulated for", name_of_jdks(study));
}

std::string origin_note(const StudyInfo& study) {
  if (study.caveats.empty()) return source_of(study);
  return fmt::format("{} The results have {}: see their report.", source_of(study),
                     counted(study.caveats.size(), "caveat"));
}

}  // namespace gcsim
