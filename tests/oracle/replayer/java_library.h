#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <jni.h>
#include <jvmti.h>

#include "model/base/ids.h"
#include "model/base/layout.h"
#include "model/base/units.h"
#include "tests/oracle/replayer/probe.h"

namespace gcsim::oracle {

// Turns a local reference into a global one.
jobject pin(JNIEnv* env, jobject local);

struct InstanceClass {
  jclass type;
  std::vector<jmethodID> setters;  // One for each pointer.
  jmethodID set_element;
};

// In the order in which a reference comes to them.
enum class ReferenceThread : std::uint8_t { handler, finalizer };
inline constexpr std::array kReferenceThreads{ReferenceThread::handler, ReferenceThread::finalizer};

// The parts of the class library that a replay uses, all looked up beforehand so that nothing is allocated later.
class JavaLibrary {
 public:
  JavaLibrary(JNIEnv* env, jvmtiEnv* tool, const Probe& probe, Bytes slot);

  // An Object[] if the shape has pointers, which also fills its other bytes, and otherwise a byte[].
  jobject new_array(JNIEnv* env, const Shape& shape) const;
  // As this JVM lays a byte[] of no length out.
  [[nodiscard]] Bytes empty_array_size() const { return empty_array_size_; }
  static InstanceClass define_class(JNIEnv* env, const Shape& shape);
  jobject new_blank_reference(JNIEnv* env, ReferenceKind kind) const;
  void construct_reference(JNIEnv* env, jobject reference, ReferenceKind kind, jobject referent) const;
  void get(JNIEnv* env, jobject reference) const;
  void clear(JNIEnv* env, jobject reference) const;
  void system_gc(JNIEnv* env) const;

  static jobject new_thread_group(JNIEnv* env);
  // Pins what would die with the calling thread. Returns the JVM's own structure for it.
  char* adopt_current_thread(JNIEnv* env) const;
  // Whether it has done all that it was given to do.
  bool is_idle(JNIEnv* env, ReferenceThread which) const;
  void suspend(ReferenceThread which) const;
  void resume(ReferenceThread which) const;

  // Makes references of every kind, in the current local frame, so that all their code has run once.
  void exercise_references(JNIEnv* env) const;
  // Start-up leaves references that collections would discover and count. Each is emptied, and its referent pinned.
  void disarm_references(JNIEnv* env) const;

 private:
  [[nodiscard]] jobject thread_of(ReferenceThread which) const {
    return which == ReferenceThread::handler ? handler_thread_ : finalizer_thread_;
  }

  jvmtiEnv* tool_;
  Bytes slot_;
  Bytes empty_array_size_;
  jclass object_;
  jclass system_;
  jclass thread_;
  jclass reference_;
  std::array<jclass, kReferenceKinds.size()> kinds_{};
  std::array<jmethodID, kReferenceKinds.size()> constructors_{};
  jmethodID gc_;
  jmethodID current_thread_;
  jmethodID get_;
  jmethodID clear_;
  jmethodID wait_for_handler_ = nullptr;  // A JDK has either this or the next.
  jfieldID pending_ = nullptr;
  jfieldID referent_;
  jfieldID queue_head_;
  jfieldID vm_thread_;
  jfieldID access_context_ = nullptr;
  jfieldID unfinalized_;
  jobject finalizer_queue_;
  jobject handler_thread_ = nullptr;
  jobject finalizer_thread_ = nullptr;
};

}  // namespace gcsim::oracle
