#pragma once

#include <string>

#include "sim/studies/tune/confirmation.h"
#include "sim/studies/tune/tuning.h"

namespace gcsim {

// For the terminal: the verdict, the line to paste, before and after, what each change buys, and the margin.
std::string answer_text(const Tuning& tuning);

std::string confirmation_text(const Tuning& tuning, const Confirmation& confirmation);

}  // namespace gcsim
