#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "model/base/ids.h"
#include "model/base/layout.h"
#include "model/base/units.h"
#include "model/time/cost_table.h"
#include "sim/traces/events/allocation.h"
#include "sim/traces/events/event.h"
#include "sim/workloads/dead_runs.h"
#include "sim/workloads/random.h"
#include "sim/workloads/timing_wheel.h"
#include "sim/workloads/workload.h"

namespace gcsim {

// The generated program's hands: it writes events, counts bytes and time, and lets go of objects when they are due.
class Mutator {
 public:
  // The simulator charges for each byte allocated. Leaving that out of `work` makes a stated rate the rate of the run.
  // It is the default charge that is left out, so that the events do not depend on a scenario's costs.
  static constexpr Picoseconds kAllocationCost = CostTable{}.allocate_byte;

  explicit Mutator(std::uint64_t seed) : random_(seed) {}
  Mutator(const Mutator&) = delete;
  Mutator& operator=(const Mutator&) = delete;

  RandomBits& random() { return random_; }
  [[nodiscard]] Bytes allocated() const { return allocated_; }
  [[nodiscard]] std::uint64_t objects_allocated() const { return last_id_; }
  [[nodiscard]] Duration now() const { return now_; }
  [[nodiscard]] std::span<const Event> events() const { return {buffer_.data(), next_}; }
  [[nodiscard]] const std::shared_ptr<DeadRuns>& dead_runs() const { return dead_runs_; }
  void start_batch();

  // Bytes are counted under the default layout, so that the program is the same under all.
  ObjectId allocate(const Shape& shape) {
    allocated_ += to_bytes(ObjectLayout{}.size_of(shape));
    emit(event_for(shape.kind), ++last_id_, shape.other.count, shape.pointers);
    return ObjectId{last_id_};
  }

  void allow_folds() { folds_ = true; }
  // Allocates and drops the objects of a run: in a gap, if that is allowed.
  void skip(const DeadRun& run, SizeByLayout size) {
    if (!folds_) return run.for_each_shape([this](const Shape& shape) { drop(allocate(shape)); });
    const bool joins = next_ != buffer_.data() && next_[-1].kind == EventKind::gap &&
                       SizeByLayout{next_[-1].operand}.by_default() + size.by_default() <= SizeByLayout::kMost;
    if (!joins) emit(EventKind::gap, 0, 0, static_cast<std::uint32_t>(dead_runs_->size()));
    allocated_ += size.by_default();
    next_[-1].subject = last_id_ += run.objects;
    next_[-1].operand += size.bits;
    dead_runs_->add(run, events().size() - 1);
  }

  ObjectId refer_to(ObjectId referent, ReferenceKind kind) {
    allocated_ += to_bytes(ObjectLayout{}.size_of(kind));
    emit(EventKind::ref, ++last_id_, number(referent), ReferenceDetail{kind}.packed());
    return ObjectId{last_id_};
  }

  void store(ObjectId holder, std::uint32_t slot, ObjectId target) {
    emit(EventKind::store, number(holder), number(target), slot);
  }
  void hold(ObjectId object) { emit(EventKind::hold, number(object)); }
  void drop(ObjectId object) { emit(EventKind::drop, number(object)); }
  void get(ObjectId reference) { emit(EventKind::get, number(reference)); }
  void request_gc(GcRequest request) { emit(EventKind::gc, 0, 0, static_cast<std::uint32_t>(request)); }

  // Hands a held object over to a slot of `holder`.
  void link(ObjectId holder, std::uint32_t slot, ObjectId target) {
    store(holder, slot, target);
    drop(target);
  }

  // Drops a held object when a lifetime that starts now has passed.
  void keep(ObjectId object, const Lifetime& lifetime) {
    const std::uint64_t length = lifetime.length.draw(random_);
    if (length == 0 && lifetime.measure != Lifetime::Measure::phase) {
      drop(object);
    } else {
      drop_after(object, lifetime.measure, length);
    }
  }
  void drop_after(ObjectId object, Lifetime::Measure measure, std::uint64_t length);

  void switch_to(ThreadId thread);
  void exit(ThreadId thread);

  // Moves the program's own clock on, and finds the objects whose lifetime has ended.
  void end_turn(Duration now);
  void end_phase(Duration now);

  // Drops up to `most` of the objects that were found. Returns false if there was none.
  bool drop_due(std::size_t most);

 private:
  static std::uint64_t number(ObjectId object) { return static_cast<std::uint64_t>(object); }

  void emit(EventKind kind, std::uint64_t subject = 0, std::uint64_t operand = 0, std::uint32_t detail = 0) {
    if (next_ == end_) [[unlikely]]
      grow_buffer();
    *next_++ = {.subject = subject, .operand = operand, .detail = detail, .kind = kind};
  }

  void grow_buffer();
  [[nodiscard]] Duration owed_work() const;
  void work_if_owed(Duration least);

  RandomBits random_;
  std::vector<Event> buffer_;  // Filled by hand, because the compiler does not inline push_back.
  Event* next_ = nullptr;
  Event* end_ = nullptr;
  std::shared_ptr<DeadRuns> dead_runs_ = std::make_shared<DeadRuns>(0);
  bool folds_ = false;
  std::uint64_t last_id_ = 0;
  Bytes allocated_;
  Duration now_{};
  Duration worked_{};
  ThreadId thread_ = ThreadId::main;

  TimingWheel by_bytes_;
  TimingWheel by_time_;
  std::vector<ObjectId> until_phase_ends_;
  std::vector<ObjectId> due_;
  std::size_t dropped_ = 0;  // Of `due_`.
};

}  // namespace gcsim
