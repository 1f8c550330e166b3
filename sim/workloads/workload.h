#pragma once

// A generated workload, with every default filled in and every name resolved. docs/workloads.md describes it to users.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/base/ids.h"
#include "model/base/layout.h"
#include "model/base/units.h"
#include "sim/workloads/distribution.h"
#include "sim/workloads/random.h"

namespace gcsim {

struct Lifetime {
  enum class Measure : std::uint8_t { bytes, time, phase };

  Measure measure = Measure::bytes;
  Distribution length;  // In bytes allocated or nanoseconds of the program's own time. A phase needs none.
};

enum class Structure : std::uint8_t { none, group, list, tree, queue, cache };
enum class Eviction : std::uint8_t { random, oldest };

// Objects that are alike in size, lifetime and links.
struct ObjectFamily {
  Distribution size;           // Under the default layout.
  std::optional<Shape> shape;  // In place of a size.
  Lifetime lifetime;
  Structure structure = Structure::none;
  std::uint64_t count = UINT64_MAX;  // Of objects in one structure.
  std::uint32_t fanout = 2;
  bool unlink = true;
  Eviction evict = Eviction::random;
  std::uint32_t reads = 0;
  std::optional<ReferenceKind> reference;
  Lifetime referent_lifetime;
  // See `DeadObjects`. To draw so many takes a fraction of a second.
  std::uint64_t sizes_before_laps = std::uint64_t{1} << 25U;

  [[nodiscard]] std::uint32_t slots() const {
    if (structure == Structure::tree) return fanout;
    return structure == Structure::list || structure == Structure::queue ? 1 : 0;
  }
  // `number` counts up from one object to the next, as its id does.
  [[nodiscard]] Shape draw_shape(RandomBits& random, std::uint64_t number) const;
  [[nodiscard]] bool dies_at_birth() const {
    return structure == Structure::none && !reference && lifetime.measure != Lifetime::Measure::phase &&
           lifetime.length.is_always(0);
  }
  // The bytes that one object takes in the heap, on average.
  [[nodiscard]] double mean_size() const;
  // The same, with its part of the reference objects.
  [[nodiscard]] double mean_footprint() const;
};

// The size of an object that was drawn as `drawn` bytes and needs room for `slots` pointers.
constexpr Bytes heap_size(std::uint64_t drawn, std::uint32_t slots) {
  const Bytes least = kObjectHeaderSize + kSlotSize * slots;
  return align_up(Bytes{std::min(std::max(drawn, least.count), kMaxObjectSize.count)}, Bytes{kBytesPerWord});
}

// An array of that `heap_size`. A size does not tell how much of it is padding, and that decides whether a header that
// is 4 bytes shorter saves a word or nothing.
constexpr Shape array_of(Bytes size, std::uint32_t slots, Bytes padding) {
  return {ObjectKind::array, slots, excess(size, kObjectHeaderSize + kSlotSize * slots + padding)};
}

// About half of a real program's objects end in 4 bytes of padding, and so do four of every eight here. An array with
// links has none, since it would be shorter by a slot, and collectors divide their work by its length.
inline constexpr Bytes kEndPadding{4};
constexpr Bytes padding_of(std::uint64_t number, std::uint32_t slots) {
  return Bytes{slots == 0 ? (number - 1) & kEndPadding.count : 0U};
}

inline Shape ObjectFamily::draw_shape(RandomBits& random, std::uint64_t number) const {
  if (shape) [[unlikely]] {
    return *shape;
  }
  return array_of(heap_size(size.draw(random), slots()), slots(), padding_of(number, slots()));
}

// Lifetimes end between turns, so they are exact to about this many bytes of allocation.
inline constexpr Bytes kLongestTurn = 4 * kKiB;

// Threads that take turns at the same work.
struct ThreadGroup {
  // A few objects of one kind. Choosing for several at once spares most of the cost of choosing.
  struct Run {
    std::size_t kind = 0;  // An index into Workload::kinds.
    std::uint32_t objects = 1;
  };

  std::string name;
  std::uint32_t count = 1;
  double share = 1;  // Of the phase's bytes.
  Bytes turn;        // A thread's turn ends with the run that reaches this.
  std::vector<Run> runs;
  WeightedChoice choice;  // Of the next run.
  double objects_per_byte = 0;
};

// A stretch of the program. It is made of other phases, or else has a length and threads.
struct Phase {
  std::vector<Phase> phases;
  std::uint64_t repeat = 1;
  std::optional<GcRequest> gc{};

  // A length that is absent follows from the other and the rate.
  std::optional<Distribution> allocate;
  std::optional<Distribution> duration;
  double bytes_per_second = 0;
  std::vector<ThreadGroup> threads;
};

struct Workload {
  std::vector<ObjectFamily> kinds;
  Phase program;
  bool guesses_shapes = false;  // Some of its objects have only a size.
};

// What a phase comes to on average, with its repeats.
struct WorkloadTotals {
  double bytes = 0;
  double seconds = 0;
  double objects = 0;
  double thread_phases = 0;  // Each run of a phase counts once for each of its threads.
};

WorkloadTotals expected_totals(const Phase& phase);

}  // namespace gcsim
