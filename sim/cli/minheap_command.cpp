#include <memory>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reports/study/accuracy.h"
#include "reports/text/readable.h"
#include "sim/cli/scenario_arguments.h"
#include "sim/studies/minheap/minimum_heap.h"
#include "sim/studies/sweep/plan.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

std::string describe(const HeapTrial& trial) {
  return fmt::format("-Xmx{} ({} bytes), paused {}% of the time, with {}", spell(trial.heap), trial.heap.count,
                     readable_number(trial.gc_percent), counted(trial.full_collections, "full collection"));
}

class MinheapCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    arguments.option(
        "--max-gc-percent", "P", [this](const std::string& text) { max_gc_percent_ = parse_real_number(text, 0, 100); },
        "Also find the smallest heap on which pauses take at most this share of the time.");
    arguments.flag("--json", json_, "Print the sizes as JSON.");
  }

  void run(const Console& console) override {
    const Plan plan = checked_plan(console);
    HeapSearch search(plan.scenario, [&](const HeapTrial& trial) {
      if (!console.err_is_terminal) return;
      console.err << (trial.completes ? describe(trial) : fmt::format("-Xmx{} does not complete", spell(trial.heap)))
                  << '\n';
    });
    const HeapTrial smallest = search.smallest_that_completes();
    StudyInfo study = plan.manifest.study;
    add_caveats(study, smallest.caveats);
    const std::optional<HeapTrial> frugal = max_gc_percent_ ? search.smallest_under(*max_gc_percent_) : std::nullopt;
    if (json_) {
      const Json answer{{"min_heap_bytes", smallest.heap.count},
                        {"min_heap_under_limit_bytes", frugal ? Json(frugal->heap.count) : Json()},
                        {"jdk", plan.scenario.jdk_version},
                        {"caveats", study.caveats}};
      console.out << answer.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
      return console.caveats(study.caveats);
    }
    console.out << "The smallest heap that completes: " << describe(smallest) << '\n';
    if (max_gc_percent_) {
      console.out << fmt::format("The smallest within {}%: {}\n", *max_gc_percent_,
                                 frugal ? describe(*frugal) : "none up to " + spell(search.largest()));
    }
    console.out << provenance(study);
  }

 private:
  [[nodiscard]] Plan checked_plan(const Console& console) const {
    ScenarioFile file = scenario_.load(console);
    if (!file.read().sweep.empty())
      console.warn("minheap leaves out the scenario's sweep; --set and JVM options choose a setting");
    for (const char* const key : {"sweep", "baseline", "min_heap"}) file.erase(key);
    file.set("heap_factor", file.root().holding("1"));  // So that it is checked as a study that searches.
    Plan plan = make_plan(file, StudyKind::run);
    console.warn(plan.warnings);
    return plan;
  }

  ScenarioArguments scenario_;
  std::optional<double> max_gc_percent_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_minheap_command() { return std::make_unique<MinheapCommand>(); }

}  // namespace gcsim
