#include "sim/cli/tune_input.h"

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "sim/cli/fitted_log.h"
#include "sim/system/byte_reader.h"
#include "sim/traces/create_trace.h"
#include "sim/traces/open_trace.h"

namespace gcsim {
namespace {

// A log may be JSON too, as a container's is, but then it tells of collections and has no workload.
bool is_scenario_file(const std::filesystem::path& path) {
  constexpr std::size_t kStart = 1 << 16;
  ByteReader bytes(path);
  bytes.begin_text();
  bytes.grow_to(kStart);
  const auto has = [&](std::string_view word) { return bytes.window().find(word) != std::string_view::npos; };
  return has("\"workload\"") || (path.extension() == ".json" && !has("GC(") && !has("[GC"));
}

ScenarioFile fitted_to(LogArguments arguments, unsigned threads, const Console& console) {
  Logs logs = arguments.read(console);
  console.err << "Fitting a scenario to the log.\n" << std::flush;
  return ScenarioFile::parse(fit_longest_run(arguments, logs, threads, console).scenario, logs.files.front());
}

}  // namespace

void TuneInput::declare(Arguments& arguments) {
  arguments.operand("INPUT", into(paths_),
                    "A scenario, the name of a bundled one, a trace, or a GC log, which may be in several pieces.",
                    Occurs::at_least_once);
  overrides_.declare(arguments);
}

void TuneInput::take_from(const RealProgram& program) {
  real_jdk_ = program.jdk();
  std::vector<std::string>& typed = overrides_.options.typed;
  std::ranges::copy_if(program.gc_options, std::inserter(typed, typed.begin()),
                       [had = typed](const std::string& option) { return std::ranges::count(had, option) == 0; });
}

ScenarioFile TuneInput::read(unsigned threads, const Console& console) const {
  const std::filesystem::path path = paths_.front();
  std::error_code ignored;
  const bool is_file = std::filesystem::is_regular_file(path, ignored);
  if (paths_.size() == 1 && !std::filesystem::is_directory(path, ignored)) {
    if (overrides_.format || is_named_as_trace(path) || (is_file && peek_at_trace(path))) {
      ScenarioOverrides all = overrides_;
      if (real_jdk_) all.assignments.insert(all.assignments.begin(), "jdk=" + std::to_string(*real_jdk_));
      return all.applied_to(scenario_of_trace(path), console);
    }
    if (!is_file || (path.extension() != ".zip" && is_scenario_file(path))) {
      return overrides_.applied_to(ScenarioFile::load(path), console);
    }
  }
  // The JVM's options tell of the one that wrote the log, so the fit has them already.
  ScenarioOverrides rest = overrides_;
  rest.options = {};
  return rest.applied_to(fitted_to(LogArguments(paths_, overrides_.options), threads, console), console);
}

ScenarioFile TuneInput::load(unsigned threads, const Console& console) const {
  ScenarioFile file = read(threads, console);
  if (!file.read().sweep.empty()) {
    console.warn("tune leaves out the scenario's sweep; --set and JVM options choose the setting to start from");
  }
  for (const char* const key : {"sweep", "baseline", "compare"}) file.erase(key);
  return file;
}

}  // namespace gcsim
