#include "sim/inspection/snapshot.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "sim/inspection/live_heap.h"
#include "sim/traces/events/allocation.h"
#include "sim/traces/events/run_events.h"

namespace gcsim {
namespace {

// How many of the events stand before `point`, if `events` came before them.
std::size_t count_before(const TracePoint& point, std::span<const Event> batch, std::uint64_t events,
                         const LiveHeap& heap) {
  Bytes allocated = heap.allocated();
  if (point.events) batch = batch.first(std::min<std::uint64_t>(batch.size(), *point.events - events));
  for (std::size_t i = 0; point.allocated && i < batch.size(); ++i) {
    allocated += allocated_by(batch[i], heap.layout());
    if (allocated > *point.allocated) return i;
  }
  return batch.size();
}

// Returns the number of events.
std::uint64_t run_to(const TracePoint& point, EventSource& source, LiveHeap& heap) {
  const TraceVersion version = source.info().version;
  std::uint64_t events = 0;
  for (auto batch = source.next_batch(); !batch.empty(); batch = source.next_batch()) {
    const std::size_t count = count_before(point, batch, events, heap);
    run_events(heap, batch.first(count), source, version);
    events += count;
    if (count < batch.size()) return events;
  }
  if (point.events > events || point.allocated > heap.allocated()) {
    throw InputError(
        fmt::format("the trace ends before that point, after {} events and {} bytes", events, heap.allocated().count));
  }
  return events;
}

}  // namespace

Snapshot take_snapshot(EventSource& source, const TracePoint& point, const ObjectLayout& layout) {
  Snapshot snapshot{.ids = {ObjectId::null}, .sizes = {Bytes{}}};
  std::vector<std::pair<Vertex, Vertex>> edges;
  std::vector<Pointer> pointers;
  {
    LiveHeap heap(layout);
    snapshot.events = run_to(point, source, heap);
    snapshot.allocated = heap.allocated();
    heap.collect();

    const ObjectStore& objects = heap.objects();
    std::vector<Vertex> vertices(objects.dense_count());
    const auto vertex_of = [&](Oop oop) -> Vertex& { return vertices[objects.dense_index(oop)]; };
    objects.for_each_settled([&](Oop oop) {
      vertex_of(oop) = static_cast<Vertex>(snapshot.ids.size());
      snapshot.ids.push_back(heap.id_of(oop));
      snapshot.sizes.push_back(to_bytes(objects[oop].size()));
    });
    for (const Oop root : heap.roots()) edges.emplace_back(kRoots, vertex_of(root));
    pointers.resize(edges.size());
    objects.for_each_settled([&](Oop oop) {
      const std::span<const Oop> targets = objects.pointers(oop);
      for (std::uint32_t slot = 0; slot < targets.size(); ++slot) {
        if (targets[slot] == Oop::null) continue;
        edges.emplace_back(vertex_of(oop), vertex_of(targets[slot]));
        pointers.push_back({slot});
      }
    });
  }
  snapshot.graph = {boost::edges_are_sorted,
                    edges.begin(),
                    edges.end(),
                    pointers.begin(),
                    static_cast<Vertex>(snapshot.ids.size()),
                    edges.size()};
  return snapshot;
}

}  // namespace gcsim
