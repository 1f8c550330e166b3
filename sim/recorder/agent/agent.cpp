// Connects a JVM's events to the Recorder.

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <sstream>
#include <string_view>

#include <fcntl.h>
#include <jvmti.h>

#include "sim/recorder/agent/jvmti_calls.h"
#include "sim/recorder/agent/recorder.h"

namespace gcsim {
namespace {

using Occasion = HeapReport::Occasion;

// JVMTI's callbacks take no context. It is never destroyed, since daemon threads run on while the process exits.
Recorder* recorder = nullptr;
std::atomic<bool> exit_was_called = false;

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

// "DESCRIPTOR GRANULARITY_BYTES GRAPH", as `gcsim record` writes it.
AgentOptions parse_options(const char* text) {
  AgentOptions options;
  int descriptor = -1;
  std::istringstream words(text != nullptr ? text : "");
  if (words >> descriptor >> options.granularity_bytes >> options.graph) options.pipe = fdopen(descriptor, "w");
  if (options.pipe == nullptr) throw std::runtime_error("this agent works only in a JVM that `gcsim record` starts");
  // The program's own children must not keep the pipe open.
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  return options;
}

void JNICALL runtime_gc(JNIEnv* /*jni*/, jobject /*runtime*/) {
  record([] { recorder->collect(Occasion::system_gc); });
}

// No event tells of System.gc() or System.exit(), but the JVM binds a native method when it is first called.
void JNICALL on_native_bind(jvmtiEnv* jvmti, JNIEnv* /*jni*/, jthread /*thread*/, jmethodID method, void* /*address*/,
                            void** new_address) {
  record([&] {
    jclass owner = nullptr;
    JvmtiResult<char> name(*jvmti);
    // Methods have no names yet in the JVM's first moments.
    if (jvmti->GetMethodName(method, name.out(), nullptr, nullptr) != JVMTI_ERROR_NONE) return;
    check(jvmti->GetMethodDeclaringClass(method, &owner), "name a method's class");
    const std::string full_name = signature_of(*jvmti, owner) + name.get();
    if (full_name == "Ljava/lang/Runtime;gc") *new_address = reinterpret_cast<void*>(&runtime_gc);
    if (full_name == "Ljava/lang/Shutdown;halt0") exit_was_called = true;
  });
}

jvmtiEventCallbacks callbacks() {
  jvmtiEventCallbacks on{};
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
  on.SampledObjectAlloc = [](jvmtiEnv*, JNIEnv* jni, jthread, jobject object, jclass type, jlong bytes) {
    record([&] { recorder->allocated(*jni, object, type, static_cast<std::uint64_t>(bytes)); });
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

void load(JavaVM& vm, const char* options) {
  jvmtiEnv& jvmti = new_environment(vm, [](jvmtiCapabilities& wanted) {
    wanted.can_tag_objects = 1;
    wanted.can_generate_native_method_bind_events = 1;
    wanted.can_generate_garbage_collection_events = 1;
    wanted.can_generate_sampled_object_alloc_events = 1;
  });
  recorder = new Recorder(jvmti, parse_options(options));
  const jvmtiEventCallbacks on = callbacks();
  check(jvmti.SetEventCallbacks(&on, sizeof on), "take the agent's callbacks");
  check(jvmti.SetHeapSamplingInterval(0), "report every allocation");
  enable(jvmti, JVMTI_EVENT_VM_INIT);
  enable(jvmti, JVMTI_EVENT_NATIVE_METHOD_BIND);
}

}  // namespace
}  // namespace gcsim

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM* vm, char* options, void* /*reserved*/) {
  gcsim::set_up([&] { gcsim::load(*vm, options); });
  return JNI_OK;
}
