#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include <jvmti.h>

#include "model/base/ids.h"

namespace gcsim {

// Where the objects of a class have their pointers.
struct Layout {
  bool is_pointer_array = false;
  std::optional<ReferenceKind> reference;
  std::vector<std::uint32_t> field_offsets;  // Ascending. A reference object has its referent's alone.

  friend bool operator<(const Layout& a, const Layout& b) {
    return std::tie(a.is_pointer_array, a.reference, a.field_offsets) <
           std::tie(b.is_pointer_array, b.reference, b.field_offsets);
  }
};

// Works out each class's layout once, and keeps its address as the class's tag. Any thread may ask.
class ClassLayouts {
 public:
  explicit ClassLayouts(jvmtiEnv& jvmti) : jvmti_(jvmti) {}

  const Layout& of(JNIEnv& jni, jclass type);

 private:
  Layout describe(JNIEnv& jni, jclass type);

  jvmtiEnv& jvmti_;
  std::mutex mutex_;
  std::set<Layout> layouts_;  // Classes share them, so a program that makes classes without end does not add to them.
};

}  // namespace gcsim
