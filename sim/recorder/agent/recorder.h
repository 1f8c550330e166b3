#pragma once

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include <jvmti.h>

#include "sim/recorder/agent/class_layouts.h"
#include "sim/recorder/agent/critical_sections.h"
#include "sim/recorder/agent/existing_objects.h"
#include "sim/recorder/agent/object_table.h"
#include "sim/recorder/agent/program_clock.h"
#include "sim/recorder/agent/raw_heap.h"
#include "sim/recorder/agent_options.h"
#include "sim/recorder/heap_report.h"
#include "sim/recorder/step_pacer.h"

namespace gcsim {

// Watches every object from its allocation, forces a collection each time the program has allocated a step,
// and sends a HeapReport for every collection.
//
// A call into the JVM can wait for a collection, and a collection waits for `mutex_`. So nobody calls the JVM while
// holding it.
class Recorder {
 public:
  Recorder(jvmtiEnv& jvmti, const AgentOptions& options);

  // Takes the objects that the JVM has made so far as the program's first, and starts to follow its events.
  void start(JavaVM& vm, JNIEnv& jni);
  // The program runs on, unrecorded.
  void stop() { stopped_ = true; }
  [[nodiscard]] bool stopped() const { return stopped_; }

  // Each on the thread concerned.
  void allocated(JNIEnv& jni, jobject object, jclass type, std::uint64_t bytes);
  void thread_started();
  void thread_ended();
  void class_loaded() { ++classes_; }

  void collect(HeapReport::Occasion occasion);
  // To be told of each, from before `start`.
  CriticalSections& critical_sections() { return critical_sections_; }

  // Held from before the first of these two until after the second.
  std::mutex& mutex() { return mutex_; }
  void collection_starts();
  void collection_ended();

 private:
  void measure_overhead(JNIEnv& jni);
  void describe_jvm(JNIEnv& jni);
  void watch_existing_objects(JNIEnv& jni, std::span<const ExistingObject> objects);
  void watch(JNIEnv& jni, jobject object, jclass type, std::uint64_t bytes);
  void release_spent_handles(JNIEnv& jni);
  [[nodiscard]] bool is_collection_due(std::uint64_t next_bytes) const;
  // These two need `gate_`. The first says whether the JVM did collect.
  bool collect_and_report(HeapReport::Occasion occasion);
  void force_collection();
  // These three need `mutex_`.
  void choose_next_step(Duration collection, std::size_t objects);
  void note(Activity activity, std::optional<ProgramClock::Report> report = {});
  void note_time(std::optional<ProgramClock::Report> report = {});

  jvmtiEnv& jvmti_;
  const AgentOptions options_;
  std::FILE* const pipe_;
  ClassLayouts layouts_;
  std::optional<RawHeap> heap_;  // Set before the first allocation is heard of.
  CriticalSections critical_sections_;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> started_ = false;
  std::atomic<bool> has_spent_handles_ = false;
  std::atomic<std::uint64_t> bytes_since_collection_ = 0;  // The last forced one: others may be young.
  std::atomic<std::uint64_t> classes_ = 0;                 // Those that are unloaded stay counted.
  std::atomic<std::uint64_t> step_bytes_;
  std::mutex gate_;  // Once a collection is due, threads that allocate wait here until it is over.

  std::mutex mutex_;  // Guards all that follows.
  ObjectTable objects_;
  HeapReport report_;
  std::vector<jweak> spent_handles_;
  ProgramClock clock_;
  Duration overhead_per_object_{};
  StepPacer pacer_;
  StepPacer::Stretch stretch_;
  std::size_t new_objects_ = 0;  // Since the last collection of any kind.
  Duration collection_start_{};  // In the processor time of the JVM's thread that collects.
  bool is_forcing_ = false;
  std::uint64_t classes_reported_ = 0;
  std::uint64_t reports_sent_ = 0;
  std::uint32_t threads_seen_ = 0;
};

}  // namespace gcsim
