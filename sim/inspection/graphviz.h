#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>

#include "sim/inspection/snapshot.h"

namespace gcsim {

// The objects `drawn` and the pointers among them, in the DOT language.
std::string to_graphviz(const Snapshot& snapshot, std::span<const Vertex> drawn, std::optional<ObjectId> highlighted,
                        const std::function<Retainer(Vertex)>& describe);

// Whether it has only such lines as `to_graphviz` writes.
bool is_unedited_graphviz(std::istream& text);

}  // namespace gcsim
