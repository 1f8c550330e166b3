#include "sim/recorder/agent/recorder.h"

#include <algorithm>
#include <ctime>
#include <span>
#include <stdexcept>
#include <utility>

#include <fcntl.h>

#include "sim/recorder/agent/jvmti_calls.h"

namespace gcsim {
namespace {

// Enough for one call to compress some hundred megabytes.
constexpr std::chrono::seconds kLongestCriticalSection{20};

// Virtual threads count as the threads that carry them, which own the TLABs.
thread_local std::optional<std::uint32_t> this_thread;

// A busy machine does not add to it.
Duration processor_time_of_this_thread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + Duration{time.tv_nsec};
}

Bytes largest_heap(JNIEnv& jni) {
  jclass type = jni.FindClass("java/lang/Runtime");
  jobject runtime =
      jni.CallStaticObjectMethod(type, jni.GetStaticMethodID(type, "getRuntime", "()Ljava/lang/Runtime;"));
  if (jni.ExceptionCheck() == JNI_TRUE) throw std::runtime_error("the JVM would not give its Runtime");
  const jlong bytes = jni.CallLongMethod(runtime, jni.GetMethodID(type, "maxMemory", "()J"));
  if (jni.ExceptionCheck() == JNI_TRUE) throw std::runtime_error("the JVM would not tell its heap's size");
  return {static_cast<std::uint64_t>(bytes)};
}

}  // namespace

Recorder::Recorder(jvmtiEnv& jvmti, const AgentOptions& options)
    : jvmti_(jvmti),
      options_(options),
      pipe_(fdopen(options.descriptor, "w")),
      layouts_(jvmti),
      step_bytes_(options.granularity_bytes),
      pacer_(Bytes{options.granularity_bytes}) {
  if (pipe_ == nullptr) throw std::runtime_error("the agent cannot write to gcsim");
  // The program's own children must not keep the pipe open.
  fcntl(options.descriptor, F_SETFD, FD_CLOEXEC);
}

void Recorder::start(JavaVM& vm, JNIEnv& jni) {
  const std::scoped_lock alone(gate_);
  heap_.emplace(jvmti_, jni);
  this_thread = threads_seen_++;
  const Archive archive = find_archive(vm, jni);  // A collection would mix it with the rest.
  // However long that takes, the trace must serve the heap that it was recorded in, whose eden is a quarter of it.
  pacer_.limit_to(largest_heap(jni) / 4 / steps_per_eden(!options_.graph));
  // A thread's allocations are reported only from its next TLAB on, and a collection takes all TLABs away.
  force_collection();
  enable(jvmti_, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC);
  measure_overhead(jni);
  // Leaves no garbage, and no unused ends of TLABs, which would pass for arrays.
  force_collection();
  {
    const std::scoped_lock lock(mutex_);
    objects_.sweep(report_.survived, spent_handles_);
    objects_ = {};
    report_ = {};
  }
  describe_jvm(jni);
  report_.archived_objects = archive.objects.size();
  report_.archive_size = archive.size;
  const std::vector<ExistingObject> others = list_objects(vm, jni, archive.objects);
  watch_existing_objects(jni, archive.objects);
  watch_existing_objects(jni, others);
  for (const jvmtiEvent event :
       {JVMTI_EVENT_GARBAGE_COLLECTION_START, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, JVMTI_EVENT_THREAD_START,
        JVMTI_EVENT_THREAD_END, JVMTI_EVENT_CLASS_LOAD, JVMTI_EVENT_VM_DEATH}) {
    enable(jvmti_, event);
  }
  collect_and_report(HeapReport::Occasion::routine);
  started_ = true;
}

