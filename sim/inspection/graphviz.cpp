#include "sim/inspection/graphviz.h"

#include <array>
#include <map>
#include <sstream>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphviz.hpp>
#include <fmt/format.h>
#include <re2/re2.h>

#include "reports/text/readable.h"

namespace gcsim {
namespace {

// Each vertex and edge has its attributes, as DOT spells them.
using Drawing = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, std::string, std::string>;

// All the pointers of one object to another are one arrow.
struct Arrow {
  std::uint32_t first_slot = 0;
  std::uint64_t count = 0;
};

std::string object_attributes(const Retainer& object, std::uint64_t pointers_left_out, bool highlighted) {
  return fmt::format(R"([label="{}\n{}, retains {}{}"{}])", static_cast<std::uint64_t>(object.id),
                     readable_bytes(object.size), readable_bytes(object.retained),
                     pointers_left_out > 0 ? fmt::format("\\n{} not drawn", pointers_left_out) : "",
                     highlighted ? ", style=filled" : "");
}

std::string arrow_attributes(const Arrow& arrow) {
  return fmt::format(R"([label="{}{}"])", arrow.first_slot,
                     arrow.count > 1 ? fmt::format(" and {} more", arrow.count - 1) : "");
}

}  // namespace

std::string to_graphviz(const Snapshot& snapshot, std::span<const Vertex> drawn, std::optional<ObjectId> highlighted,
                        const std::function<Retainer(Vertex)>& describe) {
  Drawing drawing;
  std::map<Vertex, std::size_t> places{{kRoots, add_vertex(std::string{R"([label="roots", shape=ellipse])"}, drawing)}};
  for (const Vertex vertex : drawn) places[vertex] = add_vertex(drawing);

  for (const auto& [vertex, place] : places) {
    std::map<std::size_t, Arrow> arrows;
    std::uint64_t left_out = 0;
    for (const auto pointer : boost::make_iterator_range(out_edges(vertex, snapshot.graph))) {
      if (const auto to = places.find(target(pointer, snapshot.graph)); to != places.end()) {
        ++arrows.try_emplace(to->second, Arrow{snapshot.graph[pointer].slot}).first->second.count;
      } else {
        ++left_out;
      }
    }
    for (const auto& [to, arrow] : arrows)
      add_edge(place, to, vertex == kRoots ? "" : arrow_attributes(arrow), drawing);
    if (vertex != kRoots)
      drawing[place] = object_attributes(describe(vertex), left_out, snapshot.ids[vertex] == highlighted);
  }

  std::ostringstream text;
  const auto write_attributes = [&drawing](std::ostream& out, auto item) { out << drawing[item]; };
  boost::write_graphviz(text, drawing, write_attributes, write_attributes,
                        [](std::ostream& out) { out << "node [shape=box];\n"; });
  return text.str();
}

bool is_unedited_graphviz(std::istream& text) {
  const RE2 own_line(R"re((digraph G \{|node \[shape=box\];|0\[label="roots", shape=ellipse\];|\}|)re"
                     R"re(\d+\[label="\d+\\n[\d.]+ \w+, retains [\d.]+ \w+(\\n\d+ not drawn)?"(, style=filled)?\];|)re"
                     R"re(\d+->\d+ (\[label="\d+( and \d+ more)?"\])?;)\r?)re");
  std::array<char, 256> line{};
  while (text.getline(line.data(), line.size())) {
    if (!RE2::FullMatch(line.data(), own_line)) return false;
  }
  return text.eof() && !text.bad();
}

}  // namespace gcsim
