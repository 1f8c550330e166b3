#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/range/iterator_range_core.hpp>

#include "sim/inspection/graph_query.h"

namespace gcsim {

using Vertex = std::uint32_t;
inline constexpr Vertex kRoots = 0;  // Stands for all roots, and points at each.

struct Pointer {
  std::uint32_t slot = 0;
};

// The live objects at one moment. Every vertex can be reached from kRoots.
struct Snapshot {
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Pointer, boost::no_property,
                                                   Vertex, std::size_t>;

  Graph graph;
  std::vector<ObjectId> ids;  // By vertex, as are the sizes.
  std::vector<Bytes> sizes;
  std::uint64_t events = 0;  // Up to this moment.
  Bytes allocated;
};

Snapshot take_snapshot(EventSource& source, const TracePoint& point, const ObjectLayout& layout);

}  // namespace gcsim
