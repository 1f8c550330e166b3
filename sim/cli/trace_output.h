#pragma once

#include <string>

#include "sim/cli/command.h"
#include "sim/traces/events/event_source.h"

namespace gcsim {

// The trace that a `trace` command writes: the operand OUT, and `--overwrite`.
//
// Without that option, an older file is replaced only if it was generated, or says the same as the new one. A recording
// is refused, and anything else gets another name.
class TraceOutput {
 public:
  void declare(Arguments& arguments);

  // Writes all of `source`, and says so. `input` is the trace that it reads, or empty if it is a generator.
  void write(EventSource& source, const std::string& input, const Console& console) const;

 private:
  std::string path_;
  bool overwrite_ = false;
};

}  // namespace gcsim
