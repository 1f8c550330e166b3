#pragma once

#include <cstdint>
#include <string_view>

#include "model/base/units.h"
#include "model/config/jdks/algorithms.h"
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

enum class LogFormat : std::uint8_t {
  classic_of_7,
  classic_of_8,
  unified_of_11,
  unified_of_17,
  unified_of_21,
  unified_of_25,
};

// What a JDK asks the promotion average, and what it gives it. The collectors, replays and logs all read these.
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

  StartupRules startup;
  ClassMetadata class_metadata;

  Duration clock_tick;  // The step of the counter that the timers read.
  LogFormat log_format;

  TlabRules tlabs;
  ReferenceRules references;
  MarkingRules marking;
  PromotionRules promotion_rules;
  SerialRules serial;
  CmsRules cms;
  ParallelRules parallel;

  [[nodiscard]] constexpr bool has_permanent_generation() const {
    return class_metadata == ClassMetadata::permanent_generation;
  }

  // There is one profile for each version.
  friend constexpr bool operator==(const Jdk& a, const Jdk& b) { return a.version == b.version; }
  friend constexpr auto operator<=>(const Jdk& a, const Jdk& b) { return a.version <=> b.version; }
};

}  // namespace gcsim
