#pragma once

// runs.csv, read back. Summaries, findings and figures are made from the tables alone, so that a results folder needs
// neither its traces nor its scenario to be reported on again.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "reports/measures/measures.h"
#include "reports/tables/runs_table.h"
#include "reports/tables/stored_table.h"

namespace gcsim {

// It takes a member of `kMeasures` as well as one of `kRuns`.
class RunRow : public StoredRow<FinishedRun> {
 public:
  using StoredRow::StoredRow;
  using StoredRow::operator[];
  using StoredRow::get;
  using StoredRow::has;
  using StoredRow::number;

  template <class T>
  [[nodiscard]] std::optional<T> operator[](Measure<T> measure) const {
    return (*this)[column_of<T>(measure)];
  }
  template <class T>
  [[nodiscard]] T get(Measure<T> measure) const {
    return get(column_of<T>(measure));
  }
  [[nodiscard]] bool has(const AnyMeasure& measure) const { return has(column_of<double>(measure)); }
  [[nodiscard]] std::optional<double> number(const AnyMeasure& measure) const {
    return number(column_of<double>(measure));
  }

  // Users name the axes, so these alone are found by name. One that the table lacks is an InputError.
  [[nodiscard]] std::string_view axis(std::string_view name) const;
  // All the columns of its file, axes included.
  [[nodiscard]] std::span<const std::string> column_names() const { return cells().file().columns(); }

  [[nodiscard]] std::uint64_t run() const { return get(kRuns.run); }
  [[nodiscard]] bool completed() const { return (*this)[kRuns.outcome] != Outcome::out_of_memory; }
  [[nodiscard]] bool locked_in() const { return get(kMeasures.locked_in); }
  // A log that does not tell is judged as one of the first collector. An unknown name is an InputError.
  [[nodiscard]] CollectorKind collector() const;
  // Whether so many bytes leave next to no room in its old generation, at its limit.
  [[nodiscard]] bool is_old_filled_by(double bytes) const;

 private:
  template <class T>
  static Column<FinishedRun, T> column_of(const AnyMeasure& measure) {
    return {kRuns.info().columns.size() + measure.index};
  }
};

using RunRows = std::span<const RunRow>;

class StoredRuns : public StoredTable<FinishedRun, RunRow> {
 public:
  explicit StoredRuns(const std::filesystem::path& folder, const CsvPart& part = {});
};

}  // namespace gcsim
