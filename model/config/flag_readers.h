#pragma once

// Which collectors a flag has an effect on.

#include <optional>
#include <string>

#include "model/config/flag_table.h"

namespace gcsim {

// The young and the old collector by HotSpot's names, such as "ParNew over CMS".
std::string describe_pairing(const JvmSetup& setup);
// Such as "Serial", "ParNew, CMS" or "all".
std::string describe_parts(CollectorParts parts);
CollectorParts parts_of(const JvmSetup& setup);
bool collector_reads(const JvmSetup& setup, const FlagSpec& flag);
// A sentence that tells the user that the flag changes nothing here, if that is so.
std::optional<std::string> ignored_flag_notice(const JvmSetup& setup, const FlagSpec& flag);

}  // namespace gcsim
