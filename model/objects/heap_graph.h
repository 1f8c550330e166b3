#pragma once

// Boost.Graph's view of an object store: an incidence graph whose vertices are the objects and whose edges are their
// pointers that are not null, referents included. Nothing is copied.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

#include <boost/graph/graph_traits.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "model/objects/object_store.h"

namespace gcsim {

struct HeapEdge {
  Oop holder = Oop::null;
  std::uint32_t index = 0;
  Oop target = Oop::null;

  friend bool operator==(const HeapEdge&, const HeapEdge&) = default;
};

class HeapEdgeIterator
    : public boost::iterator_facade<HeapEdgeIterator, HeapEdge, boost::forward_traversal_tag, HeapEdge> {
 public:
  HeapEdgeIterator() = default;
  HeapEdgeIterator(Oop holder, std::span<const Oop> pointers, std::size_t index)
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
    while (index_ < pointers_.size() && pointers_[index_] == Oop::null) ++index_;
  }

  Oop holder_ = Oop::null;
  std::span<const Oop> pointers_;
  std::size_t index_ = 0;
};

struct HeapGraph {
  using vertex_descriptor = Oop;
  using edge_descriptor = HeapEdge;
  using out_edge_iterator = HeapEdgeIterator;
  using degree_size_type = std::size_t;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::allow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;

  static Oop null_vertex() { return Oop::null; }
  // For property maps of `objects.dense_count()` entries.
  [[nodiscard]] auto index_map() const {
    return boost::make_function_property_map<Oop>([store = &objects](Oop oop) { return store->dense_index(oop); });
  }

  const ObjectStore& objects;
};

inline Oop source(const HeapEdge& edge, const HeapGraph& /*graph*/) { return edge.holder; }
inline Oop target(const HeapEdge& edge, const HeapGraph& /*graph*/) { return edge.target; }

inline std::pair<HeapEdgeIterator, HeapEdgeIterator> out_edges(Oop holder, const HeapGraph& graph) {
  const std::span<const Oop> pointers = graph.objects.pointers(holder);
  return {{holder, pointers, 0}, {holder, pointers, pointers.size()}};
}

inline std::size_t out_degree(Oop holder, const HeapGraph& graph) {
  const auto [first, last] = out_edges(holder, graph);
  return static_cast<std::size_t>(std::distance(first, last));
}

}  // namespace gcsim
