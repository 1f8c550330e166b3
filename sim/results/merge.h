#pragma once

#include <filesystem>

#include "sim/results/manifest.h"

namespace gcsim {

// Puts the tables together from the folder's journals, unless that has been done, and marks the study finished. A shard
// that is missing, unfinished or of another study is an InputError that names it.
Manifest merge_results(const std::filesystem::path& folder);

}  // namespace gcsim
