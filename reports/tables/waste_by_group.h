#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "reports/tables/settings.h"

namespace gcsim {

// thread_groups.csv, read back. A folder without it has no groups.
class WasteByGroup {
 public:
  explicit WasteByGroup(const std::filesystem::path& folder);

  // In bytes, over the setting's runs that completed, or of its only run.
  [[nodiscard]] Estimate of(const std::string& group, const SettingRuns& setting) const;

  std::vector<std::string> groups;  // As they first appear.

 private:
  std::map<std::string, std::map<std::uint64_t, double>> by_group_and_run_;
};

}  // namespace gcsim
