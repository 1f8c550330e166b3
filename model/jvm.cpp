#include "model/jvm.h"

#include <algorithm>
#include <chrono>
#include <limits>

#include <fmt/core.h>

#include "model/input_error.h"
#include "model/time/timers.h"

namespace gcsim {
namespace {

constexpr std::chrono::years kLongestRun{10};

std::uint64_t number_of(ObjectId id) { return static_cast<std::uint64_t>(id); }

}  // namespace

Jvm::Jvm(const JvmConfig& config, Listener& listener) : runtime_(config, listener), collector_(make_collector(config)) {
  collector_->start(runtime_);
  runtime_.clock.run_program(config.costs.jvm_start);
  run_.start = uptime(runtime_.clock);
  switch_to(ThreadId::main);
}

Jvm::Jvm(const Jvm& other, Listener& listener)
    : runtime_(other.runtime_),
      collector_(other.collector_->clone()),
      counted_top_(other.counted_top_),
      unpaid_(other.unpaid_),
      unpaid_rest_(other.unpaid_rest_),
      run_(other.run_) {
  runtime_.listener = &listener;
  if (other.tlab_ != nullptr) {
    tlab_ = &runtime_.threads.tlab_of(other.tlab_->thread(), runtime_.flags(), runtime_.heap.eden);
  }
}

Ref Jvm::add_slowly(ObjectId id, Words size, std::uint32_t pointers) {
  if (id == ObjectId::null) throw InputError("expected an id from 1: 0 stands for null");
  if (objects().was_allocated(id)) reject(id, "is allocated twice; expected a new id");
  if (to_bytes(size) > kMaxObjectSize) {
    reject(id, fmt::format("is larger than any Java object; expected at most {} bytes", kMaxObjectSize.count));
  }

  const Placement placement = size <= tlab_->free() ? Placement{tlab_->bump(size)} : place(size);
  objects().prepare_for(id);
  Ref ref = objects().add(placement.address, size, pointers);
  if (placement.old) {
    ref = objects().pretenure(ref);
    runtime_.heap.old_objects.push_back(ref);
    runtime_.pretenured_since_collection += to_bytes(size);
    run_.pretenured += to_bytes(size);
    collector_->on_pretenured(runtime_, ref);
  }
  return ref;
}

// Finds room for an object that has missed the TLAB.
Placement Jvm::place(Words size) {
  catch_up();
  std::optional<Placement> placement;
  if (const std::optional<Address> address = tlab_->allocate_slowly(size, runtime_.heap.eden, runtime_.config)) {
    placement = Placement{*address};
  } else if ((placement = collector_->allocate(runtime_, size))) {
    tlab_->count_outside(size);
  }
  resume_after_pauses();
  if (!placement) {
    run_.outcome = Outcome::out_of_memory;
    throw OutOfMemoryError();
  }
  unpaid_ += to_bytes(size);
  return *placement;
}

void Jvm::allocate_reference(ObjectId id, ReferenceKind kind, ObjectId referent) {
  if (referent != ObjectId::null) find(referent);
  const Ref ref = add(id, to_words(size_of(kind)), kind == ReferenceKind::final ? kNewerLink + 1 : kReferent + 1);
  Object& object = objects()[ref];
  object.is_reference = true;
  object.reference_kind = static_cast<std::uint8_t>(kind);
  if (kind == ReferenceKind::soft) object.set_spare(runtime_.references.soft_clock_ms);
  // Making room may have settled the referent, so it is looked up again.
  runtime_.heap.write(ref, kReferent, referent == ObjectId::null ? Ref::null : find(referent));
  if (kind == ReferenceKind::final) runtime_.references.register_finalizer(runtime_.heap, ref);
}

void Jvm::hold(ObjectId id) {
  std::uint32_t& holds = objects().holds(find(id));
  if (holds == std::numeric_limits<std::uint32_t>::max()) reject(id, "is held as many times as gcsim can count");
  ++holds;
}

Ref Jvm::find_reference(ObjectId id) {
  const Ref ref = find(id);
  if (!objects()[ref].is_reference) reject(id, "is no reference; expected one that `ref` made");
  return ref;
}

void Jvm::get(ObjectId reference) {
  Object& object = objects()[find_reference(reference)];
  if (object.kind() == ReferenceKind::soft && object.referent() != Ref::null) {
    object.set_spare(runtime_.references.soft_clock_ms);
  }
}

void Jvm::clear(ObjectId reference) { runtime_.heap.write(find_reference(reference), kReferent, Ref::null); }

void Jvm::add_jni_weak_handle(ObjectId id) { runtime_.references.jni_weak_handles.push_back(find(id)); }

void Jvm::switch_to(ThreadId thread) {
  catch_up();
  tlab_ = &runtime_.threads.tlab_of(thread, runtime_.flags(), runtime_.heap.eden);
  counted_top_ = tlab_->top();
}

void Jvm::exit_thread() {
  catch_up();
  runtime_.threads.exit(tlab_->thread());
  tlab_ = nullptr;
}

void Jvm::work(std::uint64_t nanoseconds) {
  catch_up();
  const Duration left = std::max(Duration{}, Duration{kLongestRun} - runtime_.clock.now());
  if (nanoseconds > static_cast<std::uint64_t>(left.count())) {
    throw InputError(fmt::format("expected the program to run for at most {} years", kLongestRun.count()));
  }
  run_for(Duration{nanoseconds});
}

void Jvm::system_gc() {
  catch_up();
  if (runtime_.flags().disable_explicit_gc) return;
  collector_->system_gc(runtime_);
  resume_after_pauses();
}

RunRecord Jvm::finish() {
  if (run_.outcome == Outcome::completed) catch_up();
  collector_->finish(runtime_, run_);
  run_.allocated_objects = objects().allocated_count();
  run_.end = uptime(runtime_.clock);
  run_.gc_cpu = runtime_.clock.collector_cpu();
  return run_;
}

// Counts what has been allocated since the last call, and lets the time pass that it took.
void Jvm::catch_up() {
  if (tlab_ != nullptr) unpaid_ += to_bytes(tlab_->top() - std::exchange(counted_top_, tlab_->top()));
  run_.allocated += unpaid_;
  const Picoseconds cost = runtime_.costs().allocate_byte * std::exchange(unpaid_, {}).count + unpaid_rest_;
  unpaid_rest_ = Picoseconds{cost.count % 1000};
  run_for(to_duration(cost));
}

// Pauses come on top of `time`.
void Jvm::run_for(Duration time) {
  VirtualClock& clock = runtime_.clock;
  for (Duration due = collector_->next_due(); due <= clock.now() + time; due = collector_->next_due()) {
    const Duration until_due = std::max(Duration{}, due - clock.now());
    clock.run_program(until_due);
    time -= until_due;
    collector_->run_due(runtime_);
    resume_after_pauses();
  }
  clock.run_program(time);
}

void Jvm::resume_after_pauses() {
  runtime_.references.handle_pending(runtime_.heap);
  if (tlab_ != nullptr) counted_top_ = tlab_->top();
}

void Jvm::reject(ObjectId id, std::string_view why) {
  throw InputError(fmt::format("object {} {}", number_of(id), why));
}

void Jvm::reject_size(Bytes size, std::uint32_t slots) {
  throw InputError(fmt::format("an object of {} bytes with {} slots; expected a multiple of {} that is at least {}",
                               size.count, slots, kBytesPerWord, (kObjectHeaderSize + kSlotSize * slots).count));
}

void Jvm::reject_slot(ObjectId id, const Object& object, std::uint32_t slot) {
  if (object.is_reference || object.pointer_count == 0) reject(id, fmt::format("has no slots, so no slot {}", slot));
  reject(id, fmt::format("has no slot {}; expected 0 to {}", slot, object.pointer_count - 1));
}

void Jvm::reject_missing(ObjectId id) {
  reject(id, objects().was_allocated(id)
                 ? "has been reclaimed by a collection; expected an object that is held, or reachable from one"
                 : "is not in the heap: it was never allocated, or has been reclaimed; expected a live object");
}

}  // namespace gcsim
