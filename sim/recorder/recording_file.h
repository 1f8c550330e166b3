#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "sim/system/temporary_folder.h"
#include "sim/traces/binary/binary_writer.h"

namespace gcsim {

// The trace that a recording writes. A trace gives its step at its start, and only a plain binary file can have that
// changed, or be read when its writer has been killed. So any other is converted from such a file at the end.
class RecordingFile {
 public:
  RecordingFile(std::filesystem::path path, TraceInfo info);

  [[nodiscard]] const TraceInfo& info() const { return info_; }

  // The events of one step, which may be longer than those before.
  void write(std::span<const Event> events, Bytes step);
  void finish(bool partial);

 private:
  [[nodiscard]] std::filesystem::path binary_path() const;

  std::filesystem::path path_;
  TraceInfo info_;
  std::optional<TemporaryFolder> folder_;
  std::unique_ptr<BinaryWriter> writer_;
};

}  // namespace gcsim
