#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "reports/study_info.h"
#include "reports/tables/table_names.h"

namespace gcsim {

inline constexpr std::string_view kManifestFile = "manifest.json";

struct InputFile {
  std::string path;
  std::optional<std::string> sha256{};  // A pipe has none.
};

// manifest.json: what a results folder holds, and all that repeats it.
struct Manifest {
  StudyInfo study;
  std::string gcsim_version{};
  std::vector<std::string> command{};
  std::string scenario = "null";  // Resolved, as JSON. For `log`, whatever else decides the results.
  std::vector<std::uint64_t> seeds{};
  std::vector<InputFile> inputs{};
  std::uint64_t runs = 0;
  std::vector<Detail> details{};

  std::string hash{};  // Stands for the version, the scenario and the inputs' content.
  bool finished = false;
  std::vector<std::string>
      other_files{};  // The report and Slurm's scripts: relative, with the folders that they are in.

  // The tables and the log of the finished study.
  [[nodiscard]] std::vector<std::string> result_files() const;
  // Stands for all but the inputs' content, which takes time to find out.
  [[nodiscard]] std::string settings_hash() const;
};

// None if the folder has no manifest of gcsim's. One that is damaged, or of a later release, is an InputError.
std::optional<Manifest> read_manifest(const std::filesystem::path& folder);
// The same, where there must be one.
Manifest read_results(const std::filesystem::path& folder);
void write_manifest(const std::filesystem::path& folder, const Manifest& manifest);

}  // namespace gcsim
