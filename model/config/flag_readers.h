#pragma once

// Which collectors a flag has an effect on.

#include <optional>
#include <string>

#include "model/config/flag_table.h"

namespace gcsim {

// Such as "Serial", "ParNew, CMS" or "all".
std::string describe_parts(CollectorParts parts);
bool collector_reads(const JvmSetup& setup, const FlagSpec& flag);
// A sentence that tells the user that the flag changes nothing here, if that is so.
std::optional<std::string> ignored_flag_notice(const JvmSetup& setup, const FlagSpec& flag);

}  // namespace gcsim
