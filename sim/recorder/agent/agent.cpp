// Connects a JVM's events to the Recorder.

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <jvmti.h>

#include "sim/recorder/agent/added_options.h"
#include "sim/recorder/agent/jvmti_calls.h"
#include "sim/recorder/agent/recorder.h"

namespace gcsim {
namespace {

using Occasion = HeapReport::Occasion;

// JVMTI's callbacks take no context. These are never destroyed, since daemon threads run on while the process exits.
Recorder* recorder = nullptr;
const AddedOptions* added_options = nullptr;
std::atomic<bool> exit_was_called = false;
// The JVM's own functions, in whose place the agent puts others.
JNINativeInterface_ original_jni{};
std::atomic<void (*)(JNIEnv*, jobject)> original_gc = nullptr;
std::atomic<jobjectArray (*)(JNIEnv*, jobject)> original_arguments = nullptr;

// Before the program has begun, a failure ends the JVM, with the status for bad usage.
template <class Step>
void set_up(Step step) {
  try {
    step();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gcsim: %s\n", error.what());
    std::_Exit(2);
  }
}

// Later, it ends only the recording.
template <class Step>
void record(Step step) {
  try {
    if (!recorder->stopped()) step();
  } catch (const std::exception& error) {
    if (!recorder->stopped()) std::fprintf(stderr, "gcsim: the recording stops here: %s\n", error.what());
    recorder->stop();
  }
}

template <auto Get, class Result, class Object>
Result JNICALL enter_section(JNIEnv* jni, Object object, jboolean* is_copy) {
  recorder->critical_sections().enter();
  Result content = (original_jni.*Get)(jni, object, is_copy);
  if (content == nullptr) recorder->critical_sections().leave();
  return content;
}

template <auto Release, class... Arguments>
void JNICALL leave_section(Arguments... arguments) {
  (original_jni.*Release)(arguments...);
  recorder->critical_sections().leave();
}

void watch_critical_sections(jvmtiEnv& jvmti) {
  using Table = JNINativeInterface_;
  // The JVM's own copy is changed and handed back, since a later JDK's table is longer than the one in our headers.
  JvmtiResult<Table> table(jvmti);
  check(jvmti.GetJNIFunctionTable(table.out()), "list its JNI functions");
  Table& jni = *table.get();
  original_jni.GetPrimitiveArrayCritical =
      std::exchange(jni.GetPrimitiveArrayCritical, &enter_section<&Table::GetPrimitiveArrayCritical, void*, jarray>);
  original_jni.GetStringCritical =
      std::exchange(jni.GetStringCritical, &enter_section<&Table::GetStringCritical, const jchar*, jstring>);
  original_jni.ReleasePrimitiveArrayCritical =
      std::exchange(jni.ReleasePrimitiveArrayCritical,
                    &leave_section<&Table::ReleasePrimitiveArrayCritical, JNIEnv*, jarray, void*, jint>);
  original_jni.ReleaseStringCritical = std::exchange(
      jni.ReleaseStringCritical, &leave_section<&Table::ReleaseStringCritical, JNIEnv*, jstring, const jchar*>);
  check(jvmti.SetJNIFunctionTable(&jni), "let the agent watch JNI critical sections");
}

void JNICALL runtime_gc(JNIEnv* jni, jobject runtime) {
  record([] { recorder->collect(Occasion::system_gc); });
  // A program may depend on it, to free direct buffers for one.
  if (recorder->stopped()) original_gc.load()(jni, runtime);
}

jobjectArray JNICALL jvm_arguments(JNIEnv* jni, jobject management) {
  jobjectArray all = original_arguments.load()(jni, management);
  return jni->ExceptionCheck() == JNI_TRUE || all == nullptr ? all : added_options->remove_from(*jni, all);
}

template <class Function>
void rebind(void* address, void** new_address, Function* own, std::atomic<Function*>& original) {
  original = reinterpret_cast<Function*>(address);
  *new_address = reinterpret_cast<void*>(own);
}

// No event tells of System.gc() or System.exit(), but the JVM binds a native method when it is first called.
void JNICALL on_native_bind(jvmtiEnv* jvmti, JNIEnv* /*jni*/, jthread /*thread*/, jmethodID method, void* address,
                            void** new_address) {
  record([&] {
    jclass owner = nullptr;
    JvmtiResult<char> name(*jvmti);
    // Methods have no names yet in the JVM's first moments.
    if (jvmti->GetMethodName(method, name.out(), nullptr, nullptr) != JVMTI_ERROR_NONE) return;
    check(jvmti->GetMethodDeclaringClass(method, &owner), "name a method's class");
    const std::string full_name = signature_of(*jvmti, owner) + name.get();
    if (full_name == "Ljava/lang/Runtime;gc") rebind(address, new_address, &runtime_gc, original_gc);
    if (full_name == "Lsun/management/VMManagementImpl;getVmArguments0")
      rebind(address, new_address, &jvm_arguments, original_arguments);
    if (full_name == "Ljava/lang/Shutdown;halt0") exit_was_called = true;
  });
}

jvmtiEventCallbacks callbacks() {
  jvmtiEventCallbacks on{};
  on.VMStart = [](jvmtiEnv* jvmti, JNIEnv*) { set_up([&] { watch_critical_sections(*jvmti); }); };
  on.VMInit = [](jvmtiEnv*, JNIEnv* jni, jthread) {
    JavaVM* vm = nullptr;
    jni->GetJavaVM(&vm);
    set_up([&] { recorder->start(*vm, *jni); });
  };
  on.VMDeath = [](jvmtiEnv*, JNIEnv*) {
    record([] { recorder->collect(exit_was_called ? Occasion::exit_call : Occasion::threads_end); });
  };
  on.ThreadStart = [](jvmtiEnv*, JNIEnv*, jthread) { record([] { recorder->thread_started(); }); };
  on.ThreadEnd = [](jvmtiEnv*, JNIEnv*, jthread) { record([] { recorder->thread_ended(); }); };
  on.ClassLoad = [](jvmtiEnv*, JNIEnv*, jthread, jclass) { recorder->class_loaded(); };
  on.SampledObjectAlloc = [](jvmtiEnv* jvmti, JNIEnv* jni, jthread, jobject object, jclass type, jlong bytes) {
    record([&] { recorder->allocated(*jni, object, type, static_cast<std::uint64_t>(bytes)); });
    if (recorder->stopped()) jvmti->SetEventNotificationMode(JVMTI_DISABLE, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, nullptr);
  };
  on.GarbageCollectionStart = [](jvmtiEnv*) {
    recorder->mutex().lock();
    record([] { recorder->collection_starts(); });
  };
  on.GarbageCollectionFinish = [](jvmtiEnv*) {
    record([] { recorder->collection_ended(); });
    recorder->mutex().unlock();
  };
  on.NativeMethodBind = on_native_bind;
  return on;
}

void load(JavaVM& vm, const char* text) {
  const std::optional<AgentOptions> options = AgentOptions::parse(text != nullptr ? text : "");
  if (!options) throw std::runtime_error("this agent works only in a JVM that `gcsim record` starts");
  // This JVM is a child of the recorded one, and runs as if there were no agent.
  if (!options->has_pipe()) return;
  added_options = new AddedOptions;
  jvmtiEnv& jvmti = new_environment(vm, [](jvmtiCapabilities& wanted) {
    wanted.can_tag_objects = 1;
    wanted.can_generate_native_method_bind_events = 1;
    wanted.can_generate_garbage_collection_events = 1;
    wanted.can_generate_sampled_object_alloc_events = 1;
  });
  recorder = new Recorder(jvmti, *options);
  const jvmtiEventCallbacks on = callbacks();
  check(jvmti.SetEventCallbacks(&on, sizeof on), "take the agent's callbacks");
  check(jvmti.SetHeapSamplingInterval(0), "report every allocation");
  enable(jvmti, JVMTI_EVENT_VM_START);
  enable(jvmti, JVMTI_EVENT_VM_INIT);
  enable(jvmti, JVMTI_EVENT_NATIVE_METHOD_BIND);
}

}  // namespace
}  // namespace gcsim

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM* vm, char* options, void* /*reserved*/) {
  gcsim::set_up([&] { gcsim::load(*vm, options); });
  return JNI_OK;
}
