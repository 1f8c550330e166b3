#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/studies/results/manifest.h"

namespace gcsim {

// A name that is safe for a file or a job, from a user's text.
std::string slug_of(std::string_view name);

// results/NAME-HASH
std::filesystem::path default_folder(const Manifest& manifest);

// The folders among which that one is, if it exists. This needs none of the inputs' digests.
std::vector<std::filesystem::path> possible_default_folders(const Manifest& manifest);

}  // namespace gcsim
