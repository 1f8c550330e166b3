#include "sim/traces/binary/binary_reader.h"

#include <utility>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/traces/binary/binary_format.h"
#include "sim/traces/binary/event_block.h"

namespace gcsim {
namespace {

using gctb::BlockType;

// The part of the magic that outlasts a copy as text.
constexpr std::string_view kSignature{gctb::kMagic.data(), 5};

class BinaryReader final : public EventSource {
 public:
  explicit BinaryReader(ByteReader bytes) : bytes_(std::move(bytes)) {
    read_header();
    read_block();
  }

  std::span<const Event> next_batch() override {
    while (!ended_) {
      if (const std::size_t size = cursor_ ? cursor_->next_batch(batch_.data()) : 0; size > 0)
        return {batch_.data(), size};
      read_block();
    }
    return {};
  }

  [[nodiscard]] std::string locate(std::size_t index_in_batch) const override {
    return keep_locations(0)(index_in_batch);
  }
  [[nodiscard]] Locator keep_locations(std::size_t /*batch_size*/) const override { return cursor_.value().locator(); }

  void allow_folds() override { folds_ = true; }
  [[nodiscard]] std::shared_ptr<const Folds> folds_at(std::size_t /*index_in_batch*/) const override { return block_; }

  [[nodiscard]] std::optional<double> progress() const override { return bytes_.progress(); }
  [[nodiscard]] TraceInfo info() const override { return info_; }
  [[nodiscard]] std::vector<std::string> warnings() const override { return warnings_about(info_, bytes_.name()); }

 private:
  void read_header() {
    if (!starts_binary_trace(bytes_)) fail("expected a binary trace, but this file does not start as one");
    if (!bytes_.grow_to(sizeof(gctb::FileHeader))) fail("this trace is cut short within its header");
    const auto header = gctb::load<gctb::FileHeader>(bytes_.window().data());
    if (header.magic != gctb::kMagic) fail("this trace is damaged; was it copied as text?");
    if (header.version < 1 || header.version > gctb::kFoldedSizes) {
      fail(fmt::format("this binary trace is of version {}; this gcsim reads versions 1 to {}", header.version,
                       gctb::kFoldedSizes));
    }
    info_.version =
        header.version == gctb::kFoldedSizes ? TraceVersion::sizes : static_cast<TraceVersion>(header.version);
    may_be_folded_ = header.version > 1;
    recording_ = header.state == gctb::kRecording;
    if (!recording_ && header.state != gctb::kComplete) fail("this trace is damaged in its header");
    bytes_.consume(sizeof header);
    next_offset_ = sizeof header;
  }

  void read_block() {
    if (block_) events_ += block_->events();
    cursor_.reset();
    block_.reset();
    const std::optional<std::string_view> block = take_checked_block();
    if (!block) {
      if (!recording_) fail(fmt::format("this trace is cut short after {} events; expected its end block", events_));
      ended_ = info_.partial = true;
      return;
    }
    place().within([&] { use_block(static_cast<BlockType>(block->front()), block->substr(1)); });
  }

  // None if the file ends first.
  std::optional<std::string_view> take_checked_block() {
    offset_ = next_offset_;
    if (!bytes_.grow_to(sizeof(gctb::BlockHeader))) return std::nullopt;
    const auto header = gctb::load<gctb::BlockHeader>(bytes_.window().data());
    if (header.size != ~header.inverted_size || header.size == 0 || header.size > gctb::kMaxBlockSize) {
      place().damaged("expected the size of a block");
    }
    const std::size_t size = sizeof header + header.size;
    if (!bytes_.grow_to(size)) return std::nullopt;
    const std::string_view block = bytes_.window().substr(sizeof header, header.size);
    checksum_ = gctb::checksum(block, checksum_);
    if (checksum_ != header.checksum) place().damaged("its checksum does not match");
    bytes_.consume(size);
    next_offset_ += size;
    return block;
  }

  void use_block(BlockType type, std::string_view content) {
    if (const bool first = offset_ == sizeof(gctb::FileHeader); first != (type == BlockType::info)) {
      throw InputError("expected one block of info, as the first");
    }
    switch (type) {
      case BlockType::info: return apply_entries(content);
      case BlockType::folded:
        if (!may_be_folded_) break;
        [[fallthrough]];
      case BlockType::events:
        block_ = std::make_shared<gctb::EventBlock>(type, content, info_.version, place());
        cursor_.emplace(block_, folds_);
        return;
      case BlockType::end:
        apply_entries(content);
        ended_ = true;
        if (bytes_.grow_to(1)) throw InputError("expected nothing after the end block");
        return;
    }
    throw InputError("expected a known type of block");
  }

  void apply_entries(std::string_view lines) {
    while (!lines.empty()) {
      const std::size_t end = std::min(lines.find('\n'), lines.size() - 1) + 1;
      apply_entry(lines.substr(0, end), info_);
      lines.remove_prefix(end);
    }
  }

  [[nodiscard]] gctb::BlockPlace place() const { return {bytes_.name(), offset_, events_}; }

  [[noreturn]] void fail(std::string_view message) const {
    throw InputError(fmt::format("{}: {}", bytes_.name(), message));
  }

  ByteReader bytes_;
  TraceInfo info_;
  std::uint64_t offset_ = 0;  // Of the latest block.
  std::uint64_t next_offset_ = 0;
  std::uint64_t checksum_ = 0;
  std::uint64_t events_ = 0;  // Before the latest block.
  std::shared_ptr<const gctb::EventBlock> block_;
  std::optional<gctb::EventBlock::Cursor> cursor_;
  std::array<Event, gctb::EventDecoder::kBatchSize + 1> batch_;
  bool may_be_folded_ = false;
  bool folds_ = false;
  bool recording_ = false;
  bool ended_ = false;
};

}  // namespace

bool starts_binary_trace(std::string_view start) { return start.starts_with(kSignature); }

bool starts_binary_trace(ByteReader& bytes) {
  return bytes.grow_to(kSignature.size()) && starts_binary_trace(bytes.window());
}

std::unique_ptr<EventSource> read_binary_trace(ByteReader bytes) {
  return std::make_unique<BinaryReader>(std::move(bytes));
}

}  // namespace gcsim
