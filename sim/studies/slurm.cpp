#include "sim/studies/slurm.h"

#include <array>
#include <cstdio>
#include <fstream>
#include <stdexcept>

#include <fmt/format.h>
#include <sys/wait.h>

#include "reports/readable.h"
#include "sim/results/results_folder.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScriptsFolder = "slurm";

// Slurm reads #SBATCH lines only up to the first command, so users' text, which comes after it, cannot add one.
void write_script(const fs::path& path, const std::vector<std::string>& directives, const std::string& arguments) {
  std::ofstream script(path, std::ios::binary);
  script << "#!/bin/sh\n";
  for (const std::string& directive : directives) script << "#SBATCH " << directive << '\n';
  script << fmt::format("set -e\ncd {}\nexec {} {}\n", shell_word(fs::current_path()),
                        shell_word(fs::read_symlink("/proc/self/exe")), arguments);
  if (!script.flush()) throw std::runtime_error(path.string() + ": cannot be written");
}

// Returns the job's number. The script's own folder is where the job's output goes.
std::string sbatch(const fs::path& script, const std::string& options) {
  const std::string command =
      fmt::format("cd {} && sbatch --parsable {} {}", shell_word(fs::absolute(script).parent_path()), options,
                  shell_word(script.filename()));
  std::FILE* const pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) throw std::runtime_error("cannot start sbatch");
  std::array<char, 4096> printed{};
  std::string job(printed.data(), std::fread(printed.data(), 1, printed.size(), pipe));  // "NUMBER" or "NUMBER;CLUSTER"
  job = job.substr(0, job.find_first_not_of("0123456789"));
  const int status = pclose(pipe);
  if (WIFEXITED(status) && WEXITSTATUS(status) == 127)
    throw std::runtime_error("--slurm needs Slurm's sbatch, which is not on the PATH");
  if (status != 0 || job.empty()) throw std::runtime_error("sbatch did not accept " + script.string());
  return job;
}

}  // namespace

SlurmJobs submit_to_slurm(const SlurmStudy& study) {
  const auto own = [](std::string_view name) { return fmt::format("{}/{}", kScriptsFolder, name); };
  std::vector<std::string> files{std::string(kScriptsFolder), own("shards.sh"), own("merge.sh"), own("merge.log")};
  for (std::uint64_t shard = 1; shard <= study.shards; ++shard)
    files.push_back(own(fmt::format("shard-{}.log", shard)));
  reserve_files(study.folder, files);
  fs::create_directory(study.folder / kScriptsFolder);

  const std::string folder = shell_word(fs::absolute(study.folder));
  const std::string job_name = "--job-name=gcsim-" + slug_of(study.name);
  std::string arguments = fmt::format("{} -o {} -j {} --shard \"$SLURM_ARRAY_TASK_ID/{}\"",
                                      shell_word(study.arguments.front()), folder, study.threads, study.shards);
  for (const std::string& argument : std::span(study.arguments).subspan(1)) arguments += ' ' + shell_word(argument);
  write_script(study.folder / own("shards.sh"),
               {job_name, fmt::format("--array=1-{}", study.shards), fmt::format("--cpus-per-task={}", study.threads),
                "--output=shard-%a.log"},
               arguments);
  write_script(study.folder / own("merge.sh"), {job_name + "-merge", "--output=merge.log"},
               fmt::format("report {}{}", folder, study.report ? "" : " --no-report"));

  SlurmJobs jobs{.array = sbatch(study.folder / own("shards.sh"), "")};
  // After any outcome, so that a merge never waits for good, and its log names the shards that failed.
  jobs.merge = sbatch(study.folder / own("merge.sh"), "--dependency=afterany:" + jobs.array);
  return jobs;
}

}  // namespace gcsim
