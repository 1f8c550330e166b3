#include "sim/recorder/agent/existing_objects.h"

#include <algorithm>
#include <string>
#include <utility>

#include "sim/recorder/agent/jvmti_calls.h"
#include "sim/recorder/agent/raw_heap.h"

namespace gcsim {
namespace {

// Two survivor spaces of the least size lie between eden and the old generation.
constexpr Bytes kLeastGapAfterEden = 128 * kKiB;

std::uintptr_t start_of(jobject object) { return RawHeap::number_of(RawHeap::address_of(object)); }
std::uintptr_t end_of(const ExistingObject& object) { return start_of(object.handle) + object.bytes; }

bool shares_classes(JavaVM& vm) {
  jvmtiEnv& jvmti = new_environment(vm, [](jvmtiCapabilities&) {});
  const bool shares = system_property(jvmti, "java.vm.info").find("sharing") != std::string::npos;
  jvmti.DisposeEnvironment();
  return shares;
}

}  // namespace

std::vector<ExistingObject> list_objects(JavaVM& vm, JNIEnv& jni, std::span<const ExistingObject> except) {
  // These tags go when their environment does, and leave the table of class tags small.
  jvmtiEnv& census = new_environment(vm, [](jvmtiCapabilities& wanted) { wanted.can_tag_objects = 1; });
  static constexpr jlong kFound = 1;
  static constexpr jlong kLeftOut = 2;
  for (const ExistingObject& object : except) check(census.SetTag(object.handle, kLeftOut), "tag an object");
  const jvmtiHeapCallbacks callbacks{.heap_iteration_callback = [](jlong, jlong, jlong* tag, jint, void*) -> jint {
    *tag = kFound;
    return 0;
  }};
  check(census.IterateThroughHeap(JVMTI_HEAP_FILTER_TAGGED, nullptr, &callbacks, nullptr), "walk its heap");
  std::vector<ExistingObject> objects;
  {
    jint count = 0;
    JvmtiResult<jobject> handles(census);
    check(census.GetObjectsWithTags(1, &kFound, &count, handles.out(), nullptr), "list its objects");
    jni.EnsureLocalCapacity(count + static_cast<jint>(except.size()) + 32);  // Or -Xcheck:jni would complain.
    for (jobject handle : std::span(handles.get(), static_cast<std::size_t>(count))) {
      jlong bytes = 0;
      check(census.GetObjectSize(handle, &bytes), "measure an object");
      objects.push_back({handle, static_cast<std::uint64_t>(bytes)});
    }
  }
  census.DisposeEnvironment();
  std::ranges::sort(objects, {}, [](const ExistingObject& object) { return start_of(object.handle); });
  return objects;
}

Archive find_archive(JavaVM& vm, JNIEnv& jni) {
  if (!shares_classes(vm)) return {};
  std::vector<ExistingObject> objects = list_objects(vm, jni);
  // Serial's old generation lies above the young one, and every archive has the `Class` of Object.
  std::size_t first_old = objects.size() - 1;
  while (first_old > 0 &&
         start_of(objects[first_old].handle) - end_of(objects[first_old - 1]) < kLeastGapAfterEden.count)
    --first_old;
  if (first_old == 0 || start_of(jni.FindClass("java/lang/Object")) < start_of(objects[first_old].handle))
    first_old = objects.size();

  for (const ExistingObject& young : std::span(objects).first(first_old)) jni.DeleteLocalRef(young.handle);
  objects.erase(objects.begin(), objects.begin() + static_cast<std::ptrdiff_t>(first_old));
  const Bytes size{objects.empty() ? 0 : end_of(objects.back()) - start_of(objects.front().handle)};
  return {std::move(objects), size};
}

}  // namespace gcsim
