#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/system/byte_writer.h"
#include "sim/traces/binary/block_encoder.h"
#include "sim/traces/events/trace_info.h"
#include "sim/traces/events/trace_writer.h"

namespace gcsim {

class BinaryWriter final : public TraceWriter {
 public:
  // A file that appears at once is a recording, and must not be compressed.
  BinaryWriter(const std::filesystem::path& path, Compression compression, OutputFile::Appears appears,
               const TraceInfo& info);

  void write(std::span<const Event> events) override;
  void flush() override;
  void finish(bool partial) override;
  // Changes what a recording says of itself. A copy takes the file's place, so the file is sound at every moment.
  void restate(const TraceInfo& info);

 private:
  void write_start(const TraceInfo& info);
  void write_info(gctb::BlockType type, const TraceInfo& info);
  void begin_block(gctb::BlockType type);
  void end_block();

  std::filesystem::path path_;
  std::unique_ptr<ByteWriter> file_;
  bool recording_;
  gctb::BlockEncoder encoder_;
  std::vector<Event> waiting_;
  std::string block_;  // With room for its header in front.
  std::uint64_t checksum_ = 0;
};

}  // namespace gcsim
