#pragma once

// Real flags that change how a JVM collects, and that the model lacks.

#include <string_view>
#include <vector>

#include "model/config/flag_table.h"

namespace gcsim {

struct UnmodelledFlag {
  std::string_view name;
  std::string_view assumed;  // The setting that the model has, which is the default: +Name, -Name or Name=value.
  CollectorParts readers;
  bool changes_counts;  // Of collections or bytes. The others move pause times, or counts only by way of those.
  JdkSpan jdks;         // In any other that has it, it is harmless.
};

// A flag has a row for each span of JDKs in which other collectors read it.
const std::vector<UnmodelledFlag>& unmodelled_flags();
const UnmodelledFlag* find_unmodelled_flag(std::string_view name);

}  // namespace gcsim
