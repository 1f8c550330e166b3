#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/base/units.h"

namespace gcsim {

// What each piece of work costs one thread, in virtual time.
struct CostTable {
  Picoseconds jvm_start{40'000'000'000};
  Picoseconds allocate_byte{250};

  Picoseconds young_pause{200'000'000};
  Picoseconds copy_object{23'000};
  Picoseconds copy_byte{100};
  Picoseconds promote_object{23'000};
  Picoseconds promote_object_cms{65'000};
  Picoseconds promote_byte{120};
  Picoseconds scan_byte{};
  Picoseconds array_chunk{};
  Picoseconds copy_distant{};
  Picoseconds clean_card{1'000};
  Picoseconds dirty_card{200'000};

  Picoseconds discover_reference{15'000};
  Picoseconds reference_phase{5'000};

  Picoseconds full_pause{1'000'000'000};
  Picoseconds mark_object{20'000};
  Picoseconds mark_object_parallel{37'000};
  Picoseconds mark_byte{};
  Picoseconds compact_object{35'000};
  Picoseconds compact_object_parallel{50'000};
  Picoseconds update_object{13'000};
  Picoseconds compact_byte{100};

  Picoseconds steal_attempt{50'000};

  Picoseconds cms_pause{200'000'000};
  Picoseconds scan_young_object{10'000};
  Picoseconds mark_byte_cms{};
  Picoseconds sweep_block{15'000};
  Picoseconds reset_card{3'000};

  friend auto operator<=>(const CostTable&, const CostTable&) = default;
};

// How often a cost can be charged, at most. Cards and references count as objects.
enum class Charged : std::uint8_t { once, per_object, per_byte };

struct CostEntry {
  std::string_view name;
  Picoseconds CostTable::*field;
  Charged charged;
  std::string_view help;
};

inline constexpr std::array kCostEntries{
    CostEntry{"jvm_start", &CostTable::jvm_start, Charged::once, "Starting the JVM, before the program's first event."},
    CostEntry{"allocate_byte", &CostTable::allocate_byte, Charged::per_byte, "The program allocating one byte."},
    CostEntry{"young_pause", &CostTable::young_pause, Charged::once, "The fixed part of a young collection."},
    CostEntry{"copy_object", &CostTable::copy_object, Charged::per_object, "Copying one object to a survivor space."},
    CostEntry{"copy_byte", &CostTable::copy_byte, Charged::per_byte, "Copying one byte to a survivor space."},
    CostEntry{"promote_object", &CostTable::promote_object, Charged::per_object, "Promoting one object."},
    CostEntry{"promote_object_cms", &CostTable::promote_object_cms, Charged::per_object,
              "Promoting one object into the CMS free lists."},
    CostEntry{"promote_byte", &CostTable::promote_byte, Charged::per_byte, "Promoting one byte."},
    CostEntry{"scan_byte", &CostTable::scan_byte, Charged::per_byte,
              "Scanning one byte of a copy that has slots, beyond the cost of the object."},
    CostEntry{"array_chunk", &CostTable::array_chunk, Charged::per_object,
              "Queueing one chunk of a long array that Parallel or ParNew has copied."},
    CostEntry{"copy_distant", &CostTable::copy_distant, Charged::per_object,
              "Waiting for memory, to copy or promote an object that lies far from the last few."},
    CostEntry{"clean_card", &CostTable::clean_card, Charged::per_object, "Passing over one clean card."},
    CostEntry{"dirty_card", &CostTable::dirty_card, Charged::per_object, "Scanning one dirty card."},
    CostEntry{"discover_reference", &CostTable::discover_reference, Charged::per_object,
              "Deciding whether to discover one reference, and listing it."},
    CostEntry{"reference_phase", &CostTable::reference_phase, Charged::per_object,
              "Taking one reference through one phase or enqueueing it, or visiting one JNI weak handle."},
    CostEntry{"full_pause", &CostTable::full_pause, Charged::once, "The fixed part of a full collection."},
    CostEntry{"mark_object", &CostTable::mark_object, Charged::per_object, "Marking one object."},
    CostEntry{"mark_object_parallel", &CostTable::mark_object_parallel, Charged::per_object,
              "Marking one object in Parallel Old."},
    CostEntry{"mark_byte", &CostTable::mark_byte, Charged::per_byte,
              "Scanning one byte of a marked object that has slots, beyond the cost of the object."},
    CostEntry{"compact_object", &CostTable::compact_object, Charged::per_object, "Compacting one live object."},
    CostEntry{"compact_object_parallel", &CostTable::compact_object_parallel, Charged::per_object,
              "Compacting one live object in Parallel Old."},
    CostEntry{"update_object", &CostTable::update_object, Charged::per_object,
              "Updating one object in the dense prefix of Parallel Old."},
    CostEntry{"compact_byte", &CostTable::compact_byte, Charged::per_byte, "Moving one byte in a compaction."},
    CostEntry{"steal_attempt", &CostTable::steal_attempt, Charged::per_object,
              "One attempt of a GC worker to steal work."},
    CostEntry{"cms_pause", &CostTable::cms_pause, Charged::once, "The fixed part of a CMS initial mark or remark."},
    CostEntry{"scan_young_object", &CostTable::scan_young_object, Charged::per_object,
              "Scanning one young object, dead or alive, in a CMS initial mark or remark."},
    CostEntry{"mark_byte_cms", &CostTable::mark_byte_cms, Charged::per_byte,
              "In a CMS cycle, takes the place of `mark_byte`."},
    CostEntry{"sweep_block", &CostTable::sweep_block, Charged::per_object, "Sweeping one object or free chunk."},
    CostEntry{"reset_card", &CostTable::reset_card, Charged::per_object, "Clearing the CMS marks of one card."},
};

}  // namespace gcsim
