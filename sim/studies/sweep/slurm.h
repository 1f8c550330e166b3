#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace gcsim {

// Slurm's MaxArraySize is one more than this, unless the cluster says otherwise.
inline constexpr std::uint64_t kUsualMostSlurmTasks = 1000;

struct SlurmStudy {
  std::string name;
  std::filesystem::path folder;        // Claimed already.
  std::vector<std::string> arguments;  // Of the command that each shard repeats: "run", the scenario, and so on.
  std::uint64_t shards = 1;
  unsigned threads = 1;  // For each.
  bool report = true;
};

struct SlurmJob {
  std::string id;       // Empty if sbatch took the job and did not name it.
  std::string cluster;  // Empty unless sbatch names one.

  // "job 17 on cluster north"
  [[nodiscard]] std::string name() const;
};

// Throws an InputError if a path, or an argument's value, names what only this process can read, such as a pipe.
void require_readable_by_jobs(std::span<const std::string> arguments);

// Into the study's folder. Returns warnings.
[[nodiscard]] std::vector<std::string> write_slurm_scripts(const SlurmStudy& study);

// An array with a task for each shard. If this throws, there is none.
SlurmJob submit_shards(const SlurmStudy& study);
// It waits for the shards. If Slurm refuses it, this cancels them and throws.
SlurmJob submit_merge(const SlurmStudy& study, const SlurmJob& shards);

}  // namespace gcsim
