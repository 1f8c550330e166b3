#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <semaphore>
#include <utility>
#include <vector>

#include "tests/oracle/replayer/probed_jvm.h"
#include "tests/oracle/replayer/script.h"

namespace gcsim::oracle {

// Makes a real JVM do what a trace says, through JNI. Each of the trace's threads is a real one, and they run one at a
// time, in the trace's order. It ends the process, after lines `I name=value` of facts about the run.
class Replayer {
 public:
  // If `paced`, the program takes as long as its `work` says, for the rules that read a real clock.
  // After the pause of number `listed_pause`, unless that is 0, lines `A id offset` say where in the heap each object
  // lies.
  Replayer(ProbedJvm& jvm, Script script, bool paced, std::size_t listed_pause);
  [[noreturn]] void run();

 private:
  struct Handle {
    jobject object = nullptr;  // Global while it is held; weak while only a later event needs it.
    std::uint32_t holds = 0;
    const InstanceClass* type = nullptr;
  };

  struct Mutator {
    std::counting_semaphore<> baton{0};
    char* vm_thread = nullptr;
    bool late = false;  // Attaching allocates, so it was attached in advance, as a daemon.
  };

  void warm_up(JNIEnv* env);
  void attach(Mutator& mutator);
  void run_mutator(JNIEnv* env, Mutator& self);
  void execute(JNIEnv* env, const Event& event);
  void created(JNIEnv* env, std::uint64_t id, jobject local);
  void watch(JNIEnv* env, const Event& event);
  void list_objects() const;
  void store(JNIEnv* env, const Event& event);
  jobject use(JNIEnv* env, std::uint64_t id) const;
  void hold(JNIEnv* env, std::uint64_t id);
  void drop(JNIEnv* env, std::uint64_t id);
  void forget_if_done_with(JNIEnv* env, std::uint64_t id);
  void work(Duration time);
  [[noreturn]] void finish(JNIEnv* env, bool out_of_memory);

  ProbedJvm& jvm_;
  Script script_;
  bool paced_;
  std::size_t pauses_until_list_;
  std::vector<std::pair<std::uint64_t, jobject>> watched_;  // Ids in the trace, with weak handles.
  std::vector<Handle> handles_;
  std::map<Shape, InstanceClass> classes_;
  std::deque<Mutator> mutators_;
  std::counting_semaphore<> attached_{0};
  std::size_t position_ = 0;
  std::uint64_t allocated_objects_ = 0;
  std::chrono::steady_clock::time_point began_;
  Duration worked_{};
};

}  // namespace gcsim::oracle
