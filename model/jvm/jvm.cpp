#include "model/jvm/jvm.h"

#include <algorithm>
#include <utility>

#include "model/base/layout.h"
#include "model/references/reference_lists.h"
#include "model/time/timers.h"

namespace gcsim {

Jvm::Jvm(const JvmConfig& config, Listener& listener)
    : runtime_(config, listener), collector_(config.collector->make(runtime_)) {
  runtime_.heap = &collector_->heap();
  runtime_.update_heap_info_at_gc();
  runtime_.clock.run_mutators(config.costs.jvm_start);
  run_.start = uptime(runtime_.clock);
  switch_to(ThreadId::main);
}

void Jvm::load_archive(std::uint64_t count, Bytes size) {
  if (!runtime_.config.shares_classes) return;
  if (const std::optional<Space> room = collector_->make_room_for_archive(to_words(size))) {
    archive_ = *room;
    archived_left_ = count;
  }
}

Oop Jvm::add_slowly(ObjectId id, Words size, std::uint32_t pointer_count, bool is_instance, bool has_spare_slot) {
  const ObjectForm form{size, pointer_count, is_instance, has_spare_slot};
  check_new_object(objects(), id, to_bytes(form.size));
  if (archived_left_ > 0 && form.size <= archive_.room()) return add_archived(id, form);
  archived_left_ = 0;  // Under a wider layout than the recording's, the last ones do not fit.
  const Address address = form.size <= tlab_->free() ? tlab_->bump(form.size) : place(form.size);
  objects().prepare_for(id);
  return collector_->on_allocated(objects().add(address, form));
}

// The JVM copies the archive in as one block, so it is not pretenured, and its pointers pass no barrier.
Oop Jvm::add_archived(ObjectId id, ObjectForm form) {
  --archived_left_;
  uncharged_ += to_bytes(form.size);
  objects().prepare_for(id);
  const Oop oop = collector_->on_allocated(objects().add(*archive_.allocate(form.size), form));
  runtime_.pretenured = {};
  return oop;
}

void Jvm::write_archived_slot(ObjectId id, Oop holder, std::uint32_t slot, Oop target) {
  check_slot(id, objects()[holder], slot);
  objects().pointers(holder)[slot] = target;
}

// Finds room for an object that has missed the TLAB.
Address Jvm::place(Words size) {
  catch_up();
  std::optional<Address> address = tlab_->allocate_slowly(size, *runtime_.heap, runtime_.config.tlab_refill);
  if (!address && (address = collector_->allocate(size))) tlab_->count_outside(size);
  resume_after_pauses();
  if (!address) {
    run_.outcome = Outcome::out_of_memory;
    throw OutOfMemoryError();
  }
  uncharged_ += to_bytes(size);
  return *address;
}

void Jvm::allocate_reference(ObjectId id, ReferenceKind kind, ObjectId referent, const Shape& added) {
  if (referent != ObjectId::null) find(referent);
  const Oop oop = add(id, {.size = runtime_.layout().size_of(kind, added),
                           .pointer_count = (kind == ReferenceKind::final ? kNewerLink : kNextPending) + 1,
                           .is_instance = true});
  Object& object = objects()[oop];
  object.is_reference = true;
  object.reference_kind = static_cast<std::uint8_t>(kind);
  if (kind == ReferenceKind::soft) {
    object.set_spare(runtime_.references.soft_clock_ms);
    runtime_.references.has_soft_references = true;
  }
  // Making room may have settled the referent, so it is looked up again.
  runtime_.store(oop, kReferent, referent == ObjectId::null ? Oop::null : find(referent));
  if (kind == ReferenceKind::final) register_finalizer(runtime_, oop);
}

void Jvm::get(ObjectId reference) {
  Object& object = objects()[find_reference(objects(), reference)];
  const bool is_soft = object.kind() == ReferenceKind::soft;
  if (is_soft)
    ++(object.referent() == Oop::null ? runtime_.references.soft_reads.misses : runtime_.references.soft_reads.hits);
  if (object.referent() == Oop::null) return;
  if (is_soft) object.set_spare(runtime_.references.soft_clock_ms);
  runtime_.heap->on_referent_load(object.referent());
}

void Jvm::clear(ObjectId reference) {
  const Oop oop = find_reference(objects(), reference);
  // FinalReference has a method of its own.
  const ReferenceClearing how =
      objects()[oop].kind() == ReferenceKind::final ? ReferenceClearing::in_java : runtime_.jdk().references.clearing;
  if (how == ReferenceClearing::in_java) return runtime_.store(oop, kReferent, Oop::null);
  Oop& referent = objects()[oop].referent();
  if (how == ReferenceClearing::in_the_jvm && referent != Oop::null)
    runtime_.store(oop, kReferent, Oop::null, Writer::jvm);
  referent = Oop::null;
}

void Jvm::add_jni_weak_handle(ObjectId id) { runtime_.references.jni_weak_handles.push_back(find(id)); }

void Jvm::switch_to(ThreadId thread) {
  catch_up();
  tlab_ = &runtime_.threads.tlab_of(thread, *runtime_.heap);
  counted_top_ = tlab_->top();
  runtime_.heap->on_thread_switch(thread);
}

void Jvm::exit_thread() {
  catch_up();
  runtime_.heap->on_thread_exit();
  runtime_.threads.exit(tlab_->thread());
  tlab_ = nullptr;
}

void Jvm::work(std::uint64_t nanoseconds) {
  catch_up();
  run_for(check_work(nanoseconds, runtime_.clock.now()));
}

void Jvm::request_gc(GcRequest request) {
  catch_up();
  if (request != GcRequest::system) {
    const GcCause cause = request == GcRequest::metadata ? GcCause::metadata_threshold : GcCause::heap_inspection;
    collector_->collect_on_request(cause, {rule::kStatedCause});
  } else if (!runtime_.flags().disable_explicit_gc) {
    collector_->collect_on_request(GcCause::system_gc, {rule::kSystemGc});
  }
  resume_after_pauses();
}

RunRecord Jvm::finish() {
  if (run_.outcome == Outcome::completed) catch_up();
  collector_->finish(run_);
  run_.pretenured = runtime_.pretenured;
  run_.soft_reads = runtime_.references.soft_reads;
  run_.allocated_objects = objects().allocated_count();
  run_.end = uptime(runtime_.clock);
  run_.gc_cpu = runtime_.clock.collector_cpu();
  runtime_.heap->report_exit();
  return run_;
}

// Counts what has been allocated since the last call, and lets the time pass that it took.
void Jvm::catch_up() {
  if (tlab_ != nullptr) uncharged_ += to_bytes(tlab_->top() - std::exchange(counted_top_, tlab_->top()));
  run_.allocated += uncharged_;
  const Picoseconds cost = runtime_.costs().allocate_byte * std::exchange(uncharged_, {}).count;
  run_for(check_work(to_duration_with_carry(cost, uncharged_rest_).count(), runtime_.clock.now()));
}

// Pauses come on top of `time`.
void Jvm::run_for(Duration time) {
  const VirtualClock& clock = runtime_.clock;
  for (Duration due = collector_->next_due(); due <= clock.now() + time; due = collector_->next_due()) {
    const Duration until_due = std::max(Duration{}, due - clock.now());
    run_mutators(until_due);
    time -= until_due;
    collector_->run_due();
    resume_after_pauses();
  }
  run_mutators(time);
}

void Jvm::run_mutators(Duration time) {
  runtime_.clock.run_mutators(time);
  if (!runtime_.references.finalizer_queue.empty()) run_finalizers(runtime_, time);
}

void Jvm::resume_after_pauses() {
  if (runtime_.collections > 0) archived_left_ = 0;  // The room that was made for them is gone.
  if (handle_pending_references(runtime_)) awaited_.release_cleared(objects());
  if (tlab_ != nullptr) counted_top_ = tlab_->top();
}

}  // namespace gcsim
