#include "sim/recorder/java_command.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"

namespace gcsim {
namespace {

using namespace std::string_view_literals;

// The launcher's options whose value is the next argument.
constexpr std::array kOptionsWithValue{"-cp"sv,
                                       "-classpath"sv,
                                       "--class-path"sv,
                                       "-p"sv,
                                       "--module-path"sv,
                                       "--upgrade-module-path"sv,
                                       "--add-modules"sv,
                                       "--limit-modules"sv,
                                       "--add-exports"sv,
                                       "--add-opens"sv,
                                       "--add-reads"sv,
                                       "--patch-module"sv,
                                       "--enable-native-access"sv,
                                       "--source"sv};

// The other collectors, a flag that chooses one, and those that would dump the heap at every forced collection.
constexpr std::array kUnwantedFlags{
    "UseG1GC"sv,         "UseParallelGC"sv,        "UseParallelOldGC"sv,   "UseZGC"sv,
    "UseShenandoahGC"sv, "UseEpsilonGC"sv,         "UseParNewGC"sv,        "UseConcMarkSweepGC"sv,
    "AggressiveHeap"sv,  "HeapDumpBeforeFullGC"sv, "HeapDumpAfterFullGC"sv};

// G1 and Parallel, which every JDK knows, are also turned off in case this `java` is a script that chooses one.
constexpr std::array kNeededOptions{"-XX:+UseSerialGC"sv, "-XX:-UseG1GC"sv, "-XX:-UseParallelGC"sv, "-XX:+UseTLAB"sv};

constexpr std::array kOptionVariables{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", kLastOptionsVariable};
constexpr std::string_view kUnlock = "-XX:+UnlockExperimentalVMOptions";

bool is_among(std::string_view argument, const auto& options) {
  return std::ranges::find(options, argument) != options.end();
}

// Whether this names the program, so that the rest is the program's own. An @file may. Options can follow -jar.
bool ends_options(std::string_view argument) {
  return !argument.starts_with('-') || argument == "-m" || argument == "--module" || argument.starts_with("--module=");
}

bool is_unwanted(std::string_view argument) {
  constexpr std::string_view kOn = "-XX:+";
  return argument.starts_with(kOn) && is_among(argument.substr(kOn.size()), kUnwantedFlags);
}

bool names_options_file(std::string_view argument) {
  return argument.starts_with("-XX:VMOptionsFile=") || argument.starts_with("-XX:Flags=");
}

// Files of options are left for `java` to read: one may be a pipe, or too long for a command line. So every unwanted
// flag is turned off, but only if this JVM has it, or it would not start.
std::vector<std::string> turn_off_unwanted_flags(const std::string& launcher) {
  const std::string flags = run_in(".", {launcher, std::string(kUnlock), "-XX:+PrintFlagsFinal", "-version"},
                                   {STDOUT_FILENO, STDERR_FILENO}, no_option_variables())
                                .text;
  std::vector<std::string> options{std::string(kUnlock)};
  for (const std::string_view flag : kUnwantedFlags) {
    const std::string option = fmt::format("-XX:-{}", flag);
    const bool has_flag = flags.find(fmt::format(" {} ", flag)) != std::string::npos;
    if (has_flag && !is_among(option, kNeededOptions)) options.push_back(option);
  }
  return options;
}

// -agentpath ends its path at the first `=`, and the JVM's own path for libraries is cut at each `:`.
std::vector<std::string> load_agent(const std::filesystem::path& agent, const AgentOptions& options) {
  const std::string folder = agent.parent_path().string();
  if (folder.find('=') == std::string::npos) return {fmt::format("-agentpath:{}={}", agent.string(), options.spell())};
  if (folder.find(':') != std::string::npos) {
    throw InputError(
        folder + ": a JVM cannot load gcsim's agent from a path that has both `=` and `:`; install gcsim elsewhere");
  }
  const std::string library = agent.stem().string().substr("lib"sv.size());
  return {"-Dsun.boot.library.path=" + folder, fmt::format("-agentlib:{}={}", library, options.spell())};
}

void require_java(const std::string& launcher) {
  if (launcher != "java" && !launcher.ends_with("/java")) {
    throw InputError(fmt::format(
        "the command must start with `java` or a path to it, not \"{}\"; for a script or a tool, give the `java` "
        "command that it runs, such as `java com.sun.tools.javac.Main` for javac",
        launcher));
  }
}

// The user's arguments, in two parts.
struct JavaArguments {
  std::vector<std::string> options;  // Without the unwanted ones.
  std::vector<std::string> rest;
  bool rest_may_have_options = false;
};

JavaArguments split(const std::vector<std::string>& command) {
  JavaArguments parts;
  auto next = command.begin() + 1;
  for (; next != command.end() && !ends_options(*next); ++next) {
    if (*next == "-jar") {
      parts.rest.push_back(*next);
    } else if (is_among(*next, kOptionsWithValue) && next + 1 != command.end()) {
      if (next[1].starts_with('@')) {
        parts.rest_may_have_options = true;
        break;
      }
      parts.options.push_back(*next);
      parts.options.push_back(*++next);
    } else if (!is_unwanted(*next)) {
      parts.options.push_back(*next);
    }
  }
  if (next != command.end() && next->starts_with('@')) parts.rest_may_have_options = true;
  parts.rest.insert(parts.rest.end(), next, command.end());
  return parts;
}

}  // namespace

std::map<std::string, std::string> no_option_variables() {
  std::map<std::string, std::string> variables;
  for (const char* const name : kOptionVariables) variables[name] = "";
  return variables;
}

std::size_t count_jvm_options(const std::vector<std::string>& command) {
  require_java(command.at(0));
  std::size_t next = 1;
  while (next < command.size() && !ends_options(command[next]))
    next += is_among(command[next], kOptionsWithValue) ? 2 : 1;
  return std::min(next, command.size()) - 1;
}

Invocation with_agent(const std::vector<std::string>& command, const std::filesystem::path& agent,
                      const AgentOptions& options) {
  const std::string& launcher = command.at(0);
  require_java(launcher);
  const JavaArguments user = split(command);
  std::vector<std::string> needed(kNeededOptions.begin(), kNeededOptions.end());
  if (user.rest_may_have_options || std::ranges::any_of(user.options, names_options_file) ||
      std::ranges::any_of(kOptionVariables, [](const char* name) { return !environment_variable(name).empty(); })) {
    std::ranges::move(turn_off_unwanted_flags(launcher), std::back_inserter(needed));
  }

  const std::string added = fmt::format("{}", fmt::join(needed, " "));
  Invocation java{.command = {launcher}, .variables = {{kAddedOptionsVariable, added}}};
  const auto append = [&](const std::vector<std::string>& words) {
    java.command.insert(java.command.end(), words.begin(), words.end());
  };
  append(user.options);
  // The last setting of a flag counts. The variable comes last of all, but the JVM prints a line about it.
  if (const std::string last = environment_variable(kLastOptionsVariable);
      user.rest_may_have_options || !last.empty()) {
    java.variables[kLastOptionsVariable] = last.empty() ? added : last + ' ' + added;
  } else {
    append(needed);
  }
  append(load_agent(agent, options));
  append(user.rest);
  return java;
}

}  // namespace gcsim
