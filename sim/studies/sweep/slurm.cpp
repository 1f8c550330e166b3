#include "sim/studies/sweep/slurm.h"

#include <optional>
#include <stdexcept>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "model/base/input_error.h"
#include "reports/text/shell_words.h"
#include "sim/studies/results/edits.h"
#include "sim/studies/results/folder_name.h"
#include "sim/studies/results/own_files.h"
#include "sim/system/child_process.h"
#include "sim/system/output_file.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScriptsFolder = "slurm";
constexpr std::string_view kShardsScript = "shards.sh";
constexpr std::string_view kMergeScript = "merge.sh";

// /dev/stdin and /dev/fd/N lead through /proc to this process's own descriptors, even where those are ordinary files.
bool is_of_this_process(fs::path path) {
  std::error_code absent;
  if (!fs::exists(path, absent) || fs::is_directory(path) || path == "/dev/null") return false;
  if (fs::is_other(path)) return true;
  for (path = fs::absolute(path); fs::is_symlink(path); path = path.parent_path() / fs::read_symlink(path)) {
    if (fs::canonical(path.parent_path()).native().starts_with("/proc/")) return true;
  }
  return false;
}

// sbatch takes options from #PBS and #BSUB lines anywhere in a script, so users' text must never begin a line.
void write_script(const fs::path& path, const std::vector<std::string>& directives, const std::string& arguments) {
  const auto on_one_line = [](const std::string& words) {
    return absl::StrReplaceAll(words, {{"\n", R"('"$newline"')"}});
  };
  write_whole_file(path, fmt::format("#!/bin/sh\n#SBATCH {}\nset -e\nnewline='\n'\ncd {}\nexec {}\n",
                                     fmt::join(directives, "\n#SBATCH "), on_one_line(shell_word(fs::current_path())),
                                     on_one_line(shell_word(fs::read_symlink("/proc/self/exe")) + ' ' + arguments)));
}

// None if it is refused; sbatch itself says why. The script's own folder is where the job's output goes.
std::optional<SlurmJob> sbatch(const SlurmStudy& study, std::string_view script, std::vector<std::string> options) {
  options.insert(options.begin(), {"sbatch", "--parsable"});
  options.emplace_back(script);
  const ChildOutput answer = run_in(study.folder / kScriptsFolder, std::move(options), {STDOUT_FILENO});
  if (answer.status != 0) return std::nullopt;
  // A site's wrapper may print other lines too.
  const RE2 job_line(R"(\s*(\d+)(?:;(\S+))?\s*)");
  SlurmJob job;
  for (const std::string& line : std::vector<std::string>(absl::StrSplit(answer.text, '\n'))) {
    RE2::FullMatch(line, job_line, &job.id, &job.cluster);
  }
  return job;
}

// A job's number means something only on its own cluster.
std::vector<std::string> on_cluster_of(const SlurmJob& job, std::vector<std::string> words) {
  if (!job.cluster.empty()) words.insert(words.end() - 1, "--clusters=" + job.cluster);
  return words;
}

bool cancel(const SlurmJob& job) try {
  return run_in(".", on_cluster_of(job, {"scancel", job.id}), {}).status == 0;
} catch (const CannotRun&) {
  return false;
}

}  // namespace

std::string SlurmJob::name() const {
  return (id.empty() ? "a job" : "job " + id) + (cluster.empty() ? "" : " on cluster " + cluster);
}

void require_readable_by_jobs(std::span<const std::string> arguments) {
  for (const std::string& argument : arguments) {
    if (argument.starts_with("-X") || argument.starts_with("-D")) continue;
    // As in --options-file=FILE and --set=workload.trace=FILE.
    for (std::size_t start = 0;; ++start) {
      if (const std::string path = argument.substr(start); is_of_this_process(path)) {
        throw InputError(path + ": Slurm's jobs cannot read a pipe or this command's input; save it in a file first");
      }
      start = argument.find('=', start);
      if (start == std::string::npos) break;
    }
  }
}

std::vector<std::string> write_slurm_scripts(const SlurmStudy& study) {
  std::vector<std::string> files{std::string(kShardsScript), std::string(kMergeScript), std::string(kChecksumsFile),
                                 "merge.log"};
  for (std::uint64_t shard = 1; shard <= study.shards; ++shard) files.push_back(fmt::format("shard-{}.log", shard));
  const FolderLock lock(study.folder);
  reserve_files(lock, in_folder(kScriptsFolder, files));

  const std::string folder = shell_word(fs::absolute(study.folder));
  const std::string job_name = "--job-name=gcsim-" + slug_of(study.name);
  std::string arguments = fmt::format("{} -o {} -j {} --shard \"$SLURM_ARRAY_TASK_ID/{}\"",
                                      shell_word(study.arguments.front()), folder, study.threads, study.shards);
  for (const std::string& argument : std::span(study.arguments).subspan(1)) arguments += ' ' + shell_word(argument);
  const DraftFolder draft(study.folder / kScriptsFolder);
  write_script(draft.path() / kShardsScript,
               {job_name, fmt::format("--array=1-{}", study.shards), fmt::format("--cpus-per-task={}", study.threads),
                "--output=shard-%a.log"},
               arguments);
  write_script(draft.path() / kMergeScript, {job_name + "-merge", "--output=merge.log"},
               fmt::format("report {}{}", folder, study.report ? "" : " --no-report"));
  return publish_keeping_edits(draft);
}

SlurmJob submit_shards(const SlurmStudy& study) try {
  if (std::optional<SlurmJob> job = sbatch(study, kShardsScript, {})) return std::move(*job);
  throw std::runtime_error(
      fmt::format("sbatch did not accept the array of {} shards, so nothing is submitted. If the array is too large, "
                  "give --slurm less than the MaxArraySize that `scontrol show config` prints",
                  study.shards));
} catch (const CannotRun& error) {
  throw std::runtime_error(fmt::format("--slurm needs Slurm's sbatch on the PATH: {}", error.what()));
}

SlurmJob submit_merge(const SlurmStudy& study, const SlurmJob& shards) {
  const std::string by_hand =
      fmt::format("Once the shards have ended, `gcsim report {}` merges them", shell_word(study.folder));
  if (shards.id.empty()) {
    throw std::runtime_error("sbatch took the shards but printed no job number, so no merge is submitted. " + by_hand);
  }
  // After any outcome, so that a merge never waits for good, and its log names the shards that failed.
  std::optional<SlurmJob> job =
      sbatch(study, kMergeScript, on_cluster_of(shards, {"--dependency=afterany:" + shards.id}));
  if (job) return std::move(*job);
  if (cancel(shards)) {
    throw std::runtime_error(fmt::format(
        "sbatch did not accept the merge, so the shards, {}, are cancelled. The same command submits the study again",
        shards.name()));
  }
  throw std::runtime_error(
      fmt::format("sbatch did not accept the merge, and the shards could not be cancelled: they go on as {}. {}",
                  shards.name(), by_hand));
}

}  // namespace gcsim
