#pragma once

#include <filesystem>
#include <string>

#include "reports/tables/stored_runs.h"
#include "sim/studies/results/manifest.h"

namespace gcsim {

// Finished results of `run` or `compare`, from which runs are taken. Any other folder is an InputError.
struct SourceStudy {
  explicit SourceStudy(const std::filesystem::path& results);

  // Two studies have the same one if they ran the same program. It means nothing if the workload is an axis.
  [[nodiscard]] std::string workload_identity() const;
  // Likewise for all else that decides a run and is in no column, such as the flags, the costs and gcsim's code.
  [[nodiscard]] std::string jvm_identity() const;

  std::filesystem::path folder;
  Manifest manifest;
  StoredRuns runs;
};

}  // namespace gcsim
