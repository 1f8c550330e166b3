#include <algorithm>
#include <map>
#include <memory>
#include <ostream>

#include <fmt/format.h>

#include "model/flags/estimator_flags.h"
#include "model/flags/flag_readers.h"
#include "model/flags/options.h"
#include "model/stats/gc_stats.h"
#include "reports/readable.h"
#include "sim/cli/log_arguments.h"
#include "sim/cli/results_arguments.h"
#include "sim/logs/log_replay.h"

namespace gcsim {
namespace {

// Counts what the terminal shows of one run beyond its row of runs.csv.
class Tally final : public Listener {
 public:
  explicit Tally(const LoggedRun& run) : run_(run) {}

  void on_collection(const CollectionRecord& record) override {
    const LoggedCollection& logged = run_.collections[record.gc - 1];
    if (const std::optional<float> printed = logged.details.promoted_padded_avg) {
      ++printed_averages_;
      if (truncate_to_bytes(*printed) == record.padded_avg_promoted) ++equal_averages_;
    }
    if (logged.young_step == YoungStep::refused) ++refused_;
    if (logged.promotion_failed) ++failed_;
    if (logged.is_completed_young()) {
      ++young_;
      promoted_ += logged.promoted();
    }
    if (logged.is_young()) return;
    ++full_;
    const Rule rule = record.reason.rule;
    const std::string_view source = is_forced_by_average(rule)  ? "the promotion average"
                                    : rule == Rule::unexplained ? "nothing in the log"
                                                                : "another cause";
    const std::string_view why = rule == Rule::stated_cause ? name_of(record.cause) : info_of(rule).name;
    ++fulls_.try_emplace({source, why}, Count{.first_gc = record.gc}).first->second.count;
  }

  [[nodiscard]] std::string text() const {
    std::string text = fmt::format("{} young, {} failed, {} refused, {} full; {}K promoted\n", young_, failed_,
                                   refused_, full_, promoted_ / kKiB);
    if (printed_averages_ > 0) {
      text += fmt::format("The replay gives {} of the {} padded averages that the JVM printed.\n", equal_averages_,
                          printed_averages_);
    }
    if (fulls_.empty()) return text;
    std::vector<std::vector<std::string>> lines{{"explained by", "reason", "full collections", "first"}};
    for (const auto& [key, each] : fulls_) {
      lines.push_back({std::string(key.first), std::string(key.second), fmt::to_string(each.count),
                       fmt::format("--gc {}", each.first_gc)});
    }
    return text + '\n' + aligned(lines, 2);
  }

 private:
  struct Count {
    std::uint64_t first_gc = 0;
    std::uint64_t count = 0;
  };

  const LoggedRun& run_;
  std::uint64_t young_ = 0;
  std::uint64_t failed_ = 0;
  std::uint64_t refused_ = 0;
  std::uint64_t full_ = 0;
  std::uint64_t printed_averages_ = 0;
  std::uint64_t equal_averages_ = 0;
  Bytes promoted_;
  std::map<std::pair<std::string_view, std::string_view>, Count, std::greater<>> fulls_;
};

// What the replay had to take on trust.
std::string assumptions(const LoggedRun& run, const LoggedSetup& jvm, const Request& stated) {
  const JvmSetup& setup = jvm.setup;
  const auto weight = weight_flag(setup.collector);
  std::string text = fmt::format("The average is replayed under {}={}{}.", flag_of(weight).name, setup.flags.*weight,
                                 stated.gives(weight) ? "" : ", the default");
  if (!jvm.heap_is_stated && setup.collector != CollectorKind::parallel) {
    text += fmt::format(
        " The old generation's limit is taken to be the least that fits the log, {}K; give the JVM's options if it "
        "could grow further.",
        setup.geometry.old.max / kKiB);
  }
  if (!run.begins_at_jvm_start()) text += " The log begins after the JVM did, so the average is unsure at first.";
  return wrapped(text);
}

// Those of the list that are not HotSpot's, each once and with all its parameters.
std::vector<std::string> parse_estimators(const std::string& list) {
  std::vector<std::string> others;
  for (const std::string& item : split_at_commas(list)) {
    Flags flags;
    choose_estimator(flags, item);
    const std::string spelling = spell_estimator(flags);
    if (spelling != kHotSpotEstimator && std::ranges::count(others, spelling) == 0) others.push_back(spelling);
  }
  return others;
}

class LogCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    logs_.declare(arguments);
    arguments.option(
        "--weights", "LIST", [this](const std::string& list) { weights_ = parse_weights(list); },
        "Replay the promotions under these, such as 10,50,90 (the default) or 0-100, and under the JVM's own.");
    arguments.option(
        "--estimators", "LIST", [this](const std::string& list) { estimators_ = parse_estimators(list); },
        "Replay them under these too, such as 'decaying_margin,window_percentile PercentileWindow=5'. `gcsim "
        "estimators` lists all.");
    results_.declare(arguments);
  }

