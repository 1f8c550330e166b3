#pragma once

// The terms in which a simulated program talks to the JVM.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gcsim {

// The program's own name for an object.
enum class ObjectId : std::uint64_t { null = 0 };
// Objects with higher ids are never skipped, so that counting on from them cannot overflow.
inline constexpr ObjectId kLastSkipped{std::uint64_t{1} << 63U};
enum class ThreadId : std::uint64_t { main = 0 };

// The JVM's name for an object: what a pointer holds, as HotSpot's "ordinary object pointer" does. Here it is a row of
// the object store, and says nothing of where the object lies.
enum class Oop : std::uint32_t { null = 0 };

// In the order in which a collection processes them.
enum class ReferenceKind : std::uint8_t { soft, weak, final, phantom };
inline constexpr std::array kReferenceKinds{ReferenceKind::soft, ReferenceKind::weak, ReferenceKind::final,
                                            ReferenceKind::phantom};

constexpr std::string_view name_of(ReferenceKind kind) {
  constexpr std::array<std::string_view, 4> kNames{"soft", "weak", "final", "phantom"};
  return kNames[static_cast<std::size_t>(kind)];
}

// Who asks for a collection that the heap does not call for. Flags can turn only `System.gc()` off.
enum class GcRequest : std::uint8_t { system, metadata, forced };
inline constexpr std::array kGcRequests{GcRequest::system, GcRequest::metadata, GcRequest::forced};

constexpr std::string_view name_of(GcRequest request) {
  constexpr std::array<std::string_view, 3> kNames{"system", "metadata", "forced"};
  return kNames[static_cast<std::size_t>(request)];
}

}  // namespace gcsim
