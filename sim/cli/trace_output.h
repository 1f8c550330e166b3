#pragma once

#include <string>

#include "sim/cli/command.h"
#include "sim/traces/event_source.h"

namespace gcsim {

// The trace that a `trace` command writes: the operand OUT.
class TraceOutput {
 public:
  void declare(Arguments& arguments);

  [[nodiscard]] const std::string& path() const { return path_; }
  // Writes all of `source`, and says so.
  void write(EventSource& source, const Console& console) const;

 private:
  std::string path_;
};

}  // namespace gcsim
