#include "sim/studies/minheap/bisection.h"

#include <algorithm>
#include <utility>

#include "model/config/heap_limits.h"

namespace gcsim {

Bisection::Bisection(Bytes from, Bytes largest) : from_(from), largest_(largest), too_small_(from - kHeapAlignment) {}

bool Bisection::done() const { return enough_ ? *enough_ - too_small_ <= kHeapAlignment : too_small_ == largest_; }

Bytes Bisection::next() const {
  if (enough_) return align_down((too_small_ + *enough_) / 2, kHeapAlignment);
  return too_small_ < from_ ? from_ : std::min(2 * too_small_, largest_);
}

Bisection Bisection::after(bool next_will_do) const {
  Bisection later = *this;
  if (next_will_do) {
    later.enough_ = next();
  } else {
    later.too_small_ = next();
  }
  return later;
}

// Within a step the larger size comes first: a JVM collects less on it, so it does not hold up the others.
std::vector<Bytes> Bisection::sizes_ahead(unsigned steps) const {
  std::vector<Bytes> sizes;
  for (std::vector<Bisection> open{*this}; steps > 0; --steps) {
    for (const Bisection& each : std::exchange(open, {})) {
      for (const bool will_do : {false, true}) {
        const Bisection later = each.after(will_do);
        if (later.done()) continue;
        open.push_back(later);
        sizes.push_back(later.next());
      }
    }
  }
  return sizes;
}

}  // namespace gcsim
