#pragma once

// What would have changed a decision. Each remedy is a sentence.

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/records/reason.h"
#include "reports/tables/csv.h"

namespace gcsim {

// By name. A real log does not tell them all.
using Operands = std::map<std::string, std::uint64_t, std::less<>>;

inline constexpr std::string_view kHowToExplain =
    "The log does not show why. Give `gcsim log` the JVM's options, or log with -XX:+PrintGCCause from the JVM's "
    "start.";

// How much more room in the old generation the promotion average asked for. 0 if the rule does not quote it.
std::uint64_t shortfall(Rule rule, const Operands& operands);

// Those that follow from the rule's operands alone.
std::vector<std::string> remedies_for(Rule rule, const Operands& operands);

// For each parameter of the run's estimator, the nearest value under which it would have answered otherwise, if it had
// a say. `collections` are the run's, up to and with the one in question.
std::vector<std::string> remedies_in_average(Rule rule, const CsvRow& run, std::span<const CsvRow> collections);

}  // namespace gcsim
