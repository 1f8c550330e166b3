#pragma once

// What a log has that no program of plain objects would bring about. A search that tried to repeat it would bend the
// live set, and spoil the scenario for other flags.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// So many can each keep its place in a scenario. More are spread evenly over their phases.
inline constexpr std::size_t kFewRequests = 6;

// For each collection: what asked for it if it is a full one, or else for the cycle that begins with it. Nothing if the
// amount of objects did.
using Requests = std::vector<std::optional<GcRequest>>;
Requests find_requests(const LoggedRun& run, const LoggedSetup& jvm);

// A promotion failed although the old generation had room for the whole young one.
bool fails_by_fragmentation(const LoggedCollection& collection);

// The cycles that the old objects did not call for, but that are not among the requests.
std::uint64_t count_cycles_left_out(const LoggedRun& run, const JvmSetup& setup, const Requests& requests);

}  // namespace gcsim
