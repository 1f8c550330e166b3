#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/runtime/jvm_config.h"
#include "sim/scenario/cost_choice.h"
#include "sim/scenario/sweep.h"
#include "sim/scenario/workload_source.h"
#include "sim/system/json/json_types.h"

namespace gcsim {

inline constexpr unsigned kScenarioVersion = 1;

// What `compare` varies. A list that is empty leaves the choice to the command.
struct Comparison {
  std::vector<std::optional<unsigned>> weights;  // One without a value is each collector's default.
  std::vector<CollectorKind> collectors;
  std::vector<unsigned> jdks;
};

// A scenario file, checked. docs/scenario-keys.md describes each member.
struct Scenario {
  unsigned version = kScenarioVersion;
  std::string schema;
  std::string name;
  std::string description;
  std::vector<std::string> caveats;
  unsigned jdk_version = kDefaultJdk.version;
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
  CostChoice costs;
  TlabRefillPath tlab_refill = TlabRefillPath::runtime;
  bool measure_dead_promotions = false;
  Duration finalizer_time{};
  std::optional<std::vector<std::string>> tables;
  std::optional<std::string> collector_source;  // No key: the file and line, if a file of options chose the collector.

  [[nodiscard]] const Jdk& jdk() const { return nearest_jdk(jdk_version); }
};

const json::Type<Scenario>& scenario_type();

// A list of JVM options, or one string of them.
json::Type<std::vector<std::string>> jvm_options_type();
json::Type<unsigned> jdk_type();
json::Type<CollectorKind> collector_type();

}  // namespace gcsim
