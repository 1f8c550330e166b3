#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "sim/recorder/heap_report.h"
#include "sim/traces/events/event.h"

namespace gcsim {

// Turns a JVM's reports into a trace. After the events of a report, exactly its survivors are reachable.
//
// A report tells which pointers changed and which objects died, but not when. A pointer is stored as early as it can
// have been: when the younger of its two ends is made. An object is held for as long as events still name it, which is
// a time for which it must have lived. Whatever has no such clue happens halfway, so that the errors cancel.
class TraceBuilder {
 public:
  // The events are valid until the next call. The report is used up.
  std::span<const Event> add(HeapReport& report);

 private:
  // Moment 0 is the start of a report's stretch of the run, and moment n follows its nth activity.
  using Moment = std::uint32_t;

  struct Object {
    std::uint64_t id = 0;
    std::uint64_t first_pointer = 0;
    std::uint32_t pointers = 0;
    bool has_slots = false;  // A reference's pointers are no slots, even if the trace makes a plain object of it.
    Moment last_named = 0;
    std::optional<ReferenceKind> reference;
    bool is_held = false;

    [[nodiscard]] std::uint32_t slots() const { return has_slots ? pointers : 0; }
    // Its slots, or its referent.
    [[nodiscard]] std::uint32_t traced() const { return has_slots ? pointers : 1; }
  };

  struct TimedEvent {
    Moment moment;
    Event event;
  };

  enum class RootState : std::uint8_t { unseen, root, not_root };

  void recall_pointers(HeapReport& report) const;
  void follow(const HeapReport& report);
  void work(Duration measured, Moment moment);
  void switch_to(std::uint32_t thread, Moment moment);
  void end_thread(Moment moment);
  void allocate(const Activity& activity, Moment moment, std::span<const ObjectNumber> pointers);
  void create_references(const HeapReport& report);
  [[nodiscard]] std::vector<bool> find_passing(const HeapReport& report) const;
  void store_changes(const HeapReport& report);
  void store(ObjectNumber source, std::uint32_t slot, ObjectNumber target);
  void choose_roots(const HeapReport& report);
  void hold_and_drop();
  void keep_survivors(const HeapReport& report);
  void keep_until_cleared(const HeapReport& report, Moment end);
  void put_in_order(Moment end);

  [[nodiscard]] bool is_new(ObjectNumber number) const { return number >= first_new_; }
  [[nodiscard]] Moment birth_of(ObjectNumber number) const;
  // Returns the object's ID, and sees to it that it is still held at that moment.
  std::uint64_t name(ObjectNumber number, Moment moment);
  void schedule(Moment moment, const Event& event) { schedule_.push_back({moment, event}); }

  std::vector<Object> objects_{1};      // By number. The first stands for null.
  std::vector<ObjectNumber> pointers_;  // As the trace has them so far.
  std::uint64_t last_id_ = 0;
  Bytes allocated_since_work_;
  Duration charged_{};  // For allocating, and not yet taken off any work.
  std::uint32_t thread_ = 0;
  std::set<std::uint32_t> running_threads_{0};

  // For the report in hand.
  ObjectNumber first_new_ = 1;
  Moment halfway_ = 0;
  std::vector<Moment> births_;  // Of the new objects.
  std::vector<RootState> root_states_;
  std::vector<TimedEvent> schedule_;
  std::vector<Event> events_;
};

}  // namespace gcsim
