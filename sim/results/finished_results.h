#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/results/folder_lock.h"
#include "sim/results/manifest.h"

namespace gcsim {

// A folder whose tables are all as gcsim wrote them. No other gcsim changes it for as long as this lives.
class FinishedResults {
 public:
  // Merges the journals, unless that has been done.
  explicit FinishedResults(FolderLock lock);

  [[nodiscard]] const std::filesystem::path& folder() const { return lock_.folder(); }
  [[nodiscard]] const Manifest& manifest() const { return manifest_; }

  // An earlier report stays until the new one is whole. Returns a warning if it has no figures.
  [[nodiscard]] std::optional<std::string> replace_report(const std::vector<std::uint64_t>& shown_runs) const;

 private:
  FolderLock lock_;
  Manifest manifest_;
};

}  // namespace gcsim
