#include "reports/gc_log/unified_jvm_lines.h"

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/collectors/g1/g1_flags.h"
#include "model/config/flag_spec.h"
#include "model/config/heap_limits.h"
#include "reports/gc_log/unified_style.h"

namespace gcsim {
namespace {

// Where Linux usually lets a JVM put its heap: as high as the cheapest encoding of pointers reaches, and above 2 GB.
struct HeapPlace {
  Bytes bottom;
  std::string_view encoding{};  // None if pointers are not compressed.
  std::string_view details{};
};

HeapPlace place_of_heap(const JvmSetup& jvm) {
  const Bytes size = jvm.flags.max_heap_size;
  if (jvm.layout.slot == Bytes{kBytesPerWord}) return {Bytes{0x7f00'0000'0000} - size};
  if (size <= 2 * kGiB) return {4 * kGiB - size, "32-bit"};
  if (size <= 30 * kGiB) return {32 * kGiB - size, "Zero based", ", Oop shift amount: 3"};
  return {64 * kGiB + kHeapAlignment, "Non-zero disjoint base", ": 0x0000001000000000, Oop shift amount: 3"};
}

// In the largest unit that divides it.
std::string exact_size(Bytes size) {
  for (const auto& [unit, letter] : {std::pair{kGiB, 'G'}, {kMiB, 'M'}, {kKiB, 'K'}}) {
    if (size == align_down(size, unit)) return fmt::format("{}{}", size / unit, letter);
  }
  return fmt::format("{}B", size.count);
}

// In the largest unit that leaves three digits.
std::string rough_size(Bytes size) {
  for (const auto& [unit, letter] : {std::pair{kGiB, 'G'}, {kMiB, 'M'}}) {
    if (size >= 100 * unit) return fmt::format("{}{}", size / unit, letter);
  }
  return fmt::format("{}K", size / kKiB);
}

void describe_jvm(UnifiedOutput& out, const JvmSetup& jvm) {
  const auto say = [&](std::string_view message) { out.write("gc,init", message); };
  const bool is_parallel = jvm.has_part(part::kScavenge);
  const std::string_view encoding = place_of_heap(jvm).encoding;
  say(fmt::format("Version: {}-gcsim (release)", jvm.jdk.release));
  say(fmt::format("CPUs: {0} total, {0} available", jvm.machine.processors));
  say("Memory: " + rough_size(jvm.machine.memory));
  say("Large Page Support: Disabled");
  say("NUMA Support: Disabled");
  say(encoding.empty() ? "Compressed Oops: Disabled" : fmt::format("Compressed Oops: Enabled ({})", encoding));
  if (is_parallel) say("Alignments: Space 512K, Generation 512K, Heap " + exact_size(kHeapAlignment));
  const Bytes region = jvm.geometry.region_size;
  if (region > Bytes{}) say("Heap Region Size: " + exact_size(region));
  say("Heap Min Capacity: " + exact_size(jvm.flags.min_heap_size));
  say("Heap Initial Capacity: " + exact_size(jvm.flags.initial_heap_size));
  say("Heap Max Capacity: " + exact_size(jvm.flags.max_heap_size));
  say("Pre-touch: Disabled");
  // Serial has none, but repeats the flag if it is given.
  if (jvm.flags.parallel_gc_threads > 0) say(fmt::format("Parallel Workers: {}", jvm.flags.parallel_gc_threads));
  if (region == Bytes{}) return;
  say(fmt::format("Concurrent Workers: {}", jvm.flags.conc_gc_threads));
  say(fmt::format("Concurrent Refinement Workers: {}", kG1ConcRefinementThreads.value_in(jvm.flags)));
  const std::uint64_t interval = kG1PeriodicGCInterval.value_in(jvm.flags);
  say(interval == 0 ? "Periodic GC: Disabled" : "Periodic GC: Enabled");
  if (interval > 0) say(fmt::format("Periodic GC Interval: {}ms", interval));
}

// The block "Heap".
class HeapPicture {
 public:
  HeapPicture(const JvmSetup& jvm, const event::Exited& heap)
      : jvm_(jvm),
        heap_(heap),
        style_(unified_style_of(jvm.jdk.log_format)),
        is_parallel_(jvm.has_part(part::kScavenge)) {
    const Bytes bottom = place_of_heap(jvm).bottom;
    young_bottom_ = is_parallel_ ? bottom + jvm.geometry.old.max : bottom;
    old_bottom_ = is_parallel_ ? bottom : bottom + jvm.geometry.young.max;
  }

  [[nodiscard]] std::vector<std::string> lines() const {
    std::vector<std::string> lines = jvm_.geometry.has_regions() ? regions() : generations();
    // A trace loads no classes.
    const std::string metadata =
        fmt::format("used 0K, {}committed 0K, reserved 0K", style_.has_metaspace_capacity ? "capacity 0K, " : "");
    lines.push_back(" Metaspace       " + metadata);
    if (has_class_space(jvm_.layout)) lines.push_back("  class space    " + metadata);
    return lines;
  }

 private:
  [[nodiscard]] std::vector<std::string> generations() const {
    std::vector<std::string> lines{"Heap",
                                   young(),
                                   young_space("eden", heap_.eden),
                                   young_space("from", heap_.from),
                                   young_space("to  ", heap_.to),
                                   old()};
    if (!jvm_.has_part(part::kCms)) lines.push_back(old_space());
    return lines;
  }

