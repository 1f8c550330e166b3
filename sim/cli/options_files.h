#pragma once

#include <string>

#include "sim/cli/command.h"
#include "sim/options/base/option_sources.h"

namespace gcsim {

// The JVM's options, `--options-file` with this help, and the options that settle what such a file leaves open.
void declare_option_sources(Arguments& arguments, OptionSources& sources, const std::string& help);

}  // namespace gcsim
