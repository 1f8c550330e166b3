#pragma once

// How the JDKs differ in what they ask the promotion average and what they give it. The model follows the first row;
// the others serve to judge real logs.

#include <array>

namespace gcsim {

// Each row was checked against logs of the JDK that it is named after.
struct JdkRules {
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

inline constexpr JdkRules kRulesOfJdk8{.jdk = 8,
                                       .parallel_samples_pretenured = true,
                                       .parallel_asks_after_scavenge = true,
                                       .parallel_counts_room_to_grow = false,
                                       .logs_refusals = true,
                                       .full_follows_young = true,
                                       .serial_remembers_tight_heap = true,
                                       .serial_samples_full_collections = false};

// Each is the one before, with its changes.
inline constexpr std::array kJdkRules = [] {
  JdkRules jdk11 = kRulesOfJdk8;
  jdk11.jdk = 11;
  jdk11.parallel_samples_pretenured = false;

  JdkRules jdk17 = jdk11;
  jdk17.jdk = 17;
  jdk17.parallel_asks_after_scavenge = false;  // JDK-8319713

  JdkRules jdk21 = jdk17;
  jdk21.jdk = 21;
  jdk21.parallel_counts_room_to_grow = true;  // JDK-8328744

  JdkRules jdk25 = jdk21;
  jdk25.jdk = 25;
  jdk25.logs_refusals = false;
  jdk25.full_follows_young = false;
  jdk25.serial_remembers_tight_heap = false;
  jdk25.serial_samples_full_collections = true;  // JDK-8332516
  return std::array{kRulesOfJdk8, jdk11, jdk17, jdk21, jdk25};
}();

// The row of that name, or else JDK 8's.
constexpr const JdkRules& rules_named(unsigned jdk) {
  for (const JdkRules& rules : kJdkRules) {
    if (rules.jdk == jdk) return rules;
  }
  return kJdkRules.front();
}

}  // namespace gcsim
