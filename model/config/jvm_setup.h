#pragma once

#include <cstdint>
#include <string_view>

#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/config/jdks/jdk.h"

namespace gcsim {

enum class CollectorKind : std::uint8_t { serial, parallel, cms };

constexpr std::string_view name_of(CollectorKind kind) {
  return kind == CollectorKind::serial ? "serial" : kind == CollectorKind::parallel ? "parallel" : "cms";
}

// The machine that the simulated JVM believes it runs on.
struct Machine {
  unsigned processors = 8;
  Bytes memory = 16 * kGiB;
};

struct GenerationSizes {
  Bytes min;  // The floor for shrinking.
  Bytes initial;
  Bytes max;
};

struct HeapGeometry {
  GenerationSizes young;
  GenerationSizes old;
  Bytes initial_survivor;

  [[nodiscard]] constexpr Bytes initial_eden() const { return young.initial - 2 * initial_survivor; }
};

// What a JVM has arrived at when it starts: every flag has its final value.
struct JvmSetup {
  Jdk jdk = kJdk8;
  Machine machine;
  CollectorKind collector = CollectorKind::serial;
  Flags flags;
  HeapGeometry geometry;
  bool worker_count_is_dynamic = false;  // UseDynamicNumberOfGCThreads, unless ParallelGCThreads was given.
};

}  // namespace gcsim
