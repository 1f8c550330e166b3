#include "sim/inspection/graph_query.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/strong_components.hpp>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/inspection/dominators.h"
#include "sim/inspection/graphviz.h"
#include "sim/inspection/snapshot.h"

namespace gcsim {
namespace {

using boost::make_iterator_range;

// Keeps the `count` items that come first by `key`, in that order.
template <class Item, class Key>
void keep_first(std::vector<Item>& items, std::size_t count, Key key) {
  count = std::min(count, items.size());
  std::ranges::partial_sort(items, items.begin() + static_cast<std::ptrdiff_t>(count), {}, key);
  items.resize(count);
}

class Retention {
 public:
  explicit Retention(const Snapshot& snapshot)
      : snapshot_(snapshot), tree_(dominator_tree(snapshot.graph)), bytes_(snapshot.sizes), objects_(bytes_.size(), 1) {
    for (std::size_t i = tree_.order.size() - 1; i > 0; --i) {
      const Vertex vertex = tree_.order[i];
      bytes_[tree_.dominators[vertex]] += bytes_[vertex];
      objects_[tree_.dominators[vertex]] += objects_[vertex];
    }
  }

  [[nodiscard]] Retainer of(Vertex vertex) const {
    return {snapshot_.ids[vertex], snapshot_.sizes[vertex], bytes_[vertex], objects_[vertex],
            snapshot_.ids[tree_.dominators[vertex]]};
  }

  [[nodiscard]] std::vector<Vertex> top(std::size_t count) const {
    std::vector<Vertex> vertices(bytes_.size() - 1);
    std::iota(vertices.begin(), vertices.end(), kRoots + 1);
    keep_first(vertices, count, [this](Vertex vertex) {
      return std::pair{~bytes_[vertex].count, snapshot_.ids[vertex]};
    });
    return vertices;
  }

 private:
  const Snapshot& snapshot_;
  DominatorTree tree_;
  std::vector<Bytes> bytes_;
  std::vector<std::uint32_t> objects_;
};

std::vector<Cycle> find_cycles(const Snapshot& snapshot) {
  const Snapshot::Graph& graph = snapshot.graph;
  std::vector<Vertex> components(num_vertices(graph));
  const Vertex count = boost::strong_components(
      graph, boost::make_iterator_property_map(components.begin(), get(boost::vertex_index, graph)));

  constexpr Vertex kNoCycle = std::numeric_limits<Vertex>::max();
  std::vector<Vertex> cycle_of_component(count, kNoCycle);
  std::vector<Cycle> cycles;
  for (const Vertex vertex : make_iterator_range(vertices(graph))) {
    const auto [first, last] = adjacent_vertices(vertex, graph);
    if (std::none_of(first, last, [&](Vertex next) { return components[next] == components[vertex]; })) continue;
    Vertex& index = cycle_of_component[components[vertex]];
    if (index == kNoCycle) {
      index = static_cast<Vertex>(cycles.size());
      cycles.push_back({snapshot.ids[vertex]});
    }
    Cycle& cycle = cycles[index];
    cycle = {std::min(cycle.least_id, snapshot.ids[vertex]), cycle.objects + 1, cycle.size + snapshot.sizes[vertex]};
  }
  return cycles;
}

Vertex vertex_of(ObjectId id, const Snapshot& snapshot) {
  const auto found = std::find(snapshot.ids.begin() + 1, snapshot.ids.end(), id);
  if (found == snapshot.ids.end()) {
    throw InputError(fmt::format("object {} is not alive after {} events; --at chooses another point",
                                 static_cast<std::uint64_t>(id), snapshot.events));
  }
  return static_cast<Vertex>(found - snapshot.ids.begin());
}

// From a root to `end`, with both.
std::vector<Vertex> shortest_path(const Snapshot::Graph& graph, Vertex end) {
  std::vector<Vertex> previous(num_vertices(graph));
  std::vector<boost::default_color_type> colours(num_vertices(graph));
  boost::queue<Vertex> queue;
  boost::breadth_first_visit(
      graph, kRoots, queue, boost::make_bfs_visitor(boost::record_predecessors(previous.data(), boost::on_tree_edge{})),
      colours.data());
  std::vector<Vertex> path;
  for (Vertex at = end; at != kRoots; at = previous[at]) path.push_back(at);
  std::ranges::reverse(path);
  return path;
}

std::vector<PathStep> steps_of(const std::vector<Vertex>& path, const Snapshot& snapshot) {
  std::vector<PathStep> steps;
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    steps.push_back({snapshot.ids[path[i]], snapshot.graph[edge(path[i], path[i + 1], snapshot.graph).first].slot});
  }
  return steps;
}

// The end of the path, in up to half of the room, and then what is nearest to its last object.
std::vector<Vertex> surroundings(const std::vector<Vertex>& path, const Snapshot::Graph& graph, std::size_t count) {
  std::vector<Vertex> chosen(path.end() - static_cast<std::ptrdiff_t>(std::min(path.size(), (count + 1) / 2)),
                             path.end());
  std::vector<bool> is_chosen(num_vertices(graph));
  for (const Vertex vertex : chosen) is_chosen[vertex] = true;
  for (std::size_t i = chosen.size() - 1; i < chosen.size(); ++i) {
    for (const Vertex next : make_iterator_range(adjacent_vertices(chosen[i], graph))) {
      if (chosen.size() == count) return chosen;
      if (!is_chosen[next]) chosen.push_back(next);
      is_chosen[next] = true;
    }
  }
  return chosen;
}

void describe_cycles(const Snapshot& snapshot, std::size_t top, GraphAnswer& answer) {
  answer.cycles = find_cycles(snapshot);
  answer.cycle_count = answer.cycles.size();
  for (const Cycle& cycle : answer.cycles) answer.objects_in_cycles += cycle.objects;
  keep_first(answer.cycles, top, [](const Cycle& cycle) { return std::pair{~cycle.size.count, cycle.least_id}; });
}

}  // namespace

GraphAnswer query_graph(EventSource& source, const GraphQuery& query) {
  const Snapshot snapshot = take_snapshot(source, query.point, query.layout);
  const Snapshot::Graph& graph = snapshot.graph;
  const std::vector<Vertex> path =
      query.object ? shortest_path(graph, vertex_of(*query.object, snapshot)) : std::vector<Vertex>{};
  GraphAnswer answer{.events = snapshot.events,
                     .allocated = snapshot.allocated,
                     .live_objects = num_vertices(graph) - 1,
                     .roots = out_degree(kRoots, graph),
                     .pointers = num_edges(graph) - out_degree(kRoots, graph),
                     .path = steps_of(path, snapshot)};
  describe_cycles(snapshot, query.top, answer);

  const Retention retention{snapshot};
  answer.live_bytes = retention.of(kRoots).retained;
  for (const Vertex vertex : retention.top(query.top)) answer.retainers.push_back(retention.of(vertex));
  if (query.object) answer.object = retention.of(path.back());
  if (query.drawn > 0) {
    const std::vector<Vertex> drawn =
        query.object ? surroundings(path, graph, query.drawn) : retention.top(query.drawn);
    answer.graphviz = to_graphviz(snapshot, drawn, query.object, [&](Vertex vertex) { return retention.of(vertex); });
  }
  return answer;
}

}  // namespace gcsim
