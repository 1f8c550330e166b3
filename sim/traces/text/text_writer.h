#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

#include "sim/system/byte_writer.h"
#include "sim/traces/events/trace_info.h"
#include "sim/traces/events/trace_writer.h"

namespace gcsim {

class TextWriter final : public TraceWriter {
 public:
  TextWriter(const std::filesystem::path& path, Compression compression, const TraceInfo& info);

  void write(std::span<const Event> events) override;
  void flush() override;
  void finish(bool partial) override;

 private:
  void write_info(const TraceInfo& info);

  ByteWriter file_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
  bool said_partial_;
};

}  // namespace gcsim
