#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reports/study/study_info.h"
#include "reports/tables/table_names.h"

namespace gcsim {

inline constexpr std::string_view kManifestFile = "manifest.json";
inline constexpr std::string_view kShardsFolder = "shards";
inline constexpr std::string_view kExcerptKey = "taken_from";

struct InputFile {
  std::string path;
  std::optional<std::string> sha256{};  // A pipe has none.
};

// manifest.json: what a results folder holds, and all that repeats it.
struct Manifest {
  StudyInfo study;
  std::string gcsim_version{};
  std::string source{};  // The digest of its code.
  std::vector<std::string> command{};
  std::string scenario = "null";  // Resolved, as JSON. For `log`, whatever else decides the results.
  std::vector<std::uint64_t> seeds{};
  std::vector<InputFile> inputs{};
  std::uint64_t runs = 0;
  std::vector<Detail> details{};

  std::string hash{};  // study_hash(), when the study began.
  bool finished = false;
  std::map<std::string, std::string> headers{};    // By file, until it is finished: another release may merge it.
  std::map<std::string, std::string> checksums{};  // By file, once it is.
  // The report and Slurm's scripts: relative, with the folders that they are in.
  std::vector<std::string> other_files{};

  // Whether its runs were taken from other results. Its scenario then lists those, and is none that can be run.
  [[nodiscard]] bool is_excerpt() const;
  // The tables and the log of the finished study.
  [[nodiscard]] std::vector<std::string> result_files() const;
  [[nodiscard]] std::vector<std::string> all_files() const;
  // Stands for what the user asked, but not for the inputs' content, which takes time to find out.
  [[nodiscard]] std::string settings_hash() const;
  // Stands for all that decides the results.
  [[nodiscard]] std::string study_hash() const;
};

// Whether the folder's latest study waits to replace finished results. Its manifest is then among the shards.
bool is_waiting(const std::filesystem::path& folder);
std::filesystem::path manifest_in(const std::filesystem::path& folder);

// None if there is no manifest of gcsim's. One that is damaged, or of a later release, is an InputError.
std::optional<Manifest> read_manifest_file(const std::filesystem::path& file);
std::optional<Manifest> read_manifest(const std::filesystem::path& folder);
// The same, where there must be one.
Manifest read_results(const std::filesystem::path& folder);

void write_manifest(const std::filesystem::path& file, const Manifest& manifest);

}  // namespace gcsim
