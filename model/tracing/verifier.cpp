#include "model/tracing/verifier.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/two_bit_color_map.hpp>
#include <fmt/format.h>

#include "model/objects/heap_graph.h"

namespace gcsim {
namespace {

void check(bool holds, const Object& object, std::string_view fault) {
  if (holds) return;
  throw HeapCorrupted(fmt::format("heap verification failed: the object of {} bytes at offset {} {}",
                                  to_bytes(object.size()).count, to_bytes(object.address()).count, fault));
}

struct DanglingPointerCheck : boost::default_bfs_visitor {
  static void examine_edge(const HeapEdge& edge, const HeapGraph& graph) {
    check(graph.objects.contains(edge.target), graph.objects[edge.holder], "points at one that was reclaimed");
  }
};

// Returns a test for whether the roots reach an object.
auto trace_from_roots(const ObjectStore& objects, const ReferenceState& references) {
  std::vector<Ref> roots = objects.held();
  for (const Ref head : {references.newest_pending, references.newest_finalizer}) {
    if (head != Ref::null) roots.push_back(head);
  }
  for (const Ref root : roots) check(objects.contains(root), objects[root], "is a root, but was reclaimed");

  const HeapGraph graph{objects};
  auto colours = boost::make_two_bit_color_map(objects.dense_count(), graph.index_map());
  boost::queue<Ref> queue;
  boost::breadth_first_visit(graph, roots.begin(), roots.end(), queue, DanglingPointerCheck{}, colours);
  return [colours](Ref ref) { return get(colours, ref) != boost::two_bit_white; };
}

// Returns their size.
Bytes check_no_overlap(std::vector<Resident>& residents, const ObjectStore& objects) {
  std::ranges::sort(residents, {}, &Resident::address);
  Address end;
  Words size;
  for (const Resident& resident : residents) {
    const Object& object = objects[resident.ref];
    check(object.address() >= end, object, "overlaps the one below it");
    end = object.end();
    size += object.size();
  }
  return to_bytes(size);
}

void check_young(const Heap& heap, const Object& object) {
  const auto is_within = [&](const Space& space) { return space.holds(object.address()) && object.end() <= space.top; };
  check(is_within(heap.eden) || is_within(heap.from) || is_within(heap.to), object, "is in no young space");
}

void check_old(const Heap& heap, Ref ref, OldUsage old) {
  const Object& object = heap.objects[ref];
  check(to_bytes(object.end()) <= old.capacity, object, "is beyond the old generation's end");
  const auto [first, last] = out_edges(ref, HeapGraph{heap.objects});
  std::for_each(first, last, [&](const HeapEdge& edge) {
    if (!heap.objects.is_young(edge.target)) return;
    const bool on_dirty_card = heap.cards.is_dirty(card_of(object.place_of(edge.index))) ||
                               (object.is_reference && heap.cards.is_dirty(card_of(to_bytes(object.address()))));
    check(on_dirty_card && object.remembered, object, "points into the young generation from a clean card");
  });
}

}  // namespace

void verify_heap(const Heap& heap, const ReferenceState& references, OldUsage old) {
  const ObjectStore& objects = heap.objects;
  const auto is_reachable = trace_from_roots(objects, references);
  for (const Ref handle : references.jni_weak_handles) {
    check(objects.contains(handle), objects[handle], "was reclaimed, but still has a JNI weak handle");
  }

  std::vector<Resident> young_residents;
  std::vector<Resident> old_residents;
  const auto check_object = [&](Ref ref) {
    const Object& object = objects[ref];
    (objects.is_young(ref) ? young_residents : old_residents).push_back({object.address(), ref});
    if (objects.is_young(ref)) {
      check_young(heap, object);
    } else if (is_reachable(ref)) {
      check_old(heap, ref, old);
    }
  };
  objects.for_each_fresh(check_object);
  objects.for_each_settled(check_object);

  check_no_overlap(young_residents, objects);
  if (check_no_overlap(old_residents, objects) > old.used) {
    throw HeapCorrupted("heap verification failed: the old generation's objects exceed its used bytes");
  }
}

Bytes unreachable_bytes(std::span<const Ref> candidates, const ObjectStore& objects, const ReferenceState& references) {
  if (candidates.empty()) return {};
  const auto is_reachable = trace_from_roots(objects, references);
  Words size;
  for (const Ref ref : candidates) {
    if (!is_reachable(ref)) size += objects[ref].size();
  }
  return to_bytes(size);
}

}  // namespace gcsim
