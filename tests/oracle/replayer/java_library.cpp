#include "tests/oracle/replayer/java_library.h"

#include <bit>
#include <span>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "tests/oracle/replayer/class_file.h"
#include "tests/oracle/replayer/failure.h"

namespace gcsim::oracle {
namespace {

constexpr std::size_t index_of(ReferenceKind kind) { return static_cast<std::size_t>(kind); }

}  // namespace

jobject pin(JNIEnv* env, jobject local) {
  jobject global = env->NewGlobalRef(local);
  env->DeleteLocalRef(local);
  return global;
}

JavaLibrary::JavaLibrary(JNIEnv* env, jvmtiEnv* tool, const Probe& probe, Bytes slot) : tool_(tool), slot_(slot) {
  env->PushLocalFrame(256);
  jlong size = 0;
  tool->GetObjectSize(env->NewByteArray(0), &size);
  empty_array_size_ = Bytes{static_cast<std::uint64_t>(size)};
  const auto find = [&](const char* name) { return static_cast<jclass>(pin(env, env->FindClass(name))); };
  object_ = find("java/lang/Object");
  system_ = find("java/lang/System");
  thread_ = find("java/lang/Thread");
  reference_ = find("java/lang/ref/Reference");
  kinds_ = {find("java/lang/ref/SoftReference"), find("java/lang/ref/WeakReference"), find("java/lang/ref/Finalizer"),
            find("java/lang/ref/PhantomReference")};
  for (const ReferenceKind kind : kReferenceKinds) {
    const char* signature = kind == ReferenceKind::phantom ? "(Ljava/lang/Object;Ljava/lang/ref/ReferenceQueue;)V"
                                                           : "(Ljava/lang/Object;)V";
    constructors_[index_of(kind)] = env->GetMethodID(kinds_[index_of(kind)], "<init>", signature);
  }
  gc_ = env->GetStaticMethodID(system_, "gc", "()V");
  current_thread_ = env->GetStaticMethodID(thread_, "currentThread", "()Ljava/lang/Thread;");
  get_ = env->GetMethodID(reference_, "get", "()Ljava/lang/Object;");
  clear_ = env->GetMethodID(reference_, "clear", "()V");
  if (probe.pending_list_is_a_field) {
    pending_ = env->GetStaticFieldID(reference_, "pending", "Ljava/lang/ref/Reference;");
  } else {
    wait_for_handler_ = env->GetStaticMethodID(reference_, "waitForReferenceProcessing", "()Z");
  }
  referent_ = env->GetFieldID(reference_, "referent", "Ljava/lang/Object;");
  queue_head_ = env->GetFieldID(find("java/lang/ref/ReferenceQueue"), "head", "Ljava/lang/ref/Reference;");
  vm_thread_ = env->GetFieldID(thread_, "eetop", "J");
  if (probe.threads_have_access_context) {
    access_context_ = env->GetFieldID(thread_, "inheritedAccessControlContext", "Ljava/security/AccessControlContext;");
  }
  jclass finalizer = kinds_[index_of(ReferenceKind::final)];
  unfinalized_ = env->GetStaticFieldID(finalizer, "unfinalized", "Ljava/lang/ref/Finalizer;");
  jfieldID queue = env->GetStaticFieldID(finalizer, "queue", "Ljava/lang/ref/ReferenceQueue;");
  finalizer_queue_ = pin(env, env->GetStaticObjectField(finalizer, queue));
  if (env->ExceptionCheck() != JNI_FALSE) fail("the class library is not the one that the probe describes");

  jint count = 0;
  jthread* threads = nullptr;
  tool->GetAllThreads(&count, &threads);
  for (jthread thread : std::span(threads, static_cast<std::size_t>(count))) {
    jvmtiThreadInfo info{};
    tool->GetThreadInfo(thread, &info);
    if (info.name == std::string_view("Reference Handler")) handler_thread_ = env->NewGlobalRef(thread);
    if (info.name == std::string_view("Finalizer")) finalizer_thread_ = env->NewGlobalRef(thread);
  }
  if (handler_thread_ == nullptr || finalizer_thread_ == nullptr) fail("the JVM's reference threads were not found");
  env->PopLocalFrame(nullptr);
}

jobject JavaLibrary::new_array(JNIEnv* env, const Shape& shape) const {
  if (shape.pointers == 0) return env->NewByteArray(static_cast<jsize>(shape.other.count));
  const std::uint64_t length = shape.pointers + align_up(shape.other, slot_) / slot_;
  return env->NewObjectArray(static_cast<jsize>(length), object_, nullptr);
}

// Looking a method up initialises the class, which must not wait until the replay.
InstanceClass JavaLibrary::define_class(JNIEnv* env, const Shape& shape) {
  const std::string name = fmt::format("Shape{}_{}", shape.pointers, shape.other.count);
  const std::string file = class_file(name, shape);
  jclass type = env->DefineClass(name.c_str(), nullptr, reinterpret_cast<const jbyte*>(file.data()),
                                 static_cast<jsize>(file.size()));
  if (type == nullptr) fail("the JVM refused the class " + name);
  InstanceClass defined{static_cast<jclass>(pin(env, type)), {}, nullptr};
  defined.set_element = env->GetStaticMethodID(defined.type, kElementSetter, kElementSetterSignature);
  env->GetMethodID(defined.type, "hashCode", "()I");
  for (std::uint32_t pointer = 0; pointer < shape.pointers; ++pointer) {
    defined.setters.push_back(env->GetMethodID(defined.type, setter_name(pointer).c_str(), kSetterSignature));
  }
  return defined;
}

jobject JavaLibrary::new_blank_reference(JNIEnv* env, ReferenceKind kind) const {
  return env->AllocObject(kinds_[index_of(kind)]);
}

void JavaLibrary::construct_reference(JNIEnv* env, jobject reference, ReferenceKind kind, jobject referent) const {
  env->CallNonvirtualVoidMethod(reference, kinds_[index_of(kind)], constructors_[index_of(kind)], referent, nullptr);
}

void JavaLibrary::get(JNIEnv* env, jobject reference) const {
  env->DeleteLocalRef(env->CallObjectMethod(reference, get_));
}

void JavaLibrary::clear(JNIEnv* env, jobject reference) const { env->CallVoidMethod(reference, clear_); }

void JavaLibrary::system_gc(JNIEnv* env) const { env->CallStaticVoidMethod(system_, gc_); }

jobject JavaLibrary::new_thread_group(JNIEnv* env) {
  env->PushLocalFrame(4);
  jclass type = env->FindClass("java/lang/ThreadGroup");
  jmethodID constructor = env->GetMethodID(type, "<init>", "(Ljava/lang/String;)V");
  return pin(env, env->PopLocalFrame(env->NewObject(type, constructor, env->NewStringUTF("mutator"))));
}

char* JavaLibrary::adopt_current_thread(JNIEnv* env) const {
  jobject thread = pin(env, env->CallStaticObjectMethod(thread_, current_thread_));
  if (access_context_ != nullptr) pin(env, env->GetObjectField(thread, access_context_));
  return std::bit_cast<char*>(env->GetLongField(thread, vm_thread_));
}

bool JavaLibrary::is_idle(JNIEnv* env, ReferenceThread which) const {
  const bool is_handler = which == ReferenceThread::handler;
  if (is_handler && pending_ == nullptr)
    return env->CallStaticBooleanMethod(reference_, wait_for_handler_) == JNI_FALSE;
  jobject work =
      is_handler ? env->GetStaticObjectField(reference_, pending_) : env->GetObjectField(finalizer_queue_, queue_head_);
  env->DeleteLocalRef(work);
  jint state = 0;
  tool_->GetThreadState(thread_of(which), &state);
  return work == nullptr && (state & JVMTI_THREAD_STATE_IN_OBJECT_WAIT) != 0;
}

void JavaLibrary::suspend(ReferenceThread which) const {
  jvmtiCapabilities wanted{};
  wanted.can_suspend = 1;
  if (tool_->AddCapabilities(&wanted) != JVMTI_ERROR_NONE || tool_->SuspendThread(thread_of(which)) != JVMTI_ERROR_NONE)
    fail("cannot suspend one of the JVM's reference threads");
}

void JavaLibrary::resume(ReferenceThread which) const {
  if (tool_->ResumeThread(thread_of(which)) != JVMTI_ERROR_NONE)
    fail("cannot resume one of the JVM's reference threads");
}

void JavaLibrary::exercise_references(JNIEnv* env) const {
  for (int round = 0; round < 6; ++round) {
    for (const ReferenceKind kind : kReferenceKinds) {
      jobject referent = new_array(env, {.pointers = round % 2 == 0 ? 1U : 0U});
      jobject reference = new_blank_reference(env, kind);
      construct_reference(env, reference, kind, referent);
      get(env, reference);
      if (round == 2) clear(env, reference);
      env->DeleteLocalRef(referent);
    }
  }
}

void JavaLibrary::disarm_references(JNIEnv* env) const {
  jvmtiCapabilities wanted{};
  wanted.can_tag_objects = 1;
  const auto tag_it = [](jlong, jlong, jlong* tag, void*) {
    *tag = 1;
    return JVMTI_ITERATION_CONTINUE;
  };
  const jlong tag = 1;
  jint count = 0;
  jobject* found = nullptr;
  env->PushLocalFrame(1024);
  if (tool_->AddCapabilities(&wanted) != JVMTI_ERROR_NONE ||
      tool_->IterateOverInstancesOfClass(reference_, JVMTI_HEAP_OBJECT_EITHER, tag_it, nullptr) != JVMTI_ERROR_NONE ||
      tool_->GetObjectsWithTags(1, &tag, &count, &found, nullptr) != JVMTI_ERROR_NONE) {
    fail("cannot list the JVM's reference objects");
  }
  for (jobject reference : std::span(found, static_cast<std::size_t>(count))) {
    pin(env, env->GetObjectField(reference, referent_));
    env->SetObjectField(reference, referent_, nullptr);
    tool_->SetTag(reference, 0);
  }
  env->SetStaticObjectField(kinds_[index_of(ReferenceKind::final)], unfinalized_, nullptr);
  env->PopLocalFrame(nullptr);
}

}  // namespace gcsim::oracle
