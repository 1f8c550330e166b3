#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace gcsim {

struct SlurmStudy {
  std::string name;
  std::filesystem::path folder;        // Claimed already.
  std::vector<std::string> arguments;  // Of the command that each shard repeats: "run", the scenario, and so on.
  std::uint64_t shards = 1;
  unsigned threads = 1;  // For each.
  bool report = true;
};

struct SlurmJobs {
  std::string array;
  std::string merge;
};

// Writes two scripts into the folder, and submits them: an array with a task for each shard, and the merge that waits
// for it.
SlurmJobs submit_to_slurm(const SlurmStudy& study);

}  // namespace gcsim
