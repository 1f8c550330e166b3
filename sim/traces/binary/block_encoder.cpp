#include "sim/traces/binary/block_encoder.h"

#include <algorithm>
#include <new>

#include <zstd.h>

namespace gcsim::gctb {
namespace {

// A replay decompresses one for each TLAB, so they are short.
constexpr std::size_t kPageSize = std::size_t{32} << 10U;
constexpr int kZstdLevel = 3;
// A block that takes less is not worth the time that its pages would take to decompress.
constexpr std::size_t kBytesPerObjectLeftAsTheyAre = 4;

}  // namespace

BlockEncoder::BlockEncoder(bool may_compress) : zstd_(ZSTD_createCCtx(), ZSTD_freeCCtx), may_compress_(may_compress) {
  if (!zstd_) throw std::bad_alloc();
}

std::size_t BlockEncoder::encode(std::span<const Event> events, std::string& out) {
  const std::uint64_t counter = events_.next_counter();
  events = events.first(events_.encode(events, counter));
  const StretchFinder::Folded& folded = finder_.fold(events);
  // The outline is of use only if it is much shorter, and then it seldom lacks templates.
  const bool has_outline = 3 * folded.outline.size() <= 2 * events.size() &&
                           outline_.encode(folded.outline, counter) == folded.outline.size();
  std::string page;
  if (has_outline) {
    page += bytes_of(static_cast<std::uint32_t>(outline_.advances().size() / sizeof(std::uint16_t)));
    page.append(outline_.advances()).append(outline_.head()).append(outline_.codes(0, folded.outline.size()));
    page += outline_.literals(0, folded.outline.size());
  }
  const auto objects_in = [&](std::size_t first, std::size_t end) {
    const auto is_allocation = [](const Event& event) { return allocates(event.kind); };
    return static_cast<std::size_t>(std::ranges::count_if(events.subspan(first, end - first), is_allocation));
  };
  const std::size_t size = page.size() + events.size() + events_.literals(0, events.size()).size();
  const bool compress = may_compress_ && size > kBytesPerObjectLeftAsTheyAre * objects_in(0, events.size());

  out += events_.head();
  append_page(page, compress, out);
  out += bytes_of(static_cast<std::uint32_t>(folded.pieces.size()));
  std::string pages;
  page.clear();
  for (std::size_t i = 0; i < folded.pieces.size(); ++i) {
    const std::size_t first = folded.pieces[i];
    const std::size_t end = i + 1 < folded.pieces.size() ? folded.pieces[i + 1] : events.size();
    const std::string_view literals = events_.literals(first, end);
    out += bytes_of(PieceHeader{static_cast<std::uint16_t>(end - first), static_cast<std::uint16_t>(literals.size()),
                                static_cast<std::uint16_t>(objects_in(first, end))});
    page.append(events_.codes(first, end)).append(literals);
    if (page.size() < kPageSize && end < events.size()) continue;
    append_page(page, compress, pages);
    page.clear();
  }
  out += pages;
  return events.size();
}

void BlockEncoder::append_page(std::string_view page, bool compress, std::string& out) {
  // It fails unless the result is shorter, which is how a reader knows a compressed page.
  std::string packed(compress && !page.empty() ? page.size() - 1 : 0, '\0');
  const std::size_t size = packed.empty() ? 0
                                          : ZSTD_compressCCtx(zstd_.get(), packed.data(), packed.size(), page.data(),
                                                              page.size(), kZstdLevel);
  const std::string_view stored = size > 0 && ZSTD_isError(size) == 0 ? std::string_view(packed).substr(0, size) : page;
  out += bytes_of(PageHeader{static_cast<std::uint32_t>(page.size()), static_cast<std::uint32_t>(stored.size())});
  out += stored;
}

}  // namespace gcsim::gctb
