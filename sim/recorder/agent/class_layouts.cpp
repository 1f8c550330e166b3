#include "sim/recorder/agent/class_layouts.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string_view>

#include "sim/recorder/agent/jvmti_calls.h"
#include "sim/recorder/agent/raw_heap.h"

namespace gcsim {
namespace {

constexpr jint kStaticModifier = 0x8;

// In the order of ReferenceKind.
constexpr std::array<std::string_view, 4> kReferenceClasses{
    "Ljava/lang/ref/SoftReference;", "Ljava/lang/ref/WeakReference;", "Ljava/lang/ref/FinalReference;",
    "Ljava/lang/ref/PhantomReference;"};

bool is_pointer(std::string_view signature) { return signature.starts_with('L') || signature.starts_with('['); }

// An object from the JDK's start-up archive can be older than its class's linking, before which JVMTI lists no fields.
// Reflection links a class without running any of its code, and this method of it caches nothing on the heap.
void link(jvmtiEnv& jvmti, JNIEnv& jni, jclass type) {
  jint status = 0;
  check(jvmti.GetClassStatus(type, &status), "describe a class");
  if ((status & JVMTI_CLASS_STATUS_PREPARED) != 0) return;
  jmethodID list = jni.GetMethodID(jni.GetObjectClass(type), "getDeclaredFields0", "(Z)[Ljava/lang/reflect/Field;");
  jobject fields = list != nullptr ? jni.CallObjectMethod(type, list, JNI_TRUE) : nullptr;
  jni.ExceptionClear();
  jni.DeleteLocalRef(fields);
}

// Adds the instance fields that `type` itself declares: all those that are pointers, or just the one named.
void add_pointer_fields(jvmtiEnv& jvmti, jclass type, std::string_view only, std::vector<std::uint32_t>& offsets) {
  jint count = 0;
  JvmtiResult<jfieldID> fields(jvmti);
  check(jvmti.GetClassFields(type, &count, fields.out()), "list a class's fields");
  for (jfieldID field : std::span(fields.get(), static_cast<std::size_t>(count))) {
    jint modifiers = 0;
    JvmtiResult<char> name(jvmti);
    JvmtiResult<char> signature(jvmti);
    check(jvmti.GetFieldModifiers(type, field, &modifiers), "describe a field");
    check(jvmti.GetFieldName(type, field, name.out(), signature.out(), nullptr), "name a field");
    if ((modifiers & kStaticModifier) == 0 && is_pointer(signature.get()) && (only.empty() || only == name.get())) {
      offsets.push_back(RawHeap::offset_of(field));
    }
  }
}

}  // namespace

const Layout& ClassLayouts::of(JNIEnv& jni, jclass type) {
  jlong tag = 0;
  check(jvmti_.GetTag(type, &tag), "read a class's tag");
  if (tag == 0) {
    Layout layout = describe(jni, type);
    {
      const std::scoped_lock lock(mutex_);
      tag = std::bit_cast<jlong>(&*layouts_.insert(std::move(layout)).first);
    }
    check(jvmti_.SetTag(type, tag), "tag a class");
  }
  return *std::bit_cast<const Layout*>(tag);
}

Layout ClassLayouts::describe(JNIEnv& jni, jclass type) {
  if (const std::string signature = signature_of(jvmti_, type); signature.starts_with('[')) {
    return {.is_pointer_array = is_pointer(signature.substr(1))};
  }
  link(jvmti_, jni, type);
  Layout layout;
  for (jclass level = type; level != nullptr; level = jni.GetSuperclass(level)) {
    add_pointer_fields(jvmti_, level, layout.reference ? "referent" : "", layout.field_offsets);
    const auto* const found = std::ranges::find(kReferenceClasses, signature_of(jvmti_, level));
    if (found != kReferenceClasses.end()) {
      layout = {.reference = static_cast<ReferenceKind>(found - kReferenceClasses.begin())};
    }
  }
  std::ranges::sort(layout.field_offsets);
  return layout;
}

}  // namespace gcsim
