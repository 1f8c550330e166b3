#pragma once

// The terms in which a simulated program talks to the JVM.

#include <array>
#include <cstdint>
#include <string_view>

#include "model/base/units.h"

namespace gcsim {

// The program's own name for an object.
enum class ObjectId : std::uint64_t { null = 0 };
enum class ThreadId : std::uint64_t { main = 0 };

// In the order in which a collection processes them.
enum class ReferenceKind : std::uint8_t { soft, weak, final, phantom };
inline constexpr std::array kReferenceKinds{ReferenceKind::soft, ReferenceKind::weak, ReferenceKind::final,
                                            ReferenceKind::phantom};

constexpr std::string_view name_of(ReferenceKind kind) {
  constexpr std::array<std::string_view, 4> kNames{"soft", "weak", "final", "phantom"};
  return kNames[static_cast<std::size_t>(kind)];
}

// Objects are laid out as on a 64-bit JVM with compressed pointers.
inline constexpr Bytes kObjectHeaderSize{16};
inline constexpr Bytes kSlotSize{4};
inline constexpr Bytes kMaxObjectSize = 16 * kGiB;  // A long[] of the greatest length.

constexpr Bytes size_of(ReferenceKind kind) {
  return Bytes{kind == ReferenceKind::soft || kind == ReferenceKind::final ? 40U : 32U};
}

}  // namespace gcsim
