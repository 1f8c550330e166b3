#pragma once

#include <cstdint>

#include <jvmti.h>

namespace gcsim {

// Reads HotSpot's heap directly. JVMTI's own heap walk cannot see dead objects, whose pointers keep young ones alive,
// and looks up every pointer in a hash table. All that the agent assumes beyond the JNI and JVMTI specifications is
// here, and the constructor tries each assumption on the running JVM.
//
// A collection moves objects, so an address is good only until the next one.
class RawHeap {
 public:
  static constexpr std::uint32_t kFirstElementOffset = 16;
  static constexpr std::uint32_t kPointerSize = 4;

  // Throws if this JVM's heap is not laid out as expected.
  RawHeap(jvmtiEnv& jvmti, JNIEnv& jni);

  // A handle is the address of a pointer to the object, with a tag in its low bits. Null once a weak one is cleared.
  static const char* address_of(jobject handle) {
    const auto tag = reinterpret_cast<std::uintptr_t>(handle) % 4;
    return *reinterpret_cast<const char* const*>(reinterpret_cast<const char*>(handle) - tag);
  }

  // The ID of an instance field is its offset, above two bits of tag.
  static std::uint32_t offset_of(jfieldID field) {
    return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(field) >> 2);
  }

  // A compressed pointer. Null is 0.
  static std::uint32_t pointer_at(const char* address) { return *reinterpret_cast<const std::uint32_t*>(address); }

  [[nodiscard]] std::uint32_t compress(const char* address) const {
    return static_cast<std::uint32_t>((reinterpret_cast<std::uintptr_t>(address) - base_) >> shift_);
  }

  // Differs from object to object, since none is smaller than 16 bytes.
  [[nodiscard]] std::uint32_t granule_of(std::uint32_t pointer) const { return pointer >> (4 - shift_); }

 private:
  std::uintptr_t base_ = 0;
  unsigned shift_ = 0;
};

}  // namespace gcsim
