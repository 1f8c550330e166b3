#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "reports/explain/explained_run.h"

namespace gcsim {

// A sentence, with the rule's name beside it. `cause` is as the JVM names it.
std::string reason_in_words(Rule rule, std::string_view cause);
// A line for each, the commonest first.
std::string ranked_counts(const std::map<std::string, std::uint64_t>& counts);

// Why something happened in a run: the rule, its operands, and the nearest flag values that would have decided
// otherwise. A number that the run lacks is an InputError.
std::string explain_collection(const ExplainedRun& run, std::uint64_t gc);
std::string explain_cycle(const ExplainedRun& run, std::uint64_t cycle);

// The same for a whole run: what its full collections and its long pauses come from, and what to change.
std::string explain_run(const ExplainedRun& run);

}  // namespace gcsim
