#include <algorithm>
#include <limits>
#include <memory>
#include <optional>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "model/base/input_error.h"
#include "reports/explain/explanation.h"
#include "reports/promotion/average_advisor.h"
#include "reports/study/accuracy.h"
#include "reports/text/readable.h"
#include "sim/cli/results_arguments.h"
#include "sim/scenario/scenario_file.h"
#include "sim/studies/compare/comparison.h"
#include "sim/studies/results/merge.h"
#include "sim/studies/results/own_files.h"
#include "sim/studies/tune/advice_trials.h"
#include "sim/studies/tune/stored_run.h"
#include "sim/system/json/json_node.h"

namespace gcsim {
namespace {

std::uint64_t first_run_in(const std::filesystem::path& folder) {
  const StoredRuns runs(folder);
  return runs.rows().empty() ? 1 : runs.rows().front().run();
}

StudyDesign design_of(StudyKind kind, ScenarioFile& file) {
  return kind == StudyKind::compare ? design_comparison(file) : design_without_comparison();
}

std::optional<double> largest_humongous_of(const Manifest& manifest, std::uint64_t run) {
  const Json settings = Json::parse(manifest.scenario);
  const Json::json_pointer place(fmt::format("/{}/{}", kHumongousSizesKey, run));
  if (!settings.contains(place) || !settings.at(place).is_number_unsigned()) return std::nullopt;
  return settings.at(place).get<double>();
}

template <class Row>
std::span<const StoredRow<Row>> rows_of(const std::optional<StoredTable<Row>>& table) {
  if (!table) return {};
  return table->rows();
}

class ExplainCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    constexpr std::uint64_t kLargest = std::numeric_limits<std::uint32_t>::max();
    arguments.operand("DIR", into(folder_), "A results folder.");
    arguments.option("--gc", "N", whole_number_into(gc_, 1, kLargest),
                     "One collection, as collections.csv numbers it, which is not a log's GC(n). The default is to sum "
                     "up the full ones and the long pauses.");
    arguments.option("--cycle", "N", whole_number_into(cycle_, 1, kLargest), "A concurrent cycle instead.");
    arguments.option("--run", "N", whole_number_into(run_, 1, kLargest),
                     "The run, as runs.csv numbers it. The default is the first.");
    arguments.option(
        "--scenario", "SCENARIO", into(scenario_),
        "Try the advice on this, such as one that `fit` made of the log. The default is a simulated run's own.");
    arguments.flag("--no-trials", no_trials_, "Give the advice without trying it, which takes a few runs.");
  }

  void run(const Console& console) override {
    if (gc_ && cycle_) throw InputError("expected --gc N or --cycle N, not both");
    reject_other_than_results(folder_);
    Manifest manifest = read_results(folder_);
    const std::filesystem::path folder = folder_ / place_of_tables(folder_);
    if (!manifest.finished) {
      // `report` writes the tables of the runs that an unfinished study has finished.
      if (!exists(folder / kRunsFile))
        throw InputError(folder_ + ": the study is not finished; resume it, or merge its shards with `gcsim report`");
      manifest = with_caveats_of_journals(folder_, std::move(manifest));
    }
    const Detail table = cycle_ ? Detail::cycles : Detail::collections;
    if (std::ranges::count(manifest.details, table) == 0) {
      throw InputError(fmt::format(
          "{}: the study did not keep {}; ask for it with the scenario's `tables`, or run that setting alone", folder_,
          file_name_of(table)));
    }
    require_unchanged(folder, manifest, std::vector{std::string(kRunsFile)});
    const std::uint64_t number = run_ ? *run_ : manifest.finished ? 1 : first_run_in(folder);
    const StoredRuns runs(folder, {number});
    if (runs.rows().empty()) {
      throw InputError(number > manifest.runs
                           ? fmt::format("--run: expected a run from 1 to {}, not {}", manifest.runs, number)
                           : fmt::format("--run: run {} is not finished; {} lists those that are", number,
                                         (folder / kRunsFile).string()));
    }
    const auto read = [&]<class Row>(Detail detail, const Table<Row>& declared) -> std::optional<StoredTable<Row>> {
      if (std::ranges::count(manifest.details, detail) == 0) return std::nullopt;
      require_unchanged(folder, manifest, std::vector{file_name_of(detail)});
      return std::make_optional<StoredTable<Row>>(declared, folder, CsvPart{number});
    };
    const auto collections = read(Detail::collections, kCollections);
    const auto pauses = read(Detail::pauses, kPauses);
    const auto cycles = read(Detail::cycles, kCycles);
    const AverageAdvisor advisor;
    ExplainedRun run(manifest.study, runs.rows().front(), {rows_of(collections), rows_of(pauses), rows_of(cycles)},
                     advisor);
    if (run.is_log) run.largest_humongous = largest_humongous_of(manifest, number);
    Engine engine(host_processors());
    std::optional<AdviceTrials> trials = trials_for(manifest, run, engine);
    if (trials) run.tester = &*trials;
    console.out << (gc_ ? explain_collection(run, *gc_) : cycle_ ? explain_cycle(run, *cycle_) : explain_run(run));
    if (trials) add_caveats(manifest.study, trials->caveats());
    console.out << '\n' << provenance(manifest.study);
    if (!run_ && manifest.runs > 1)
      console.err << fmt::format("\nThe study has {} runs; --run chooses another.\n", manifest.runs);
  }

 private:
  std::optional<AdviceTrials> trials_for(const Manifest& manifest, ExplainedRun& run, Engine& engine) const {
    if (no_trials_ || (run.is_log && !scenario_)) return std::nullopt;
    if (!scenario_) {
      return std::make_optional<AdviceTrials>(
          [&] { return scenario_of_run(manifest, run.row, std::bind_front(design_of, manifest.study.kind)); },
          run.row.get(kMeasures.pause_total), engine);
    }
    const Scenario scenario = ScenarioFile::load(*scenario_).read();
    if (const CollectorKind own = configure(scenario, request_of(scenario)).config.collector; own != run.collector) {
      throw InputError(fmt::format("--scenario: {} runs under {}; expected {}, as the run did", *scenario_, own->title,
                                   run.collector->title));
    }
    run.is_fitted = run.is_fitted || scenario.costs.source() == CostSource::fit;
    return std::make_optional<AdviceTrials>([scenario] { return Scenario(scenario); }, std::nullopt, engine);
  }

  std::string folder_;
  std::optional<std::string> scenario_;
  bool no_trials_ = false;
  std::optional<std::uint64_t> gc_;
  std::optional<std::uint64_t> cycle_;
  std::optional<std::uint64_t> run_;
};

}  // namespace

std::unique_ptr<Command> make_explain_command() { return std::make_unique<ExplainCommand>(); }

}  // namespace gcsim
