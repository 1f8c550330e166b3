#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/runtime/jvm_config.h"
#include "sim/scenario/sweep.h"
#include "sim/system/json/json_types.h"
#include "sim/traces/events/event_source.h"
#include "sim/traces/open_trace.h"

namespace gcsim {

inline constexpr unsigned kScenarioVersion = 1;
// Starts a generated program anew. Several threads may call it at once.
using EventGenerator = std::function<std::unique_ptr<EventSource>(std::uint64_t seed)>;

// Where a run's events come from: a trace or a generator.
struct WorkloadSource {
  std::string trace;
  std::optional<TraceFormat> format;
  EventGenerator generate;

  [[nodiscard]] bool is_trace() const { return !generate; }
  // A trace of the user's, and not the bundled one.
  [[nodiscard]] bool is_file() const;
  [[nodiscard]] std::unique_ptr<EventSource> open(std::uint64_t seed) const;
  // What a trace says of itself at its start. Nothing for a pipe, which this would use up.
  [[nodiscard]] TraceInfo peek() const;
};

// What `compare` varies. A list that is empty leaves the choice to the command.
struct Comparison {
  std::vector<unsigned> weights;
  std::vector<CollectorKind> collectors;
};

// A scenario file, checked. docs/scenario-keys.md describes each member.
struct Scenario {
  unsigned version = kScenarioVersion;
  std::string schema;
  std::string name;
  std::string description;
  std::vector<std::string> caveats;
  unsigned jdk_version = 8;
  Machine machine;
  std::vector<std::string> flags;
  bool allow_unmodelled = false;
  std::optional<CollectorKind> collector;
  WorkloadSource workload;
  std::uint64_t seed = 1;
  unsigned replications = 1;
  std::vector<Axis> sweep;
  std::vector<std::pair<std::string, json::Node>> baseline;
  Comparison compare;
  std::optional<double> heap_factor;
  std::optional<Bytes> min_heap;
  CostTable costs;
  TlabRefillPath tlab_refill = TlabRefillPath::runtime;
  bool measure_dead_promotions = false;
  std::optional<std::vector<std::string>> tables;

  [[nodiscard]] const Jdk& jdk() const { return simulated_jdk_for(jdk_version); }
  // Throws InputError if a cost is so high that its sum over such a heap might overflow.
  void check_costs(Bytes largest_heap) const;
};

// The most that a scenario with such a heap may give.
Picoseconds dearest_cost(const CostEntry& entry, Bytes largest_heap);

const json::Type<Scenario>& scenario_type();

// A list of JVM options, or one string of them.
json::Type<std::vector<std::string>> jvm_options_type();
json::Type<CollectorKind> collector_type();
json::Type<CostTable> costs_type();

}  // namespace gcsim
