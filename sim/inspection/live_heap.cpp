#include "sim/inspection/live_heap.h"

#include <algorithm>
#include <utility>

#include <boost/graph/breadth_first_search.hpp>

#include "model/base/layout.h"
#include "model/objects/heap_graph.h"

namespace gcsim {
namespace {

// A collection comes when as much has been added as the last one kept, so all of them together cost linear time.
constexpr std::int64_t kObjectWeight = 8;  // A slot weighs 1.
constexpr std::int64_t kLeastRoom = kObjectWeight << 14;

// BGL's searches need a colour for each vertex, where 0 is to mean unreached.
struct Colours {
  using key_type = Oop;
  using value_type = boost::default_color_type;
  using reference = value_type;
  using category = boost::read_write_property_map_tag;
  static_assert(boost::white_color == 0);

  friend value_type get(const Colours& map, Oop oop) {
    return static_cast<value_type>(map.bytes[map.objects->dense_index(oop)]);
  }
  friend void put(const Colours& map, Oop oop, value_type colour) { map.bytes[map.objects->dense_index(oop)] = colour; }

  const ObjectStore* objects;
  std::uint8_t* bytes;
};

template <class Visit>
void for_each_object(const ObjectStore& objects, Visit visit) {
  objects.for_each_settled(visit);
  objects.for_each_fresh(visit);
}

}  // namespace

LiveHeap::LiveHeap(const ObjectLayout& layout, DeathListener on_death)
    : layout_(layout), on_death_(std::move(on_death)), room_(kLeastRoom) {
  histories_.push_back({});
}

Oop LiveHeap::add(ObjectId id, Bytes size, std::uint32_t slots) {
  if (room_ < 0) collect();
  room_ -= kObjectWeight + slots;
  if (!objects_.is_prepared_for(id) || size > kMaxObjectSize) {
    check_new_object(objects_, id, size);
    objects_.prepare_for(id);
  }
  allocated_ += size;
  histories_.push_back({id, allocated_, allocated_});
  return objects_.add({}, {to_words(size), slots});
}

void LiveHeap::allocate_reference(ObjectId id, ReferenceKind kind, ObjectId referent, const Shape& added) {
  const Oop oop = add(id, to_bytes(layout_.size_of(kind, added)), 0);
  if (referent == id) reject(id, "cannot be its own referent");
  const Oop target = referent == ObjectId::null ? Oop::null : find_object(objects_, referent);
  objects_[oop].is_reference = true;
  if (kind == ReferenceKind::final) {
    objects_[oop].referent() = target;
    finals_.push_back(oop);
  }
}

void LiveHeap::clear(ObjectId reference) {
  const Oop oop = find_reference(objects_, reference);
  objects_[oop].referent() = Oop::null;
  note_loss(oop);
}

std::vector<Oop> LiveHeap::roots() const {
  std::vector<Oop> roots = objects_.roots();
  roots.insert(roots.end(), finals_.begin(), finals_.end());
  std::ranges::sort(roots);
  roots.erase(std::unique(roots.begin(), roots.end()), roots.end());
  return roots;
}

void LiveHeap::collect() {
  find_live();
  if (on_death_) report_deaths();
  keep_live();
}

void LiveHeap::find_live() {
  colours_.assign(objects_.dense_count(), 0);
  const Colours colours{&objects_, colours_.data()};
  const std::vector<Oop> held = objects_.roots();
  boost::queue<Oop> queue;
  boost::breadth_first_visit(HeapGraph{objects_}, held.begin(), held.end(), queue, boost::default_bfs_visitor{},
                             colours);
  for (const Oop oop : finals_) {
    if (is_live(objects_[oop].referent())) put(colours, oop, boost::black_color);
  }
}

// An object died at the latest loss that it or a dead object that reaches it has had. Passing on the latest losses
// first visits each object once. This is the Merlin algorithm (Hertz and others, TOPLAS 28(3), 2006).
void LiveHeap::report_deaths() {
  std::vector<std::pair<Bytes, Oop>> holders;
  for_each_object(objects_, [&](Oop oop) {
    if (!is_live(oop) && objects_[oop].pointer_count > 0) holders.emplace_back(history_of(oop).last_loss, oop);
  });
  // They are nearly in order already, which suits a merge sort.
  std::ranges::stable_sort(holders, {}, &std::pair<Bytes, Oop>::first);

  std::vector<Oop> stack;
  for (; !holders.empty(); holders.pop_back()) {
    const auto [death, holder] = holders.back();
    if (history_of(holder).last_loss == death) stack.push_back(holder);
    while (!stack.empty()) {
      const Oop oop = stack.back();
      stack.pop_back();
      for (const Oop target : objects_.pointers(oop)) {
        if (target == Oop::null || is_live(target) || history_of(target).last_loss >= death) continue;
        history_of(target).last_loss = death;
        stack.push_back(target);
      }
    }
  }
  for (const Oop oop : finals_) {
    if (const Oop referent = objects_[oop].referent(); referent != Oop::null && !is_live(referent)) {
      history_of(oop).last_loss = std::max(history_of(oop).last_loss, history_of(referent).last_loss);
    }
  }
  for_each_object(objects_, [this](Oop oop) {
    if (!is_live(oop)) on_death_({to_bytes(objects_[oop].size()), history_of(oop).birth, history_of(oop).last_loss});
  });
}

// Settling renumbers objects, so all that goes by dense index is read first.
void LiveHeap::keep_live() {
  std::erase_if(finals_, [this](Oop oop) {
    Oop& referent = objects_[oop].referent();
    if (!is_live(referent)) referent = Oop::null;
    return referent == Oop::null;
  });
  std::vector<Oop> live;
  std::vector<History> fresh_histories;
  for_each_object(objects_, [&](Oop oop) {
    if (!is_live(oop)) return;
    live.push_back(oop);
    if (ObjectStore::is_fresh(oop)) fresh_histories.push_back(history_of(oop));
  });

  objects_.begin_collection();
  Bitmap<Oop> marked;
  marked.cover(objects_.dense_count());
  for (Oop& oop : live) {
    marked.set(objects_.settle(oop));
    objects_.leave_collection_set(oop);
  }
  room_ = kLeastRoom;
  for (const Oop oop : live) {
    for (Oop& pointer : objects_.pointers(oop)) objects_.settle(pointer);
    room_ += kObjectWeight + objects_[oop].pointer_count;
  }
  for (Oop& oop : finals_) objects_.settle(objects_[objects_.settle(oop)].referent());
  objects_.end_full_collection(marked);

  histories_.truncate(objects_.dense_count());
  const std::span<const Oop> were_fresh = std::span{live}.last(fresh_histories.size());
  for (std::size_t i = 0; i < were_fresh.size(); ++i) history_of(were_fresh[i]) = fresh_histories[i];
}

}  // namespace gcsim
