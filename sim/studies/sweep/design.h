#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reports/study/study_info.h"
#include "reports/tables/table_names.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

// An axis that a command crosses with those of the scenario.
struct AddedAxis {
  std::string name;
  std::vector<std::string> values;
  // The JVM options that a value stands for, which come after all others. Without this, the name is a key of the
  // scenario.
  std::function<std::vector<std::string>(const Scenario& scenario, const std::string& value)> options{};
};

// What a command adds to the study that its scenario describes.
struct StudyDesign {
  StudyInfo study{};  // The plan fills in what the scenario and its settings tell.
  std::vector<AddedAxis> axes{};
  std::vector<Detail> needed_tables{};  // Kept whatever the scenario says.
  // Axes that only another command adds. A scenario that was written for it may name them in its `baseline`.
  std::vector<std::string> absent_axes{};
  // May amend the scenario of a setting, once its axes are applied, and add notes to the study. If it returns false,
  // the setting is left out.
  std::function<bool(Scenario& scenario, StudyInfo& study)> adapt{};
};

}  // namespace gcsim
