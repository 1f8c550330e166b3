#include "sim/recorder/agent/raw_heap.h"

#include <stdexcept>

namespace gcsim {

RawHeap::RawHeap(jvmtiEnv& jvmti, JNIEnv& jni) {
  jclass string_class = jni.FindClass("java/lang/String");
  jfieldID value_field = jni.GetFieldID(string_class, "value", "[B");
  if (value_field == nullptr) throw std::runtime_error("this JVM's strings are not HotSpot's");
  jobject string = jni.NewStringUTF("probe");
  jobject value = jni.GetObjectField(string, value_field);
  jobjectArray pair = jni.NewObjectArray(2, jni.FindClass("java/lang/Object"), string);
  jni.SetObjectArrayElement(pair, 1, value);
  jlong pair_bytes = 0;
  jvmti.GetObjectSize(pair, &pair_bytes);
  const bool size_agrees = pair_bytes == kFirstElementOffset + 2 * kPointerSize;
  jweak weak = jni.NewWeakGlobalRef(pair);
  const bool handles_agree = address_of(weak) == address_of(pair);
  jni.DeleteWeakGlobalRef(weak);

  const std::uint32_t to_string = pointer_at(address_of(pair) + kFirstElementOffset);
  const std::uint32_t to_value = pointer_at(address_of(pair) + kFirstElementOffset + kPointerSize);
  // Pointers count bytes in a small heap, and words in a large one.
  for (const unsigned shift : {0U, 3U}) {
    shift_ = shift;
    base_ = reinterpret_cast<std::uintptr_t>(address_of(string)) - (std::uintptr_t{to_string} << shift);
    if (size_agrees && handles_agree && to_string != 0 && compress(address_of(value)) == to_value &&
        offset_of(value_field) < 32 && pointer_at(address_of(string) + offset_of(value_field)) == to_value) {
      return;
    }
  }
  throw std::runtime_error(
      "this JVM's objects are not laid out as gcsim's are: it takes a 64-bit HotSpot with compressed pointers (a heap "
      "under 32 GB), 12-byte headers and 8-byte alignment");
}

}  // namespace gcsim
