#include "tests/sim/studies/study_testing.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/csv_table.h"

namespace gcsim {

void write_burst_trace(unsigned kept_kb) {
  constexpr unsigned kObjectKb = 20;
  std::string trace = "gctrace 1\n";
  unsigned id = 0;
  const auto allocate = [&](unsigned kb, bool keep) {
    for (unsigned i = 0; i < kb / kObjectKb; ++i) {
      trace += fmt::format("alloc {} {} 0\n", ++id, kObjectKb * 1024);
      if (!keep) trace += fmt::format("drop {}\n", id);
    }
  };
  allocate(100'000, false);
  allocate(kept_kb, true);
  allocate(100'000, false);
  write_file("burst.gctrace", trace);
}

void write_scenario(const std::string& keys, const std::string& collector) {
  write_file("s.json",
             fmt::format(R"({{"flags": "{} -Xms10m -Xmx10m -Xmn4m", "workload": {{"trace": "burst.gctrace"}}{}{}}})",
                         collector, keys.empty() ? "" : ", ", keys));
}

CommandResult succeed(std::vector<std::string> arguments) {
  arguments.emplace_back("--no-report");
  CommandResult result = run_gcsim(arguments);
  EXPECT_EQ(result.status, 0) << result.err;
  return result;
}

std::map<std::string, std::string> tables_in(const std::filesystem::path& folder) {
  std::map<std::string, std::string> tables;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder)) {
    if (path.extension() == ".csv" || path.extension() == ".log") tables[path.filename()] = read_file(path);
  }
  return tables;
}

std::vector<std::string> column_of(const std::filesystem::path& table, std::string_view column) {
  const CsvTable rows(table);
  std::vector<std::string> cells;
  for (const CsvRow& row : rows.rows()) cells.emplace_back(row.text(column));
  return cells;
}

}  // namespace gcsim