void Recorder::describe_jvm(JNIEnv& jni) {
  report_.jvm = system_property(jvmti_, "java.vm.name") + ' ' + system_property(jvmti_, "java.vm.version");
  jint count = 0;
  check(jvmti_.GetAvailableProcessors(&count), "count its processors");
  report_.processors = static_cast<unsigned>(count);

  JvmtiResult<jclass> classes(jvmti_);
  check(jvmti_.GetLoadedClasses(&count, classes.out()), "list its classes");
  classes_ = static_cast<std::uint64_t>(count);
  jni.EnsureLocalCapacity(count + 32);  // Or -Xcheck:jni would complain.
  for (jclass type : std::span(classes.get(), classes_)) jni.DeleteLocalRef(type);
}

// Most of what an allocation now costs is spent inside the JVM, before the agent hears of it, so it is timed whole.
void Recorder::measure_overhead(JNIEnv& jni) {
  constexpr int kRounds = 16;
  constexpr int kObjectsPerRound = 128;
  Duration fastest = Duration::max();
  for (int round = 0; round < kRounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int object = 0; object < kObjectsPerRound; ++object) jni.DeleteLocalRef(jni.NewByteArray(0));
    fastest = std::min<Duration>(fastest, std::chrono::steady_clock::now() - start);
  }
  const std::scoped_lock lock(mutex_);
  overhead_per_object_ = fastest / kObjectsPerRound;
}

void Recorder::watch_existing_objects(JNIEnv& jni, std::span<const ExistingObject> objects) {
  for (auto [object, bytes] : objects) {
    jclass type = jni.GetObjectClass(object);
    watch(jni, object, type, bytes);
    jni.DeleteLocalRef(type);
    jni.DeleteLocalRef(object);
  }
}

void Recorder::allocated(JNIEnv& jni, jobject object, jclass type, std::uint64_t bytes) {
  // The object goes into the next report, so that it does not count as a survivor for having set off a collection.
  if (is_collection_due(bytes)) {
    bool is_done = false;
    if (!CriticalSections::has_this_thread()) {
      const std::scoped_lock wait(gate_);
      is_done = stopped_ || !is_collection_due(bytes) || collect_and_report(HeapReport::Occasion::routine);
    }
    // Deaths would stand later than the trace says that they can.
    if (!is_done && bytes_since_collection_ > 2 * step_bytes_) {
      throw std::runtime_error("the program goes on allocating while a JNI critical section holds collections off");
    }
  }
  if (has_spent_handles_) release_spent_handles(jni);
  watch(jni, object, type, bytes);
}

bool Recorder::is_collection_due(std::uint64_t next_bytes) const {
  const std::uint64_t so_far = bytes_since_collection_;
  return started_ && so_far > 0 && so_far + next_bytes > step_bytes_;
}

void Recorder::watch(JNIEnv& jni, jobject object, jclass type, std::uint64_t bytes) {
  const auto heard = std::chrono::steady_clock::now();
  const Layout& layout = layouts_.of(jni, type, *heap_);
  const Shape shape = layout.shape_of(jni, object, bytes, *heap_);
  Activity activity{.shape = shape, .amount = bytes};
  if (options_.graph) {
    activity.reference = layout.reference;
    activity.pointers = layout.is_array() ? shape.pointers : static_cast<std::uint32_t>(layout.field_offsets.size());
  }
  jweak handle = jni.NewWeakGlobalRef(object);
  if (handle == nullptr) throw std::bad_alloc();

  const std::scoped_lock lock(mutex_);
  objects_.add({.handle = handle, .layout = &layout, .pointers = activity.pointers});
  note(activity, ProgramClock::Report{heard, overhead_per_object_});
  bytes_since_collection_ += bytes;
  stretch_.reporting += overhead_per_object_;
  ++new_objects_;
}

void Recorder::release_spent_handles(JNIEnv& jni) {
  std::unique_lock lock(mutex_);
  const std::vector<jweak> handles = std::exchange(spent_handles_, {});
  has_spent_handles_ = false;
  clock_.advance();
  lock.unlock();
  for (jweak handle : handles) jni.DeleteWeakGlobalRef(handle);
  lock.lock();
  clock_.skip();
}

