#pragma once

// A workload as the user typed it. What is absent is inherited or has a default.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/system/json/json_node.h"
#include "sim/workloads/workload.h"

namespace gcsim {

struct ObjectsDescription {
  std::optional<json::Node> place;
  std::string name;
  std::optional<double> share;
  std::optional<Distribution> size;
  std::optional<Shape> shape;
  std::optional<Lifetime> lifetime;
  Structure structure = Structure::none;
  std::optional<std::uint64_t> count;
  std::optional<Bytes> capacity;
  std::uint32_t fanout = ObjectFamily{}.fanout;
  bool unlink = ObjectFamily{}.unlink;
  Eviction evict = ObjectFamily{}.evict;
  std::uint32_t reads = ObjectFamily{}.reads;
  std::optional<ReferenceKind> reference;
  Lifetime referent_lifetime;
};

struct ThreadsDescription {
  std::string name;
  std::uint32_t count = 1;
  std::optional<double> rate;
  std::optional<std::vector<ObjectsDescription>> objects;
};

struct PhaseDescription {
  std::optional<json::Node> place;
  std::string name;
  std::optional<Distribution> allocate;
  std::optional<Distribution> duration;
  std::optional<double> rate;
  std::optional<Distribution> size;
  std::optional<std::vector<ObjectsDescription>> objects;
  std::optional<std::vector<ThreadsDescription>> threads;
  std::vector<PhaseDescription> phases;
  std::uint64_t repeat = 1;
  std::optional<GcRequest> gc{};
};

// Throws InputError if the keys contradict each other, or the workload is past a limit.
Workload resolve(const PhaseDescription& description);

}  // namespace gcsim
