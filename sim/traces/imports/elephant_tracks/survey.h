#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <absl/container/node_hash_map.h>

#include "sim/traces/imports/elephant_tracks/records.h"

namespace gcsim::elephant_tracks {

// The pointers that the trace stores into objects of one type.
struct TypeUse {
  std::vector<std::uint64_t> fields;  // Ascending. A field's slot is its rank.
  std::uint64_t slots = 0;
};

struct MovedDeath {
  std::uint64_t tick = 0;
  std::uint64_t object = 0;
  std::uint64_t line = 0;
};

// What a first pass over the file learns, because an event needs it sooner than the file tells.
struct Survey {
  absl::node_hash_map<std::string, TypeUse> types;
  std::vector<MovedDeath> moved_deaths;  // In the order of their ticks.
  bool has_deaths = false;
};

Survey survey(const std::filesystem::path& path, TraceFormat version);

}  // namespace gcsim::elephant_tracks
