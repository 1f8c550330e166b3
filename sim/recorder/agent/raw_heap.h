#pragma once

#include <cstddef>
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

  static std::uintptr_t number_of(const char* address) { return reinterpret_cast<std::uintptr_t>(address); }

  // The address that the field or element at `place` points at. Null is 0.
  [[nodiscard]] std::uintptr_t target_at(const char* place) const {
    if (pointer_size_ == sizeof(std::uintptr_t)) return *reinterpret_cast<const std::uintptr_t*>(place);
    const std::uintptr_t compressed = *reinterpret_cast<const std::uint32_t*>(place);
    return compressed == 0 ? 0 : base_ + (compressed << shift_);
  }
  [[nodiscard]] std::uintptr_t element_of(const char* array, std::size_t index) const {
    return target_at(array + first_element_ + index * pointer_size_);
  }

  // The bytes of an instance's header and so many pointers.
  [[nodiscard]] std::uint64_t header_and(std::uint32_t pointers) const { return header_ + pointers * pointer_size_; }
  [[nodiscard]] std::uint64_t pointer_size() const { return pointer_size_; }
  [[nodiscard]] std::uint64_t aligned(std::uint64_t bytes) const {
    return (bytes + alignment_ - 1) & ~(alignment_ - 1);
  }
  // No object is smaller than 2 to this power.
  [[nodiscard]] unsigned granule_bits() const { return aligned(header_) < 16 ? 3 : 4; }

 private:
  void measure_sizes(jvmtiEnv& jvmti, JNIEnv& jni);
  [[nodiscard]] bool find_encoding(JNIEnv& jni);

  std::uint64_t header_ = 0;
  std::uint64_t first_element_ = 0;  // Of an array of pointers.
  std::uint64_t pointer_size_ = 0;
  std::uint64_t alignment_ = 0;
  std::uintptr_t base_ = 0;  // Of compressed pointers.
  unsigned shift_ = 0;
};

}  // namespace gcsim
