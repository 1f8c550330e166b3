#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "model/collectors/generational/initial_sizes.h"
#include "model/config/ergonomics.h"

namespace gcsim {

// One for each kind of `HeapSizing`.
void size_generations_or_refuse(Ergonomics& jvm, const GenerationPolicy& policy);
void size_generations_and_correct(Ergonomics& jvm, const GenerationPolicy& policy);
void size_generations_and_balance(Ergonomics& jvm, const GenerationPolicy& policy);

// The steps that they share, in this order. They work from the whole heap inwards: its three sizes, the young
// generation's, the old one's, and a survivor space. Models CollectorPolicy's initialize_flags and
// initialize_size_info.
struct GenerationSizer {
  // Sizes the whole heap, and applies the collector's preference. Generations will be multiples of `size_step`.
  GenerationSizer(Ergonomics& jvm, const GenerationPolicy& wanted, Bytes size_step);

  void align_sizes(Bytes heap_step);
  // NewSize and OldSize give way to a maximum that the user gave; one that the JVM chose gives way to them. Returns
  // whether they gave way.
  bool fit_generations_to_heap();
  void size_young(bool new_size_is_initial);
  // These two matter only if OldSize counts as given.
  void size_old(Bytes least_old, Bytes least_young);
  void finish();

  [[nodiscard]] Bytes whole_steps(Bytes size) const { return std::max(align_down(size, step), step); }
  [[nodiscard]] Bytes smallest_young() const { return 3 * step; }
  [[nodiscard]] Bytes young_share_of(Bytes whole) const {
    return std::max(whole_steps(whole / (flags.new_ratio + 1ULL)), flags.new_size);
  }
  Bytes below_max_heap(Bytes young_size);

  const Request& request;
  const GenerationPolicy& policy;
  Flags& flags;
  std::vector<std::string>& warnings;
  HeapGeometry& geometry;
  GenerationSizes heap;
  Bytes step;
  FlagOrigin new_size_origin;
  bool has_max_new_size;
  bool old_size_given;

 private:
  void prefer_young_size(Bytes most);
};

}  // namespace gcsim
