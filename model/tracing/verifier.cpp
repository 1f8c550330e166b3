#include "model/tracing/verifier.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/two_bit_color_map.hpp>
#include <fmt/format.h>

#include "model/objects/heap_graph.h"

namespace gcsim {
namespace {

void check(bool holds, const Object& object, std::string_view fault) {
  if (holds) return;
  throw HeapCorrupted(fmt::format("heap verification failed: the object of {} bytes at address {} {}",
                                  to_bytes(object.size()).count, to_bytes(object.address()).count, fault));
}

struct DanglingPointerCheck : boost::default_bfs_visitor {
  static void examine_edge(const HeapEdge& edge, const HeapGraph& graph) {
    check(graph.objects.contains(edge.target), graph.objects[edge.holder], "points at one that was reclaimed");
  }
};

// Returns a test for whether the roots reach an object.
auto trace_from_roots(const ObjectStore& objects, const ReferenceState& references) {
  std::vector<Oop> roots = objects.roots();
  for (const Oop head : {references.newest_pending, references.newest_finalizer}) {
    if (head != Oop::null) roots.push_back(head);
  }
  for (const Oop root : roots) check(objects.contains(root), objects[root], "is a root, but was reclaimed");

  const HeapGraph graph{objects};
  auto colours = boost::make_two_bit_color_map(objects.dense_count(), graph.index_map());
  boost::queue<Oop> queue;
  boost::breadth_first_visit(graph, roots.begin(), roots.end(), queue, DanglingPointerCheck{}, colours);
  return [colours](Oop oop) { return get(colours, oop) != boost::two_bit_white; };
}

void check_no_overlap(std::vector<PlacedObject> all, const ObjectStore& objects) {
  sort_by_address(all);
  Address end;
  for (const PlacedObject& placed : all) {
    const Object& object = objects[placed.oop];
    check(object.address() >= end, object, "overlaps the one below it");
    end = object.end();
  }
}

}  // namespace

void verify_heap(const Runtime& runtime) {
  const ObjectStore& objects = runtime.objects;
  const auto is_reachable = trace_from_roots(objects, runtime.references);
  for (const Oop handle : runtime.references.jni_weak_handles) {
    check(objects.contains(handle), objects[handle], "was reclaimed, but still has a JNI weak handle");
  }

  std::vector<PlacedObject> all;
  Words old_size;
  const auto check_object = [&](Oop oop) {
    const Object& object = objects[oop];
    all.push_back({object.address(), oop});
    if (!objects.in_collection_set(oop)) old_size += object.size();
    if (const auto fault = runtime.heap->fault_in(oop, is_reachable(oop))) check(false, object, *fault);
  };
  objects.for_each_fresh(check_object);
  objects.for_each_settled(check_object);
  check_no_overlap(std::move(all), objects);
  if (to_bytes(old_size) > runtime.heap->usage().old.used) {
    throw HeapCorrupted("heap verification failed: the old generation's objects exceed its used bytes");
  }
}

Bytes take_unreachable(std::vector<SizedObject>& candidates, const Runtime& runtime) {
  if (candidates.empty()) return {};
  const auto is_reachable = trace_from_roots(runtime.objects, runtime.references);
  Words size;
  std::erase_if(candidates, [&](const SizedObject& object) {
    if (is_reachable(object.oop)) return false;
    size += object.size;
    return true;
  });
  return to_bytes(size);
}

Bytes bytes_held_only_by(ReferenceKind kind, const Runtime& runtime) {
  const ObjectStore& objects = runtime.objects;
  const ReferenceState& references = runtime.references;
  std::vector<bool> reached(objects.dense_count());
  std::vector<Oop> referents;
  const auto reach_from = [&](std::vector<Oop> waiting, std::vector<Oop>* put_off) {
    Words size;
    while (!waiting.empty()) {
      const Oop oop = waiting.back();
      waiting.pop_back();
      if (oop == Oop::null || reached[objects.dense_index(oop)]) continue;
      reached[objects.dense_index(oop)] = true;
      const Object& object = objects[oop];
      size += object.size();
      const std::span<const Oop> strong = objects.pointers(oop).subspan(object.is_reference ? kNextPending : 0);
      waiting.insert(waiting.end(), strong.begin(), strong.end());
      if (!object.is_reference) continue;
      if (object.kind() == ReferenceKind::soft || (object.kind() == ReferenceKind::final && object.inactive)) {
        (put_off != nullptr && object.kind() == kind ? *put_off : waiting).push_back(object.referent());
      }
    }
    return to_bytes(size);
  };
  std::vector<Oop> roots = objects.roots();
  roots.insert(roots.end(), {references.newest_pending, references.newest_finalizer});
  reach_from(std::move(roots), &referents);
  return reach_from(std::move(referents), nullptr);
}

}  // namespace gcsim
