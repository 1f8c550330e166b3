#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "sim/traces/events/trace_info.h"

namespace gcsim {

// What traces say of themselves at their starts, less their notes. A sweep asks for each setting, so each file is read
// once. Any thread may ask.
class TraceHeads {
 public:
  // None if the trace is a pipe or cannot be read, which the run will report.
  std::optional<TraceInfo> of(const std::string& trace);

 private:
  std::mutex mutex_;
  std::map<std::string, std::optional<TraceInfo>> known_;
};

}  // namespace gcsim
