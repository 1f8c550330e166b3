#pragma once

// What was wrong at each full collection, judged by its rule and by what it found.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "reports/explain/explained_run.h"

namespace gcsim {

// docs/explain.md says how each shows.
enum class Diagnosis : std::uint8_t {
  requested,
  periodic,
  class_metadata,
  code_cache,
  tool,
  no_sizes,
  uncompacted,
  fragmented,
  uncommitted,
  soft_references,
  finalizer_backlog,
  young_too_large,
  overfull,
  large_object,
  overcautious,
  filled,
  unexplained,
  // In a heap of regions.
  crowded_heap,
  humongous_waste,
  no_run_of_regions,
  reclaimed_late,
};

// The old generation cannot hold what stays in it.
constexpr bool is_short_of_room(Diagnosis diagnosis) {
  return diagnosis == Diagnosis::overfull || diagnosis == Diagnosis::soft_references ||
         diagnosis == Diagnosis::finalizer_backlog || diagnosis == Diagnosis::young_too_large ||
         diagnosis == Diagnosis::crowded_heap || diagnosis == Diagnosis::humongous_waste;
}

struct FullCollection {
  std::size_t index;  // Among all of the run's collections.
  CollectionRow row;
  Rule rule;
  Operands operands;
  bool compacted = true;
  // What only soft references kept alive: measured, or in a log, freed by the collection that cleared them all.
  std::optional<double> softly_reachable;
  Diagnosis diagnosis{};
  bool ends_streak = false;  // It found room again, so what was wrong shows in the figures of the one before.

  [[nodiscard]] std::optional<double> operand(Operand which) const { return operands.number(which); }
  [[nodiscard]] double paused() const { return row.number_or_zero(kCollections.pause); }
  [[nodiscard]] double old_before() const { return row.number_or_zero(kCollections.old_before); }
  // Of the old generation.
  [[nodiscard]] double freed() const;
  // In the whole heap. Without compaction, only the old generation's objects were judged.
  [[nodiscard]] double left() const;
  // The same without the dead objects that it left in place, where those are known.
  [[nodiscard]] double alive() const;
  // The size of the object that found no place.
  [[nodiscard]] std::optional<double> object() const;
  [[nodiscard]] std::optional<double> largest_block() const;
};

std::vector<FullCollection> diagnose_full_collections(const ExplainedRun& run);

}  // namespace gcsim
