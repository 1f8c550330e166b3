#include "sim/recorder/recording_file.h"

#include <utility>

#include "sim/traces/create_trace.h"
#include "sim/traces/open_trace.h"

namespace gcsim {

RecordingFile::RecordingFile(std::filesystem::path path, TraceInfo info)
    : path_(std::move(path)), info_(std::move(info)) {
  if (path_.extension() != ".gctb" || exists(path_)) folder_.emplace();  // What is there is a pipe or a device.
  writer_ = create_recording(binary_path(), info_);
}

void RecordingFile::write(std::span<const Event> events, Bytes step) {
  if (step > info_.death_granularity) {
    info_.death_granularity = step;
    writer_->restate(info_);
  }
  writer_->write(events);
  writer_->flush();
}

void RecordingFile::finish(bool partial) {
  writer_->finish(partial);
  if (folder_) write_trace(*open_trace(binary_path()), path_);
}

std::filesystem::path RecordingFile::binary_path() const {
  return folder_ ? folder_->path() / "recording.gctb" : path_;
}

}  // namespace gcsim
