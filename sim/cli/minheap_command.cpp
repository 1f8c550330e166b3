#include <chrono>
#include <memory>
#include <ostream>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reports/study/accuracy.h"
#include "reports/study/layout_name.h"
#include "reports/text/readable.h"
#include "sim/cli/jobs_argument.h"
#include "sim/cli/scenario_arguments.h"
#include "sim/recorder/trace_limits.h"
#include "sim/scenario/jvm_options.h"
#include "sim/studies/minheap/minimum_heap.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

std::string options_of(const HeapProbe& probe) { return fmt::format("-Xms{0} -Xmx{0}", spell(probe.heap)); }

std::string describe(const HeapProbe& probe) {
  const std::string full = counted(probe.full_collections, "full collection");
  if (probe.was_cut_off) return fmt::format("{}, with {} in just the start of its run", options_of(probe), full);
  return fmt::format("{}, paused {}% of the time, with {}", options_of(probe), readable_number(probe.gc_percent), full);
}

std::string describe_smallest(const HeapProbe& probe, std::optional<Bytes> eden_to_record) {
  if (eden_to_record) {
    return wrapped(fmt::format(
               "This recording cannot tell the smallest heap: it is too coarse to try one below {}. Record again with "
               "`gcsim record --eden {}`.",
               spell(probe.heap), spell(*eden_to_record))) +
           fmt::format("The smallest that it can try completes: {}\n", describe(probe));
  }
  constexpr double kMuchOfTheTime = 25;
  const bool thrashes = probe.full_collections > 0 && (probe.was_cut_off || probe.gc_percent >= kMuchOfTheTime);
  return fmt::format(
      "The smallest heap that completes: {}\n{}", describe(probe),
      thrashes ? "Full collections take much of its time; --max-gc-percent finds a heap that is fit to use.\n" : "");
}

// The scenario's JVM must start before its heap is sized, so that a size is never blamed for another flag's fault.
// Returns the caveats that the answer must have.
StudyInfo check_for_search(const Scenario& scenario, const std::string& source, const Console& console) {
  if (!scenario.sweep.empty())
    console.warn("minheap leaves out the scenario's sweep; --set and JVM options choose a setting");
  ConfiguredJvm jvm;
  try {
    jvm = configure(scenario, request_of(scenario));
  } catch (const InputError&) {
    rethrow_as_error_in_flags(source);
  }
  const WorkloadSource& workload = scenario.workload;
  workload.require_readable(/*more_than_once=*/true);
  StudyInfo study;
  add_caveats(study, jvm.caveats);
  add_caveats(study, scenario.caveats);
  add_caveats(study, trace_caveats(workload.peek(), workload.trace, jvm.config.jdk));
  for (std::set<std::string> said; const std::string& warning : jvm.warnings) {
    if (said.insert(warning).second) console.warn(warning);
  }
  if (const auto warning = workload.warning_about_seeds(); warning && scenario.replications > 1) console.warn(*warning);
  return study;
}

class MinheapCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    arguments.option(
        "--max-gc-percent", "P", [this](const std::string& text) { max_gc_percent_ = parse_real_number(text, 0, 100); },
        "Also find the smallest heap on which pauses take at most this share of the time.");
    arguments.flag("--json", json_, "Print the sizes as JSON.");
    jobs_.declare(arguments);
  }

  void run(const Console& console) override {
    const ScenarioFile file = scenario_.load(console);
    const Scenario scenario = file.read();
    StudyInfo study = check_for_search(scenario, file.source(), console);
    Engine engine(jobs_.threads());
    const auto quiet_until = std::chrono::steady_clock::now() + std::chrono::seconds{2};
    const auto shows_progress = [&] {
      return console.err_is_terminal || std::chrono::steady_clock::now() > quiet_until;
    };
    if (console.err_is_terminal) console.err << "Reading the program, to see how much it keeps alive.\n";
    HeapSearch search(scenario, engine, [&](const HeapProbe& probe) {
      if (!shows_progress()) return;
      const std::string_view verdict = probe.completes ? "has room" : "does not complete";
      console.err << (probe.completes && !probe.was_cut_off ? describe(probe)
                                                            : fmt::format("-Xmx{} {}", spell(probe.heap), verdict))
                  << '\n';
    });
    const HeapProbe smallest = search.smallest_that_completes();
    add_caveats(study, smallest.caveats);
    const std::optional<HeapProbe> frugal = max_gc_percent_ ? search.smallest_under(*max_gc_percent_) : std::nullopt;
    const JvmConfig smallest_jvm = search.jvm_with_heap(smallest.heap).value();
    add_simulated_jvm(study, smallest_jvm);
    add_cost_source(study, scenario.costs.source());
    if (frugal) add_simulated_jvm(study, search.jvm_with_heap(frugal->heap).value());
    if (json_) {
      const Json answer{{"min_heap_bytes", smallest.heap.count},
                        {"min_heap_under_limit_bytes", frugal ? Json(frugal->heap.count) : Json()},
                        {"smaller_may_do", smallest.eden_to_record.has_value()},
                        {"jdk", scenario.jdk_version},
                        {"release", smallest_jvm.jdk.release},
                        {"layout", name_of(smallest_jvm.layout)},
                        {"caveats", study.caveats}};
      console.out << answer.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
      return console.caveats(study.caveats);
    }
    if (smallest.was_cut_off && shows_progress())
      console.err << "Measuring the pauses under " << options_of(smallest) << ".\n";
    console.out << describe_smallest(search.with_figures(smallest), smallest.eden_to_record);
    if (max_gc_percent_) {
      console.out << fmt::format("The smallest within {}%{}: {}\n", *max_gc_percent_,
                                 smallest.eden_to_record ? " that it can try" : "",
                                 frugal ? describe(*frugal) : "none up to " + spell(search.largest_tried()));
    }
    console.out << provenance(study);
  }

 private:
  ScenarioArguments scenario_;
  JobsArgument jobs_;
  std::optional<double> max_gc_percent_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_minheap_command() { return std::make_unique<MinheapCommand>(); }

}  // namespace gcsim
