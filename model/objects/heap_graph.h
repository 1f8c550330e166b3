#pragma once

// Boost.Graph's view of an object store: an incidence graph whose vertices are the objects and whose edges are their
// pointers that are not null, referents included. Nothing is copied.

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <boost/graph/graph_traits.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "model/objects/object_store.h"

namespace gcsim {

struct HeapEdge {
  Ref holder = Ref::null;
  std::uint32_t index = 0;
  Ref target = Ref::null;

  friend bool operator==(const HeapEdge&, const HeapEdge&) = default;
};

class HeapEdgeIterator
    : public boost::iterator_facade<HeapEdgeIterator, HeapEdge, boost::forward_traversal_tag, HeapEdge> {
 public:
  HeapEdgeIterator() = default;
  HeapEdgeIterator(Ref holder, std::span<const Ref> pointers, std::size_t index)
      : holder_(holder), pointers_(pointers), index_(index) {
    skip_nulls();
  }

 private:
  friend class boost::iterator_core_access;

  [[nodiscard]] HeapEdge dereference() const {
    return {holder_, static_cast<std::uint32_t>(index_), pointers_[index_]};
  }
  [[nodiscard]] bool equal(const HeapEdgeIterator& other) const { return index_ == other.index_; }
  void increment() {
    ++index_;
    skip_nulls();
  }
  void skip_nulls() {
    while (index_ < pointers_.size() && pointers_[index_] == Ref::null) ++index_;
  }

  Ref holder_ = Ref::null;
  std::span<const Ref> pointers_;
  std::size_t index_ = 0;
};

struct HeapGraph {
  using vertex_descriptor = Ref;
  using edge_descriptor = HeapEdge;
  using out_edge_iterator = HeapEdgeIterator;
  using degree_size_type = std::size_t;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::allow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;

  static Ref null_vertex() { return Ref::null; }
  // For property maps of `objects.dense_count()` entries.
  [[nodiscard]] auto index_map() const {
    return boost::make_function_property_map<Ref>([store = &objects](Ref ref) { return store->dense_index(ref); });
  }

  const ObjectStore& objects;
};

inline Ref source(const HeapEdge& edge, const HeapGraph& /*graph*/) { return edge.holder; }
inline Ref target(const HeapEdge& edge, const HeapGraph& /*graph*/) { return edge.target; }

inline std::pair<HeapEdgeIterator, HeapEdgeIterator> out_edges(Ref holder, const HeapGraph& graph) {
  const std::span<const Ref> pointers = graph.objects.pointers(holder);
  return {{holder, pointers, 0}, {holder, pointers, pointers.size()}};
}

inline std::size_t out_degree(Ref holder, const HeapGraph& graph) {
  const auto [first, last] = out_edges(holder, graph);
  return static_cast<std::size_t>(std::distance(first, last));
}

}  // namespace gcsim
