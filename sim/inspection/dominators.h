#pragma once

#include <vector>

#include "sim/inspection/snapshot.h"

namespace gcsim {

struct DominatorTree {
  // For each vertex, the nearest that lies on every path to it. That of kRoots is itself.
  std::vector<Vertex> dominators;
  // Each vertex comes after its dominator.
  std::vector<Vertex> order;
};

DominatorTree dominator_tree(const Snapshot::Graph& graph);

}  // namespace gcsim
