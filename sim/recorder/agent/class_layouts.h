#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include <jvmti.h>

#include "model/base/ids.h"
#include "model/base/layout.h"
#include "sim/recorder/agent/raw_heap.h"

namespace gcsim {

// What the objects of a class hold, and where they have their pointers.
struct Layout {
  Shape declared;                // An instance's fields, or one element of an array.
  std::uint64_t fields_end = 0;  // Where the last of those fields ends.
  std::optional<ReferenceKind> reference;
  // Ascending. A reference object has its referent's, which is the first, and those that its subclass adds.
  std::vector<std::uint32_t> field_offsets;

  [[nodiscard]] bool is_array() const { return declared.kind == ObjectKind::array; }
  [[nodiscard]] bool is_pointer_array() const { return is_array() && declared.pointers > 0; }
  // Of an object that takes `bytes` in this JVM. Under that JVM's layout the shape has just that size.
  [[nodiscard]] Shape shape_of(JNIEnv& jni, jobject object, std::uint64_t bytes, const RawHeap& heap) const;

  friend auto operator<=>(const Layout&, const Layout&) = default;
};

// Works out each class's layout once, and keeps its address as the class's tag. Any thread may ask.
class ClassLayouts {
 public:
  explicit ClassLayouts(jvmtiEnv& jvmti) : jvmti_(jvmti) {}

  const Layout& of(JNIEnv& jni, jclass type, const RawHeap& heap);

 private:
  Layout describe(JNIEnv& jni, jclass type, const RawHeap& heap);

  jvmtiEnv& jvmti_;
  std::mutex mutex_;
  std::set<Layout> layouts_;  // Classes share them, so a program that makes classes without end does not add to them.
};

}  // namespace gcsim
