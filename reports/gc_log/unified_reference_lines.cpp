#include "reports/gc_log/unified_reference_lines.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "reports/gc_log/common_lines.h"

namespace gcsim {
namespace {

std::string in_milliseconds(Duration time) { return fmt::format("{:.1f}ms", 1000 * to_seconds(time)); }

// None if the JDK lacks the phase. It is skipped only if all its lists are empty.
std::vector<std::string> phase_lines(const ReferenceRecord& references, unsigned number, std::string_view title) {
  constexpr std::array<std::string_view, kReferenceKinds.size()> kKinds{"SoftRef", "WeakRef", "FinalRef", "PhantomRef"};
  std::vector<ReferencePhaseRecord> parts;
  Duration total{};
  std::uint64_t entered = 0;
  for (const ReferencePhaseRecord& part : references.phases) {
    if (part.phase != number) continue;
    parts.push_back(part);
    total += part.duration;
    entered += part.entered;
  }
  if (parts.empty()) return {};

  std::vector<std::string> lines{fmt::format("  {}: {}", title, in_milliseconds(total))};
  const auto add = [&](std::string_view name, Duration time) {
    lines.push_back(fmt::format("    {}: {}", name, entered == 0 ? "skipped" : in_milliseconds(time)));
  };
  for (const ReferencePhaseRecord& part : parts) add(kKinds[static_cast<std::size_t>(part.kind)], part.duration);
  if (parts.size() > 1) add("Total", total);
  return lines;
}

// Those that were not taken off the lists for a referent that is alive or null.
std::uint64_t processed(const ReferenceRecord& references, ReferenceKind kind) {
  std::uint64_t left = 0;
  for (const ReferencePhaseRecord& part : references.phases) {
    if (part.kind == kind) left = part.left;
  }
  return left;
}

}  // namespace

void write_references(UnifiedOutput& out, const ReferenceRecord& references, const UnifiedStyle& style) {
  constexpr auto kPhases =
      std::to_array<std::string_view>({"Reconsider SoftReferences", "Notify Soft/WeakReferences",
                                       "Notify and keep alive finalizable", "Notify PhantomReferences"});
  const auto say = [&](std::string_view line) { out.write("gc,phases,ref", line, LogLevel::debug); };
  say("Reference Processing: " + in_milliseconds(references.duration().value_or(Duration{})));
  for (unsigned number = 1; number <= kPhases.size(); ++number) {
    for (const std::string& line : phase_lines(references, number, kPhases[number - 1])) say(line);
  }
  for (const ReferenceKind kind : kReferenceKinds) {
    const std::uint64_t discovered = references.discovered[static_cast<std::size_t>(kind)];
    const std::uint64_t left = processed(references, kind);
    if (style.counts_references_on_one_line) {
      say(fmt::format("  {} Discovered: {}, Dropped: {}, Processed: {}", class_name_of(kind), discovered,
                      discovered - left, left));
      continue;
    }
    say(fmt::format("  {}:", class_name_of(kind)));
    say(fmt::format("    Discovered: {}", discovered));
    say(fmt::format("    Cleared: {}", discovered - left));
  }
}

}  // namespace gcsim
