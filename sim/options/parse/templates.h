#pragma once

#include <string>
#include <string_view>

#include "sim/options/base/diagnostics.h"
#include "sim/options/parse/choices.h"

namespace gcsim {

// The text without the directives of Helm, Jinja and ERB, and with one arm of each of their branches: the user's
// choice, or else the first. Every line keeps its number.
std::string without_template_branches(std::string_view text, const std::string& file, Choices& choices,
                                      Diagnostics& diagnostics);

}  // namespace gcsim
