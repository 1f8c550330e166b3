#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/studies/sweep/settings.h"

namespace gcsim {

// Whether a study's traces serve its settings. Each check returns caveats, or throws InputError.
class TraceChecks {
 public:
  // From the start of the trace, which it reads once.
  std::vector<std::string> before_runs(const Setting& setting, bool heap_is_sized);
  // What only a run can find. `source` is as the run left it, and `smallest_eden` the least that eden shrank to.
  [[nodiscard]] std::vector<std::string> after_run(const Setting& setting, const EventSource& source,
                                                   Bytes smallest_eden) const;

 private:
  struct Seen {
    std::optional<std::filesystem::file_time_type> written;
    TraceInfo info;
  };

  std::map<std::string, Seen> traces_;  // By `WorkloadSource::identity`.
};

}  // namespace gcsim
