#include "sim/logs/parse/console_lines.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/logs/parse/log_cursor.h"
#include "sim/logs/parse/other_collectors.h"
#include "sim/system/words.h"

namespace gcsim {
namespace {

constexpr auto kErrors = std::to_array<std::pair<std::string_view, StatedError>>({
    {"OutOfMemoryError: Java heap space", StatedError::heap_space},
    {"OutOfMemoryError: GC overhead limit exceeded", StatedError::overhead_limit},
    {"GC time is exceeding GCTimeLimit", StatedError::overhead_limit},
    {"OutOfMemoryError: PermGen space", StatedError::class_metadata},
    {"OutOfMemoryError: Metaspace", StatedError::class_metadata},
    {"OutOfMemoryError: Compressed class space", StatedError::class_metadata},
});

constexpr auto kOtherCollectorFlags = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"-XX:+UseZGC", "ZGC"},
    {"-XX:+UseShenandoahGC", "Shenandoah"},
    {"-XX:+UseEpsilonGC", "Epsilon"},
});

// A switch or a number has no blanks, so with some it is part of a command, such as that of OnOutOfMemoryError.
bool is_inside_command(std::string_view flag) {
  const std::size_t blank = flag.find(' ');
  const std::size_t equals = flag.find('=');
  return blank != std::string_view::npos && (blank < equals || is_digit(flag[equals + 1]));
}

}  // namespace

bool read_console_line(std::string_view line, SegmentBuilder& builder) {
  for (const auto& [words, error] : kErrors) {
    if (!contains(line, words)) continue;
    if (builder.run().stated_error == StatedError::none) builder.run().stated_error = error;
    return true;
  }
  for (const std::string_view words : {"openjdk version \"", "java version \""}) {
    const std::size_t place = line.find(words);
    if (place == std::string_view::npos) continue;
    if (const std::optional<JdkRange> version = LogCursor(line.substr(place + words.size())).version()) {
      builder.announce(*version);
      return true;
    }
  }
  if (!contains(line, "-XX:+PrintCommandLineFlags") || !contains(line, "-XX:InitialHeapSize=") ||
      contains(line, "CommandLine flags:")) {
    return false;
  }
  builder.announce(split_listed_flags(line));
  return true;
}

std::vector<std::string> split_listed_flags(std::string_view line) {
  std::vector<std::string> flags;
  std::size_t command = std::string_view::npos;
  for (std::size_t start = line.find("-XX:"); start != std::string_view::npos;) {
    const std::size_t end = line.find(" -XX:", start);
    std::string_view flag = line.substr(start, end - start);
    // The list is alphabetical, so the last flag is no command. A gatherer's quote or fields may follow it.
    flag = flag.substr(
        0, end == std::string_view::npos ? flag.find_first_of(" \t\"\\") : flag.find_last_not_of(" \t") + 1);
    flags.emplace_back(flag);
    if (flag.starts_with("-XX:On") && contains(flag, "Error=")) {
      command = flags.size() - 1;
    } else if (command != std::string_view::npos && is_inside_command(flag)) {
      for (std::size_t i = command + 1; i < flags.size(); ++i) flags[command] += ' ' + flags[i];
      flags.resize(command + 1);
    }
    start = end == std::string_view::npos ? std::string_view::npos : end + 1;
  }
  for (const auto& [flag, collector] : kOtherCollectorFlags) {
    if (command == std::string_view::npos && std::ranges::count(flags, flag) > 0) reject_collector(collector);
  }
  return flags;
}

}  // namespace gcsim
