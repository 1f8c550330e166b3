#include "sim/traces/text/line_shapes.h"

namespace gcsim {

LineShapes::LineShapes() {
  shapes_.reserve(kMaxShapes);  // The slots point into it.
  forget_all();
}

std::size_t LineShapes::parse_known(const Lines& lines, std::size_t first, RecordArrays& records) {
  return with_best_instructions([&](auto instructions) { return parse_known(instructions, lines, first, records); });
}

void LineShapes::learn(std::string_view line, const ParsedLine& parsed) {
  if (!LineShape::fits(line, parsed)) return;
  if (shapes_.size() == kMaxShapes) forget_all();
  const std::size_t home = home_slot(Baseline{}, line);
  std::size_t slot = home;
  while (slot + 1 < home + kMaxProbes && slots_[slot] != shapes_.data()) ++slot;
  slots_[slot] = &shapes_.emplace_back(line, parsed);
}

void LineShapes::forget_all() {
  shapes_.resize(1);
  slots_.fill(shapes_.data());
}

}  // namespace gcsim
