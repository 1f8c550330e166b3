#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/base/units.h"
#include "model/config/cost_factors.h"

namespace gcsim {

struct JvmSetup;

// What each piece of work costs one thread, in virtual time. `scripts/validate pauses` fits the values to real
// programs under Serial on JDK 21, and each collector's descriptor has factors on them.
struct CostTable {
  Picoseconds jvm_start{40'000'000'000};
  Picoseconds allocate_byte{250};
  Picoseconds touch_page{2'500'000};

  Picoseconds young_pause{70'000'000};
  Picoseconds young_class{47'000};
  Picoseconds new_class{560'000};
  Picoseconds cold_start{1'300'000'000};
  Picoseconds copy_object{18'000};
  Picoseconds copy_byte{120};
  Picoseconds promote_object{18'000};
  Picoseconds promote_object_cms{47'000};
  Picoseconds promote_byte{120};
  Picoseconds scan_byte{290};
  Picoseconds array_chunk{};
  Picoseconds copy_distant{};
  Picoseconds cache_miss{62'000};
  Picoseconds clean_card{1'000};
  Picoseconds dirty_card{600'000};
  Picoseconds merge_card{20'000};
  Picoseconds free_region{2'000'000};

  Picoseconds discover_reference{15'000};
  Picoseconds reference_phase{5'000};

  Picoseconds full_pause{1'100'000'000};
  Picoseconds full_class{1'650'000};
  Picoseconds first_full_class{2'050'000};
  Picoseconds mark_object{7'800};
  Picoseconds mark_object_parallel{14'000};
  Picoseconds mark_byte{310};
  Picoseconds compact_object{3'100};
  Picoseconds compact_object_parallel{19'000};
  Picoseconds update_object{5'400};
  Picoseconds walk_object{6'200};
  Picoseconds compact_byte{1'000};

  Picoseconds steal_attempt{50'000};

  Picoseconds cms_pause{200'000'000};
  Picoseconds scan_young_object{10'000};
  Picoseconds mark_byte_cms{310};
  Picoseconds mark_object_g1{30'000};
  Picoseconds mark_distant_g1{220'000};
  Picoseconds remark_class{1'200'000};
  Picoseconds sweep_block{15'000};
  Picoseconds reset_card{3'000};

  friend auto operator<=>(const CostTable&, const CostTable&) = default;
};

// How often a cost can be charged, at most. A step, such as a card, a page or a reference, is no smaller than an
// object.
enum class Charged : std::uint8_t { once, per_class, per_object, per_step, per_byte };

struct CostEntry {
  std::string_view name;
  Picoseconds CostTable::*field;
  Charged charged;
  CostFactor group;  // Null if it is in none.
  std::string_view help;
};

inline constexpr std::array kCostEntries{
    CostEntry{"jvm_start", &CostTable::jvm_start, Charged::once, nullptr,
              "Starting the JVM, before the program's first event."},
    CostEntry{"allocate_byte", &CostTable::allocate_byte, Charged::per_byte, nullptr,
              "The program allocating one byte."},
    CostEntry{"touch_page", &CostTable::touch_page, Charged::per_step, &CostFactors::paging,
              "A collector's first write to 4 KiB of the heap, unless `-XX:+AlwaysPreTouch` is on. A recording has its "
              "machine's."},
    CostEntry{"young_pause", &CostTable::young_pause, Charged::once, &CostFactors::young_fixed,
              "The fixed part of a young collection."},
    CostEntry{"young_class", &CostTable::young_class, Charged::per_class, &CostFactors::young_fixed,
              "What each loaded class adds to that, with its strings and compiled code."},
    CostEntry{"new_class", &CostTable::new_class, Charged::per_class, &CostFactors::copying,
              "What each class that was loaded since the last collection adds to a young one."},
    CostEntry{"cold_start", &CostTable::cold_start, Charged::once, &CostFactors::young_fixed,
              "What a young collection loses to cold caches and other threads, after 200 ms without a collection. A "
              "shorter time costs less, in proportion, and it at most doubles the copying."},
    CostEntry{"copy_object", &CostTable::copy_object, Charged::per_object, &CostFactors::copying,
              "Copying one object to a survivor space."},
    CostEntry{"copy_byte", &CostTable::copy_byte, Charged::per_byte, &CostFactors::copying,
              "Copying one byte to a survivor space."},
    CostEntry{"promote_object", &CostTable::promote_object, Charged::per_object, &CostFactors::copying,
              "Promoting one object."},
    CostEntry{"promote_object_cms", &CostTable::promote_object_cms, Charged::per_object, &CostFactors::copying,
              "Promoting one object into the CMS free lists."},
    CostEntry{"promote_byte", &CostTable::promote_byte, Charged::per_byte, &CostFactors::copying,
              "Promoting one byte."},
    CostEntry{"scan_byte", &CostTable::scan_byte, Charged::per_byte, &CostFactors::copying,
              "Scanning one byte of a copy that has slots, beyond the cost of the object."},
    CostEntry{"array_chunk", &CostTable::array_chunk, Charged::per_step, &CostFactors::copying,
              "Queueing one chunk of a long array that Parallel or ParNew has copied."},
    CostEntry{"copy_distant", &CostTable::copy_distant, Charged::per_object, &CostFactors::copying,
              "Waiting for memory, to copy or promote an object that lies far from the last few."},
    CostEntry{"cache_miss", &CostTable::cache_miss, Charged::per_object, &CostFactors::copying,
              "What that adds if eden holds 32 MB or more, and so has left the cache. A smaller eden adds less, in "
              "proportion."},
    CostEntry{"clean_card", &CostTable::clean_card, Charged::per_step, &CostFactors::copying,
              "Passing over one clean card."},
    CostEntry{"dirty_card", &CostTable::dirty_card, Charged::per_step, &CostFactors::copying,
              "Scanning one dirty card."},
    CostEntry{"merge_card", &CostTable::merge_card, Charged::per_step, &CostFactors::copying,
              "Taking one card from a remembered set or the log of G1."},
    CostEntry{"free_region", &CostTable::free_region, Charged::per_step, &CostFactors::young_fixed,
              "Preparing and freeing one region that G1 collects."},
    CostEntry{"discover_reference", &CostTable::discover_reference, Charged::per_step, &CostFactors::copying,
              "Deciding whether to discover one reference, and listing it."},
    CostEntry{"reference_phase", &CostTable::reference_phase, Charged::per_step, &CostFactors::copying,
              "Taking one reference through one phase or enqueueing it, or visiting one JNI weak handle."},
    CostEntry{"full_pause", &CostTable::full_pause, Charged::once, &CostFactors::full_fixed,
              "The fixed part of a full collection."},
    CostEntry{"full_class", &CostTable::full_class, Charged::per_class, &CostFactors::full_fixed,
              "What each loaded class adds to that."},
    CostEntry{"first_full_class", &CostTable::first_full_class, Charged::per_class, &CostFactors::compacting,
              "What each loaded class adds to the first collection of Parallel Old."},
    CostEntry{"mark_object", &CostTable::mark_object, Charged::per_object, &CostFactors::marking,
              "Marking one object."},
    CostEntry{"mark_object_parallel", &CostTable::mark_object_parallel, Charged::per_object, &CostFactors::marking,
              "Marking one object in Parallel Old."},
    CostEntry{"mark_byte", &CostTable::mark_byte, Charged::per_byte, &CostFactors::marking,
              "Scanning one byte of a marked object that has slots, beyond the cost of the object."},
    CostEntry{"compact_object", &CostTable::compact_object, Charged::per_object, &CostFactors::compacting,
              "Compacting one live object, beyond walking over it and scanning it."},
    CostEntry{"compact_object_parallel", &CostTable::compact_object_parallel, Charged::per_object,
              &CostFactors::compacting, "Compacting one live object in Parallel Old."},
    CostEntry{"update_object", &CostTable::update_object, Charged::per_object, &CostFactors::compacting,
              "Updating one object in the dense prefix of Parallel Old."},
    CostEntry{"walk_object", &CostTable::walk_object, Charged::per_object, &CostFactors::compacting,
              "Stepping over one object, dead or alive, in a serial compaction or in eden after a failed promotion."},
    CostEntry{"compact_byte", &CostTable::compact_byte, Charged::per_byte, &CostFactors::compacting,
              "Moving one byte in a compaction."},
    CostEntry{"steal_attempt", &CostTable::steal_attempt, Charged::per_step, nullptr,
              "One attempt of a GC worker to steal work."},
    CostEntry{"cms_pause", &CostTable::cms_pause, Charged::once, &CostFactors::cycle_pauses,
              "The fixed part of a pause of a concurrent cycle."},
    CostEntry{"scan_young_object", &CostTable::scan_young_object, Charged::per_object, &CostFactors::cycle_pauses,
              "Scanning one young object, dead or alive, in a CMS initial mark or remark."},
    CostEntry{"mark_byte_cms", &CostTable::mark_byte_cms, Charged::per_byte, &CostFactors::marking,
              "In a concurrent cycle, takes the place of `mark_byte`."},
    CostEntry{"mark_object_g1", &CostTable::mark_object_g1, Charged::per_object, &CostFactors::marking,
              "In a G1 cycle, takes the place of `mark_object`."},
    CostEntry{"mark_distant_g1", &CostTable::mark_distant_g1, Charged::per_object, &CostFactors::marking,
              "In a G1 cycle, waiting for an object that lies far from the last few."},
    CostEntry{"remark_class", &CostTable::remark_class, Charged::per_class, &CostFactors::cycle_pauses,
              "What each loaded class adds to a remark of G1, which unloads classes."},
    CostEntry{"sweep_block", &CostTable::sweep_block, Charged::per_object, &CostFactors::sweeping,
              "Sweeping one object or free chunk."},
    CostEntry{"reset_card", &CostTable::reset_card, Charged::per_step, &CostFactors::sweeping,
              "Clearing the CMS marks of one card."},
};

CostTable scaled(CostTable costs, const CostFactors& factors);
// The table, with the factors of its collector on its JDK.
CostTable default_costs(const JvmSetup& jvm, const CostTable& table = {});

}  // namespace gcsim