  void run(const Console& console) override {
    const Logs logs = logs_.read(console);
    std::vector<LoggedSetup> jvms;
    for (const LoggedRun& run : logs.runs) jvms.push_back(logs_.setup_of(run, console));

    const Manifest manifest = manifest_of(logs, jvms, console);
    ResultsFolder folder(manifest, results_.destination);
    const std::vector<std::uint64_t> to_do = folder.runs_to_do();
    StudyTables tables({}, manifest.details);
    tables.keep_only(
        [&](std::string_view file, std::string_view column) { return log_can_tell(logs.runs, file, column); });
    folder.path();
    for (const std::string& warning : logs.warnings) folder.add_caveat(warning);

    for (std::uint64_t number = 1; number <= logs.runs.size(); ++number) {
      const LoggedRun& run = logs.runs[number - 1];
      const LoggedSetup& jvm = jvms[number - 1];
      Tally tally(run);
      ListenerGroup listeners;
      listeners.add(tally);
      std::optional<RunRecorder> recorder;
      if (std::ranges::binary_search(to_do, number)) {
        recorder.emplace(tables, RunLabel{number, number, number}, jvm.setup, folder);
        listeners.add(recorder->listener());
      }
      const RunRecord record = replay_log(run, jvm.setup, listeners);
      if (recorder) recorder->finish(record);
      console.out << fmt::format("Run {}, {}: {}\n{}{}\n", number, run.file, describe_pairing(jvm.setup),
                                 assumptions(run, jvm, parse_options(jvm.options, jvm.setup.jdk)), tally.text());
    }
    const FinishedResults results = folder.results();
    present_results(results, !results_.no_report, console);
    console.out << fmt::format("`gcsim explain {}` says what to change.\n", shell_word(results.folder()));
  }

 private:
  [[nodiscard]] Manifest manifest_of(const Logs& logs, std::span<const LoggedSetup> jvms,
                                     const Console& console) const {
    Manifest manifest{.study = {.kind = StudyKind::log, .name = name_of_logs(logs), .estimators = estimators_},
                      .command = console.command(),
                      .runs = logs.runs.size(),
                      .details = {Detail::collections, Detail::pauses, Detail::ages, Detail::cycles}};
    for (const std::string& file : logs.files) manifest.inputs.push_back({file});
    // Options that set a modelled flag hold nothing that JSON would escape.
    std::vector<std::string> lists;
    std::vector<unsigned>& weights = manifest.study.weights;
    weights.assign(weights_.begin(), weights_.end());
    for (const LoggedSetup& jvm : jvms) {
      lists.push_back(fmt::format(R"(["{}"])", fmt::join(jvm.options, R"(",")")));
      const unsigned own = jvm.setup.flags.*weight_flag(jvm.setup.collector);
      if (std::ranges::count(weights, own) == 0) weights.push_back(own);
    }
    manifest.scenario = fmt::format(R"({{"flags_of_runs":[{}]}})", fmt::join(lists, ","));
    return manifest;
  }

  LogArguments logs_;
  ResultsArguments results_;
  std::vector<std::uint64_t> weights_{10, 50, 90};
  std::vector<std::string> estimators_;
};

}  // namespace

std::unique_ptr<Command> make_log_command() { return std::make_unique<LogCommand>(); }

}  // namespace gcsim
