// Lengauer and Tarjan's algorithm in its simple form (TOPLAS 1(1), 1979), over Boost.Graph's depth-first search.
// Boost's own version keeps a std::deque for each vertex, which is 6 GB for ten million, and recurses as deep as a list
// is long.

#include "sim/inspection/dominators.h"

#include <utility>

#include <boost/graph/depth_first_search.hpp>

namespace gcsim {
namespace {

// A vertex's place in depth-first order. The algorithm works on these.
using Number = Vertex;
constexpr Number kNone = std::numeric_limits<Number>::max();

struct DepthFirstTree {
  std::vector<Vertex> vertices;  // By number, as are the parents.
  std::vector<Number> parents{0};
  std::vector<Number> numbers;
};

struct TreeRecorder : boost::default_dfs_visitor {
  void discover_vertex(Vertex vertex, const Snapshot::Graph& /*graph*/) const {
    tree->numbers[vertex] = static_cast<Number>(tree->vertices.size());
    tree->vertices.push_back(vertex);
  }
  void tree_edge(Snapshot::Graph::edge_descriptor edge, const Snapshot::Graph& graph) const {
    tree->parents.push_back(tree->numbers[source(edge, graph)]);
  }

  DepthFirstTree* tree;
};

DepthFirstTree search(const Snapshot::Graph& graph) {
  DepthFirstTree tree{.numbers = std::vector<Number>(num_vertices(graph))};
  std::vector<boost::default_color_type> colours(num_vertices(graph));
  boost::depth_first_visit(graph, kRoots, TreeRecorder{{}, &tree}, colours.data());
  return tree;
}

using Predecessors = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                        boost::no_property, Number, std::size_t>;

Predecessors predecessors_of(const Snapshot::Graph& graph, const std::vector<Number>& numbers) {
  std::vector<std::pair<Number, Number>> reversed;
  reversed.reserve(num_edges(graph));
  for (const auto edge : boost::make_iterator_range(edges(graph))) {
    reversed.emplace_back(numbers[target(edge, graph)], numbers[source(edge, graph)]);
  }
  return {boost::edges_are_unsorted_multi_pass, reversed.begin(), reversed.end(), num_vertices(graph)};
}

// The part of the depth-first tree that has been processed, with its paths compressed.
class Forest {
 public:
  explicit Forest(std::size_t size) : nodes_(size) {
    for (Number n = 0; n < size; ++n)
      nodes_[n] = {.semidominator = n, .ancestor = kNone, .best = n, .best_semidominator = n};
  }

  [[nodiscard]] Number semidominator(Number n) const { return nodes_[n].semidominator; }
  void link(Number n, Number parent, Number semidominator) { nodes_[n] = {semidominator, parent, n, semidominator}; }

  // Of the vertices from `n` up to its root, without the root, the one with the least semidominator.
  Number best_above(Number n) {
    for (Number at = n; nodes_[at].ancestor != kNone && nodes_[nodes_[at].ancestor].ancestor != kNone;
         at = nodes_[at].ancestor) {
      path_.push_back(at);
    }
    for (; !path_.empty(); path_.pop_back()) {
      Node& node = nodes_[path_.back()];
      const Node& above = nodes_[node.ancestor];
      if (above.best_semidominator < node.best_semidominator) {
        node.best = above.best;
        node.best_semidominator = above.best_semidominator;
      }
      node.ancestor = above.ancestor;
    }
    return nodes_[n].best;
  }

 private:
  struct Node {
    Number semidominator;
    Number ancestor;
    Number best;
    Number best_semidominator;
  };

  std::vector<Node> nodes_;
  std::vector<Number> path_;
};

std::vector<Number> dominators_by_number(const Predecessors& predecessors, const std::vector<Number>& parents) {
  const auto size = static_cast<Number>(parents.size());
  Forest forest{size};
  std::vector<Number> dominators(size);
  // For each vertex, a linked list of those that it semidominates.
  std::vector<Number> first_waiting(size, kNone);
  std::vector<Number> next_waiting(size);
  for (Number n = size - 1; n > 0; --n) {
    const Number parent = parents[n];
    Number semidominator = parent;
    for (const Number from : boost::make_iterator_range(adjacent_vertices(n, predecessors))) {
      semidominator = std::min(semidominator, forest.semidominator(forest.best_above(from)));
    }
    forest.link(n, parent, semidominator);
    next_waiting[n] = std::exchange(first_waiting[semidominator], n);
    for (Number waiting = std::exchange(first_waiting[parent], kNone); waiting != kNone;
         waiting = next_waiting[waiting]) {
      const Number best = forest.best_above(waiting);
      dominators[waiting] = forest.semidominator(best) < parent ? best : parent;
    }
  }
  for (Number n = 1; n < size; ++n) {
    if (dominators[n] != forest.semidominator(n)) dominators[n] = dominators[dominators[n]];
  }
  return dominators;
}

}  // namespace

DominatorTree dominator_tree(const Snapshot::Graph& graph) {
  DepthFirstTree tree = search(graph);
  const std::vector<Number> by_number = dominators_by_number(predecessors_of(graph, tree.numbers), tree.parents);
  std::vector<Vertex> dominators(by_number.size());
  for (Number n = 0; n < by_number.size(); ++n) dominators[tree.vertices[n]] = tree.vertices[by_number[n]];
  return {std::move(dominators), std::move(tree.vertices)};
}

}  // namespace gcsim
