#include "model/config/ergonomics.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/config/constraints.h"
#include "model/config/heap_limits.h"
#include "model/config/jdks/flag_lives.h"

namespace gcsim {
namespace {

bool is_server_class(const Machine& machine) { return machine.processors >= 2 && machine.memory >= 1792 * kMiB; }

// Past eight processors, more workers bring less.
unsigned default_worker_count(const Machine& machine) {
  return machine.processors <= 8 ? machine.processors : 8 + (machine.processors - 8) * 5 / 8;
}

Bytes percent_of(Bytes size, double percent) { return {static_cast<std::uint64_t>(as_number(size) * percent / 100)}; }

Bytes wanted_max_heap(Bytes memory, const Flags& flags) {
  constexpr Bytes kSmallHeap{130862280};
  const Bytes on_small_machine = percent_of(memory, flags.min_ram_percentage);
  return on_small_machine < kSmallHeap ? on_small_machine
                                       : std::max(percent_of(memory, flags.max_ram_percentage), kSmallHeap);
}

bool gives_ram_flag(const Request& request) {
  constexpr auto kRamFlags = std::to_array<FlagField>(
      {&Flags::max_ram, &Flags::initial_ram_fraction, &Flags::max_ram_fraction, &Flags::min_ram_fraction,
       &Flags::initial_ram_percentage, &Flags::max_ram_percentage, &Flags::min_ram_percentage});
  return std::ranges::any_of(kRamFlags, [&](FlagField field) { return request.gives(field); });
}

ObjectLayout layout_of(const Flags& flags, const StartupRules& rules) {
  const Bytes header{flags.use_compact_object_headers ? 8U : flags.use_compressed_class_pointers ? 12U : 16U};
  const Bytes with_length = header + Bytes{4};
  return {.instance_header = header,
          .array_header = rules.word_aligns_array_elements ? align_up(with_length, Bytes{kBytesPerWord}) : with_length,
          .slot = Bytes{flags.use_compressed_oops ? 4U : 8U}};
}

void check_heap_sizes(const GenerationSizes& heap) {
  if (heap.initial > heap.max) {
    throw InputError(fmt::format("the initial heap (-Xms, {}) is larger than the maximum (-Xmx, {})",
                                 java_size(heap.initial), java_size(heap.max)));
  }
  if (heap.min > heap.initial) {
    throw InputError(fmt::format("InitialHeapSize ({}) is below the minimum that -Xms sets ({})",
                                 java_size(heap.initial), java_size(heap.min)));
  }
  if (heap.min < kMiB) {
    throw InputError(
        fmt::format("the heap ({} bytes) must be at least 1m; a size with no k, m or g is in bytes", heap.min.count));
  }
}

}  // namespace

void Ergonomics::apply() {
  settle_shared_flags();
  setup.collector = choose_collector();
  require_modelled(setup.collector);
  setup.collector->apply_ergonomics(*this);
  if (setup.jdk.startup.only_parallel_scavenges_before_full && !setup.has_part(part::kScavenge)) {
    unless_given(&Flags::scavenge_before_full_gc, false);
  }
  settle_layout();
  if (setup.jdk.startup.checks_constraints) check_constraints(*this);
}

void Ergonomics::settle_shared_flags() {
  if (flags.active_processor_count > 0) setup.machine.processors = static_cast<unsigned>(flags.active_processor_count);
  const StartupRules& rules = setup.jdk.startup;
  if (rules.bounds_initial_tenuring_threshold) {
    unless_given(&Flags::initial_tenuring_threshold,
                 std::min(flags.initial_tenuring_threshold, flags.max_tenuring_threshold));
  }
  // Constraints are checked last, on the values that the collector has chosen.
  if (!rules.checks_constraints) {
    if (rules.bounds_initial_tenuring_threshold)
      require_order(&Flags::initial_tenuring_threshold, &Flags::max_tenuring_threshold);
    require_order(&Flags::min_heap_free_ratio, &Flags::max_heap_free_ratio);
  }
  if (flags.gc_time_limit == 100) flags.use_gc_overhead_limit = false;
  unless_given(&Flags::max_ram_percentage, 100.0 / flags.max_ram_fraction);
  unless_given(&Flags::min_ram_percentage, 100.0 / flags.min_ram_fraction);
  unless_given(&Flags::initial_ram_percentage, 100.0 / flags.initial_ram_fraction);
}

CollectorKind Ergonomics::choose_collector() const {
  const std::vector<CollectorChoice> chosen = request.collector_choices();
  if (chosen.size() > 1) {
    throw InputError(fmt::format("-XX:+{} and -XX:+{} ask for different collectors; expected one of them",
                                 chosen[0].flag, chosen[1].flag));
  }
  if (!chosen.empty()) return chosen.front().collector;
  const StartupRules& rules = setup.jdk.startup;
  const CollectorKind client = find_collector(rules.client_collector).value();
  const CollectorKind usual = is_server_class(setup.machine) ? find_collector(rules.server_collector).value() : client;
  const FlagSpec& flag = *find_flag(usual->selecting_flags.front().name);
  const bool declined = request.gives(flag.field);
  if (!rules.turns_on_default_collector) return declined && rules.can_decline_default_collector ? client : usual;
  if (declined)
    throw InputError(fmt::format("-XX:-{} turns off the default collector, and no other is chosen", flag.name));
  flag.set(flags, "true");
  return usual;
}

void Ergonomics::require_modelled(CollectorKind collector) const {
  const unsigned version = setup.jdk.version;
  if (collector->jdks.has(version)) return;
  const std::string_view flag = collector->selecting_flags.front().name;
  if (!flag_works_in(flag, version)) {
    throw InputError(fmt::format("JDK {} has no {} collector", version, collector->title));
  }
  throw UnmodelledCollectorError(fmt::format(
      "-XX:+{0}: gcsim does not model the {1} of JDK {2}. Name a later JDK, with `--jdk {3}` for `gcsim flags` or "
      "`--set jdk={3}` for a scenario, or give another collector",
      flag, collector->title, version, std::max(collector->jdks.first, collector->earliest_rules)));
}

void Ergonomics::settle_layout() {
  const auto turn_off = [&](bool Flags::*flag, std::string_view reason) {
    if (flags.*flag && request.gives(flag)) {
      warnings.push_back(fmt::format("-XX:+{}: a JVM turns it off without {}", flag_of(flag).name, reason));
    }
    flags.*flag = false;
  };
  if (setup.jdk.startup.class_pointers_follow_oops && !flags.use_compressed_oops) {
    turn_off(&Flags::use_compressed_class_pointers, "UseCompressedOops");
  }
  if (!flags.use_compressed_class_pointers) turn_off(&Flags::use_compact_object_headers, "UseCompressedClassPointers");
  setup.layout = layout_of(flags, setup.jdk.startup);
}

void Ergonomics::require_order(unsigned Flags::*low, unsigned Flags::*high) const {
  if (flags.*low <= flags.*high) return;
  throw InputError(
      fmt::format("{} ({}) must not be above {} ({})", flag_of(low).name, flags.*low, flag_of(high).name, flags.*high));
}

void Ergonomics::count_workers() {
  setup.worker_count_is_dynamic = flags.use_dynamic_number_of_gc_threads && !request.gives(&Flags::parallel_gc_threads);
  unless_given(&Flags::parallel_gc_threads, default_worker_count(setup.machine));
  if (flags.parallel_gc_threads == 0) throw InputError("-XX:ParallelGCThreads=0: this collector needs at least 1");
}

// The default stays where compressed pointers reach, unless the flags give them up.
Bytes Ergonomics::default_max_heap(Bytes memory, Bytes alignment, bool may_outgrow_pointers) {
  constexpr Bytes kLowestHeapAddress = 2 * kGiB;
  const Bytes wanted = wanted_max_heap(memory, flags);
  const Bytes reach = largest_compressed_heap(setup.jdk, alignment) - kLowestHeapAddress;
  if (wanted > reach && may_outgrow_pointers) unless_given(&Flags::use_compressed_oops, false);
  return flags.use_compressed_oops ? std::min(wanted, reach) : wanted;
}

// Models Arguments::set_use_compressed_oops and set_heap_size.
GenerationSizes Ergonomics::choose_heap_sizes(Bytes alignment) {
  GenerationSizes heap{flags.min_heap_size, flags.initial_heap_size, flags.max_heap_size};
  const Bytes reach = largest_compressed_heap(setup.jdk, alignment);
  if (std::max({heap.min, heap.initial, heap.max}) > reach) {
    if (flags.use_compressed_oops && request.gives(&Flags::use_compressed_oops)) {
      warnings.push_back(
          fmt::format("-XX:+UseCompressedOops: a JVM turns it off in a heap of over {}", java_size(reach)));
    }
    flags.use_compressed_oops = false;
  }
  const bool is_unlimited = setup.jdk.startup.ram_flags_lift_limits && gives_ram_flag(request);
  if (is_unlimited) unless_given(&Flags::max_ram, setup.machine.memory);
  const Bytes memory = request.gives(&Flags::max_ram) ? flags.max_ram : std::min(setup.machine.memory, flags.max_ram);
  if (!request.gives(&Flags::max_heap_size)) {
    heap.max = std::max(default_max_heap(memory, alignment, is_unlimited),
                        request.gives(&Flags::initial_heap_size) ? heap.initial : heap.min);
  }
  const Bytes least = std::min(flags.new_size + flags.old_size, heap.max);
  if (heap.initial == Bytes{}) {
    heap.initial = std::min(std::max({percent_of(memory, flags.initial_ram_percentage), least, heap.min}), heap.max);
    flags.initial_heap_size = heap.initial;
  }
  if (heap.min == Bytes{}) heap.min = std::min(least, heap.initial);
  check_heap_sizes(heap);
  return heap;
}

}  // namespace gcsim
