#include "sim/logs/parse/other_output.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/logs/parse/log_cursor.h"
#include "sim/logs/parse/other_collectors.h"
#include "sim/system/words.h"

namespace gcsim {
namespace {

// How the lines begin that other logging options add, and that tell nothing that gcsim uses.
constexpr auto kOtherOutput = std::to_array<std::string_view>({"eden space",
                                                               "from space",
                                                               "to   space",
                                                               "to space",
                                                               "[Class Histogram",
                                                               "#instances",
                                                               "object space",
                                                               "the space",
                                                               "the  space",
                                                               "class space",
                                                               "ro space",
                                                               "rw space",
                                                               "lgrp ",
                                                               "par new generation",
                                                               "def new generation",
                                                               "tenured generation",
                                                               "concurrent mark-sweep generation",
                                                               "concurrent-mark-sweep perm gen",
                                                               "compacting perm gen",
                                                               "PSYoungGen",
                                                               "ParOldGen",
                                                               "PSOldGen",
                                                               "PSPermGen",
                                                               "Metaspace",
                                                               "No shared spaces",
                                                               "{Heap before",
                                                               "Heap",
                                                               "}",
                                                               "Total time for which",
                                                               "Application time:",
                                                               "TLAB",
                                                               "Adaptive",
                                                               "PSAdaptive",
                                                               "avg_survived",
                                                               "Before GC:",
                                                               "After GC:",
                                                               "Statistics for",
                                                               "--------",
                                                               "Total Free Space:",
                                                               "Max   Chunk Size:",
                                                               "Number of Blocks:",
                                                               "Av.  Block  Size:",
                                                               "Tree      Height:",
                                                               "free=",
                                                               "CMS: Large ",
                                                               "size[",
                                                               "demand: ",
                                                               "CMSCollector",
                                                               "time_until_cms",
                                                               "cms_time_since_",
                                                               "metadata initialized",
                                                               "VM-Thread ",
                                                               "contiguous_available=",
                                                               "promotion_rate=",
                                                               "cms_allocation_rate=",
                                                               "occupancy=",
                                                               "initiating",
                                                               "data space",
                                                               "CMS: abort preclean",
                                                               "/proc/meminfo",
                                                               "[Unloading class",
                                                               "[Preclean ",
                                                               "[Rescan ",
                                                               "[SoftReference",
                                                               "[weak refs",
                                                               "GC locker:",
                                                               "Finished ",
                                                               "(cardTable:",
                                                               "(re-scanned",
                                                               "UseAdaptiveSizePolicy",
                                                               "Young generation:",
                                                               "Tenured generation:",
                                                               "Tenuring threshold:",
                                                               "GC overhead",
                                                               "Desired survivor size",
                                                               "- age ",
                                                               "DefNew ",
                                                               "Tenured ",
                                                               "GC time ",
                                                               "Runtime Environment (",
                                                               "Server VM (build",
                                                               "Client VM (build",
                                                               "Picked up "});

constexpr auto kErrors = std::to_array<std::pair<std::string_view, StatedError>>({
    {"OutOfMemoryError: Java heap space", StatedError::heap_space},
    {"OutOfMemoryError: GC overhead limit exceeded", StatedError::overhead_limit},
    {"GC time is exceeding GCTimeLimit", StatedError::overhead_limit},
    {"OutOfMemoryError: PermGen space", StatedError::class_metadata},
    {"OutOfMemoryError: Metaspace", StatedError::class_metadata},
    {"OutOfMemoryError: Compressed class space", StatedError::class_metadata},
});

constexpr auto kOtherCollectorFlags = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"-XX:+UseG1GC", "G1"},
    {"-XX:+UseZGC", "ZGC"},
    {"-XX:+UseShenandoahGC", "Shenandoah"},
    {"-XX:+UseEpsilonGC", "Epsilon"},
});

bool has(std::string_view line, std::string_view part) { return line.find(part) != std::string_view::npos; }

// "  12:   974   81024  [C" or "Total   33144   23802464", of a class histogram, or the time that ends one.
bool is_of_histogram(LogCursor text) {
  if (text.take(", ")) return text.time() && text.at(" secs]");
  if (!text.take("Total") && !(text.whole() && text.take(":"))) return false;
  const auto take_column = [&] {
    if (!text.at("  ")) return false;
    text.skip_blanks();
    return text.whole().has_value();
  };
  const bool has_instances = take_column();
  return has_instances && take_column();
}

// A switch or a number has no blanks, so with some it is part of a command, such as that of OnOutOfMemoryError.
bool is_inside_command(std::string_view flag) {
  const std::size_t blank = flag.find(' ');
  const std::size_t equals = flag.find('=');
  return blank != std::string_view::npos && (blank < equals || is_digit(flag[equals + 1]));
}

}  // namespace

bool read_console_line(std::string_view line, SegmentBuilder& builder) {
  for (const auto& [words, error] : kErrors) {
    if (!has(line, words)) continue;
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
  if (!has(line, "-XX:+PrintCommandLineFlags") || !has(line, "-XX:InitialHeapSize=") ||
      has(line, "CommandLine flags:")) {
    return false;
  }
  builder.announce(split_listed_flags(line));
  return true;
}

bool read_other_output(std::string_view line, LogSegment& segment) {
  constexpr std::size_t kLongestPrefix = 200;
  if (line.find_first_not_of(" \t.,:+-") == std::string_view::npos) return true;
  for (std::size_t word = 0; word < std::min(line.size(), kLongestPrefix); ++word) {
    if (word > 0 && !has(" \t:|]\"", line.substr(word - 1, 1))) continue;
    LogCursor text(line.substr(word));
    if (is_of_histogram(text)) return true;
    const auto begins_it = [&](std::string_view start) { return start[0] == line[word] && text.at(start); };
    if (std::ranges::none_of(kOtherOutput, begins_it)) continue;
    if (text.at("Metaspace  ")) narrow(segment.run.version, {8, JdkRange::kNoLatest});
    if (text.at("PSPermGen") || has(text.rest(), " perm gen")) narrow(segment.run.version, {6, 7});
    if (text.take("Heap") && text.at_end_of_message()) segment.ends_a_jvm = true;
    return true;
  }
  return false;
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
    if (flag.starts_with("-XX:On") && has(flag, "Error=")) {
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
