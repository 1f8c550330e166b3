#include "reports/suite/suite_words.h"

#include <algorithm>

#include "reports/tables/setting_names.h"
#include "reports/text/readable.h"

namespace gcsim {

std::string extent_of(const Suite& suite) {
  return counted(suite.workloads.size(), "workload") +
         (suite.heap_factors.size() > 1 ? " in " + counted(suite.heap_factors.size(), "heap size") : "");
}

std::string meaning_of_ratios(const Suite& suite) {
  return "A ratio is a setting's value divided by that of " + name_of_baselines(suite) + ", so 0.90 means 10% less.";
}

std::string name_of_baselines(const Suite& suite) {
  std::vector<std::string> names;
  for (const SuiteGroup& group : suite.groups()) {
    const bool is_default = group.baseline->is_default && group.varied_axes.size() == 1;
    names.push_back(is_default ? "the default " + axis_names(group.baseline->first, group.varied_axes)
                               : group.name_of(*group.baseline));
  }
  return std::ranges::count(names, names.front()) == std::ssize(names) ? names.front() : "the baseline";
}

}  // namespace gcsim
