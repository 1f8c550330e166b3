#include "tests/oracle/replayer/probed_jvm.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "tests/oracle/replayer/failure.h"

namespace gcsim::oracle {
namespace {

using namespace std::chrono_literals;

// Compiler threads allocate, and shared archives bring objects of their own. Unlike -Xint, turning the compiler off
// leaves the TLABs and the soft references' policy as they are in a JVM that compiles.
constexpr std::array kFixedFlags{"-XX:-UseCompiler", "-Xrs", "-Xshare:off", "-XX:+DisableAttachMechanism",
                                 "-XX:-UsePerfData"};

// Far above any real uptime, so that the JVM never moves the soft references' clock forward by itself.
constexpr std::int64_t kClockBase = std::int64_t{1} << 50;

bool other_threads_sleep() {
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    std::string status;
    std::getline(std::ifstream(task.path() / "stat"), status);
    if (task.path().filename() != std::to_string(gettid()) && status.find(") R ") != std::string::npos) return false;
  }
  return true;
}

}  // namespace

// A JNI handle is the address of a pointer to its object, but for a tag that it may have in its low bits.
char*& object_of(jobject handle) {
  return at<char*>(reinterpret_cast<char*>(handle) - reinterpret_cast<std::uintptr_t>(handle) % sizeof(char*));
}

ProbedJvm::ProbedJvm(Probe description, const std::string& java_home, std::vector<std::string> flags, Duration pause)
    : probe(std::move(description)), libjvm(java_home), pause_(pause) {
  instance_ = this;
  if (!probe.g1_log.empty() && std::ranges::count(flags, "-XX:+UseG1GC") > 0)
    flags.emplace(flags.begin(), probe.g1_log);
  flags.insert(flags.begin(), probe.log.flags.begin(), probe.log.flags.end());
  flags.insert(flags.begin(), probe.flags.begin(), probe.flags.end());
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
  check_version(static_cast<jvmtiEnv*>(tool));
  heap.emplace(libjvm, probe);
  java.emplace(first_env, static_cast<jvmtiEnv*>(tool), probe, Bytes{libjvm.is_on("UseCompressedOops") ? 4U : 8U});
  if (heap->g1 && std::ranges::count(flags, probe.g1_log) == 0) fail("G1 must be asked for with -XX:+UseG1GC");
  given_flags_ = {libjvm.is_on("ScavengeBeforeFullGC"), libjvm.is_on("ExplicitGCInvokesConcurrent"),
                  libjvm.global<std::uint32_t>("MarkSweepDeadRatio")};
  stop_recording();
}

void ProbedJvm::check_version(jvmtiEnv* tool) const {
  char* version = nullptr;
  if (tool->GetSystemProperty("java.vm.specification.version", &version) != JVMTI_ERROR_NONE)
    fail("the JVM gives no version");
  if (version != probe.specification) fail(fmt::format("the JVM given as JDK {} is of version {}", probe.jdk, version));
}

JNIEnv* ProbedJvm::attach(bool daemon, jobject thread_group) const {
  void* env = nullptr;
  JavaVMAttachArgs how{JNI_VERSION_1_6, nullptr, thread_group};
  const jint result = daemon ? vm_->AttachCurrentThreadAsDaemon(&env, &how) : vm_->AttachCurrentThread(&env, &how);
  if (result != JNI_OK) fail("cannot attach a thread");
  return static_cast<JNIEnv*>(env);
}

jint ProbedJvm::print_hook(FILE* /*stream*/, const char* format, va_list arguments) {
  std::array<char, 4096> text{};
  const int length = std::vsnprintf(text.data(), text.size(), format, arguments);
  instance_->on_print(text.data());
  return length;
}

void ProbedJvm::on_print(const std::string& text) {
  if (!recording_) {
    boot_output_ += text;
    return;
  }
  const auto says = [&](std::string_view words) { return text.find(words) != std::string::npos; };
  const bool begins = says(probe.log.pause_begins);
  const bool ends = says(probe.log.pause_ends);
  const bool at_boundary = begins || ends || std::ranges::any_of(probe.log.cms_boundaries, [&](std::string_view end) {
                             return text.ends_with(end);
                           });
  if (begins) pause_began_ = std::chrono::steady_clock::now();
  if (says(probe.log.full_gc_begins) && stand_in_ != nullptr) {
    object_of(std::exchange(stand_in_, nullptr)) = nullptr;
    overridden_compact_count_ =
        std::exchange(compact_count(), 1);  // If it is old by now, it must not stay as dead wood.
  }
  if (ends && overridden_compact_count_ != 0) compact_count() = std::exchange(overridden_compact_count_, 0);
  if (says("WeakReference")) {
    set_soft_clock();  // The soft references have just been processed.
    if (stand_in_ == nullptr) heap->count_as_promoted(std::exchange(uncounted_boot_image_, {}).count);
  }
  if (ends) {
    trace_time_ += pause_;
    paused_ = paused_.load() + (std::chrono::steady_clock::now() - pause_began_);
    collected_ = true;
    if (after_pause) after_pause();
  }
  std::string line = text;
  std::ranges::replace(line, '\n', '\v');
  fmt::print("P {}|{}\n", heap->picture(at_boundary), line);
  if (heap->g1) gate_.on_print(text);
}

