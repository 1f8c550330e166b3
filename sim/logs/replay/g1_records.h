#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "sim/logs/base/logged_run.h"

namespace gcsim {

// Gives the record of the collection at `index` its sizes, its reason and all that a collector of regions adds.
void fill_g1_record(const LoggedRun& run, std::size_t index, Bytes heap_limit, CollectionRecord& record);

// Up to the last collection, if the log tells it for every one.
std::optional<std::uint64_t> humongous_allocations_in(const LoggedRun& run);

// 0 unless the log gives the sizes of humongous objects.
Bytes largest_humongous_in(const LoggedRun& run);

}  // namespace gcsim