void Recorder::thread_started() {
  const std::scoped_lock lock(mutex_);
  note({.kind = Activity::Kind::thread_start});
}

void Recorder::thread_ended() {
  const std::scoped_lock lock(mutex_);
  note({.kind = Activity::Kind::thread_end});
  this_thread.reset();
}

void Recorder::note(Activity activity, std::optional<ProgramClock::Report> report) {
  note_time(report);
  if (!this_thread) this_thread = threads_seen_++;
  activity.thread = *this_thread;
  report_.activities.push_back(activity);
}

void Recorder::note_time(std::optional<ProgramClock::Report> report) {
  clock_.advance(report);
  if (const Duration time = clock_.take(); time > Duration{}) {
    stretch_.program += time;
    report_.activities.push_back({.kind = Activity::Kind::work, .amount = static_cast<std::uint64_t>(time.count())});
  }
}

void Recorder::collect(HeapReport::Occasion occasion) {
  if (CriticalSections::has_this_thread()) return;
  const std::scoped_lock wait(gate_);
  if (!stopped_) collect_and_report(occasion);
}

bool Recorder::collect_and_report(HeapReport::Occasion occasion) {
  std::unique_lock lock(mutex_);
  const std::uint64_t sent_before = reports_sent_;
  report_.occasion = std::max(report_.occasion, occasion);
  note_time();
  is_forcing_ = true;
  lock.unlock();
  force_collection();
  lock.lock();
  is_forcing_ = false;
  clock_.skip();
  return reports_sent_ != sent_before;
}

void Recorder::force_collection() {
  jvmtiError error = JVMTI_ERROR_NONE;
  if (!critical_sections_.run_outside(kLongestCriticalSection, [&] { error = jvmti_.ForceGarbageCollection(); })) {
    throw std::runtime_error("a thread has been in one JNI critical section for " +
                             std::to_string(kLongestCriticalSection.count()) + " seconds, so nothing can be collected");
  }
  check(error, "collect");
}

void Recorder::collection_starts() {
  collection_start_ = processor_time_of_this_thread();
  // The wait for all threads to stop is the recorder's own, if the collection is.
  if (!is_forcing_) note_time();
  if (const std::uint64_t classes = classes_; std::exchange(classes_reported_, classes) != classes) {
    report_.activities.push_back({.kind = Activity::Kind::classes, .amount = classes});
  }
  objects_.read_pointers(*heap_, report_.pointers, report_.vanished);
}

void Recorder::collection_ended() {
  const std::size_t objects = objects_.size();
  objects_.sweep(report_.survived, spent_handles_);
  report_.step = Bytes{step_bytes_};
  if (!options_.has_pipe()) throw std::runtime_error("the program has closed the agent's pipe to gcsim");
  if (!send(report_, pipe_) || report_.is_last()) stop();
  ++reports_sent_;
  if (is_forcing_) choose_next_step(processor_time_of_this_thread() - collection_start_, objects);
  new_objects_ = 0;
  report_.occasion = HeapReport::Occasion::routine;
  report_.activities.clear();
  has_spent_handles_ = true;
  if (is_forcing_) bytes_since_collection_ = 0;
  clock_.skip();
}

void Recorder::choose_next_step(Duration collection, std::size_t objects) {
  stretch_.allocated = Bytes{bytes_since_collection_};
  // Whatever the step, each object meets one collection, and the program's own calls of System.gc() are made.
  if (report_.occasion == HeapReport::Occasion::routine && objects > new_objects_) {
    stretch_.collection =
        collection / static_cast<Duration::rep>(objects) * static_cast<Duration::rep>(objects - new_objects_);
  }
  if (options_.may_lengthen_step) pacer_.add(stretch_);
  step_bytes_ = pacer_.step().count;
  stretch_ = {};
}

}  // namespace gcsim
