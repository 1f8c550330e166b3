#pragma once

#include <algorithm>
#include <deque>
#include <filesystem>
#include <functional>
#include <string>

#include "reports/tables/stored_runs.h"
#include "sim/studies/results/manifest.h"

namespace gcsim {

// An excerpt keeps the identities that all its studies share, so that it can be joined in turn.
inline constexpr const char* kWorkloadIdentityKey = "workload_identity";
inline constexpr const char* kJvmIdentityKey = "jvm_identity";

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

// Whether `get` gives the same for all.
template <class Get>
bool all_agree(const std::deque<SourceStudy>& sources, Get get) {
  const auto first = std::invoke(get, sources.front());
  return std::ranges::all_of(sources, [&](const SourceStudy& each) { return std::invoke(get, each) == first; });
}

}  // namespace gcsim
