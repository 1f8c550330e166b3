#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "sim/system/byte_reader.h"

namespace gcsim {

// A line as the JVM wrote it, but for any prefix.
struct LogLine {
  std::string_view text;
  std::string_view source;  // The container or process, if whatever gathered the log names it in a known way.
  std::uint64_t number = 0;
  bool ended = true;  // The file's last line may not be.
};

// Takes lines out of JSON records, and colours out of lines.
void for_each_log_line(ByteReader& bytes, const std::function<void(const LogLine&)>& visit);

}  // namespace gcsim
