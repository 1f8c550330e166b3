#pragma once

// What a log itself says of why a collection happened. That holds under any JDK's rules, and needs no sizes.

#include <cstddef>
#include <optional>

#include "sim/logs/base/logged_run.h"

namespace gcsim {

// The rule, where a log gives none of its operands.
Reason unmeasured(Rule rule);

// A young collection always has one.
std::optional<Reason> stated_reason(const LoggedRun& run, std::size_t index, const LogDialect& dialect);

}  // namespace gcsim
