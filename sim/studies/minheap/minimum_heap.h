#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/scenario.h"

namespace gcsim {

// The scenario's replications on a heap of one fixed size. The figures are those of the worst.
struct HeapTrial {
  Bytes heap;
  bool completes = false;
  double gc_percent = 0;
  std::uint64_t full_collections = 0;
  std::vector<std::string> caveats;
};

// Doubles the heap until it will do, then bisects, down to the 2 MB by which a JVM sizes it. So the answer will do and
// the size below it will not; where cost does not fall steadily with size, a smaller heap still may.
class HeapSearch {
 public:
  explicit HeapSearch(Scenario scenario, std::function<void(const HeapTrial&)> on_trial = {});

  // Where the search ends: at the reach of compressed pointers.
  [[nodiscard]] Bytes largest() const;
  // Throws InputError if there is none.
  HeapTrial smallest_that_completes();
  std::optional<HeapTrial> smallest_under(double max_gc_percent);

 private:
  std::optional<HeapTrial> search(Bytes from, const std::function<bool(const HeapTrial&)>& will_do);
  const HeapTrial& trial(Bytes heap);

  Scenario scenario_;
  TraceInfo trace_;
  std::function<void(const HeapTrial&)> on_trial_;
  std::map<Bytes, HeapTrial> trials_;
};

}  // namespace gcsim
