#include "tests/oracle/replayer/replayer.h"

#include <thread>
#include <utility>

#include <fmt/format.h>

#include "sim/traces/events/allocation.h"
#include "tests/oracle/replayer/failure.h"

namespace gcsim::oracle {
namespace {

constexpr std::uint64_t kBootImage = 1;
constexpr Shape kEmptyInstance{ObjectKind::instance};  // Its class is always there, to store into arrays.
constexpr std::size_t kAttachmentsPerCollection = 16;

}  // namespace

Replayer::Replayer(ProbedJvm& jvm, Script script, bool paced, std::size_t listed_pause)
    : jvm_(jvm),
      script_(std::move(script)),
      paced_(paced),
      pauses_until_list_(listed_pause),
      handles_(script_.last_use.size()),
      mutators_(script_.threads) {}

void Replayer::run() {
  JNIEnv* env = jvm_.first_env;
  warm_up(env);
  for (const Mutator& mutator : mutators_)
    fmt::print("T {:#018x}\n", reinterpret_cast<std::uintptr_t>(mutator.vm_thread));
  jvm_.after_pause = [this] {
    if (pauses_until_list_ > 0 && --pauses_until_list_ == 0) list_objects();
  };
  if (paced_) {
    jvm_.let_cycles_run();
  } else if (jvm_.heap->g1) {
    jvm_.hold_reference_threads();
  }
  jvm_.start_recording();
  began_ = std::chrono::steady_clock::now();
  run_mutator(env, mutators_[0]);
  while (true) pause();
}

void Replayer::warm_up(JNIEnv* env) {
  const bool uses_tlabs = jvm_.libjvm.global<bool>("UseTLAB");
  const Average threads_at_start = uses_tlabs ? jvm_.heap->allocating_threads() : Average{};
  mutators_[0].vm_thread = jvm_.java->adopt_current_thread(env);
  for (std::size_t thread = 1; thread < script_.prologue_threads; ++thread) attach(mutators_[thread]);
  for (std::size_t thread = script_.prologue_threads; thread < script_.threads; ++thread) {
    if ((thread - script_.prologue_threads) % kAttachmentsPerCollection == 0) jvm_.hidden_gc(env);
    mutators_[thread].late = true;
    attach(mutators_[thread]);
  }
  jvm_.hidden_gc(env);
  classes_.emplace(kEmptyInstance, JavaLibrary::define_class(env, kEmptyInstance));
  for (const Event& event : script_.events) {
    if (event.kind != EventKind::instance || classes_.contains(shape_of(event))) continue;
    classes_.emplace(shape_of(event), JavaLibrary::define_class(env, shape_of(event)));
  }
  if (shape_of(script_.events[0]).pointers > 0 && !jvm_.heap->g1) fail("only under G1 may the first object have slots");
  jvm_.build_boot_image(env, jvm_.java->empty_array_size() + Bytes{script_.events[0].operand});
  if (!uses_tlabs) return;

  jvm_.heap->allocating_threads() = threads_at_start;
  for (std::size_t thread = 0; thread < script_.prologue_threads; ++thread) {
    if (jvm_.heap->eden_share(mutators_[thread].vm_thread).samples != 1) fail("start-up filled half of eden");
  }
}

void Replayer::attach(Mutator& mutator) {
  // On JDK 17 a thread that leaves a group moves the others up in its array, and G1 would log that card.
  jobject group = jvm_.heap->g1 ? JavaLibrary::new_thread_group(jvm_.first_env) : nullptr;
  std::thread([this, &mutator, group] {
    JNIEnv* env = jvm_.attach(mutator.late, group);
    mutator.vm_thread = jvm_.java->adopt_current_thread(env);
    attached_.release();
    mutator.baton.acquire();
    run_mutator(env, mutator);
  }).detach();
  attached_.acquire();
}

// Runs events whenever this thread has the baton.
void Replayer::run_mutator(JNIEnv* env, Mutator& self) {
  if (self.late) {
    jvm_.count_non_daemon_threads(1);
    if (jvm_.libjvm.global<bool>("UseTLAB")) jvm_.heap->restart_tlab(self.vm_thread);
  }
  for (; position_ < script_.events.size(); ++position_) {
    const Event& event = script_.events[position_];
    if (event.kind == EventKind::exit) {
      if (self.late) jvm_.count_non_daemon_threads(-1);
      jvm_.detach();
      env = nullptr;
    } else if (event.kind != EventKind::thread) {
      execute(env, event);
      if (pauses_until_list_ > 0) watch(env, event);
    } else if (&mutators_[event.subject] != &self) {
      mutators_[event.subject].baton.release();
      if (env == nullptr) return;
      self.baton.acquire();
    }
  }
  finish(env, false);
}

void Replayer::execute(JNIEnv* env, const Event& event) {
  const JavaLibrary& java = *jvm_.java;
  const auto kind = ReferenceDetail::of(event).kind;
  switch (event.kind) {
    case EventKind::array:
      if (event.subject != kBootImage || !jvm_.heap->g1)
        return created(env, event.subject, java.new_array(env, shape_of(event)));
      ++allocated_objects_;  // The JVM's own objects already fill the region that it would take.
      return;
    case EventKind::instance: {
      const InstanceClass& type = classes_.at(shape_of(event));
      created(env, event.subject, env->AllocObject(type.type));
      handles_[event.subject].type = &type;
      return;
    }
    case EventKind::ref:
      created(env, event.subject, java.new_blank_reference(env, kind));
      java.construct_reference(env, use(env, event.subject), kind, use(env, event.operand));
      return forget_if_done_with(env, event.operand);
    case EventKind::store:
      store(env, event);
      forget_if_done_with(env, event.operand);
      break;
    case EventKind::hold: return hold(env, event.subject);
    case EventKind::drop: return drop(env, event.subject);
    case EventKind::get: java.get(env, use(env, event.subject)); break;
    case EventKind::clear: java.clear(env, use(env, event.subject)); break;
    case EventKind::jniweak: env->NewWeakGlobalRef(use(env, event.subject)); break;
    case EventKind::work: return work(Duration{event.subject});
    default: return jvm_.system_gc(env, !paced_);
  }
  forget_if_done_with(env, event.subject);
}

void Replayer::created(JNIEnv* env, std::uint64_t id, jobject local) {
  if (local == nullptr) finish(env, true);
  ++allocated_objects_;
  handles_[id] = {pin(env, local), 1};
  if (id == kBootImage) jvm_.hide_from_first_full_gc(handles_[id].object);
  if (jvm_.is_unsettled()) jvm_.settle(env, !paced_);
}

void Replayer::watch(JNIEnv* env, const Event& event) {
  const bool allocates =
      event.kind == EventKind::array || event.kind == EventKind::instance || event.kind == EventKind::ref;
  if (!allocates || event.subject == kBootImage) return;
  // Even a weak handle would keep a young pause from reclaiming a humongous array.
  if (jvm_.heap->g1 && event.kind == EventKind::array && shape_of(event).pointers == 0 &&
      (jvm_.java->empty_array_size() + shape_of(event).other).count > jvm_.heap->region_size() / 2) {
    return;
  }
  watched_.emplace_back(script_.names[event.subject], env->NewWeakGlobalRef(handles_[event.subject].object));
}

void Replayer::list_objects() const {
  const char* bottom = jvm_.heap->bottom();
  for (const auto& [name, handle] : watched_) {
    if (const char* address = object_of(handle)) fmt::print("A {} {}\n", name, address - bottom);
  }
}

void Replayer::store(JNIEnv* env, const Event& event) {
  jobject holder = use(env, event.subject);
  jobject target = use(env, event.operand);
  if (const InstanceClass* type = handles_[event.subject].type) {
    env->CallVoidMethod(holder, type->setters.at(event.detail), target);
  } else if (jvm_.heap->g1) {  // JNI would log a card for null too, and for a pointer within one region.
    const InstanceClass& storer = classes_.at(kEmptyInstance);
    env->CallStaticVoidMethod(storer.type, storer.set_element, holder, static_cast<jint>(event.detail), target);
  } else {  // JNI dirties the card for null too, as compiled code does. The interpreter would not.
    env->SetObjectArrayElement(static_cast<jobjectArray>(holder), static_cast<jsize>(event.detail), target);
  }
}

jobject Replayer::use(JNIEnv* env, std::uint64_t id) const {
  const Handle& handle = handles_[id];
  if (id != 0 && handle.holds == 0 && env->IsSameObject(handle.object, nullptr) != JNI_FALSE) {
    fail("the trace names an object that is dead");
  }
  return handle.object;
}

void Replayer::hold(JNIEnv* env, std::uint64_t id) {
  jobject object = use(env, id);
  if (handles_[id].holds++ > 0) return;
  handles_[id].object = env->NewGlobalRef(object);
  env->DeleteWeakGlobalRef(object);
}

void Replayer::drop(JNIEnv* env, std::uint64_t id) {
  Handle& handle = handles_[id];
  if (handle.holds == 0) fail("the trace drops an object that is not held");
  if (--handle.holds > 0) return;
  jobject strong = handle.object;
  handle.object = script_.last_use[id] > position_ ? env->NewWeakGlobalRef(strong) : nullptr;
  env->DeleteGlobalRef(strong);
}

void Replayer::forget_if_done_with(JNIEnv* env, std::uint64_t id) {
  Handle& handle = handles_[id];
  if (handle.object == nullptr || handle.holds > 0 || script_.last_use[id] != position_) return;
  env->DeleteWeakGlobalRef(std::exchange(handle.object, nullptr));
}

// The replay's own time counts as work, so it waits only for what is left.
void Replayer::work(Duration time) {
  jvm_.add_to_soft_clock(time);
  worked_ += time;
  if (paced_) std::this_thread::sleep_until(began_ + worked_ + jvm_.paused());
}

void Replayer::finish(JNIEnv* env, bool out_of_memory) {
  jvm_.stop_recording();
  const Duration elapsed = std::chrono::steady_clock::now() - began_;
  fmt::print("I jdk={} out_of_memory={:d} allocated_objects={} lag_ns={}\n", jvm_.probe.jdk, out_of_memory,
             allocated_objects_, (elapsed - worked_ - jvm_.paused()).count());
  // An OutOfMemoryError is one of the JVM's own objects, and dies once it has been thrown.
  if (env != nullptr && !paced_ && !out_of_memory) jvm_.check_boot_image(env);
  std::fflush(nullptr);
  _exit(0);
}

}  // namespace gcsim::oracle
