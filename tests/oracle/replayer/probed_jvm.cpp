#include "tests/oracle/replayer/probed_jvm.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

#include <fmt/format.h>

#include "tests/oracle/replayer/failure.h"

namespace gcsim::oracle {
namespace {

using namespace std::chrono_literals;

// Compiler threads allocate, and biased locking keeps ages through a compaction.
constexpr std::array kFixedFlags{"-Xint",
                                 "-Xrs",
                                 "-Xshare:off",
                                 "-XX:+DisableAttachMechanism",
                                 "-XX:-UsePerfData",
                                 "-XX:-UseBiasedLocking",
                                 "-XX:+PrintGCDetails",
                                 "-XX:+PrintGCTimeStamps",
                                 "-XX:+PrintHeapAtGC",
                                 "-XX:+PrintTLAB",
                                 "-XX:+PrintReferenceGC"};

// Far above any real uptime, so that the JVM never moves the soft references' clock forward by itself.
constexpr std::int64_t kClockBase = std::int64_t{1} << 50;

// A JNI handle is the address of a pointer to its object.
char*& object_of(jobject handle) { return *reinterpret_cast<char**>(handle); }

bool other_threads_sleep() {
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    std::string status;
    std::getline(std::ifstream(task.path() / "stat"), status);
    if (task.path().filename() != std::to_string(gettid()) && status.find(") R ") != std::string::npos) return false;
  }
  return true;
}

}  // namespace

ProbedJvm::ProbedJvm(const std::string& java_home, std::vector<std::string> flags, Duration pause)
    : libjvm(java_home), pause_(pause) {
  instance_ = this;
  flags.insert(flags.begin(), kFixedFlags.begin(), kFixedFlags.end());
  std::string hook = "vfprintf";
  std::vector<JavaVMOption> options{{hook.data(), reinterpret_cast<void*>(print_hook)}};
  for (std::string& flag : flags) options.push_back({flag.data(), nullptr});
  JavaVMInitArgs arguments{JNI_VERSION_1_6, static_cast<jint>(options.size()), options.data(), JNI_FALSE};

  // A JVM that refuses its flags may exit by itself.
  std::atexit([] { fail("the JVM did not start: " + instance_->boot_output_); });
  void* env = nullptr;
  if (libjvm.function<jint(JavaVM**, void**, void*)>("JNI_CreateJavaVM")(&vm_, &env, &arguments) != JNI_OK)
    std::exit(1);
  // Thread 0 must be as plain as the others, so it sheds what start-up attached to the main thread.
  detach();
  first_env = attach(false);

  void* tool = nullptr;
  if (vm_->GetEnv(&tool, JVMTI_VERSION_1_0) != JNI_OK) fail("the JVM has no JVMTI");
  heap.emplace(libjvm);
  java.emplace(first_env, static_cast<jvmtiEnv*>(tool));
  scavenges_before_full_gc_ = scavenge_before_full_gc();
  usual_compact_count_ = compact_count();
  stop_recording();
}

JNIEnv* ProbedJvm::attach(bool daemon) const {
  void* env = nullptr;
  const jint result =
      daemon ? vm_->AttachCurrentThreadAsDaemon(&env, nullptr) : vm_->AttachCurrentThread(&env, nullptr);
  if (result != JNI_OK) fail("cannot attach a thread");
  return static_cast<JNIEnv*>(env);
}

jint ProbedJvm::print_hook(FILE* /*stream*/, const char* format, va_list arguments) {
  std::array<char, 4096> text{};
  const int length = std::vsnprintf(text.data(), text.size(), format, arguments);
  instance_->on_print(text.data());
  return length;
}

void ProbedJvm::on_print(std::string text) {
  if (!recording_) {
    boot_output_ += text;
    return;
  }
  const auto says = [&](const char* words) { return text.find(words) != std::string::npos; };
  const bool begins = says("Heap before GC");
  const bool ends = says("Heap after GC");
  if (begins) pause_began_ = std::chrono::steady_clock::now();
  if (says("Full GC") && stand_in_ != nullptr) {
    object_of(std::exchange(stand_in_, nullptr)) = nullptr;
    compact_count() = 1;  // If it is old by now, it must not stay as dead wood.
  }
  if (ends) compact_count() = usual_compact_count_;
  if (says("WeakReference")) set_soft_clock();  // The soft references have just been processed.
  if (ends) {
    trace_time_ += pause_;
    paused_ = paused_.load() + (std::chrono::steady_clock::now() - pause_began_);
    collected_ = true;
  }
  std::ranges::replace(text, '\n', '\v');
  fmt::print("P {}|{}\n", heap->picture(begins || ends || text == "[CMS"), text);
}

void ProbedJvm::set_soft_clock() const {
  libjvm.function<void(std::int64_t)>("_ZN27java_lang_ref_SoftReference9set_clockEl")(kClockBase + trace_time_ / 1ms);
}

void ProbedJvm::settle(JNIEnv* env, bool cms_thread_too) {
  while (!java->reference_threads_are_idle(env)) std::this_thread::sleep_for(50us);
  // The CMS thread looks at the heap after each collection, and must do so before eden refills.
  for (int quiet = 0; heap->cms && cms_thread_too && quiet < 3; std::this_thread::sleep_for(200us)) {
    quiet = other_threads_sleep() ? quiet + 1 : 0;
  }
  collected_ = false;
}

void ProbedJvm::hidden_gc(JNIEnv* env) {
  java->system_gc(env);
  ++hidden_collections_;
  settle(env, false);
}

// A whole number of dead-wood cycles leaves the old generation fully compacted, and the cycle at its start.
void ProbedJvm::compact_boot_objects(JNIEnv* env) {
  hidden_gc(env);
  do {
    hidden_gc(env);
  } while (hidden_collections_ % compact_count() != 0);
}

void ProbedJvm::build_boot_image(JNIEnv* env, Bytes size) {
  env->PushLocalFrame(64);
  java->exercise_references(env);
  hidden_gc(env);
  env->PopLocalFrame(nullptr);
  hidden_gc(env);
  java->disarm_references(env);
  compact_boot_objects(env);

  if (Bytes{heap->old_used()} + kKiB > size) fail("the JVM's own objects do not fit the trace's first object");
  padding_ = pin(env, java->new_array(env, size - Bytes{heap->old_used()}, false));
  compact_boot_objects(env);
  if (Bytes{heap->old_used()} != size) fail("the boot image has the wrong size");
  padding_address_ = object_of(padding_);
  if (heap->promoted().samples != 0) fail("start-up ran a young collection");
  if (heap->parallel) {
    libjvm.global<std::uint32_t>("_ZN17PSParallelCompact18_total_invocationsE") = 0;
    libjvm.global<std::uint32_t>("_ZN17PSParallelCompact26_maximum_compaction_gc_numE") = 0;
  }
}

void ProbedJvm::check_boot_image(JNIEnv* env) {
  for (auto left = compact_count(); left > 0; --left) hidden_gc(env);
  if (object_of(padding_) != padding_address_) fail("one of the JVM's own objects died during the replay");
}

void ProbedJvm::start_recording() {
  scavenge_before_full_gc() = scavenges_before_full_gc_;
  set_soft_clock();
  recording_ = true;
}

void ProbedJvm::stop_recording() {
  recording_ = false;
  scavenge_before_full_gc() = false;
}

void ProbedJvm::count_non_daemon_threads(int more) const {
  libjvm.global<int>("_ZN7Threads29_number_of_non_daemon_threadsE") += more;
}

}  // namespace gcsim::oracle
