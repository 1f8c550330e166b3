#include <array>

#include "model/collectors/g1/g1_collector.h"
#include "model/collectors/g1/g1_ergonomics.h"
#include "model/collectors/g1/g1_flags.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/collectors/registration.h"

namespace gcsim {
namespace {

constexpr std::array kG1SelectingFlags{SelectingFlag{kUseG1GC.name}};

CollectorVariant g1_variant(const Flags& /*flags*/) { return {.pairing = "G1", .has_workers = true}; }

}  // namespace

const CollectorDescriptor G1Collector::kDescriptor{
    .name = "g1",
    .title = "G1",
    .jdks = {.first = 11},
    .selecting_flags = kG1SelectingFlags,
    .own_flags = kG1Flags,
    .rules = kG1Rules,
    .apply_ergonomics = apply_g1_ergonomics,
    .make = make_collector<G1Collector>,
    .variant_of = g1_variant,
    .is_checked_against_hotspot = true,
    .has_gc_workers = true,
    .has_concurrent_cycles = true,
};

template const CollectorDescriptor& descriptor_of<G1Collector>();

}  // namespace gcsim
