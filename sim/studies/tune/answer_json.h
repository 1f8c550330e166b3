#pragma once

#include <optional>
#include <string>

#include "sim/studies/tune/confirmation.h"
#include "sim/studies/tune/tuning.h"

namespace gcsim {

// What --json prints. docs/tune.md describes its keys.
std::string answer_json(const Tuning& tuning, const std::optional<Confirmation>& confirmation);

}  // namespace gcsim
