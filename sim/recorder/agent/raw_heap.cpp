#include "sim/recorder/agent/raw_heap.h"

#include <bit>
#include <stdexcept>

#include "sim/recorder/agent/jvmti_calls.h"

namespace gcsim {
namespace {

constexpr jsize kGreatestAlignment = 256;
constexpr std::uint64_t kLongestArrayHeader = 24;

jfieldID field_of(JNIEnv& jni, const char* type, const char* name, const char* signature) {
  jfieldID field = jni.GetFieldID(jni.FindClass(type), name, signature);
  if (field == nullptr) throw std::runtime_error("this JVM's classes are not HotSpot's");
  return field;
}

}  // namespace

RawHeap::RawHeap(jvmtiEnv& jvmti, JNIEnv& jni) {
  measure_sizes(jvmti, jni);
  if (!find_encoding(jni)) {
    throw std::runtime_error("this JVM's objects are not laid out as gcsim expects: it takes a 64-bit HotSpot");
  }
}

void RawHeap::measure_sizes(jvmtiEnv& jvmti, JNIEnv& jni) {
  const auto size_of = [&](jobject object) {
    jlong bytes = 0;
    check(jvmti.GetObjectSize(object, &bytes), "measure an object");
    jni.DeleteLocalRef(object);
    return static_cast<std::uint64_t>(bytes);
  };
  header_ = offset_of(field_of(jni, "java/lang/Integer", "value", "I"));

  const std::uint64_t empty = size_of(jni.NewByteArray(0));
  for (jsize length = 1; alignment_ == 0 && length <= kGreatestAlignment; ++length) {
    alignment_ = size_of(jni.NewByteArray(length)) - empty;
  }

  jclass object = jni.FindClass("java/lang/Object");
  const auto with_pointers = [&](jsize length) { return size_of(jni.NewObjectArray(length, object, nullptr)); };
  pointer_size_ = (with_pointers(kGreatestAlignment) - with_pointers(0)) / kGreatestAlignment;
}

// Tries each way of storing pointers on an array that holds a string and the string's bytes.
bool RawHeap::find_encoding(JNIEnv& jni) {
  jfieldID value_field = field_of(jni, "java/lang/String", "value", "[B");
  jobject string = jni.NewStringUTF("probe");
  jobject value = jni.GetObjectField(string, value_field);
  jobjectArray array = jni.NewObjectArray(4, jni.FindClass("java/lang/Object"), nullptr);
  jni.SetObjectArrayElement(array, 0, string);
  jni.SetObjectArrayElement(array, 1, value);
  jweak weak = jni.NewWeakGlobalRef(array);
  const bool handles_agree = address_of(weak) == address_of(array);
  jni.DeleteWeakGlobalRef(weak);
  if (!handles_agree || !std::has_single_bit(alignment_) || (pointer_size_ != 4 && pointer_size_ != 8) ||
      offset_of(value_field) >= 32) {
    return false;
  }

  const std::uintptr_t to_string = number_of(address_of(string));
  const std::uintptr_t to_value = number_of(address_of(value));
  for (first_element_ = pointer_size_; first_element_ <= kLongestArrayHeader; first_element_ += pointer_size_) {
    // Compressed pointers count bytes in a small heap, and units of the alignment in a large one.
    for (shift_ = 0; (std::uint64_t{1} << shift_) <= alignment_; ++shift_) {
      base_ = 0;  // So that the next line reads an offset from it.
      base_ = to_string - element_of(address_of(array), 0);
      if (element_of(address_of(array), 0) == to_string && element_of(address_of(array), 1) == to_value &&
          target_at(address_of(string) + offset_of(value_field)) == to_value) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace gcsim
