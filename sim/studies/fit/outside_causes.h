#pragma once

// What a log has that no program of plain objects would bring about. A search that tried to repeat it would bend the
// live set, and spoil the scenario for other flags.

#include <cstdint>
#include <vector>

#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// For each collection, whether it is a full one that the amount of objects did not call for.
std::vector<bool> find_requested(const LoggedRun& run, const LoggedSetup& jvm);

// A promotion failed although the old generation had room for the whole young one.
bool fails_by_fragmentation(const LoggedCollection& collection);

// Concurrent cycles that the old objects did not call for. Class metadata starts most of those.
std::uint64_t count_unprompted_cycles(const LoggedRun& run, const JvmSetup& setup);

}  // namespace gcsim
