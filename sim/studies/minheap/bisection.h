#pragma once

#include <optional>
#include <vector>

#include "model/base/units.h"

namespace gcsim {

// How far the search for a smallest heap has got: it doubles until a size will do, and then halves the gap.
class Bisection {
 public:
  Bisection(Bytes from, Bytes largest);

  [[nodiscard]] bool done() const;
  // The size to try, unless it is done.
  [[nodiscard]] Bytes next() const;
  [[nodiscard]] Bisection after(bool next_will_do) const;
  // The sizes that may be tried in so many steps after the next, soonest first.
  [[nodiscard]] std::vector<Bytes> sizes_ahead(unsigned steps) const;
  [[nodiscard]] std::optional<Bytes> smallest_that_will_do() const { return enough_; }

 private:
  Bytes from_;
  Bytes largest_;
  Bytes too_small_;
  std::optional<Bytes> enough_;
};

}  // namespace gcsim
