#include <algorithm>
#include <memory>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "model/base/lists.h"
#include "model/config/estimator_flags.h"
#include "model/config/flag_readers.h"
#include "model/stats/gc_stats.h"
#include "reports/measures/run_meter.h"
#include "reports/promotion/open_loop.h"
#include "reports/study/accuracy.h"
#include "reports/tables/terminal_table.h"
#include "reports/text/readable.h"
#include "reports/text/shell_words.h"
#include "sim/cli/log_arguments.h"
#include "sim/cli/log_summary.h"
#include "sim/cli/results_arguments.h"
#include "sim/logs/replay/g1_records.h"
#include "sim/logs/replay/log_columns.h"
#include "sim/logs/replay/log_replay.h"
#include "sim/logs/replay/unlogged_errors.h"
#include "sim/studies/results/contents.h"
#include "sim/system/free_memory.h"
#include "sim/system/json/json_node.h"

namespace gcsim {
namespace {

// Those of the list that are not HotSpot's, each once and with all its parameters.
std::vector<std::string> parse_estimators(const std::string& list) {
  std::vector<std::string> others;
  for (const std::string& item : split_at_commas(list)) {
    Flags flags;
    choose_estimator(flags, item);
    if (estimator_of(flags).takes_outcomes) {
      throw InputError(fmt::format("{} needs more than a log says; `gcsim fit` makes a scenario to run it on",
                                   flags.promotion_estimator));
    }
    const std::string spelling = spell_estimator(flags);
    if (spelling != kHotSpotEstimator) add_once(others, spelling);
  }
  return others;
}

class LogCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    logs_.declare(arguments);
    arguments.option(
        "--weights", "LIST",
        [this](const std::string& list) {
          weights_ = parse_weights(list);
          asked_for_weights_ = true;
        },
        "Replay the promotions under these, such as 10,50,90 (the default) or 0-100, and under the JVM's own.");
    arguments.option(
        "--estimators", "LIST", [this](const std::string& list) { estimators_ = parse_estimators(list); },
        "Replay them under these too, such as 'decaying_margin,window_percentile PercentileWindow=5'. `gcsim "
        "estimators` lists all.");
    arguments.flag("--all-averages", all_averages_,
                   fmt::format("Write {} even if it has more than {} rows.", kAveragesFile, kMostAverages));
    results_.declare(arguments);
  }

  void run(const Console& console) override {
    const FinishedResults results = write_tables(console);
    const StudyInfo& study = results.manifest().study;
    const StoredRuns runs(results.folder());
    if (runs.rows().size() > 1) console.out << files_ << '\n';
    const std::vector<std::string> found = StudyContents(study, runs.rows(), results.folder()).findings();
    for (const std::string& paragraph : found) console.out << wrapped(paragraph) << '\n';
    console.out << reasons_ << terminal_table(study, runs.rows()) << '\n' << averages_ << provenance(study);
    point_to_results(results, !results_.no_report, console);
    console.out << fmt::format("`gcsim explain {}` says what to change.\n", shell_word(results.folder()));
  }

 private:
  // It has a row of 100 bytes for each weight and young collection: 12 GB for a long log and all weights.
  static constexpr std::uint64_t kMostAverages = 2'000'000;

  // The logs are let go before their tables are read back.
  FinishedResults write_tables(const Console& console) {
    Logs logs = logs_.read(console);
    std::vector<LoggedSetup> jvms;
    for (const LoggedRun& run : logs.runs) jvms.push_back(logs_.setup_of(run, console));

    const Manifest manifest = manifest_of(logs, jvms, console);
    ResultsFolder folder(manifest, results_.destination);
    const std::vector<std::uint64_t> to_do = folder.runs_to_do();

    for (std::uint64_t number = 1; number <= logs.runs.size(); ++number) {
      const LoggedRun& run = logs.runs[number - 1];
      const LoggedSetup& jvm = jvms[number - 1];
      StudyTables tables({}, manifest.details);
      tables.keep_only([&](InLog condition) { return log_can_tell(run, jvm, condition); });
      LogSummary summary(run, jvm);
      ListenerGroup listeners;
      listeners.add(summary);
      std::optional<RunRecorder> recorder;
      if (std::ranges::binary_search(to_do, number))
        recorder.emplace(tables, label_of(number, run, jvm), jvm.setup, folder);
      RunMeter meter;  // For a run whose tables are there already.
      listeners.add(recorder ? recorder->listener() : meter);
      const RunRecord record = replay_log(run, jvm, listeners);
      const RunMeasures measures = recorder ? recorder->finish(record) : meter.finish(record);
      files_ += fmt::format("Run {} is {}\n", number, run.file);
      reasons_ += summary.reasons(number);
      averages_ += summary.on_average(number, measures, asked_for_weights_ || !estimators_.empty());
    }
    logs = {};
    release_free_memory();
    return folder.results();
  }

