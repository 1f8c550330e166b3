// `run` and `compare`, which differ only in how they plan their runs.

#include <algorithm>
#include <memory>
#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/study/accuracy.h"
#include "reports/text/readable.h"
#include "reports/text/shell_words.h"
#include "sim/cli/progress_line.h"
#include "sim/cli/results_arguments.h"
#include "sim/cli/scenario_arguments.h"
#include "sim/engine/passes.h"
#include "sim/scenario/limits.h"
#include "sim/studies/sweep/execution.h"
#include "sim/studies/sweep/slurm.h"

namespace gcsim {
namespace {

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) throw InputError(fmt::format(R"(expected I/N, such as 2/4, not "{}")", text));
  const std::uint64_t count = parse_whole_number(text.substr(slash + 1), 1, limits::kRuns);
  return {parse_whole_number(text.substr(0, slash), 1, count), count};
}

std::vector<std::string_view> parse_collectors(const std::string& list) {
  const json::Node place = json::Node::parse("null", "--collectors");
  std::vector<std::string_view> names;
  for (const std::string& item : split_at_commas(list))
    names.push_back(collector_type().read(place.holding(item))->name);
  return names;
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

class StudyCommand final : public Command {
 public:
  explicit StudyCommand(StudyKind kind) : kind_(kind) {}

  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    if (kind_ == StudyKind::compare) {
      arguments.option(
          "--weights", "LIST", [this](const std::string& list) { weights_ = parse_weights(list); },
          "Such as 10,50,90 or 0-100. The first is the baseline.");
      arguments.option("--collectors", "COLLECTORS", into(collectors_), "Any of serial,parallel,cms.");
    }
    results_.declare(arguments);
    arguments.option("-j,--jobs", "N", whole_number_into(threads_, 1, 4096),
                     "Host threads. The default is one for each processor.");
    arguments.flag("--dry-run", dry_run_, "Check the study, count its runs and estimate their time. Write nothing.");
    arguments.option(
        "--shard", "I/N", [this](const std::string& text) { shard_ = parse_shard(text); },
        "Do the Ith of N parts, from 1. `gcsim report` merges them.");
    arguments.option("--slurm", "N", whole_number_into(slurm_shards_, 1, limits::kRuns),
                     "Submit N shards as a Slurm job array, and their merge. N must be below Slurm's MaxArraySize.");
  }

  void run(const Console& console) override {
    if (shard_ && slurm_shards_) throw InputError("--shard and --slurm exclude each other");
    results_.destination.shard = shard_.value_or(Shard{});
    if (slurm_shards_) require_readable_by_jobs(console.arguments);
    Plan plan = make_plan(load_scenario(console), kind_);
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

 private:
  [[nodiscard]] ScenarioFile load_scenario(const Console& console) const {
    ScenarioFile file = scenario_.load(console, collectors_.has_value());
    if (!weights_.empty())
      file.set("compare.weights", file.root().holding(fmt::format("[{}]", fmt::join(weights_, ","))));
    if (collectors_) {
      const std::string list = fmt::format(R"(["{}"])", fmt::join(parse_collectors(*collectors_), R"(",")"));
      file.set("compare.collectors", file.root().holding(list));
    }
    return file;
  }

  [[nodiscard]] std::uint64_t runs_in_shard(const Plan& plan) const {
    const Shard& shard = results_.destination.shard;
    return (plan.manifest.runs + shard.count - shard.index) / shard.count;
  }

  void describe(const Plan& plan, const Console& console) const {
    console.caveats(plan.manifest.study.caveats);
    console.out << fmt::format("{}: {} x {}\n", counted(plan.manifest.runs, "run"),
                               counted(plan.settings.size(), "setting"),
                               counted(plan.scenario.replications, "replication"));
    if (shard_) console.out << fmt::format("Shard {} has {}.\n", shard_->name(), counted(runs_in_shard(plan), "run"));
    console.out << fmt::format("Files: {}\n", fmt::join(plan.manifest.result_files(), " "));
    if (const std::optional<double> seconds = estimate_run_seconds(plan)) {
      const std::uint64_t threads = slurm_shards_ ? *slurm_shards_ * threads_.value_or(1)
                                                  : std::min(threads_.value_or(host_processors()), host_processors());
      const std::uint64_t in_turn = (runs_in_shard(plan) + threads - 1) / threads;
      console.out << fmt::format("Estimated time: about {} on {}; less where runs can share work.\n",
                                 readable_wait(*seconds * static_cast<double>(in_turn)), counted(threads, "thread"));
    }
    if (needs_minimum_heap(plan)) console.out << "A search for the minimum heap comes first, of about 15 runs.\n";
  }

  [[nodiscard]] std::uint64_t slurm_tasks(const Plan& plan) const {
    return std::min(slurm_shards_.value_or(1), plan.manifest.runs);
  }

  void check_for_slurm(const Plan& plan, const Console& console) const {
    for (const InputFile& input : plan.manifest.inputs) require_readable_by_jobs({&input.path, 1});
    if (slurm_tasks(plan) <= kUsualMostSlurmTasks) return;
    console.warn(
        fmt::format("Slurm refuses an array of {} shards unless its MaxArraySize is greater; the default is {}",
                    slurm_tasks(plan), kUsualMostSlurmTasks + 1));
  }

  void submit(const Plan& plan, ResultsFolder& folder, const Console& console) const {
    const SlurmStudy study{plan.scenario.name, folder.hand_over(),   without_slurm(console.arguments),
                           slurm_tasks(plan),  threads_.value_or(1), !results_.no_report};
    console.warn(write_slurm_scripts(study));
    const SlurmJob shards = submit_shards(study);
    folder.keep();
    const SlurmJob merge = submit_merge(study, shards);
    console.caveats(plan.manifest.study.caveats);
    console.out << fmt::format("Submitted the shards as {} and their merge as {}.\nResults will be in {}\n",
                               shards.name(), merge.name(), study.folder.string());
  }

  // Adds to the plan's caveats those that the runs bring.
  void do_runs(Plan& plan, const std::vector<std::uint64_t>& runs, ResultsFolder& folder,
               const Console& console) const {
    if (const std::uint64_t done = runs_in_shard(plan) - runs.size(); done > 0) {
      console.err << fmt::format("Resuming: {} of {} runs are done already.\n", done, runs_in_shard(plan));
    }
    if (runs.empty()) return;
    if (needs_minimum_heap(plan)) {
      console.err << "Searching for the minimum heap, which `min_heap` could state.\n";
      size_heaps(plan);
      for (const std::string& caveat : plan.manifest.study.caveats) folder.add_caveat(caveat);
    }
    std::optional<ProgressLine> progress(std::in_place, console, runs.size());
    const Execution execution =
        execute(plan, runs, threads_.value_or(host_processors()), folder, [&](double runs_done) {
          folder.open_if_ready();
          progress->update(runs_done);
        });
    progress.reset();
    add_caveats(plan.manifest.study, execution.warnings);
  }

  StudyKind kind_;
  ScenarioArguments scenario_;
  ResultsArguments results_;
  std::vector<std::uint64_t> weights_;
  std::optional<std::string> collectors_;
  std::optional<unsigned> threads_;
  std::optional<Shard> shard_;
  std::optional<std::uint64_t> slurm_shards_;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> make_run_command() { return std::make_unique<StudyCommand>(StudyKind::run); }
std::unique_ptr<Command> make_compare_command() { return std::make_unique<StudyCommand>(StudyKind::compare); }

}  // namespace gcsim
