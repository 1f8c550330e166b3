#pragma once

#include <cstdint>
#include <string_view>

#include "model/base/units.h"
#include "model/config/jdks/startup.h"

namespace gcsim {

// Major versions, both ends included.
struct JdkSpan {
  static constexpr unsigned kOldest = 6;
  static constexpr unsigned kNoEnd = 1000;

  unsigned first = kOldest;
  unsigned last = kNoEnd;

  [[nodiscard]] constexpr bool has(unsigned version) const { return first <= version && version <= last; }
  [[nodiscard]] constexpr bool covers(JdkSpan other) const { return has(other.first) && has(other.last); }
};

enum class ClassMetadata : std::uint8_t { permanent_generation, metaspace };

// How a thread's share of eden is measured, by which its TLABs are sized.
enum class TlabShare : std::uint8_t { refills_times_size, bytes_allocated };

// In which order a full collection marks the roots and the heads of two lists, the pending references and the
// finalizers. That decides which referents are already marked when their references are reached.
enum class RootOrder : std::uint8_t {
  one_by_one,   // The lists and then the roots, each followed to its end.
  lists_first,  // The same, but all roots are marked before any is followed.
  roots_first,  // The lists wait below the roots on the stack, and so come before the rest of any long array.
};

// When Parallel tests whether the program does little but collect.
enum class OverheadCheck : std::uint8_t { when_both_generations_want_more, after_each_full_collection };

enum class CmsResizing : std::uint8_t { grow_to_free_ratio, like_tenured };

enum class LogFormat : std::uint8_t { classic_of_7, classic_of_8, unified };

// What a JDK asks the promotion average, and what it gives it. Each set was checked against logs of its JDK.
// Replays and logs read these. The collectors themselves follow JDK 8's, which every simulated JDK has so far.
struct PromotionRules {
  // The JDK that they are named after, in the column `rules_jdk`.
  unsigned jdk;

  // A Parallel sample includes the padded average size of the objects that went straight to the old generation.
  bool parallel_samples_pretenured;
  // Parallel collects fully after a scavenge that leaves less free than the padded average.
  bool parallel_asks_after_scavenge;
  // Otherwise only the old generation's committed space is room for a scavenge.
  bool parallel_counts_room_to_grow;
  // Serial logs a young step that it refuses, and Parallel gives the cause Ergonomics. Otherwise there is only a full
  // collection, for the same cause as a young one.
  bool logs_refusals;
  // A full collection follows a young one that made the old generation grow, or did not make room for the object.
  // Otherwise only the last ditch does.
  bool full_follows_young;
  // Serial tries no young collection after a full one that left objects in eden and a young one unsafe.
  bool serial_remembers_tight_heap;
  // Serial's sample is the old generation's growth in every full collection, and there is none for a young one that was
  // refused or failed.
  bool serial_samples_full_collections;
};

// A profile: all that sets one JDK's algorithms apart, so that no rule asks for a version number. Each has a file in
// this folder, written as changes to the one before. How its flags differ is in flag_lives.cpp.
struct Jdk {
  unsigned version;
  std::string_view release;  // The update that is modelled.
  bool is_simulated;

  StartupRules startup;
  ClassMetadata class_metadata;

  // Any collector.
  Duration clock_tick;  // The step of the counter that the timers read.
  TlabShare tlab_share;
  bool clears_phantom_references;      // Otherwise a phantom reference keeps its referent.
  std::uint32_t marking_array_stride;  // Slots of an array that a full collection pushes at a time.
  bool marks_pending_list_first;       // Otherwise the finalizer list comes before it.
  LogFormat log_format;

  // Particular collectors.
  PromotionRules promotion_rules;
  bool par_new_stops_promoting_on_failure;  // Into CMS.
  bool par_new_keeps_threshold_on_failure;
  CmsResizing cms_resizing;  // After a full collection.
  RootOrder parallel_old_root_order;
  OverheadCheck overhead_check;

  [[nodiscard]] constexpr bool has_permanent_generation() const {
    return class_metadata == ClassMetadata::permanent_generation;
  }

  // There is one profile for each version.
  friend constexpr bool operator==(const Jdk& a, const Jdk& b) { return a.version == b.version; }
  friend constexpr auto operator<=>(const Jdk& a, const Jdk& b) { return a.version <=> b.version; }
};

}  // namespace gcsim
