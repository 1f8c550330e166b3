#include "sim/traces/binary/stretch_finder.h"

#include <algorithm>

#include "model/objects/mutator_checks.h"
#include "sim/traces/events/allocation.h"
#include "sim/traces/events/event_syntax.h"

namespace gcsim::gctb {
namespace {

constexpr std::size_t kNamesRemembered = std::size_t{1} << 15U;
// A stretch costs about as much as this many events, in bytes and in time.
constexpr std::size_t kLeastEventsSaved = 8;

bool makes_plain_object(const Event& event) { return allocates(event.kind) && event.kind != EventKind::ref; }

}  // namespace

const StretchFinder::Folded& StretchFinder::fold(std::span<const Event> events) {
  events_ = events;
  stretches_.clear();
  objects_.clear();
  earlier_stores_.resize(events.size());
  for (std::size_t next = 0; next < events.size();) {
    const Stretch stretch = longest_stretch(next);
    if (stretch.objects > 0) stretches_.push_back(stretch);
    next = std::max(stretch.end, next + 1);
  }

  // Backwards, since what may be left out depends on what is named later.
  named_later_.assign(kNamesRemembered, 0);
  std::size_t noted = events.size();
  for (std::size_t i = stretches_.size(); i-- > 0;) {
    while (noted > stretches_[i].end) note_names(events[--noted]);
    choose_objects(stretches_[i]);
    noted = stretches_[i].first;
  }
  std::erase_if(stretches_, [](const Stretch& stretch) { return !stretch.is_worth_folding; });

  folded_.outline.clear();
  folded_.pieces.clear();
  auto next = stretches_.begin();
  for (std::size_t first = 0; first < events.size();) {
    const Stretch* const stretch = next != stretches_.end() && next->first == first ? &*next++ : nullptr;
    const std::size_t end = std::min(first + kMostPieceEvents, next != stretches_.end() ? next->first : events.size());
    write_piece(first, end, stretch);
    first = end;
  }
  return folded_;
}

// It starts with an allocation. Any event at which time passes, or that has to do with references, ends it.
StretchFinder::Stretch StretchFinder::longest_stretch(std::size_t first) {
  Stretch stretch{.first = first, .end = first, .first_id = events_[first].subject, .first_object = objects_.size()};
  if (!makes_plain_object(events_[first]) || stretch.first_id == 0 || ObjectId{stretch.first_id} > kLastSkipped ||
      ObjectId{stretch.first_id + kMostPieceEvents} > kLastSkipped) {
    return stretch;
  }
  for (const std::size_t limit = std::min(events_.size(), first + kMostPieceEvents); stretch.end < limit;
       ++stretch.end) {
    const Event& event = events_[stretch.end];
    if (!(makes_plain_object(event) ? add_object(stretch, event) : add_use(stretch, stretch.end))) break;
  }
  return stretch;
}

bool StretchFinder::add_object(Stretch& stretch, const Event& event) {
  const Bytes size = allocated_by(event, {});
  if (event.subject != stretch.first_id + stretch.objects || size > SizeByLayout::kMost - stretch.size.by_default() ||
      (event.kind == EventKind::alloc && !is_possible_size(size, event.detail))) {
    return false;
  }
  objects_.push_back(
      {has_shape(event.kind) ? SizeByLayout::of(shape_of(event)) : SizeByLayout{to_words(size).count}, event.detail});
  stretch.size.bits += objects_.back().size.bits;
  ++stretch.objects;
  return true;
}

bool StretchFinder::add_use(const Stretch& stretch, std::size_t index) {
  const Event& event = events_[index];
  const std::uint64_t next_id = stretch.first_id + stretch.objects;
  if (event.subject >= next_id) return false;
  Object* const subject = object_of(stretch, event.subject);
  if (event.kind == EventKind::hold || event.kind == EventKind::drop) {
    if (subject == nullptr) return true;
    if (event.kind == EventKind::drop && subject->holds == 0) return false;
    event.kind == EventKind::hold ? ++subject->holds : --subject->holds;
    return true;
  }
  if (event.kind != EventKind::store || event.operand >= next_id) return false;
  if (subject != nullptr && event.detail >= subject->slots) return false;
  if (Object* const target = object_of(stretch, event.operand); target != nullptr && subject == nullptr) {
    target->stays = true;
  } else if (target != nullptr) {
    earlier_stores_[index] = std::exchange(subject->last_store, static_cast<std::uint32_t>(index));
  }
  return true;
}

void StretchFinder::choose_objects(Stretch& stretch) {
  const std::span<const Event> events = events_.subspan(stretch.first, stretch.end - stretch.first);
  const std::span<Object> objects = std::span(objects_).subspan(stretch.first_object, stretch.objects);
  for (std::uint64_t id = stretch.first_id; Object & object : objects) {
    if (object.stays || object.holds > 0 || named_later(id) == id) keep(stretch, object);
    ++id;
  }
  for (const Event& event : events) {
    if (stays(stretch, event)) note_names(event);
  }

  // A dead object's pointer to an earlier one is an error if that is not in the heap. Some event must stay to show it.
  const auto points_back = [&](const Event& event) {
    return event.kind == EventKind::store && event.operand != 0 && event.operand < stretch.first_id &&
           !stays(stretch, event);
  };
  for (const Event& event : events) {
    if (!points_back(event) || named_later(event.operand) == event.operand) continue;
    keep(stretch, *object_of(stretch, event.subject));
    note_names(event);
  }
  stretch.dead_point_back = std::ranges::any_of(events, points_back);
  const auto saved = std::ranges::count_if(events, [&](const Event& event) { return !stays(stretch, event); });
  stretch.is_worth_folding = std::cmp_greater_equal(saved, kLeastEventsSaved);
  for (std::uint64_t id = stretch.first_id; id < stretch.first_id + stretch.objects; ++id) {
    if (named_later(id) == id) named_later(id) = 0;  // Before its birth, that would not vouch for it.
  }
}

// With all of its stretch that it ever points at.
void StretchFinder::keep(const Stretch& stretch, Object& object) {
  for (waiting_.push_back(&object); !waiting_.empty();) {
    Object& next = *waiting_.back();
    waiting_.pop_back();
    next.stays = true;
    for (auto store = std::exchange(next.last_store, kNone); store != kNone; store = earlier_stores_[store]) {
      waiting_.push_back(object_of(stretch, events_[store].operand));
    }
  }
}

void StretchFinder::note_names(const Event& event) {
  const MemberUse& use = member_use_of(event.kind);
  if (use.operand_is_id) named_later(event.operand) = event.operand;
  if (use.subject_is_id) named_later(event.subject) = allocates(event.kind) ? 0 : event.subject;
}

void StretchFinder::write_piece(std::size_t first, std::size_t end, const Stretch* stretch) {
  std::vector<Event>& outline = folded_.outline;
  const std::size_t head = outline.size();
  if (stretch != nullptr) {
    outline.push_back({.subject = stretch->first_id, .operand = stretch->size.bits, .kind = EventKind::stretch});
    // A gap can wait for the next object that stays, since no event until then names one of its own.
    Event gap{.kind = EventKind::gap};
    const auto close_gap = [&] {
      if (gap.operand != 0) outline.push_back(gap);
      gap.operand = 0;
    };
    for (; first < stretch->end; ++first) {
      const Event& event = events_[first];
      if (stays(*stretch, event)) {
        if (allocates(event.kind)) close_gap();
        outline.push_back(event);
      } else if (allocates(event.kind)) {
        gap.subject = event.subject;
        gap.operand += object_of(*stretch, event.subject)->size.bits;
      }
    }
    close_gap();
  }
  const std::span<const Event> rest = events_.subspan(first, end - first);
  outline.insert(outline.end(), rest.begin(), rest.end());
  if (stretch != nullptr) {
    outline[head].detail =
        StretchDetail{static_cast<std::uint16_t>(folded_.pieces.size()),
                      static_cast<std::uint32_t>(outline.size() - head - 1), stretch->dead_point_back}
            .packed();
  }
  folded_.pieces.push_back(stretch != nullptr ? stretch->first : first);
}

}  // namespace gcsim::gctb
