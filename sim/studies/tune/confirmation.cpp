#include "sim/studies/tune/confirmation.h"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "model/config/jdks/jdks.h"
#include "reports/measures/run_meter.h"
#include "sim/logs/infer_setup.h"
#include "sim/logs/read_logs.h"
#include "sim/logs/replay/log_replay.h"
#include "sim/recorder/java_command.h"
#include "sim/system/file_reader.h"
#include "sim/system/temporary_folder.h"

namespace gcsim {
namespace {

OptionList logging_options(const std::string& file, unsigned version) {
  if (kJdksWithUnifiedLogging.has(version)) return {fmt::format("-Xlog:gc*:file=\"{}\"::filecount=0", file)};
  return {"-XX:+PrintGCDetails", "-XX:+PrintGCTimeStamps", "-XX:-UseGCLogFileRotation", "-Xloggc:" + file};
}

void read_real_log(const std::string& file, const OptionList& options, RealRun& real) {
  RunMeasures measures;
  const std::string text = read_whole_file(file);
  if (text.empty()) throw InputError("the JVM wrote no log");
  const auto has = [&](std::string_view word) { return text.find(word) != std::string::npos; };
  if (std::ranges::any_of(std::array{" Pause ", "[GC", "[Full GC"}, has)) {
    const Logs logs = read_logs({&file, 1});
    const LoggedRun& logged = logs.runs.front();
    RunMeter meter;
    measures = meter.finish(replay_log(logged, setup_of(logged, options), meter));
  }
  real.run.emplace();
  for (const AnyMeasure& measure : kMeasures.all()) {
    real.run->measures.push_back(measure.in_log == InLog::never ? std::nullopt : measure.number(measures));
  }
}

InputError cannot_run(const std::string& launcher, const CannotRun& error) {
  return InputError(fmt::format("--confirm: {} cannot be run: {}", launcher, error.code().message()));
}

RealRun run_really(const RealProgram& program, const TunedSetting& setting, const Jdk& jdk, unsigned real_jdk) {
  const TemporaryFolder folder;
  const std::string log = folder.path() / "gc.log";
  // The real machine might choose another collector than the simulated one.
  const bool names_collector = !parse_options(setting.options, jdk).collector_choices().empty();
  const OptionList options =
      names_collector ? setting.options : with_collector(setting.options, setting.collector, jdk);
  std::vector<std::string> command{program.launcher};
  // The log comes last, since a later -Xlog:disable or -Xloggc would undo it.
  for (const auto& words : {options, program.other_options, logging_options(log, real_jdk), program.arguments}) {
    command.insert(command.end(), words.begin(), words.end());
  }
  const auto redirect = [] {
    return dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 && dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0;
  };
  RealRun real;
  try {
    real.status = ChildProcess({std::move(command), {}}, redirect).wait();
    if (real.status == 0) read_real_log(log, options, real);
  } catch (const CannotRun& error) {
    throw cannot_run(program.launcher, error);
  } catch (const InputError& error) {
    real.caveats.push_back(fmt::format("The log of a real run could not be read: {}.", error.what()));
  }
  if (real.run) real.run->heap = setting.run.heap;
  return real;
}

}  // namespace

RealProgram::RealProgram(const std::vector<std::string>& command) : launcher(command.at(0)) {
  const std::size_t options = count_jvm_options(command);
  if (options + 1 == command.size()) throw InputError("--confirm: expected a class or a jar after java's options");
  for (std::size_t i = 1; i <= options; ++i) {
    const auto sets_flag = [&](const Jdk& jdk) { return !flags_in(command[i], jdk).empty(); };
    (std::ranges::any_of(jdks(), sets_flag) ? gc_options : other_options).push_back(command[i]);
  }
  arguments.assign(command.begin() + static_cast<std::ptrdiff_t>(options + 1), command.end());
}

std::optional<unsigned> RealProgram::jdk() const try {
  static const RE2 line(R"(version "(?:1\.)?(\d+))");
  const ChildOutput output = run_in(".", {launcher, "-version"}, {STDOUT_FILENO, STDERR_FILENO}, no_option_variables());
  unsigned version = 0;
  return RE2::PartialMatch(output.text, line, &version) ? std::optional(version) : std::nullopt;
} catch (const CannotRun& error) {
  throw cannot_run(launcher, error);
}

Confirmation confirm(const RealProgram& program, const Tuning& tuning, const Jdk& jdk) {
  const unsigned real_jdk = program.jdk().value_or(jdk.version);
  Confirmation confirmation{run_really(program, tuning.given, jdk, real_jdk), {}};
  if (tuning.changes_flags()) confirmation.answer = run_really(program, tuning.answer, jdk, real_jdk);
  if (nearest_jdk(real_jdk).version != jdk.version) {
    confirmation.given.caveats.push_back(
        fmt::format("The prediction is for JDK {}, but the real JVM needs `--jdk {}`.", jdk.version, real_jdk));
  }
  return confirmation;
}

}  // namespace gcsim
