#include "sim/traces/binary/event_block.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <zstd.h>

#include "model/base/input_error.h"

namespace gcsim::gctb {
namespace {

void decode_all(const EventDecoder& decoder, CodedEvents coded, std::vector<Event>& events) {
  events.resize(coded.codes.size() + 1);
  for (Event* next = events.data(); !coded.codes.empty();) next += decoder.decode(coded, next);
  events.pop_back();
}

bool is_same_event(const Event& a, const Event& b) {
  return a.kind == b.kind && a.subject == b.subject && a.operand == b.operand && a.detail == b.detail;
}

}  // namespace

std::string BlockPlace::of_event(std::uint64_t index) const {
  return fmt::format("{}: event {}", file, events_before + index + 1);
}

void BlockPlace::damaged(std::string_view why) const {
  throw InputError(fmt::format("{}: this trace is damaged in the block at byte {}, after {} events: {}", file, offset,
                               events_before, why));
}

EventBlock::EventBlock(BlockType type, std::string_view content, TraceVersion version, const BlockPlace& place)
    : place_(place), version_(version) {
  content_.reserve(content.size() + CodedEvents::kMargin);
  content_.append(content).append(CodedEvents::kMargin, '\0');
  std::string_view rest{content_.data(), content.size()};
  const auto header = take<EventsHeader>(rest);
  events_ = header.events;
  decoder_.emplace(rest, header.templates, version, EventDecoder::Of::events);
  if (type == BlockType::folded) {
    read_pieces(rest, header);
  } else {
    pages_.emplace_back(rest, rest.size());
    pieces_.push_back({.events = events_, .counter = header.counter, .size = rest.size()});
  }
}

void EventBlock::read_pieces(std::string_view rest, const EventsHeader& header) {
  std::size_t unpacked = 0;
  const auto take_page = [&] {
    const auto page = take<PageHeader>(rest);
    require((unpacked += page.size) <= kMaxBlockSize, "pages that hold no more than a block may");
    return std::pair{take(rest, page.stored_size), page.size};
  };
  if (const auto [stored, size] = take_page(); size > 0) outline_.emplace(stored, size);

  std::string_view table = take(rest, std::size_t{take<std::uint32_t>(rest)} * sizeof(PieceHeader));
  pieces_.reserve(table.size() / sizeof(PieceHeader));
  Piece next{.counter = header.counter};
  while (!table.empty()) {
    if (pages_.empty() || next.offset == pages_.back().size) {
      const auto [stored, size] = take_page();
      pages_.emplace_back(stored, size);
      next.page = pages_.size() - 1;
      next.offset = 0;
    }
    const auto piece = take<PieceHeader>(table);
    next.events = piece.events;
    next.size = std::size_t{piece.events} + piece.literal_bytes;
    require(next.events > 0 && next.offset + next.size <= pages_.back().size, "pieces that fit their pages");
    pieces_.push_back(next);
    next.first_event += next.events;
    next.counter += piece.allocations;
    next.offset += next.size;
  }
  require(next.first_event == events_ && rest.empty(), "pieces that add up to their block");
}

std::string_view EventBlock::Page::bytes() const {
  if (stored.size() == size) return stored;
  std::call_once(unpacking, [this] {
    // To make a context takes longer than a page does.
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    if (!context) return;
    unpacked.resize(size + CodedEvents::kMargin);
    if (ZSTD_decompressDCtx(context.get(), unpacked.data(), size, stored.data(), stored.size()) != size)
      unpacked.clear();
  });
  require(!unpacked.empty(), "a page that can be decompressed");
  return {unpacked.data(), size};
}

CodedEvents EventBlock::coded(const Piece& piece) const {
  std::string_view bytes = pages_[piece.page].bytes().substr(piece.offset, piece.size);
  const std::string_view codes = take(bytes, piece.events);
  return {.counter = piece.counter, .codes = codes, .literals = bytes};
}

CodedEvents EventBlock::open_outline(std::optional<EventDecoder>& decoder) const {
  std::string_view rest = outline_.value().bytes();
  const std::string_view advances = take(rest, std::size_t{take<std::uint32_t>(rest)} * sizeof(std::uint16_t));
  const auto header = take<EventsHeader>(rest);
  decoder.emplace(rest, header.templates, version_, EventDecoder::Of::outline);
  const std::string_view codes = take(rest, header.events);
  return {header.counter, codes, rest, advances};
}

Locator EventBlock::unfold(const Event& fold, std::vector<Event>& events) const {
  return place_.within([&]() -> Locator {
    const std::size_t index = StretchDetail::of(fold).piece;
    require(fold.kind == EventKind::stretch && index < pieces_.size(), "an outline that agrees with its events");
    const Piece& piece = pieces_[index];
    decode_all(decoder_.value(), coded(piece), events);
    return [this, first = piece.first_event](std::size_t event) { return place_.of_event(first + event); };
  });
}

// Only an error asks for this, so nothing is stored for it.
std::size_t EventBlock::event_behind(std::size_t index_in_outline) const {
  std::vector<Event> outline;
  place_.within([&] {
    std::optional<EventDecoder> decoder;
    const CodedEvents all = open_outline(decoder);
    decode_all(decoder.value(), all, outline);
  });
  std::size_t event = 0;
  for (std::size_t i = 0; i < index_in_outline;) {
    const StretchDetail stretch = StretchDetail::of(outline[i]);
    if (outline[i++].kind != EventKind::stretch || stretch.piece >= pieces_.size()) {
      ++event;
      continue;
    }
    const std::size_t end = std::min(i + stretch.events, outline.size());
    if (end <= index_in_outline) {
      event += pieces_[stretch.piece].events;
      i = end;
      continue;
    }
    // From the end, since an event after the stretch may equal one that was left out of it.
    std::vector<Event> piece;
    unfold(outline[i - 1], piece);
    for (std::size_t kept = end; kept-- > index_in_outline;) {
      if (outline[kept].kind == EventKind::gap) continue;
      while (!piece.empty() && !is_same_event(piece.back(), outline[kept])) piece.pop_back();
      if (!piece.empty()) piece.pop_back();
    }
    return event + piece.size();
  }
  return event;
}

EventBlock::Cursor::Cursor(std::shared_ptr<const EventBlock> block, bool wants_outline) : block_(std::move(block)) {
  if (!wants_outline || !block_->outline_) return;
  coded_ = block_->open_outline(outline_);
  next_piece_ = block_->pieces_.size();
}

std::size_t EventBlock::Cursor::next_batch(Event* batch) {
  return block_->place_.within([&] {
    if (coded_.codes.empty() && next_piece_ < block_->pieces_.size()) {
      coded_ = block_->coded(block_->pieces_[next_piece_++]);
    }
    const std::size_t size = (outline_ ? *outline_ : block_->decoder_.value()).decode(coded_, batch);
    before_batch_ = std::exchange(decoded_, decoded_ + size);
    return size;
  });
}

Locator EventBlock::Cursor::locator() const {
  if (!outline_) {
    return [place = block_->place_, first = before_batch_](std::size_t index) { return place.of_event(first + index); };
  }
  return [block = block_, first = before_batch_](std::size_t index) {
    return block->place_.of_event(block->event_behind(first + index));
  };
}

}  // namespace gcsim::gctb
