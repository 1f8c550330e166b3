#include "sim/logs/parse/other_output.h"

#include <algorithm>
#include <array>

#include "sim/logs/parse/log_cursor.h"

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
                                                               "Picked up ",
                                                               "garbage-first heap",
                                                               "region size ",
                                                               "Concurrent RS processed",
                                                               "completed buffers:",
                                                               "by conc RS threads",
                                                               "by mutator threads",
                                                               "Conc RS threads times",
                                                               "Total heap region rem set",
                                                               "Static structures =",
                                                               "occupied cards represented",
                                                               "Max size region =",
                                                               "coarsenings."});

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

}  // namespace

bool read_other_output(std::string_view line, LogSegment& segment) {
  constexpr std::size_t kLongestPrefix = 200;
  if (line.find_first_not_of(" \t.,:+-") == std::string_view::npos) return true;
  // G1's own threads can leave a stamp without its end.
  if (contains(line, "Total time for which application threads")) return true;
  // G1's summary of its remembered sets has a row of times.
  if (segment.run.dialect().has_regions && line.find_first_not_of(" .,0123456789") == std::string_view::npos)
    return true;
  for (std::size_t word = 0; word < std::min(line.size(), kLongestPrefix); ++word) {
    if (word > 0 && !contains(" \t:|]\"", line.substr(word - 1, 1))) continue;
    LogCursor text(line.substr(word));
    if (is_of_histogram(text)) return true;
    const auto begins_it = [&](std::string_view start) { return start[0] == line[word] && text.at(start); };
    if (std::ranges::none_of(kOtherOutput, begins_it)) continue;
    if (text.at("Metaspace  ")) narrow(segment.run.version, {8, JdkRange::kNoLatest});
    if (text.at("PSPermGen") || contains(text.rest(), " perm gen")) narrow(segment.run.version, {6, 7});
    if (text.take("region size ")) segment.run.header.region_size = text.size();
    if (text.take("Heap") && text.at_end_of_message()) segment.ends_a_jvm = true;
    return true;
  }
  return false;
}

}  // namespace gcsim
