#pragma once

#include <cstddef>
#include <span>

#include <fmt/format.h>

#include "model/base/ids.h"
#include "model/base/input_error.h"
#include "model/objects/mutator_checks.h"
#include "sim/traces/events/allocation.h"
#include "sim/traces/events/event_source.h"

namespace gcsim {

// For the events that are rare beside allocations, drop and store.
template <class Machine>
void run_rare_event(Machine& machine, const Event& event) {
  const ObjectId id{event.subject};
  switch (event.kind) {
    case EventKind::hold: return machine.hold(id);
    case EventKind::ref: {
      const ReferenceDetail reference = ReferenceDetail::of(event);
      return machine.allocate_reference(id, reference.kind, ObjectId{event.operand}, reference.added());
    }
    case EventKind::get: return machine.get(id);
    case EventKind::clear: return machine.clear(id);
    case EventKind::keep: return machine.keep_until_cleared(id, ObjectId{event.operand});
    case EventKind::jniweak: return machine.add_jni_weak_handle(id);
    case EventKind::thread: return machine.switch_to(ThreadId{event.subject});
    case EventKind::exit: return machine.exit_thread();
    case EventKind::work: return machine.work(event.subject);
    case EventKind::gc: return machine.request_gc(static_cast<GcRequest>(event.detail));
    case EventKind::classes: return machine.set_classes(event.subject);
    default: throw InputError("expected an event that this version of the trace format has");
  }
}

template <class Machine>
void expect_thread_after_exit(const Machine& machine, const Event& event) {
  if (!machine.has_running_thread() && event.kind != EventKind::thread) {
    throw InputError("expected `thread` after `exit`, to say which thread runs next");
  }
}

template <class Machine>
[[gnu::always_inline]] inline void run_allocation(Machine& machine, const Event& event) {
  const ObjectId id{event.subject};
  if (Bytes{event.operand} > kMaxObjectSize) [[unlikely]] {  // Its size might overflow.
    reject(id, fmt::format("is larger than any Java object; expected at most {} bytes", kMaxObjectSize.count));
  }
  // With its kind a constant, each call takes fewer instructions than the branch does.
  if (event.kind == EventKind::array)
    return machine.allocate(id, {ObjectKind::array, event.detail, Bytes{event.operand}});
  machine.allocate(id, {ObjectKind::instance, event.detail, Bytes{event.operand}});
}

// Whether the machine takes a gap or stretch as it is.
template <class Machine>
[[gnu::always_inline]] inline bool run_fold(Machine& machine, const Event& event, SizeByLayout::Reader size_of) {
  const ObjectId id{event.subject};
  if (event.kind == EventKind::gap) return machine.skip_to(id, size_of(event.operand));
  return machine.can_skip_among(id, size_of(event.operand), StretchDetail::of(event).dead_point_back);
}

// Each version has a loop of its own, so that neither pays for the other's allocations.
template <TraceVersion Version, class Machine>
std::size_t run_events_of(Machine& machine, std::span<const Event> events, const Locator& locate,
                          SizeByLayout::Reader size_of) {
  const Event* event = events.data();
  const Event* const end = event + events.size();
  const auto done = [&] { return static_cast<std::size_t>(event - events.data()); };
  try {
    if (event != end) expect_thread_after_exit(machine, *event);
    while (event != end) {
      const ObjectId id{event->subject};
      if (Version == TraceVersion::shapes && has_shape(event->kind)) {
        run_allocation(machine, *event);
      } else if (Version == TraceVersion::sizes && event->kind == EventKind::alloc) {
        machine.allocate(id, Bytes{event->operand}, event->detail);
      } else if (event->kind == EventKind::drop) {
        machine.drop(id);
      } else if (event->kind == EventKind::store) {
        machine.store(id, event->detail, ObjectId{event->operand});
      } else if (!is_fold(event->kind)) {
        run_rare_event(machine, *event);
        if (++event != end) expect_thread_after_exit(machine, *event);
        continue;
      } else if constexpr (requires { &Machine::skip_to; }) {
        if (!run_fold(machine, *event, size_of)) break;
      } else {
        break;
      }
      ++event;
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", locate(done()), error.what()));
  }
  return done();
}

// Makes each event a call of `machine`, which is a Jvm or has its calls. An InputError gets its event's place from
// `locate`. Returns how many it ran: it stops before a gap or stretch that must be unfolded.
template <class Machine>
std::size_t run_events(Machine& machine, std::span<const Event> events, const Locator& locate, TraceVersion version,
                       SizeByLayout::Reader size_of = {}) {
  if (version == TraceVersion::shapes) return run_events_of<TraceVersion::shapes>(machine, events, locate, size_of);
  return run_events_of<TraceVersion::sizes>(machine, events, locate, size_of);
}

// `batch` is the latest of `source`, or the start of that.
template <class Machine>
void run_events(Machine& machine, std::span<const Event> batch, const EventSource& source, TraceVersion version) {
  run_events(
      machine, batch, [&](std::size_t index) { return source.locate(index); }, version);
}

}  // namespace gcsim
