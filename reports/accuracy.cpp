#include "reports/accuracy.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gcsim {

void add_causes_of_variation(const JvmSetup& jvm, std::vector<std::string>& causes) {
  const auto add_if = [&](bool applies, const std::string& cause) {
    const auto place = std::ranges::lower_bound(causes, cause);
    if (applies && (place == causes.end() || *place != cause)) causes.insert(place, cause);
  };
  const bool has_workers = jvm.collector != CollectorKind::serial || jvm.flags.use_par_new_gc;
  add_if(has_workers && jvm.flags.parallel_gc_threads > 1, "several GC workers");
  add_if(jvm.collector == CollectorKind::parallel && jvm.flags.use_adaptive_size_policy, "the adaptive size policy");
  add_if(jvm.collector == CollectorKind::cms, "concurrent CMS cycles");
}

std::string accuracy_statement(const StudyInfo& study) {
  if (study.kind == StudyKind::log) {
    return "Counts, sizes and times are the real JVM's, to the rounding of its log. Figures for other weights and "
           "estimators replay the logged promotions, and leave out that other decisions would have changed them.";
  }
  const std::string others =
      study.estimators.empty()
          ? ""
          : "No real JVM has a promotion estimator other than hotspot: a run with another shows what "
            "a JVM so changed would do, and is checked against none. What follows holds for hotspot. ";
  const std::string counts =
      study.causes_of_variation.empty()
          ? "Counts and sizes are exact: a real JVM that made the same allocations would repeat them."
          : fmt::format(
                "Counts and sizes are statistical in runs with {}, where a real JVM does not repeat itself. In any "
                "other run they are exact.",
                fmt::join(study.causes_of_variation, " or "));
  return others + counts +
         " Times, and the clearing of soft references by age, are estimates from a table of costs. Class metadata, "
         "compiled code and the JVM's own objects are not modelled.";
}

}  // namespace gcsim