  void limit_averages(StudyInfo& study, const Logs& logs, std::span<const LoggedSetup> jvms) const {
    std::uint64_t rows = 0;
    for (std::size_t i = 0; i < jvms.size(); ++i) {
      if (jvms[i].rules) rows += logs.runs[i].collections.size() * candidate_averages(study, {}).size();
    }
    study.keeps_averages = all_averages_ || rows <= kMostAverages;
    if (study.keeps_averages) return;
    study.notes.push_back(fmt::format("{} is left out, since it would have up to {} rows; --all-averages writes it.",
                                      kAveragesFile, rows));
  }

  [[nodiscard]] Manifest manifest_of(const Logs& logs, std::span<const LoggedSetup> jvms,
                                     const Console& console) const {
    Manifest manifest{.study = {.kind = StudyKind::log, .name = name_of_logs(logs), .estimators = estimators_},
                      .command = console.command(),
                      .runs = logs.runs.size(),
                      .details = {Detail::collections, Detail::pauses, Detail::ages, Detail::cycles}};
    for (const std::string& file : logs.files) manifest.inputs.push_back({file});
    add_caveats(manifest.study, logs.caveats);
    Json settings;
    std::vector<unsigned>& weights = manifest.study.weights;
    weights.assign(weights_.begin(), weights_.end());
    for (std::size_t i = 0; i < jvms.size(); ++i) {
      const LoggedRun& run = logs.runs[i];
      const LoggedSetup& jvm = jvms[i];
      if (run.version.exact()) {
        add_jdk(manifest.study, run.version.earliest);
      } else {
        add_jdk_range(manifest.study, run.version.in_words());
      }
      // The same files in another order are other runs.
      if (jvms.size() > 1) settings["files_of_runs"].push_back(run.file);
      settings["flags_of_runs"].push_back(jvm.options);
      // An option that is not modelled changes nothing else.
      settings["caveats_of_runs"].push_back(jvm.caveats);
      if (const Bytes largest = largest_humongous_in(run); largest > Bytes{})
        settings[kHumongousSizesKey][std::to_string(i + 1)] = largest.count;
      add_caveats(manifest.study, jvm.caveats);
      add_caveats(manifest.study, jvm.verdict_caveats);
      add_caveats(manifest.study, caveats_on_errors(run, jvm));
      const auto own = jvm.setup.collector->promotion_weight;
      if (own != nullptr && std::ranges::count(weights, jvm.setup.flags.*own) == 0)
        weights.push_back(jvm.setup.flags.*own);
    }
    limit_averages(manifest.study, logs, jvms);
    manifest.scenario = settings.dump(-1, ' ', false, Json::error_handler_t::replace);
    return manifest;
  }

  LogArguments logs_;
  ResultsArguments results_;
  std::vector<std::uint64_t> weights_{kUsualWeights.begin(), kUsualWeights.end()};
  std::vector<std::string> estimators_;
  bool all_averages_ = false;
  bool asked_for_weights_ = false;
  // What only the logs themselves tell, of all runs.
  std::string files_;
  std::string reasons_;
  std::string averages_;
};

}  // namespace

std::unique_ptr<Command> make_log_command() { return std::make_unique<LogCommand>(); }

}  // namespace gcsim
