#pragma once

// The figures that have a panel for each of a few runs.

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "reports/figures/figure.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// One run's rows of the table that was asked for last, so that the figures of one table share one reading of it.
class RowsOfRun {
 public:
  RowsOfRun(std::filesystem::path folder, std::uint64_t run) : folder_(std::move(folder)), run_(run) {}

  // None if the study did not keep the table.
  template <class Row>
  std::span<const StoredRow<Row>> of(const Table<Row>& table) {
    if (file_ != table.info().file) {
      rows_.reset();
      if (exists(folder_ / table.info().file)) {
        rows_ = std::make_shared<StoredTable<Row>>(table, folder_, CsvPart{run_});
      }
      file_ = table.info().file;
    }
    if (!rows_) return {};
    return static_cast<const StoredTable<Row>*>(rows_.get())->rows();
  }

 private:
  std::filesystem::path folder_;
  std::uint64_t run_;
  std::string file_;
  std::shared_ptr<const void> rows_;  // The StoredTable of that file.
};

struct RunFigure {
  // `make` takes a run and its rows of that table, and gives a panel if there is anything to show.
  template <class Row, class Make>
  RunFigure(Figure without_panels, const Table<Row>& table, Make make)
      : frame(std::move(without_panels)),
        file(table.info().file),
        panel([&table, make](const RunRow& run, RowsOfRun& all) {
          const std::span<const StoredRow<Row>> rows = all.of(table);
          return rows.empty() ? std::nullopt : make(run, rows);
        }) {}

  Figure frame;
  std::string file;  // That it is drawn from.
  std::function<std::optional<Panel>(const RunRow&, RowsOfRun&)> panel;
};

// A few runs that a figure shows one above the other.
struct RunGroup {
  std::vector<RunRow> runs;
  std::vector<std::string> axes;           // Those that a panel's title names.
  std::vector<std::string> common_axes{};  // Those that the note names.
};

// Those that any study can have. The figures of one table stand together.
std::vector<RunFigure> general_run_figures();

// Figures with nothing to show are left out.
std::vector<Figure> figures_of(std::span<const RunFigure> declared, const RunGroup& group, RunRows all_runs,
                               const std::filesystem::path& folder);

}  // namespace gcsim
