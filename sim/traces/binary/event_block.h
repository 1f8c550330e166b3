#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/input_error.h"
#include "sim/traces/binary/event_decoder.h"
#include "sim/traces/events/folds.h"

namespace gcsim::gctb {

// Where a block lies in its trace.
struct BlockPlace {
  [[nodiscard]] std::string of_event(std::uint64_t index) const;
  // Throws an InputError.
  [[noreturn]] void damaged(std::string_view why) const;
  // An InputError of the action is damage here.
  template <class Action>
  auto within(Action action) const try {
    return action();
  } catch (const InputError& error) {
    damaged(error.what());
  }

  std::string_view file;
  std::uint64_t offset = 0;
  std::uint64_t events_before = 0;
};

// A block of events that has been read, of either type. A page is decompressed when it is first needed. Several threads
// may use it at once.
class EventBlock final : public Folds {
 public:
  // Reads through its events, or through its outline.
  class Cursor {
   public:
    // The outline is taken if it is wanted and the block has one.
    Cursor(std::shared_ptr<const EventBlock> block, bool wants_outline);

    // As `EventDecoder::decode`. None are left when it returns 0.
    std::size_t next_batch(Event* batch);
    // For the latest batch.
    [[nodiscard]] Locator locator() const;

   private:
    std::shared_ptr<const EventBlock> block_;
    std::optional<EventDecoder> outline_;
    CodedEvents coded_;
    std::size_t next_piece_ = 0;
    std::size_t decoded_ = 0;
    std::size_t before_batch_ = 0;
  };

  // `content` is what follows the type.
  EventBlock(BlockType type, std::string_view content, TraceVersion version, const BlockPlace& place);

  [[nodiscard]] std::size_t events() const { return events_; }
  Locator unfold(const Event& fold, std::vector<Event>& events) const override;

 private:
  struct Page {
    explicit Page(std::string_view stored_bytes, std::size_t whole_size) : stored(stored_bytes), size(whole_size) {}

    [[nodiscard]] std::string_view bytes() const;

    std::string_view stored;
    std::size_t size;
    mutable std::once_flag unpacking;
    mutable std::string unpacked;
  };

  struct Piece {
    std::size_t first_event;
    std::size_t events;
    std::uint64_t counter;
    std::size_t page;
    std::size_t offset;
    std::size_t size;
  };

  void read_pieces(std::string_view rest, const EventsHeader& header);
  [[nodiscard]] CodedEvents coded(const Piece& piece) const;
  [[nodiscard]] CodedEvents open_outline(std::optional<EventDecoder>& decoder) const;
  [[nodiscard]] std::size_t event_behind(std::size_t index_in_outline) const;

  BlockPlace place_;
  TraceVersion version_;
  std::string content_;
  std::size_t events_ = 0;
  std::optional<EventDecoder> decoder_;
  std::optional<Page> outline_;
  std::deque<Page> pages_;
  std::vector<Piece> pieces_;
};

}  // namespace gcsim::gctb
