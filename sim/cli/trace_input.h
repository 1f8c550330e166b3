#pragma once

#include <memory>
#include <optional>
#include <string>

#include "sim/cli/command.h"
#include "sim/traces/open_trace.h"

namespace gcsim {

// The trace that a `trace` command reads: an operand, and `--format`.
class TraceInput {
 public:
  void declare(Arguments& arguments, const std::string& operand_name);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::unique_ptr<EventSource> open() const;

 private:
  std::string path_;
  std::optional<TraceFormat> format_;
};

}  // namespace gcsim
