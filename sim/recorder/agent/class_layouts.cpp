#include "sim/recorder/agent/class_layouts.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string_view>

#include "sim/recorder/agent/jvmti_calls.h"

namespace gcsim {
namespace {

constexpr jint kStaticModifier = 0x8;

// In the order of ReferenceKind.
constexpr std::array<std::string_view, 4> kReferenceClasses{
    "Ljava/lang/ref/SoftReference;", "Ljava/lang/ref/WeakReference;", "Ljava/lang/ref/FinalReference;",
    "Ljava/lang/ref/PhantomReference;"};

// What a field or element of this type adds to a shape.
Shape room_for(std::string_view signature) {
  // The JVM plugs gaps in its heap with arrays of these, which are int[] but for their name.
  if (signature == "Ljdk/internal/vm/FillerElement;") return {.other = Bytes{4}};
  switch (signature.front()) {
    case 'Z':
    case 'B': return {.other = Bytes{1}};
    case 'C':
    case 'S': return {.other = Bytes{2}};
    case 'I':
    case 'F': return {.other = Bytes{4}};
    case 'J':
    case 'D': return {.other = Bytes{8}};
    default: return {.pointers = 1};
  }
}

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

// Adds the instance fields that `type` itself declares.
void add_fields(jvmtiEnv& jvmti, jclass type, const RawHeap& heap, Layout& layout) {
  jint count = 0;
  JvmtiResult<jfieldID> fields(jvmti);
  check(jvmti.GetClassFields(type, &count, fields.out()), "list a class's fields");
  for (jfieldID field : std::span(fields.get(), static_cast<std::size_t>(count))) {
    jint modifiers = 0;
    JvmtiResult<char> name(jvmti);
    JvmtiResult<char> signature(jvmti);
    check(jvmti.GetFieldModifiers(type, field, &modifiers), "describe a field");
    check(jvmti.GetFieldName(type, field, name.out(), signature.out(), nullptr), "name a field");
    if ((modifiers & kStaticModifier) != 0) continue;
    const Shape room = room_for(signature.get());
    const std::uint32_t offset = RawHeap::offset_of(field);
    layout.declared.pointers += room.pointers;
    layout.declared.other += room.other;
    layout.fields_end = std::max(layout.fields_end, offset + room.pointers * heap.pointer_size() + room.other.count);
    if (room.pointers > 0 && (!layout.reference || std::string_view(name.get()) == "referent")) {
      layout.field_offsets.push_back(offset);
    }
  }
}

}  // namespace

// An instance can be larger than its declared fields: by gaps between them, the padding of @Contended, fields that the
// JVM adds, or the static fields in a Class. All that counts as other bytes.
Shape Layout::shape_of(JNIEnv& jni, jobject object, std::uint64_t bytes, const RawHeap& heap) const {
  if (is_array()) {
    const auto length = static_cast<std::uint32_t>(jni.GetArrayLength(static_cast<jarray>(object)));
    return {ObjectKind::array, declared.pointers * length, declared.other * length};
  }
  const std::uint64_t known = heap.header_and(declared.pointers);
  if (heap.aligned(known + declared.other.count) >= bytes) return declared;
  return {ObjectKind::instance, declared.pointers,
          Bytes{(heap.aligned(fields_end) == bytes ? fields_end : bytes) - known}};
}

const Layout& ClassLayouts::of(JNIEnv& jni, jclass type, const RawHeap& heap) {
  jlong tag = 0;
  check(jvmti_.GetTag(type, &tag), "read a class's tag");
  if (tag == 0) {
    Layout layout = describe(jni, type, heap);
    {
      const std::scoped_lock lock(mutex_);
      tag = std::bit_cast<jlong>(&*layouts_.insert(std::move(layout)).first);
    }
    check(jvmti_.SetTag(type, tag), "tag a class");
  }
  return *std::bit_cast<const Layout*>(tag);
}

Layout ClassLayouts::describe(JNIEnv& jni, jclass type, const RawHeap& heap) {
  if (const std::string signature = signature_of(jvmti_, type); signature.starts_with('[')) {
    return {.declared = room_for(signature.substr(1))};
  }
  link(jvmti_, jni, type);
  Layout layout{.declared = {ObjectKind::instance}};
  for (jclass level = type; level != nullptr; level = jni.GetSuperclass(level)) {
    add_fields(jvmti_, level, heap, layout);
    const auto* const found = std::ranges::find(kReferenceClasses, signature_of(jvmti_, level));
    if (found != kReferenceClasses.end()) {
      layout.reference = static_cast<ReferenceKind>(found - kReferenceClasses.begin());
      // A finalizer's own fields are the JVM's list, which the model has.
      if (layout.reference == ReferenceKind::final) layout.field_offsets.clear();
    }
  }
  std::ranges::sort(layout.field_offsets);
  return layout;
}

}  // namespace gcsim
