#pragma once

#include <atomic>
#include <chrono>
#include <cstdarg>
#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/base/units.h"
#include "tests/oracle/replayer/heap_view.h"
#include "tests/oracle/replayer/java_library.h"
#include "tests/oracle/replayer/libjvm.h"
#include "tests/oracle/replayer/marking_gate.h"
#include "tests/oracle/replayer/probe.h"

namespace gcsim::oracle {

// Where the object of a JNI handle lies, or null. The JVM is not told, so a weak handle keeps nothing alive.
char*& object_of(jobject handle);

// A real JVM in this process, of which there can be one. Once `start_recording` is called, standard output gets
// `L format`, and then each fragment of the log as `P picture|text`, with the heap as it was in mid-collection when the
// JVM printed that.
class ProbedJvm {
 public:
  // The calling thread is attached. `pause` is what each pause adds to the soft references' clock.
  ProbedJvm(Probe description, const std::string& java_home, std::vector<std::string> flags, Duration pause);

  JNIEnv* attach(bool daemon, jobject thread_group = nullptr) const;
  void detach() const { vm_->DetachCurrentThread(); }

  // Waits until the JVM's own threads have done all that the last collection gave them to do.
  void settle(JNIEnv* env, bool cycles_too);
  void system_gc(JNIEnv* env, bool wait_for_cycles);
  void let_cycles_run() { gate_.open(); }
  // From now on they run only in `settle`, one after the other. Under G1 the order of their stores matters.
  void hold_reference_threads();
  [[nodiscard]] bool is_unsettled() const { return collected_; }
  // A full collection that is no part of the trace.
  void hidden_gc(JNIEnv* env);

  // Compacts the JVM's own objects to the old generation's bottom and pads them to `size`, leaving all that counts
  // collections where a new JVM has it. Under G1 they fill the first region, as a humongous object of that size would.
  void build_boot_image(JNIEnv* env, Bytes size);
  // If one of them died during the replay, the old generation's figures have moved.
  void check_boot_image(JNIEnv* env);
  // The trace's first object stands for that image, so the real one must vanish just as the first full collection
  // begins. A young collection before that copies it, as the simulator does.
  void hide_from_first_full_gc(jobject stand_in) { stand_in_ = stand_in; }

  void start_recording();
  void stop_recording();
  void count_non_daemon_threads(int more) const;

  void add_to_soft_clock(Duration time) { trace_time_ += time; }
  // Real time spent in the pauses logged so far.
  [[nodiscard]] Duration paused() const { return paused_; }

  const Probe probe;
  const Libjvm libjvm;
  std::optional<HeapView> heap;
  std::optional<JavaLibrary> java;
  JNIEnv* first_env = nullptr;
  std::function<void()> after_pause;  // Runs while the program is still stopped.

 private:
  // As they are here, `System.gc()` is one full collection, in which G1 moves every region.
  struct FullGcFlags {
    bool scavenges_before = false;
    bool is_concurrent = false;
    std::uint32_t g1_dead_ratio = 0;
  };

  static jint JNICALL print_hook(FILE* stream, const char* format, va_list arguments);
  void on_print(const std::string& text);
  void set_soft_clock() const;
  void compact_boot_objects(JNIEnv* env);
  void check_version(jvmtiEnv* tool) const;
  void set_flags_of_full_gc(const FullGcFlags& flags) const;
  [[nodiscard]] std::uint32_t& compact_count() const {
    return libjvm.global<std::uint32_t>("MarkSweepAlwaysCompactCount");
  }

  static inline ProbedJvm* instance_ = nullptr;  // The JVM passes its hook no context.

  JavaVM* vm_ = nullptr;
  std::atomic<bool> recording_ = false;
  std::atomic<bool> collected_ = false;
  bool holds_reference_threads_ = false;
  std::string boot_output_;
  FullGcFlags given_flags_;
  MarkingGate gate_;
  std::uint32_t overridden_compact_count_ = 0;
  unsigned hidden_collections_ = 0;
  jobject padding_ = nullptr;
  char* padding_address_ = nullptr;
  jobject stand_in_ = nullptr;
  Bytes uncounted_boot_image_;  // Until the first full collection has taken it for its stand-in.
  Duration pause_;
  Duration trace_time_{};
  std::chrono::steady_clock::time_point pause_began_;
  std::atomic<Duration> paused_{};
};

}  // namespace gcsim::oracle
