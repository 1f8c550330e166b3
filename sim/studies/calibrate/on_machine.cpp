#include "sim/studies/calibrate/on_machine.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>

#include <fmt/format.h>
#include <re2/re2.h>
#include <unistd.h>

#include "model/base/input_error.h"
#include "model/config/jdks/jdks.h"
#include "sim/recorder/java_command.h"
#include "sim/system/child_process.h"
#include "sim/system/output_file.h"
#include "sim/system/page_cost.h"
#include "sim/system/temporary_folder.h"

namespace gcsim {
namespace {

constexpr std::string_view kProbeSource =
#include "probe_source.inc"
    ;

struct ProbeTimes {
  unsigned jdk;
  double young_ms;
  double full_ms;
};

// On the machine that the default costs were fitted on. `scripts/validate costs` checks them.
constexpr std::array kReferenceTimes{ProbeTimes{7, 11.3, 11.5}, ProbeTimes{8, 11.7, 9.7},   ProbeTimes{11, 10.9, 9.9},
                                     ProbeTimes{17, 10.7, 9.2}, ProbeTimes{21, 11.3, 10.8}, ProbeTimes{25, 12.2, 11.2}};

const ProbeTimes& reference_times(const Jdk& jdk) {
  const auto* const found = std::ranges::find(kReferenceTimes, jdk.version, &ProbeTimes::jdk);
  if (found == kReferenceTimes.end())
    throw std::logic_error(fmt::format("the probe has no times for JDK {}", jdk.version));
  return *found;
}

std::string output_of(const std::filesystem::path& program, std::vector<std::string> arguments,
                      const std::filesystem::path& folder) try {
  arguments.insert(arguments.begin(), program.has_parent_path() ? absolute(program) : program);
  const ChildOutput output = run_in(folder, arguments, {STDOUT_FILENO, STDERR_FILENO}, no_option_variables());
  if (output.status != 0) {
    throw InputError(fmt::format("{} ended with status {}: {:.500}", program.string(), output.status, output.text));
  }
  return output.text;
} catch (const CannotRun& error) {
  throw InputError(fmt::format("cannot run {}: {}. --java must name the `java` of a JDK, with `javac` beside it",
                               program.string(), error.code().message()));
}

// The probe reads every thread's times, so none may end meanwhile, as a compiler's would from JDK 11 on.
ProbeTimes run_probe(const std::filesystem::path& java) {
  const TemporaryFolder folder;
  write_whole_file(folder.path() / "Probe.java", kProbeSource);
  output_of(java.parent_path() / "javac", {"Probe.java"}, folder.path());
  const std::string output =
      output_of(java,
                {"-XX:+UseSerialGC", "-Xms96m", "-Xmx96m", "-Xmn64m", "-XX:SurvivorRatio=2", "-XX:+AlwaysPreTouch",
                 "-XX:+IgnoreUnrecognizedVMOptions", "-XX:-UseDynamicNumberOfCompilerThreads", "-cp", ".", "Probe"},
                folder.path());
  static const RE2 line(R"(probe (?:1\.)?(\d+) ([1-9]\d*) ([1-9]\d*))");
  unsigned jdk = 0;
  double young = 0;
  double full = 0;
  if (!RE2::PartialMatch(output, line, &jdk, &young, &full)) {
    throw InputError(fmt::format("{} did not run the probe; it printed: {:.500}", java.string(), output));
  }
  return {jdk, young / 1e6, full / 1e6};
}

}  // namespace

MachineCalibration calibrate_on_machine(const std::filesystem::path& java) {
  const ProbeTimes here = run_probe(java);
  const ProbeTimes& there = reference_times(nearest_jdk(here.jdk));
  const double young = here.young_ms / there.young_ms;
  const double full = here.full_ms / there.full_ms;
  const CostChoice costs{CostSource::machine,
                         {.young_fixed = young,
                          .copying = young,
                          .paging = as_number(measure_page_cost()) / static_cast<double>(CostTable{}.touch_page.count),
                          .full_fixed = full,
                          .marking = full,
                          .compacting = full,
                          .cycle_pauses = young,
                          .sweeping = full}};
  MachineCalibration result{rounded(costs), here.jdk};
  if (const auto caveat = stand_in_caveat(here.jdk)) result.caveats.push_back(*caveat);
  return result;
}

}  // namespace gcsim