  [[nodiscard]] std::vector<std::string> regions() const {
    const Bytes region = jvm_.geometry.region_size;
    const Bytes survivors = heap_.from.size.capacity;
    const Bytes young = align_up(heap_.eden.size.used, region) + survivors;
    const Bytes limit = jvm_.geometry.old.max;
    return {"Heap",
            fmt::format(" garbage-first heap   total {}{}K, used {}K {}",
                        style_.is_brief_at_exit ? fmt::format("reserved {}K, committed ", limit / kKiB) : "",
                        (heap_.eden.size.capacity + survivors + heap_.old.capacity) / kKiB,
                        (heap_.eden.size.used + heap_.from.size.used + heap_.old.used) / kKiB,
                        bounds(young_bottom_, {limit})),
            fmt::format("  region size {}K, {} young ({}K), {} survivors ({}K)", region / kKiB, young / region,
                        young / kKiB, survivors / region, survivors / kKiB)};
  }

  static std::string bounds(Bytes bottom, std::initializer_list<Bytes> offsets, std::string_view separator = ", ") {
    std::vector<std::uint64_t> addresses{bottom.count};
    for (const Bytes offset : offsets) addresses.push_back((bottom + offset).count);
    return fmt::format("[{:#018x})", fmt::join(addresses, separator));
  }

  static std::string generation(std::string_view name, Occupancy size, const std::string& range) {
    return fmt::format(" {} total {}K, used {}K {}", name, size.capacity / kKiB, size.used / kKiB, range);
  }

  [[nodiscard]] std::string space(std::string_view name, Occupancy size, const std::string& range) const {
    return fmt::format("  {} space {}K, {:{}}% used {}", name, size.capacity / kKiB,
                       100 * size.used / std::max(size.capacity, Bytes{1}), is_parallel_ ? 1 : 3, range);
  }

  [[nodiscard]] std::string young() const {
    const std::string_view name = is_parallel_                   ? "PSYoungGen     "
                                  : jvm_.has_part(part::kParNew) ? "par new generation  "
                                  : style_.is_brief_at_exit      ? "DefNew    "
                                                                 : "def new generation  ";
    const auto end_of = [](const SpaceExtent& each) { return each.bottom + each.size.capacity; };
    return generation(
        name, {heap_.eden.size.used + heap_.from.size.used, heap_.eden.size.capacity + heap_.from.size.capacity},
        bounds(young_bottom_, {std::max(end_of(heap_.from), end_of(heap_.to)), jvm_.geometry.young.max}));
  }

  [[nodiscard]] std::string young_space(std::string_view name, const SpaceExtent& extent) const {
    return space(
        name, extent.size,
        bounds(young_bottom_ + extent.bottom, {extent.size.used, extent.size.capacity}, is_parallel_ ? "," : ", "));
  }

  [[nodiscard]] std::string old() const {
    const std::string_view name = jvm_.has_part(part::kParallelOld) ? "ParOldGen      "
                                  : is_parallel_                    ? "PSOldGen       "
                                  : jvm_.has_part(part::kCms)       ? "concurrent mark-sweep generation"
                                  : style_.is_brief_at_exit         ? "Tenured   "
                                                                    : "tenured generation  ";
    return generation(name, heap_.old, bounds(old_bottom_, {heap_.old.capacity, jvm_.geometry.old.max}));
  }

  [[nodiscard]] std::string old_space() const {
    const auto [used, capacity] = heap_.old;
    if (is_parallel_) return space("object", heap_.old, bounds(old_bottom_, {used, capacity}, ","));
    if (style_.is_brief_at_exit) return space("the ", heap_.old, bounds(old_bottom_, {used, capacity}));
    constexpr Bytes kOffsetTableStep{512};
    return space(" the", heap_.old,
                 bounds(old_bottom_, {used, align_up(std::max(used, Bytes{1}), kOffsetTableStep), capacity}));
  }

  const JvmSetup& jvm_;
  const event::Exited& heap_;
  UnifiedStyle style_;
  bool is_parallel_;
  Bytes young_bottom_;
  Bytes old_bottom_;
};

}  // namespace

void write_start_up(UnifiedOutput& out, const JvmSetup& jvm) {
  const UnifiedStyle style = unified_style_of(jvm.jdk.log_format);
  if (style.names_card_size) out.write("gc,init", "CardTable entry size: 512");
  if (!style.describes_jvm && jvm.geometry.has_regions()) {
    out.write("gc,heap", "Heap region size: " + exact_size(jvm.geometry.region_size));
  }
  out.write("gc", fmt::format("Using {}", jvm.has_part(part::kCms) ? "Concurrent Mark Sweep" : jvm.collector->title));
  if (style.describes_jvm) {
    describe_jvm(out, jvm);
  } else if (const HeapPlace place = place_of_heap(jvm); !place.encoding.empty()) {
    out.write("gc,heap,coops",
              fmt::format("Heap address: {:#018x}, size: {} MB, Compressed Oops mode: {}{}", place.bottom.count,
                          jvm.flags.max_heap_size / kMiB, place.encoding, place.details));
  }
  if (style.names_object_headers && has_class_space(jvm.layout)) {
    out.write("gc,metaspace", fmt::format("UseCompressedClassPointers 1, UseCompactObjectHeaders {:d}",
                                          jvm.layout.instance_header == Bytes{kBytesPerWord}));
  }
}

void write_exit(UnifiedOutput& out, const JvmSetup& jvm, const event::Exited& heap) {
  const std::string_view tags = unified_style_of(jvm.jdk.log_format).is_brief_at_exit ? "gc,exit" : "gc,heap,exit";
  out.uptime = heap.uptime;
  out.number.reset();
  for (const std::string& line : HeapPicture(jvm, heap).lines()) out.write(tags, line);
}

}  // namespace gcsim
