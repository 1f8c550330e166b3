#pragma once

// The layout of a .gctb file, which docs/traces.md describes. These structs are stored as they lie in memory.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "sim/traces/events/event.h"

namespace gcsim::gctb {

static_assert(std::endian::native == std::endian::little);

// Its odd bytes show a file that was copied as text.
inline constexpr std::array<char, 8> kMagic{'\x89', 'g', 'c', 't', 'b', '\r', '\n', '\x1A'};

using State = std::array<char, 4>;
inline constexpr State kComplete{'D', 'O', 'N', 'E'};
inline constexpr State kRecording{'L', 'I', 'V', 'E'};  // The file may stop anywhere, and is then partial.

// Version 1 may have no folded block, so a file with its events in such blocks has this version.
inline constexpr std::uint32_t kFoldedSizes = 3;

struct FileHeader {
  std::array<char, 8> magic = kMagic;
  std::uint32_t version = 0;  // A TraceVersion, or `kFoldedSizes`.
  State state = kComplete;
};

// The header is followed by one block of info, any number of events, and one end, which may add to the info.
enum class BlockType : char { info = 'I', events = 'E', folded = 'F', end = 'Z' };

// Stands before the `size` bytes of a block, of which the first is its type.
struct BlockHeader {
  std::uint32_t size = 0;
  std::uint32_t inverted_size = 0;  // Tells a damaged size from a cut file.
  std::uint64_t checksum = 0;
};
inline constexpr std::size_t kMaxBlockSize = std::size_t{4} << 20;

// Each checksum takes in the one before, so that a block that is lost, repeated or moved shows too.
std::uint64_t checksum(std::string_view block, std::uint64_t previous);

// A block of events is this, its templates, a byte for each event that names its template, and the literals.
struct EventsHeader {
  std::uint32_t events = 0;
  std::uint32_t templates = 0;
  std::uint64_t counter = 0;  // Each event that allocates adds 1 first, so it follows ids that are dense.
};
inline constexpr std::size_t kMaxTemplates = 256;

// A folded block has the same header and templates. Then come a page with its *outline*, which is its events when they
// are folded; the number of pieces and a header for each; and pages with the pieces. A piece is codes and literals.
struct PageHeader {
  std::uint32_t size = 0;
  std::uint32_t stored_size = 0;  // If it is less, the page is a frame of zstd.
};

struct PieceHeader {
  std::uint16_t events = 0;
  std::uint16_t literal_bytes = 0;
  std::uint16_t allocations = 0;
};

// A field is its template's constant, plus the counter if it is relative, plus a literal if it has a width.
struct FieldForm {
  static constexpr std::uint8_t kRelative = 0x80;

  [[nodiscard]] constexpr bool relative() const { return (bits & kRelative) != 0; }
  [[nodiscard]] constexpr unsigned width() const { return bits & (kRelative - 1U); }
  friend constexpr bool operator==(FieldForm, FieldForm) = default;

  std::uint8_t bits = 0;
};

struct EventTemplate {
  EventKind kind = EventKind::gc;
  FieldForm subject_form;
  FieldForm operand_form;
  FieldForm detail_form;  // Never relative.
  std::uint32_t detail = 0;
  std::uint64_t subject = 0;
  std::uint64_t operand = 0;

  friend constexpr bool operator==(const EventTemplate&, const EventTemplate&) = default;
};

template <class Stored>
requires std::has_unique_object_representations_v<Stored> std::string_view bytes_of(const Stored& stored) {
  return {reinterpret_cast<const char*>(&stored), sizeof stored};
}

template <class Stored>
Stored load(const char* bytes) {
  Stored stored;
  std::memcpy(static_cast<void*>(&stored), bytes, sizeof stored);
  return stored;
}

// These throw an InputError.
[[noreturn]] void refuse(const char* expected);
inline void require(bool holds, const char* expected) {
  if (!holds) refuse(expected);
}
std::string_view take(std::string_view& bytes, std::size_t size);
template <class Stored>
Stored take(std::string_view& bytes) {
  return load<Stored>(take(bytes, sizeof(Stored)).data());
}

}  // namespace gcsim::gctb
