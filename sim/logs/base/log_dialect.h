#pragma once

// How each collector's log differs from the others'. The reader asks for these facts, and not which collector a log is
// of. To read another collector's logs, begin with a row in log_dialect.cpp.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "model/config/collector_descriptor.h"
#include "model/events/records.h"

namespace gcsim {

// Serial and CMS share their young generations, DefNew and ParNew, so those names do not tell the two apart.
enum class ParNewUse : std::uint8_t { never, on_request, by_default };

// Which subclass of LogVerdicts explains its full collections. With none, they keep the causes that the log states.
enum class VerdictRules : std::uint8_t { none, tenured, serial, scavenge };

struct LogDialect {
  std::optional<CollectorKind> collector;

  // How a log names it, beside generation_names() and the flags of its descriptor.
  std::string_view announcement{};     // The first line of a unified log.
  std::optional<GcCause> own_cause{};  // One that no other collector gives.
  ParNewUse par_new = ParNewUse::never;

  // What its entries say.
  // Each collection of a pause is an entry of its own, and a young one that is refused has none. Otherwise a pause has
  // a young step, which may be refused, and then perhaps a full one.
  bool logs_collections_apart = false;
  bool totals_show_promotion_failures = false;     // Up to JDK 8, even without -XX:+PrintGCDetails.
  bool logs_old_capacity_before_resizing = false;  // Up to JDK 8.
  bool skips_numbers = false;  // It takes one for a cycle that it may give up before it logs anything.

  // What can happen to its heap.
  bool has_regions = false;  // Its entries are G1's. Of what else a row says, only how a log names it then counts.
  bool only_failure_makes_heap_fuller = false;  // Otherwise a young collection's buffers can, by their waste.
  bool full_collection_may_only_sweep = false;  // Up to JDK 8.
  bool scavenges_before_requested_full = false;
  bool resizes_young_adaptively = false;
  bool young_size_depends_on_workers = false;  // By default.

  // How it is judged.
  VerdictRules verdicts = VerdictRules::none;
  bool rules_differ_by_update = false;
  unsigned earliest_profile = 0;  // The JDK that stands in for those before it, whose collector gcsim does not model.

  [[nodiscard]] bool shares_young_generation() const { return par_new != ParNewUse::never; }
  [[nodiscard]] bool has_concurrent_cycles() const { return collector && (*collector)->has_concurrent_cycles; }
};

// A row for each collector whose logs gcsim reads.
std::span<const LogDialect> log_dialects();

// Without a collector, what can be assumed of a log that has not named one. A collector without a row is an InputError.
const LogDialect& dialect_of(std::optional<CollectorKind> collector);

// A generation as logs name it, and what that says of the JVM.
struct GenerationName {
  std::string_view name;
  CollectionKind collected_by;
  std::optional<CollectorKind> collector{};
  std::optional<bool> par_new{};
  std::optional<bool> serial_old{};
};

std::span<const GenerationName> generation_names();

}  // namespace gcsim
