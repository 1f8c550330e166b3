#include "sim/studies/slurm.h"

#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/child_process.h"
#include "reports/shell_words.h"
#include "sim/files/file_calls.h"
#include "sim/files/output_file.h"
#include "sim/results/folder_name.h"
#include "sim/results/own_files.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScriptsFolder = "slurm";

// Slurm reads #SBATCH lines only up to the first command, so users' text, which comes after it, cannot add one.
void write_script(const fs::path& path, const std::vector<std::string>& directives, const std::string& arguments) {
  write_whole_file(
      path, fmt::format("#!/bin/sh\n#SBATCH {}\nset -e\ncd {}\nexec {} {}\n", fmt::join(directives, "\n#SBATCH "),
                        shell_word(fs::current_path()), shell_word(fs::read_symlink("/proc/self/exe")), arguments));
}

// Returns the job's number. The script's own folder is where the job's output goes.
std::string sbatch(const fs::path& script, std::vector<std::string> options) try {
  options.insert(options.begin(), {"sbatch", "--parsable"});
  options.push_back(script.filename());
  const ChildOutput answer = run_in(script.parent_path(), std::move(options), {STDOUT_FILENO});
  std::string job = answer.text.substr(0, answer.text.find_first_not_of("0123456789"));  // ";CLUSTER" may follow.
  if (answer.status != 0 || job.empty()) throw std::runtime_error("sbatch did not accept " + script.string());
  return job;
} catch (const CannotRun& error) {
  throw std::runtime_error(fmt::format("--slurm needs Slurm's sbatch on the PATH: {}", error.what()));
}

}  // namespace

SlurmJobs submit_to_slurm(const SlurmStudy& study) {
  const auto own = [](std::string_view name) { return fmt::format("{}/{}", kScriptsFolder, name); };
  std::vector<std::string> files{std::string(kScriptsFolder), own("shards.sh"), own("merge.sh"), own("merge.log")};
  for (std::uint64_t shard = 1; shard <= study.shards; ++shard)
    files.push_back(own(fmt::format("shard-{}.log", shard)));
  reserve_files(FolderLock(study.folder), files);
  make_folder(study.folder / kScriptsFolder);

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

  SlurmJobs jobs{.array = sbatch(study.folder / own("shards.sh"), {})};
  // After any outcome, so that a merge never waits for good, and its log names the shards that failed.
  jobs.merge = sbatch(study.folder / own("merge.sh"), {"--dependency=afterany:" + jobs.array});
  return jobs;
}

}  // namespace gcsim
