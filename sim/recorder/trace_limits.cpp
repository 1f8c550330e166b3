#include "sim/recorder/trace_limits.h"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "model/base/input_error.h"
#include "sim/recorder/bundled_trace.h"
#include "sim/system/json/quantities.h"

namespace gcsim {

// The version is the first word that starts with a whole number: not "64-Bit". Up to 8 it began with "1.".
std::optional<unsigned> jdk_of(const std::string& jvm) {
  static const RE2 version(R"((?:^|\s)(?:1\.)?(\d+)(?:$|[\s.+u]|-[^Bb]|-beta))");
  unsigned feature = 0;
  return RE2::PartialMatch(jvm, version, &feature) ? std::optional(feature) : std::nullopt;
}

std::vector<std::string> trace_caveats(const TraceInfo& info, std::string_view name, const Jdk& simulated) {
  std::vector<std::string> caveats = warnings_about(info, name);
  const auto jvm = info.notes.find(std::string(kJvmNote));
  if (!info.jdk && jvm == info.notes.end()) return caveats;
  const std::optional<unsigned> recorded = info.jdk ? info.jdk : jdk_of(jvm->second);
  if (recorded == simulated.version) return caveats;
  caveats.push_back(fmt::format(
      "The program was recorded on {}, so only the collectors are JDK {}'s. On that JDK it may allocate differently.",
      recorded ? fmt::format("JDK {}", *recorded) : "a JVM of unknown version", simulated.version));
  return caveats;
}

std::string sizes_do_not_hold(std::string_view name, const ObjectLayout& layout) {
  constexpr ObjectLayout kDefault;
  const bool is_compact = layout.instance_header < kDefault.instance_header;
  const bool is_wide = !is_compact && layout.slot > kDefault.slot;
  return fmt::format(
      "The flag -XX:{} is not modelled for the trace {}, which gives its objects' sizes and not their fields{}",
      is_compact ? "+UseCompactObjectHeaders"
      : is_wide  ? "-UseCompressedOops"
                 : "-UseCompressedClassPointers",
      name, is_wide ? " (a heap of 32g or more has uncompressed pointers too)" : "");
}

void require_shapes_for(const ObjectLayout& layout, TraceVersion version, std::string_view name) {
  if (version == TraceVersion::shapes || layout == ObjectLayout{}) return;
  throw InputError(sizes_do_not_hold(name, layout) + ". Record the program again, or change the options");
}

void require_fine_enough(const TraceInfo& info, std::string_view name, Bytes eden) {
  if (eden >= smallest_eden_for(info)) return;
  throw InputError(fmt::format(
      "{0}: an eden of {1} is too small for this trace, which knows deaths only to within {2} of allocation and so "
      "needs an eden of at least {3}; enlarge the young generation, or record again with `gcsim record --eden {1}`",
      name, spell(eden), spell(info.death_granularity), spell(smallest_eden_for(info))));
}

// An eden of regions may be tiny for a pause or two, which says little of the run, so its mean counts.
void SmallestEden::note(const CollectionRecord& collection) {
  all_ += collection.eden_capacity;
  smallest_ = collection.regional ? all_ / collection.gc : std::min(smallest_, collection.eden_capacity);
}

std::optional<std::string> judge_shrunk_eden(const TraceInfo& info, std::string_view name, Bytes eden) {
  const Bytes served = smallest_eden_for(info);
  if (eden >= served) return std::nullopt;
  if (eden < served / 3) require_fine_enough(info, name, eden);
  // Nobody records these again, and a suite of them needs the sentence only once.
  if (is_bundled_trace(name)) {
    return fmt::format(
        "The JVM shrank eden below the {} that a bundled trace was recorded for, so somewhat more survives than in the "
        "program.",
        spell(served));
  }
  return fmt::format(
      "The JVM shrank eden below the {} that the trace {} was recorded for, so somewhat more survives than in the "
      "program; `gcsim record --eden {}` would avoid that.",
      spell(served), name, spell(align_down(served / 3, kKiB)));
}

}  // namespace gcsim
