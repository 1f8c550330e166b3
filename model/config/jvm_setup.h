#pragma once

#include <string>
#include <vector>

#include "model/base/layout.h"
#include "model/base/units.h"
#include "model/config/collector_descriptor.h"
#include "model/config/flags.h"
#include "model/config/jdks/jdks.h"

namespace gcsim {

// The machine that the simulated JVM believes it runs on.
struct Machine {
  unsigned processors = 8;
  Bytes memory = 16 * kGiB;

  friend auto operator<=>(const Machine&, const Machine&) = default;
};

// Of the heap, or of a generation.
struct GenerationSizes {
  Bytes min;  // The floor for shrinking.
  Bytes initial;
  Bytes max;

  friend auto operator<=>(const GenerationSizes&, const GenerationSizes&) = default;
};

struct HeapGeometry {
  GenerationSizes young;
  GenerationSizes old;
  Bytes initial_survivor;
  // If the generations are sets of regions. Then `old` is the whole heap, and `young` says how much of it is young.
  Bytes region_size{};
  // Unless the flags give them, the bounds of the young regions follow the heap's size.
  bool young_min_is_given = false;
  bool young_max_is_given = false;
  bool young_follows_ratio = false;

  [[nodiscard]] constexpr Bytes initial_eden() const { return young.initial - 2 * initial_survivor; }
  [[nodiscard]] constexpr bool has_regions() const { return region_size > Bytes{}; }
  [[nodiscard]] constexpr Bytes max_heap() const { return has_regions() ? old.max : young.max + old.max; }

  friend auto operator<=>(const HeapGeometry&, const HeapGeometry&) = default;
};

// What a JVM has arrived at when it starts: every flag has its final value.
struct JvmSetup {
  Jdk jdk = kDefaultJdk;
  Machine machine;
  CollectorKind collector;
  Flags flags;
  HeapGeometry geometry;
  ObjectLayout layout;
  bool may_use_c2 = true;                  // Its optimising compiler, which -Xint and some other options rule out.
  bool shares_classes = true;              // It has a class-data archive, which -Xshare:off rules out.
  bool worker_count_is_dynamic = false;    // UseDynamicNumberOfGCThreads, unless ParallelGCThreads was given.
  std::vector<std::string> log_options{};  // Each -Xlog: option, whole and in order.

  [[nodiscard]] CollectorVariant variant() const {
    return collector->variant_of != nullptr ? collector->variant_of(*this) : CollectorVariant{collector->title};
  }
  [[nodiscard]] bool has_several_workers() const { return variant().has_workers && flags.parallel_gc_threads > 1; }
  [[nodiscard]] bool has_part(CollectorParts part) const { return (variant().parts & part) != 0; }

  friend auto operator<=>(const JvmSetup&, const JvmSetup&) = default;
};

}  // namespace gcsim
