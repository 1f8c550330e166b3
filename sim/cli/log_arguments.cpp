#include "sim/cli/log_arguments.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/cli/options_files.h"
#include "sim/cli/results_arguments.h"
#include "sim/logs/infer_setup.h"
#include "sim/options/surroundings.h"

namespace gcsim {
namespace {

// The log outranks the files, which can only say more exactly which JDK it was.
PastedOptions options_for_log(const OptionFiles& files, const LoggedRun& run) {
  const JdkSpan possible{run.version.earliest, run.version.latest};
  const unsigned guess = run.unified ? possible.first : std::clamp(jdk_of(run).version, possible.first, possible.last);
  const std::optional<Stated<unsigned>> named = files.named_jdk(guess);
  const bool agrees = named && possible.has(named->value);
  PastedOptions pasted = files.options_for(agrees ? named->value : guess);
  if (named && !agrees) {
    pasted.caveats.push_back(
        fmt::format("JDK {}, named on {}, did not write this log, so the options may not be its JVM's.", named->value,
                    named->place.in_words()));
  }
  if (!agrees && files.tell_apart(possible)) {
    pasted.caveats.push_back(
        fmt::format("The log does not say exactly which JDK wrote it, and of the options for particular JDKs, those "
                    "for {} are taken.",
                    guess));
  }
  if (run.header.processors) pasted.limits.processor_share.reset();
  pasted.limits = heeded_limits(pasted);
  return pasted;
}

}  // namespace

void LogArguments::declare(Arguments& arguments, const std::string& option) {
  const std::string help = "A GC log, its rotated pieces in any order, or a folder of them.";
  if (option.empty()) {
    arguments.operand("FILE", into(paths_), help, Occurs::at_least_once);
  } else {
    arguments.option(option, "FILE", into(paths_), help, Occurs::any_number);
  }
  declare_option_sources(arguments, sources_,
                         "The options of the JVM that wrote the log, if the log has no header with them.");
}

Logs LogArguments::read(const Console& console) {
  if (const auto own = std::ranges::find_if(paths_, is_own_folder); own != paths_.end()) {
    throw InputError(*own + ": this folder holds gcsim's results; expected a GC log, or a folder of its pieces");
  }
  Logs logs = read_logs(paths_);
  const OptionFiles files(sources_);
  for (LoggedRun& run : logs.runs) {
    const auto [entry, is_new] = options_.try_emplace({run.version.earliest, run.version.latest});
    if (is_new) {
      entry->second = options_for_log(files, run);
      console.warn(entry->second.warnings);
    }
    const ContainerLimits& limits = entry->second.limits;
    if (limits.memory && !run.memory) run.memory = limits.memory->value;
    if (limits.processors && !run.header.processors) run.header.processors = limits.processors->value;
  }
  return logs;
}

LoggedSetup LogArguments::setup_of(const LoggedRun& run, const Console& console) const {
  const PastedOptions& pasted = options_.at({run.version.earliest, run.version.latest});
  LoggedSetup jvm = gcsim::setup_of(run, pasted.texts());
  console.warn(jvm.request.warnings);
  std::ranges::copy(pasted.caveats, std::back_inserter(jvm.caveats));
  return jvm;
}

LoggedRun& longest_run(Logs& logs) {
  LoggedRun& run =
      *std::ranges::max_element(logs.runs, {}, [](const LoggedRun& each) { return each.collections.size(); });
  if (logs.runs.size() > 1) {
    logs.caveats.push_back(
        fmt::format("The logs are of {} JVMs, and only the one with most collections is fitted, from {}.",
                    logs.runs.size(), run.file));
  }
  return run;
}

std::string name_of_logs(const Logs& logs) {
  const std::string name = std::filesystem::path(logs.runs.front().file).filename().string();
  return name.substr(0, name.find('.', 1));
}

}  // namespace gcsim
