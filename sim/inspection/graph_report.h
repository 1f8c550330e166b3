#pragma once

#include <ostream>

#include "sim/inspection/graph_query.h"

namespace gcsim {

void print_graph_text(const GraphAnswer& answer, std::ostream& out);
void print_graph_json(const GraphAnswer& answer, std::ostream& out);

}  // namespace gcsim