void ProbedJvm::set_soft_clock() const {
  const std::int64_t now = kClockBase + trace_time_ / 1ms;
  libjvm.function<void(std::int64_t)>("_ZN27java_lang_ref_SoftReference9set_clockEl")(now);
  if (probe.soft_clock_has_copy)
    libjvm.global<std::int64_t>("_ZN18ReferenceProcessor25_soft_ref_timestamp_clockE") = now;
}

void ProbedJvm::set_flags_of_full_gc(const FullGcFlags& flags) const {
  if (libjvm.has("ScavengeBeforeFullGC")) libjvm.global<bool>("ScavengeBeforeFullGC") = flags.scavenges_before;
  if (!heap->g1) return;
  libjvm.global<bool>("ExplicitGCInvokesConcurrent") = flags.is_concurrent;
  libjvm.global<std::uint32_t>("MarkSweepDeadRatio") = flags.g1_dead_ratio;
}

void ProbedJvm::settle(JNIEnv* env, bool cycles_too) {
  const auto wait_for_references = [&] {
    for (const ReferenceThread thread : kReferenceThreads) {
      if (holds_reference_threads_) java->resume(thread);
      while (!java->is_idle(env, thread)) std::this_thread::sleep_for(50us);
      if (holds_reference_threads_) java->suspend(thread);
    }
  };
  wait_for_references();
  if (heap->g1 && cycles_too) {
    gate_.finish_cycles(wait_for_references);
    wait_for_references();
  }
  // The CMS thread looks at the heap after each collection, and must do so before eden refills.
  for (int quiet = 0; heap->cms && cycles_too && quiet < 3; std::this_thread::sleep_for(200us)) {
    quiet = other_threads_sleep() ? quiet + 1 : 0;
  }
  collected_ = false;
}

void ProbedJvm::hold_reference_threads() {
  for (const ReferenceThread thread : kReferenceThreads) java->suspend(thread);
  holds_reference_threads_ = true;
}

void ProbedJvm::system_gc(JNIEnv* env, bool wait_for_cycles) {
  gate_.open();
  java->system_gc(env);
  settle(env, wait_for_cycles);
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

  if (heap->g1) {
    const Bytes region{heap->region_size()};
    if (size + size <= region || size > region) fail("the trace's first object must be humongous, and fit one region");
    size = region;
  }
  if (Bytes{heap->old_used()} + kKiB > size) fail("the JVM's own objects do not fit the trace's first object");
  if (heap->g1) {  // In one piece the padding could be humongous.
    pin(env, java->new_array(env, {.other = Bytes{(size.count - heap->old_used()) / 2}}));
    hidden_gc(env);
  }
  padding_ = pin(env, java->new_array(env, {.other = size - Bytes{heap->old_used()} - java->empty_array_size()}));
  compact_boot_objects(env);
  if (Bytes{heap->old_used()} != size) fail("the boot image has the wrong size");
  if (heap->g1 && boot_output_.find("Pause Young") != std::string::npos) fail("start-up ran a young collection");
  padding_address_ = object_of(padding_);
  uncounted_boot_image_ = size;
  heap->forget_full_collections(hidden_collections_);
}

void ProbedJvm::check_boot_image(JNIEnv* env) {
  for (auto left = compact_count(); left > 0; --left) hidden_gc(env);
  if (object_of(padding_) != padding_address_) fail("one of the JVM's own objects died during the replay");
}

void ProbedJvm::start_recording() {
  fmt::print("L {}\n", heap->g1 ? "g1" : probe.log.name);
  set_flags_of_full_gc(given_flags_);
  set_soft_clock();
  recording_ = true;
}

void ProbedJvm::stop_recording() {
  recording_ = false;
  set_flags_of_full_gc({});
}

void ProbedJvm::count_non_daemon_threads(int more) const {
  libjvm.global<int>("_ZN7Threads29_number_of_non_daemon_threadsE") += more;
}

}  // namespace gcsim::oracle
