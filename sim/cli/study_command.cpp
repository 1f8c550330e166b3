#include "sim/cli/study_command.h"

#include <algorithm>
#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/study/accuracy.h"
#include "reports/text/readable.h"
#include "reports/text/shell_words.h"
#include "sim/cli/progress_line.h"
#include "sim/scenario/limits.h"
#include "sim/studies/compare/weight_derivation.h"
#include "sim/studies/sweep/execution.h"
#include "sim/studies/sweep/heap_factor.h"
#include "sim/studies/sweep/slurm.h"

namespace gcsim {
namespace {

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) throw InputError(fmt::format(R"(expected I/N, such as 2/4, not "{}")", text));
  const std::uint64_t count = parse_whole_number(text.substr(slash + 1), 1, limits::kRuns);
  return {parse_whole_number(text.substr(0, slash), 1, count), count};
}

// What each shard is to be told: the folder is claimed once, before they start.
std::vector<std::string> without_slurm(const std::vector<std::string>& arguments) {
  std::vector<std::string> kept;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == "--slurm") {
      ++i;
    } else if (!arguments[i].starts_with("--slurm=") && arguments[i] != "--overwrite") {
      kept.push_back(arguments[i]);
    }
  }
  return kept;
}

}  // namespace

void StudyCommand::declare(Arguments& arguments) {
  scenario_.declare(arguments);
  declare_design(arguments);
  results_.declare(arguments);
  jobs_.declare(arguments);
  arguments.flag("--dry-run", dry_run_, "Check the study, count its runs and estimate their time. Write nothing.");
  arguments.option(
      "--shard", "I/N", [this](const std::string& text) { shard_ = parse_shard(text); },
      "Do the Ith of N parts, from 1. `gcsim report` merges them.");
  arguments.option("--slurm", "N", whole_number_into(slurm_shards_, 1, limits::kRuns),
                   "Submit N shards as a Slurm job array, and their merge. N must be below Slurm's MaxArraySize.");
}

void StudyCommand::run(const Console& console) {
  if (shard_ && slurm_shards_) throw InputError("--shard and --slurm exclude each other");
  results_.destination.shard = shard_.value_or(Shard{});
  if (slurm_shards_) require_readable_by_jobs(console.arguments);
  ScenarioFile file = scenario_.load(console, assignments());
  const StudyDesign study_design = design(file);
  Plan plan = make_plan(file, study_design);
  console.warn(plan.warnings);
  if (slurm_shards_) check_for_slurm(plan, console);
  if (dry_run_) return describe(plan, console);

  plan.manifest.command = console.command();
  ResultsFolder folder(plan.manifest, results_.destination);
  const std::vector<std::uint64_t> runs = folder.runs_to_do();
  if (slurm_shards_ && !runs.empty()) return submit(plan, folder, console);
  do_runs(plan, runs, folder, console);
  if (!shard_) return present_results(folder.results(), !results_.no_report, console);
  folder.close();
  console.caveats(plan.manifest.study.caveats);
  console.out << fmt::format("Shard {} is done. Once all are, `gcsim report {}` merges them.\n", shard_->name(),
                             shell_word(folder.path()));
}

std::uint64_t StudyCommand::runs_in_shard(const Plan& plan) const {
  const Shard& shard = results_.destination.shard;
  return (plan.manifest.runs + shard.count - shard.index) / shard.count;
}

void StudyCommand::describe(const Plan& plan, const Console& console) const {
  console.caveats(plan.manifest.study.caveats);
  for (const std::string& note : plan.manifest.study.notes) console.out << wrapped(note);
  console.out << fmt::format("{}: {} x {}\n", counted(plan.manifest.runs, "run"),
                             counted(plan.settings.size(), "setting"),
                             counted(plan.scenario.replications, "replication"));
  if (shard_) console.out << fmt::format("Shard {} has {}.\n", shard_->name(), counted(runs_in_shard(plan), "run"));
  console.out << fmt::format("Files: {}\n", fmt::join(plan.manifest.result_files(), " "));
  if (const std::optional<double> seconds = estimate_run_seconds(plan)) {
    const std::uint64_t threads =
        slurm_shards_ ? *slurm_shards_ * jobs_.given.value_or(1) : std::min(jobs_.threads(), host_processors());
    const std::uint64_t in_turn = (runs_in_shard(plan) + threads - 1) / threads;
    console.out << fmt::format("Estimated time: about {} on {}; less where runs can share work.\n",
                               readable_wait(*seconds * static_cast<double>(in_turn)), counted(threads, "thread"));
  }
  if (plan.needs_minimum_heap()) console.out << "A search for the minimum heap comes first, of about 15 runs.\n";
}

std::uint64_t StudyCommand::slurm_tasks(const Plan& plan) const {
  return std::min(slurm_shards_.value_or(1), plan.manifest.runs);
}

void StudyCommand::check_for_slurm(const Plan& plan, const Console& console) const {
  for (const InputFile& input : plan.manifest.inputs) require_readable_by_jobs({&input.path, 1});
  if (slurm_tasks(plan) <= kUsualMostSlurmTasks) return;
  console.warn(fmt::format("Slurm refuses an array of {} shards unless its MaxArraySize is greater; the default is {}",
                           slurm_tasks(plan), kUsualMostSlurmTasks + 1));
}

void StudyCommand::submit(const Plan& plan, ResultsFolder& folder, const Console& console) const {
  const SlurmStudy study{plan.scenario.name, folder.hand_over(),      without_slurm(console.arguments),
                         slurm_tasks(plan),  jobs_.given.value_or(1), !results_.no_report};
  console.warn(write_slurm_scripts(study));
  const SlurmJob shards = submit_shards(study);
  folder.keep();
  const SlurmJob merge = submit_merge(study, shards);
  console.caveats(plan.manifest.study.caveats);
  console.out << fmt::format("Submitted the shards as {} and their merge as {}.\nResults will be in {}\n",
                             shards.name(), merge.name(), study.folder.string());
}

void StudyCommand::do_runs(Plan& plan, const std::vector<std::uint64_t>& runs, ResultsFolder& folder,
                           const Console& console) const {
  if (const std::uint64_t done = runs_in_shard(plan) - runs.size(); done > 0) {
    console.err << fmt::format("Resuming: {} of {} runs are done already.\n", done, runs_in_shard(plan));
  }
  if (runs.empty()) return;
  Engine engine(jobs_.threads(), weight_derivation());
  if (plan.needs_minimum_heap()) {
    console.err << "Searching for the minimum heap, which `min_heap` could state.\n";
    size_heaps(plan, engine);
    for (const std::string& caveat : plan.manifest.study.caveats) folder.add_caveat(caveat);
  }
  std::optional<ProgressLine> progress(std::in_place, console, runs.size());
  const std::vector<std::string> caveats = execute(plan, runs, engine, folder, [&](double runs_done) {
    folder.open_if_ready();
    progress->update(runs_done);
  });
  progress.reset();
  add_caveats(plan.manifest.study, caveats);
}

}  // namespace gcsim
