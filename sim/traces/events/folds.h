#pragma once

// Nearly all objects die at once, and a JVM sees no more of them than the room that they take in a TLAB. So a source
// can *fold* its events, and leave those objects out. Two further kinds of event then tell of them:
//
//   kind      subject              operand                   detail
//   gap       the last ID          their `SizeByLayout`      up to the source
//   stretch   the first ID in it   that of all its objects   see `StretchDetail`
//
// A *gap* stands for the next objects, which nothing else names. A *stretch* stands before events from which such gaps
// have been taken. Either holds only if all of its objects fit the running thread's TLAB. If they do not, a refill or a
// pause falls among them, and the replay asks the source to *unfold* it into the events as they were.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "model/base/layout.h"
#include "sim/traces/events/event.h"

namespace gcsim {

// A size under each of the usual object layouts, in 12 bits each, so that one sum serves them all.
struct SizeByLayout {
  static constexpr auto kLayouts = std::to_array<ObjectLayout>({{},
                                                                {Bytes{8}, Bytes{12}, Bytes{4}},
                                                                {Bytes{12}, Bytes{16}, Bytes{8}},
                                                                {Bytes{16}, Bytes{24}, Bytes{8}},
                                                                {Bytes{8}, Bytes{12}, Bytes{8}}});
  static constexpr unsigned kBits = 12;
  static constexpr std::uint64_t kMask = (1U << kBits) - 1;
  // Under the default layout. It is short beside a TLAB, since one fold in each must be unfolded.
  static constexpr Bytes kMost = 8 * kKiB;
  static_assert(2 * to_words(kMost).count <= kMask, "No layout more than doubles an object.");

  // Reads the size under one layout.
  class Reader {
   public:
    constexpr Reader() = default;
    constexpr Reader(const ObjectLayout& layout, TraceVersion version) {
      for (unsigned i = 0; i < kLayouts.size(); ++i) {
        if (version == TraceVersion::sizes ? i == 0 : kLayouts[i] == layout) *this = Reader(i * kBits);
      }
    }
    constexpr Words operator()(std::uint64_t size) const { return {(size >> shift_ & kMask) | unknown_}; }

   private:
    constexpr explicit Reader(unsigned shift) : shift_(shift), unknown_(0) {}

    unsigned shift_ = 0;
    std::uint64_t unknown_ = ~std::uint64_t{0};  // Under another layout, no TLAB has room.
  };

  // Of an object of at most `kMost`.
  static constexpr SizeByLayout of(const Shape& shape) {
    SizeByLayout size;
    for (unsigned i = 0; i < kLayouts.size(); ++i) size.bits |= kLayouts[i].size_of(shape).count << i * kBits;
    return size;
  }
  [[nodiscard]] constexpr Bytes by_default() const { return to_bytes(Words{bits & kMask}); }

  std::uint64_t bits = 0;
};

struct StretchDetail {
  static constexpr StretchDetail of(const Event& event) {
    return {static_cast<std::uint16_t>(event.detail >> 16U), event.detail >> 1U & 0x7FFFU, (event.detail & 1U) != 0};
  }
  [[nodiscard]] constexpr std::uint32_t packed() const {
    return std::uint32_t{piece} << 16U | events << 1U | (dead_point_back ? 1U : 0U);
  }

  std::uint16_t piece = 0;       // Tells its source what to unfold.
  std::uint32_t events = 0;      // So many after it belong to it, and are unfolded with it.
  bool dead_point_back = false;  // An object that was left out points at one from before the stretch.
};

// Tells where an event came from, by its index.
using Locator = std::function<std::string(std::size_t index)>;

// What was folded away from a batch. Any thread may use it while its source lives.
class Folds {
 public:
  virtual ~Folds() = default;

  // Replaces `events` with those that a gap or stretch of the batch stands for.
  virtual Locator unfold(const Event& fold, std::vector<Event>& events) const = 0;
};

}  // namespace gcsim
