#pragma once

#include <cstdint>
#include <string_view>

#include "model/config/jvm_setup.h"
#include "reports/gc_log/tlab_lines.h"

namespace gcsim {

// How a pause of Serial or CMS is logged that has a young step and then a full one.
enum class TwoSteps : std::uint8_t {
  nested,        // The full one lies inside the young one, which has the sizes of both.
  sizes_shared,  // They follow each other, and the full one has the sizes of both.
  apart,         // Each has its own sizes. A young step that is refused has no entry.
};

// What sets one JDK's unified log apart. The defaults are those of JDK 11.
struct UnifiedStyle {
  TwoSteps two_steps = TwoSteps::nested;
  FastWaste fast_waste = FastWaste::shown;
  bool describes_jvm = false;  // In lines with the tag `init`.
  bool names_card_size = false;
  bool names_object_headers = false;
  bool numbers_promotion_failure = false;
  bool repeats_threshold_over_ages = true;
  bool counts_references_on_one_line = false;
  bool forwards_in_a_phase = false;  // Parallel's full collection.
  bool is_brief_at_exit = false;
  bool has_metaspace_capacity = true;

  // G1.
  std::string_view cycle_title = "Concurrent Cycle";
  std::string_view rebuild_title = "Concurrent Rebuild Remembered Sets";
  std::string_view evacuation_failure{};  // What the pause's title gains. With none, it has a line of its own.
  int decimals_of_parts = 1;
  bool merges_heap_roots = false;
  bool marking_includes_remark = false;
  bool names_compaction_pause = false;  // Otherwise a full collection has the cause of the pause before it.
  bool has_archive_regions = false;
};

constexpr UnifiedStyle unified_style_of(LogFormat format) {
  UnifiedStyle style;
  if (format >= LogFormat::unified_of_17) {
    style.two_steps = TwoSteps::sizes_shared;
    style.fast_waste = FastWaste::left_out;
    style.describes_jvm = style.numbers_promotion_failure = true;
    style.has_metaspace_capacity = false;
    style.cycle_title = "Concurrent Mark Cycle";
    style.decimals_of_parts = 2;
    style.merges_heap_roots = style.marking_includes_remark = style.names_compaction_pause = true;
    style.has_archive_regions = true;
  }
  if (format >= LogFormat::unified_of_21) {
    style.names_card_size = style.counts_references_on_one_line = true;
    style.rebuild_title = "Concurrent Rebuild Remembered Sets and Scrub Regions";
    style.evacuation_failure = " (Evacuation Failure)";
    style.has_archive_regions = false;
  }
  if (format >= LogFormat::unified_of_25) {
    style.two_steps = TwoSteps::apart;
    style.names_object_headers = style.forwards_in_a_phase = style.is_brief_at_exit = true;
    style.repeats_threshold_over_ages = false;
    style.evacuation_failure = " (Evacuation Failure: Allocation)";
  }
  return style;
}

// Without compressed class pointers, a header is two words, and Metaspace has no class space.
constexpr bool has_class_space(const ObjectLayout& layout) { return layout.instance_header < Bytes{2 * kBytesPerWord}; }

}  // namespace gcsim
