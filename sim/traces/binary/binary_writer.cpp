#include "sim/traces/binary/binary_writer.h"

#include <algorithm>
#include <cstddef>

#include "model/base/input_error.h"
#include "sim/system/file_reader.h"

namespace gcsim {

BinaryWriter::BinaryWriter(const std::filesystem::path& path, Compression compression, OutputFile::Appears appears,
                           const TraceInfo& info)
    : path_(path),
      file_(std::make_unique<ByteWriter>(path, compression, appears)),
      recording_(appears == OutputFile::Appears::at_once),
      encoder_(compression == Compression::none) {
  write_start(info);
}

void BinaryWriter::restate(const TraceInfo& info) {
  FileReader older(path_);
  file_ = std::make_unique<ByteWriter>(path_, Compression::none, OutputFile::Appears::when_complete);
  write_start(info);
  for (std::uint64_t offset = sizeof(gctb::FileHeader); offset < older.size();) {
    const auto header = gctb::load<gctb::BlockHeader>(older.read(offset, sizeof(gctb::BlockHeader)).data());
    block_ = older.read(offset, sizeof header + header.size);
    if (offset > sizeof(gctb::FileHeader)) end_block();
    offset += block_.size();
  }
  file_->appear();
}

void BinaryWriter::write_start(const TraceInfo& info) {
  checksum_ = 0;
  const auto version =
      info.version == TraceVersion::sizes ? gctb::kFoldedSizes : static_cast<std::uint32_t>(info.version);
  file_->write(
      gctb::bytes_of(gctb::FileHeader{.version = version, .state = recording_ ? gctb::kRecording : gctb::kComplete}));
  write_info(gctb::BlockType::info, info);
}

void BinaryWriter::write(std::span<const Event> events) {
  while (!events.empty()) {
    const std::span<const Event> part =
        events.first(std::min(events.size(), gctb::EventEncoder::kMostEvents - waiting_.size()));
    waiting_.insert(waiting_.end(), part.begin(), part.end());
    events = events.subspan(part.size());
    if (waiting_.size() == gctb::EventEncoder::kMostEvents) flush();
  }
}

void BinaryWriter::flush() {
  for (std::span<const Event> events = waiting_; !events.empty();) {
    begin_block(gctb::BlockType::folded);
    events = events.subspan(encoder_.encode(events, block_));
    end_block();
  }
  waiting_.clear();
}

void BinaryWriter::finish(bool partial) {
  flush();
  write_info(gctb::BlockType::end, {.partial = partial});
  // From now on a cut is damage, as in any other file.
  if (recording_) file_->overwrite(offsetof(gctb::FileHeader, state), gctb::bytes_of(gctb::kComplete));
  file_->complete();
}

void BinaryWriter::write_info(gctb::BlockType type, const TraceInfo& info) {
  begin_block(type);
  for (const std::string& entry : to_entries(info)) block_.append(entry).push_back('\n');
  if (block_.size() > gctb::kMaxBlockSize) throw InputError("the notes of a binary trace may take at most 4 MiB");
  end_block();
}

void BinaryWriter::begin_block(gctb::BlockType type) {
  block_.resize(sizeof(gctb::BlockHeader));
  block_.push_back(static_cast<char>(type));
}

void BinaryWriter::end_block() {
  const std::string_view content = std::string_view{block_}.substr(sizeof(gctb::BlockHeader));
  const auto size = static_cast<std::uint32_t>(content.size());
  checksum_ = gctb::checksum(content, checksum_);
  const gctb::BlockHeader header{.size = size, .inverted_size = ~size, .checksum = checksum_};
  gctb::bytes_of(header).copy(block_.data(), sizeof header);
  file_->write(block_);
}

}  // namespace gcsim
