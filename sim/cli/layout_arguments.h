#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/base/layout.h"
#include "sim/cli/command.h"
#include "sim/traces/events/trace_info.h"

namespace gcsim {

// The JVM whose object layout gives a trace's objects their sizes: JVM options, and `--jdk`.
class LayoutArguments {
 public:
  void declare(Arguments& arguments);

  // Throws InputError if the trace has only sizes and the layout is not the default.
  [[nodiscard]] ObjectLayout layout_for(const TraceInfo& info, const std::string& name, const Console& console) const;

 private:
  std::vector<std::string> options_;
  std::optional<unsigned> jdk_;
};

}  // namespace gcsim
