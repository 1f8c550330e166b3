#include "sim/recorder/java_command.h"

#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/core.h>

#include "model/input_error.h"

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

constexpr std::array kOtherCollectors{"-XX:+UseG1GC"sv,     "-XX:+UseParallelGC"sv,     "-XX:+UseParallelOldGC"sv,
                                      "-XX:+UseZGC"sv,      "-XX:+UseShenandoahGC"sv,   "-XX:+UseEpsilonGC"sv,
                                      "-XX:+UseParNewGC"sv, "-XX:+UseConcMarkSweepGC"sv};

// G1 and Parallel, which every JDK knows, are also turned off in case JAVA_TOOL_OPTIONS chooses one.
constexpr std::array kNeededOptions{"-XX:+UseSerialGC"sv, "-XX:-UseG1GC"sv, "-XX:-UseParallelGC"sv, "-XX:+UseTLAB"sv,
                                    "-XX:+UseCompressedOops"sv};

// Whether this names the program, so that the rest is the program's own. An @file may.
bool ends_options(std::string_view argument) {
  return !argument.starts_with('-') || argument == "-jar" || argument == "-m" || argument == "--module" ||
         argument.starts_with("--module=");
}

bool is_among(std::string_view argument, const auto& options) {
  return std::ranges::find(options, argument) != options.end();
}

}  // namespace

std::vector<std::string> with_agent(const std::vector<std::string>& command, const std::string& agent_option) {
  const std::string& launcher = command.at(0);
  if (launcher != "java" && !launcher.ends_with("/java")) {
    throw InputError(fmt::format(
        "the command must start with `java` or a path to it, not \"{}\"; for a script or a tool, give the `java` "
        "command that it runs, such as `java com.sun.tools.javac.Main` for javac",
        launcher));
  }
  std::vector<std::string> changed{launcher};
  auto next = command.begin() + 1;
  for (; next != command.end() && !ends_options(*next); ++next) {
    if (is_among(*next, kOtherCollectors)) continue;
    changed.push_back(*next);
    if (is_among(*next, kOptionsWithValue) && next + 1 != command.end()) changed.push_back(*++next);
  }
  changed.insert(changed.end(), kNeededOptions.begin(), kNeededOptions.end());
  changed.push_back(agent_option);
  changed.insert(changed.end(), next, command.end());
  return changed;
}

}  // namespace gcsim
