#pragma once

// What a scenario's `costs` say, and the table that they make of a collector's defaults.

#include <array>
#include <optional>
#include <string>

#include "model/config/jvm_setup.h"
#include "model/time/cost_table.h"
#include "reports/study/cost_source.h"
#include "sim/system/json/json_types.h"
#include "sim/traces/events/trace_info.h"

namespace gcsim {

struct CostChoice {
  std::optional<CostSource> stated_source;
  CostFactors factors;
  std::array<std::optional<Picoseconds>, kCostEntries.size()> entries{};

  [[nodiscard]] std::optional<Picoseconds>& entry(Picoseconds CostTable::*field);
  // Its factor, and those of its costs that are given.
  void scale(CostFactor group, double by);
  [[nodiscard]] CostSource source() const;
  // The defaults, with what the recording knows of its machine; then the factors; and last the entries.
  [[nodiscard]] CostTable table_for(const JvmSetup& jvm, const std::optional<TraceInfo>& recording = {}) const;
};

json::Type<CostChoice> costs_type();
// As JSON that `costs_type` reads, whose lines after the first begin with `indent`.
std::string to_json(const CostChoice& costs, const std::string& indent = "");
// To the three digits that `to_json` keeps.
CostChoice rounded(const CostChoice& costs);

// The most that a scenario with such a heap may give.
Picoseconds dearest_cost(const CostEntry& entry, Bytes largest_heap);
// Throws InputError if a cost is so high that its sum over such a heap might overflow.
void check_costs(const CostTable& costs, Bytes largest_heap);

}  // namespace gcsim
