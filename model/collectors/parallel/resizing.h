#pragma once

// How Parallel's generations take on the sizes that are wanted of them.

#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/config/heap_limits.h"
#include "model/config/jvm_setup.h"

namespace gcsim {

struct YoungSizes {
  Bytes eden;
  Bytes survivor;

  [[nodiscard]] constexpr Bytes total() const { return eden + 2 * survivor; }
};

// Where the young spaces lie, counted from the start of eden. There can be gaps between them.
struct YoungLayout {
  struct Extent {
    Bytes start;
    Bytes end;

    [[nodiscard]] constexpr Bytes size() const { return end - start; }
    friend bool operator==(const Extent&, const Extent&) = default;
  };

  Bytes eden;
  Extent from;
  Extent to;
  Bytes committed;

  [[nodiscard]] constexpr bool has(YoungSizes sizes) const {
    return eden == sizes.eden && from.size() == sizes.survivor && to.size() == sizes.survivor;
  }
  friend bool operator==(const YoungLayout&, const YoungLayout&) = default;
};

YoungLayout initial_young_layout(const HeapGeometry& geometry);

// The two steps of resizing. The survivors cannot move, so the result can fall short of `wanted`. `upper_used` is of
// the higher survivor space. The second step needs eden and to-space to be empty.
YoungLayout commit_young(YoungLayout layout, YoungSizes wanted, Bytes upper_used, const GenerationSizes& limits);
YoungLayout place_young_spaces(YoungLayout layout, YoungSizes wanted, Bytes from_used, const GenerationSizes& limits);

// The old generation's capacity after it has tried to grow by `need`.
Bytes grown_old_capacity(Bytes capacity, Bytes need, const GenerationSizes& limits, const Flags& flags);
// Its capacity after it has been asked to become `wanted`, which is aligned and within the limits.
Bytes resized_old_capacity(Bytes capacity, Bytes wanted, const GenerationSizes& limits, const Flags& flags);

}  // namespace gcsim
