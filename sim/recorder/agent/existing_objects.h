#pragma once

// The objects that a JVM has before its program starts.

#include <cstdint>
#include <span>
#include <vector>

#include <jni.h>

#include "model/base/units.h"

namespace gcsim {

struct ExistingObject {
  jobject handle;  // A local one, for the caller to delete.
  std::uint64_t bytes;
};

// All in the heap but those, dead or alive, lowest first.
std::vector<ExistingObject> list_objects(JavaVM& vm, JNIEnv& jni, std::span<const ExistingObject> except = {});

struct Archive {
  std::vector<ExistingObject> objects;
  Bytes size;  // With the objects that JVMTI hides until their class is loaded.
};

// What the JVM has loaded from its class-data archive, if anything. No interface tells, so it goes by what lies in the
// old generation. A JVM that has had to collect while it started has some other objects there too.
Archive find_archive(JavaVM& vm, JNIEnv& jni);

}  // namespace gcsim
