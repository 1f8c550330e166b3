#include "sim/recorder/trace_builder.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "model/base/layout.h"
#include "model/time/cost_table.h"
#include "sim/traces/events/allocation.h"

namespace gcsim {
namespace {

bool is_allocation(const Activity& activity) { return activity.kind == Activity::Kind::allocation; }

// The number of activities that it takes to allocate half of the bytes, and at least 1.
std::uint32_t find_halfway(std::span<const Activity> activities) {
  std::uint64_t total = 0;
  for (const Activity& activity : activities) total += is_allocation(activity) ? activity.amount : 0;
  std::uint32_t count = 0;
  for (std::uint64_t bytes = 0; 2 * bytes < total; ++count) {
    bytes += is_allocation(activities[count]) ? activities[count].amount : 0;
  }
  return std::max(count, 1U);
}

Event allocation_of(std::uint64_t id, const Shape& shape) {
  return {.subject = id, .operand = shape.other.count, .detail = shape.pointers, .kind = event_for(shape.kind)};
}

// What the reference's class has beyond the plain one of its kind, as far as an event has room.
ReferenceDetail detail_of(ReferenceKind kind, const Shape& shape) {
  const Shape plain = plain_shape_of(kind);
  const std::uint32_t pointers = shape.pointers - std::min(shape.pointers, plain.pointers);
  return {kind, static_cast<std::uint8_t>(std::min<std::uint32_t>(pointers, UINT8_MAX)),
          static_cast<std::uint16_t>(std::min<std::uint64_t>(excess(shape.other, plain.other).count, UINT16_MAX))};
}

}  // namespace

std::span<const Event> TraceBuilder::add(HeapReport& report) {
  first_new_ = static_cast<ObjectNumber>(objects_.size());
  recall_pointers(report);
  halfway_ = find_halfway(report.activities);
  births_.clear();
  schedule_.clear();

  // Events of one moment keep the order of these steps.
  follow(report);
  create_references(report);
  store_changes(report);
  choose_roots(report);
  hold_and_drop();
  const auto end = static_cast<Moment>(report.activities.size() + 1);
  keep_until_cleared(report, end);
  if (report.occasion == HeapReport::Occasion::system_gc) schedule(end, {.kind = EventKind::gc});

  put_in_order(end);
  keep_survivors(report);
  return events_;
}

// An older object that vanished keeps the pointers that it was last seen with. A reference keeps a referent that
// vanished, since it was not the program that cleared it.
void TraceBuilder::recall_pointers(HeapReport& report) const {
  if (report.vanished.empty()) return;
  const auto has_vanished = [&](ObjectNumber number) { return std::ranges::binary_search(report.vanished, number); };
  for (ObjectNumber number = 1; number < first_new_; ++number) {
    const Object& object = objects_[number];
    const auto before = std::span(pointers_).subspan(object.first_pointer, object.pointers);
    if (has_vanished(number) || (object.reference && has_vanished(before[0]))) {
      std::ranges::copy(before, report.pointers.data() + object.first_pointer);
    }
  }
}

void TraceBuilder::follow(const HeapReport& report) {
  Moment moment = 0;
  for (const Activity& activity : report.activities) {
    ++moment;
    if (activity.kind == Activity::Kind::work) {
      work(Duration{activity.amount}, moment);
      continue;
    }
    if (activity.kind == Activity::Kind::classes) {
      schedule(moment, {.subject = activity.amount, .kind = EventKind::classes});
      continue;
    }
    switch_to(activity.thread, moment);
    if (activity.kind == Activity::Kind::thread_end) end_thread(moment);
    if (is_allocation(activity)) allocate(activity, moment, report.pointers);
  }
}

// The time that was measured includes allocating, which a simulation charges by itself. So the default charge is left
// out. Little of it is carried over, or a spell of fast allocation would swallow a later wait.
void TraceBuilder::work(Duration measured, Moment moment) {
  constexpr Duration kMostCarried = std::chrono::milliseconds{1};
  charged_ += to_duration(CostTable{}.allocate_byte * std::exchange(allocated_since_work_, {}).count);
  const Duration rest = measured - charged_;
  charged_ = std::clamp(-rest, Duration{}, kMostCarried);
  if (rest > Duration{})
    schedule(moment, {.subject = static_cast<std::uint64_t>(rest.count()), .kind = EventKind::work});
}

void TraceBuilder::switch_to(std::uint32_t thread, Moment moment) {
  if (thread == thread_) return;
  thread_ = thread;
  running_threads_.insert(thread);
  schedule(moment, {.subject = thread, .kind = EventKind::thread});
}

void TraceBuilder::end_thread(Moment moment) {
  // The events that follow need some thread to happen on.
  if (running_threads_.size() == 1) return;
  running_threads_.erase(thread_);
  schedule(moment, {.kind = EventKind::exit});
  switch_to(*running_threads_.begin(), moment);
}

void TraceBuilder::allocate(const Activity& activity, Moment moment, std::span<const ObjectNumber> pointers) {
  Object object{.id = ++last_id_,
                .first_pointer = pointers_.size(),
                .pointers = activity.pointers,
                .has_slots = !activity.reference,
                .is_held = true};
  pointers_.resize(pointers_.size() + object.pointers, kNoObject);
  // A reference that is empty from the first sight of it is an object like any other.
  if (activity.reference && pointers[object.first_pointer] != kNoObject) object.reference = activity.reference;
  if (!object.reference) schedule(moment, allocation_of(object.id, activity.shape));
  objects_.push_back(object);
  allocated_since_work_ += Bytes{activity.amount};
  births_.push_back(moment);
}

// `new WeakReference(new Thing())` allocates the reference first, but a trace needs the referent first.
void TraceBuilder::create_references(const HeapReport& report) {
  for (ObjectNumber number = first_new_; number < objects_.size(); ++number) {
    Object& object = objects_[number];
    if (!object.reference) continue;
    const ObjectNumber referent = report.pointers[object.first_pointer];
    Moment& birth = births_[number - first_new_];
    const Shape& shape = report.activities[birth - 1].shape;
    if (referent >= number && objects_[referent].reference) {
      // That one has not been placed yet. It is too rare a case to sort them for.
      schedule(birth, allocation_of(object.id, shape));
      object.reference.reset();
      continue;
    }
    birth = std::max(birth, birth_of(referent));
    schedule(birth, {.subject = object.id,
                     .operand = name(referent, birth),
                     .detail = detail_of(*object.reference, shape).packed(),
                     .kind = EventKind::ref});
  }
}

// A new object is *passing* if it is dead already, and no collection will scan it in its death: no older object and no
// reference leads to it, and it is too small to be allocated in the old generation.
std::vector<bool> TraceBuilder::find_passing(const HeapReport& report) const {
  constexpr std::uint32_t kMostPointers = 1024;
  std::vector<bool> passing(objects_.size());
  std::vector<ObjectNumber> pending;
  for (ObjectNumber number = 1; number < objects_.size(); ++number) {
    const Object& object = objects_[number];
    const bool is_dead = report.survived[number - 1] == 0;
    passing[number] = is_dead && is_new(number) && !object.reference && object.pointers <= kMostPointers;
    if (!passing[number] && (is_dead || object.reference)) pending.push_back(number);
  }
  while (!pending.empty()) {
    const Object& object = objects_[pending.back()];
    pending.pop_back();
    for (const ObjectNumber target : std::span(report.pointers).subspan(object.first_pointer, object.traced())) {
      if (passing[target]) pending.push_back(target);
      passing[target] = false;
    }
  }
  return passing;
}

// A passing object's pointer to a survivor keeps nothing alive. Such pointers are most of a database's, and are left
// out.
void TraceBuilder::store_changes(const HeapReport& report) {
  const std::span<const ObjectNumber> pointers = report.pointers;
  const std::vector<bool> passing = find_passing(report);
  for (ObjectNumber number = 1; number < objects_.size(); ++number) {
    const Object& object = objects_[number];
    const auto now = pointers.subspan(object.first_pointer, object.pointers);
    const ObjectNumber* const before = pointers_.data() + object.first_pointer;
    if (object.reference) {
      // It is the JVM, and not the program, that empties a final reference.
      if (now[0] == kNoObject && before[0] != kNoObject && object.reference != ReferenceKind::final) {
        schedule(halfway_, {.subject = name(number, halfway_), .kind = EventKind::clear});
      }
      continue;
    }
    for (std::uint32_t slot = 0; slot < object.slots(); ++slot) {
      if (now[slot] == before[slot] || (passing[number] && report.survived[now[slot] - 1] != 0)) continue;
      store(number, slot, now[slot]);
    }
  }
}

void TraceBuilder::store(ObjectNumber source, std::uint32_t slot, ObjectNumber target) {
  const Moment moment = is_new(source) || is_new(target) ? std::max(birth_of(source), birth_of(target)) : halfway_;
  schedule(
      moment,
      {.subject = name(source, moment), .operand = name(target, moment), .detail = slot, .kind = EventKind::store});
}

// The JVM's roots are not recorded. In their place goes each survivor that nothing points at, and the oldest of each
// cycle that older roots do not reach. A root gives way when a later one's objects point straight at it.
void TraceBuilder::choose_roots(const HeapReport& report) {
  root_states_.assign(objects_.size(), RootState::not_root);
  std::ranges::transform(report.survived, root_states_.begin() + 1,
                         [](std::uint8_t survived) { return survived != 0 ? RootState::unseen : RootState::not_root; });
  constexpr std::size_t kAhead = 8;
  std::vector<ObjectNumber> pending;
  for (ObjectNumber candidate = 1; candidate < objects_.size(); ++candidate) {
    if (root_states_[candidate] != RootState::unseen) continue;
    root_states_[candidate] = RootState::not_root;
    // Breadth first, so that the host can fetch several objects at once.
    pending.assign(1, candidate);
    for (std::size_t next = 0; next < pending.size(); ++next) {
      if (next + kAhead < pending.size())
        __builtin_prefetch(report.pointers.data() + objects_[pending[next + kAhead]].first_pointer);
      const Object& object = objects_[pending[next]];
      for (const ObjectNumber target : std::span(report.pointers).subspan(object.first_pointer, object.slots())) {
        if (root_states_[target] == RootState::unseen) pending.push_back(target);
        root_states_[target] = RootState::not_root;  // An earlier root too: the candidate takes its place.
      }
    }
    root_states_[candidate] = RootState::root;
  }
}

void TraceBuilder::hold_and_drop() {
  for (ObjectNumber number = 1; number < objects_.size(); ++number) {
    Object& object = objects_[number];
    const bool is_root = root_states_[number] == RootState::root;
    if (object.is_held) {
      name(number, is_new(number) ? birth_of(number) : halfway_);
    } else if (is_root || object.last_named > 0) {
      // It is reachable at the start, but any store may cut its path.
      schedule(0, {.subject = object.id, .kind = EventKind::hold});
    }
    if (!is_root && object.last_named > 0) schedule(object.last_named, {.subject = object.id, .kind = EventKind::drop});
    object.is_held = is_root;
    object.last_named = 0;
  }
}

// The recording's collections clear a reference far sooner than a JVM's own would, and the program may then throw it
// away with what it leads to, such as a WeakHashMap's value. All that must last until the simulated collector clears
// it.
void TraceBuilder::keep_until_cleared(const HeapReport& report, Moment end) {
  const auto has_survived = [&](ObjectNumber number) {
    return number != kNoObject && report.survived[number - 1] != 0;
  };
  for (ObjectNumber number = 1; number < objects_.size(); ++number) {
    const Object& object = objects_[number];
    if (!object.reference || object.reference == ReferenceKind::final || !has_survived(number)) continue;
    const auto pointers = std::span(report.pointers).subspan(object.first_pointer, object.pointers);
    if (pointers.front() == kNoObject || has_survived(pointers.front())) continue;
    const auto keep = [&](ObjectNumber kept) {
      schedule(end, {.subject = objects_[kept].id, .operand = object.id, .kind = EventKind::keep});
    };
    if (std::ranges::none_of(pointers, has_survived)) keep(number);
    for (const ObjectNumber target : pointers) {
      if (has_survived(target)) keep(target);
    }
  }
}

// A counting sort, which is stable.
void TraceBuilder::put_in_order(Moment end) {
  std::vector<std::size_t> places(end + 1);
  for (const TimedEvent& timed : schedule_) ++places[timed.moment];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
  events_.resize(schedule_.size());
  for (const TimedEvent& timed : schedule_) events_[places[timed.moment]++] = timed.event;
}

void TraceBuilder::keep_survivors(const HeapReport& report) {
  std::vector<ObjectNumber> new_numbers(objects_.size(), kNoObject);
  ObjectNumber kept = 0;
  std::size_t pointers_kept = 0;
  for (ObjectNumber number = 1; number < objects_.size(); ++number) {
    if (report.survived[number - 1] == 0) continue;
    new_numbers[number] = ++kept;
    Object& object = objects_[kept] = objects_[number];
    const auto pointers = std::span(report.pointers).subspan(object.first_pointer, object.pointers);
    object.first_pointer = pointers_kept;
    for (const ObjectNumber target : pointers) pointers_[pointers_kept++] = target;
  }
  objects_.resize(kept + 1);
  pointers_.resize(pointers_kept);
  for (ObjectNumber& target : pointers_) target = new_numbers[target];
}

TraceBuilder::Moment TraceBuilder::birth_of(ObjectNumber number) const {
  return is_new(number) ? births_[number - first_new_] : 0;
}

std::uint64_t TraceBuilder::name(ObjectNumber number, Moment moment) {
  Object& object = objects_[number];
  object.last_named = std::max(object.last_named, moment);
  return object.id;
}

}  // namespace gcsim
