#include "sim/logs/base/log_dialect.h"

#include <array>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/jvm/hotspot_collectors.h"

namespace gcsim {
namespace {

// Where a log's flags fit two rows, the first is taken. So CMS comes before Serial, which UseParNewGC selects only
// alone.
constexpr std::array kDialects{
    LogDialect{.collector = kCms,
               .announcement = "Using Concurrent Mark Sweep",
               .par_new = ParNewUse::by_default,
               .skips_numbers = true,
               .full_collection_may_only_sweep = true,
               .young_size_depends_on_workers = true,
               .verdicts = VerdictRules::tenured},
    LogDialect{.collector = kSerial,
               .announcement = "Using Serial",
               .par_new = ParNewUse::on_request,
               .logs_old_capacity_before_resizing = true,
               .only_failure_makes_heap_fuller = true,
               .verdicts = VerdictRules::serial},
    LogDialect{.collector = kParallel,
               .announcement = "Using Parallel",
               .own_cause = GcCause::ergonomics,
               .logs_collections_apart = true,
               .totals_show_promotion_failures = true,
               .scavenges_before_requested_full = true,
               .resizes_young_adaptively = true,
               .verdicts = VerdictRules::scavenge,
               .rules_differ_by_update = true},
    LogDialect{.collector = kG1,
               .announcement = "Using G1",
               .totals_show_promotion_failures = true,
               .has_regions = true,
               .earliest_profile = 17},
};

// Such a log has only totals, or only collections of the young generations that Serial and CMS share.
constexpr LogDialect kUnnamedDialect{.collector = std::nullopt, .par_new = ParNewUse::on_request};

constexpr auto kGenerationNames = std::to_array<GenerationName>({
    {.name = "ParNew", .collected_by = CollectionKind::young, .par_new = true},
    {.name = "PSYoungGen", .collected_by = CollectionKind::young, .collector = kParallel},
    {.name = "DefNew", .collected_by = CollectionKind::young, .par_new = false},
    {.name = "ASParNew", .collected_by = CollectionKind::young, .par_new = true},
    {.name = "CMS", .collected_by = CollectionKind::full, .collector = kCms},
    {.name = "Tenured", .collected_by = CollectionKind::full, .collector = kSerial},
    {.name = "ParOldGen", .collected_by = CollectionKind::full, .serial_old = false},
    {.name = "PSOldGen", .collected_by = CollectionKind::full, .serial_old = true},
    {.name = "ASCMS", .collected_by = CollectionKind::full, .collector = kCms},
});

}  // namespace

std::span<const LogDialect> log_dialects() { return kDialects; }

const LogDialect& dialect_of(std::optional<CollectorKind> collector) {
  if (!collector) return kUnnamedDialect;
  for (const LogDialect& dialect : kDialects) {
    if (dialect.collector == collector) return dialect;
  }
  throw InputError(fmt::format("gcsim reads no logs of {}", (*collector)->title));
}

std::span<const GenerationName> generation_names() { return kGenerationNames; }

}  // namespace gcsim
