#include "reports/tables/stored_runs.h"

#include "model/base/input_error.h"

namespace gcsim {

std::string_view RunRow::axis(std::string_view name) const {
  return cells().file().text(index(), cells().file().index_of(name));
}

CollectorKind RunRow::collector() const {
  const std::optional<Named<CollectorKind>> named = (*this)[kRuns.collector];
  if (!named) return {};
  if (const std::optional<CollectorKind> found = find_collector(named->name)) return *found;
  throw InputError("this gcsim knows no collector \"" + std::string(named->name) + '"');
}

bool RunRow::is_old_filled_by(double bytes) const {
  const double limit = number_or_zero(kRuns.max_old);
  return limit > 0 && bytes >= 0.98 * limit;
}

StoredRuns::StoredRuns(const std::filesystem::path& folder, const CsvPart& part)
    : StoredTable(kRuns.with_measures_last(), folder, part) {}

}  // namespace gcsim
