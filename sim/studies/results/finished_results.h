#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "sim/studies/results/folder_lock.h"
#include "sim/studies/results/manifest.h"

namespace gcsim {

// A folder whose tables are all as gcsim wrote them. No other gcsim changes it for as long as this lives.
class FinishedResults {
 public:
  // Merges the journals, unless that has been done. Of a study that other code left unfinished, these are the finished
  // runs.
  explicit FinishedResults(FolderLock lock);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const Manifest& manifest() const { return manifest_; }

  // An earlier report stays until the new one is whole. Returns warnings.
  [[nodiscard]] std::vector<std::string> replace_report(const std::vector<std::uint64_t>& shown_runs) const;

 private:
  FolderLock lock_;
  Manifest manifest_;
  std::filesystem::path folder_;  // Of the tables.
};

}  // namespace gcsim
