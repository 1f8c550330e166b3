#include "reports/tables/waste_by_group.h"

#include "reports/tables/part_tables.h"

namespace gcsim {

WasteByGroup::WasteByGroup(const std::filesystem::path& folder) {
  const ThreadGroupsTable& table = kThreadGroupTlabs;
  if (!std::filesystem::exists(folder / table.info().file)) return;
  const CsvFile file(folder / table.info().file);
  const std::size_t run = file.index_of(run_axis());
  const std::size_t group = file.index_of(table.name_of(table.group));
  const std::size_t waste = file.index_of(table.name_of(table.waste));
  for (std::size_t row = 0; row < file.rows(); ++row) {
    const auto [entry, is_new] = by_group_and_run_.try_emplace(std::string(file.text(row, group)));
    if (is_new) groups.push_back(entry->first);
    entry->second[file.whole(row, run)] += file.number(row, waste);
  }
}

Estimate WasteByGroup::of(const std::string& group, const SettingRuns& setting) const {
  const std::map<std::uint64_t, double>& by_run = by_group_and_run_.at(group);
  std::vector<double> values;
  for (const RunRow& run : setting.runs) {
    const auto found = by_run.find(run.run());
    if (found != by_run.end() && (run.completed() || setting.runs.size() == 1)) values.push_back(found->second);
  }
  return estimate_mean(values);
}

}  // namespace gcsim
