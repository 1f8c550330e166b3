#include "model/config/ergonomics.h"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/config/heap_limits.h"

namespace gcsim {
namespace {

bool is_server_class(const Machine& machine) { return machine.processors >= 2 && machine.memory >= 1792 * kMiB; }

// Past eight processors, more workers bring less.
unsigned default_worker_count(const Machine& machine) {
  return machine.processors <= 8 ? machine.processors : 8 + (machine.processors - 8) * 5 / 8;
}

Bytes percent_of(Bytes size, double percent) {
  return {static_cast<std::uint64_t>(static_cast<double>(size.count) * percent / 100)};
}

Bytes default_max_heap(Bytes memory, const JvmSetup& setup) {
  constexpr Bytes kSmallHeap{130862280};
  constexpr Bytes kLowestHeapAddress = 2 * kGiB;
  const Bytes on_small_machine = percent_of(memory, setup.flags.min_ram_percentage);
  const Bytes wanted = on_small_machine < kSmallHeap
                           ? on_small_machine
                           : std::max(percent_of(memory, setup.flags.max_ram_percentage), kSmallHeap);
  // The default stays where compressed pointers reach.
  return std::min(wanted, largest_compressed_heap(setup.jdk) - kLowestHeapAddress);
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
  if (!setup.collector->jdks.has(setup.jdk.version)) {
    throw InputError(fmt::format("JDK {} has no {} collector", setup.jdk.version, setup.collector->title));
  }
  setup.collector->apply_ergonomics(*this);
}

void Ergonomics::settle_shared_flags() {
  if (flags.active_processor_count > 0) setup.machine.processors = static_cast<unsigned>(flags.active_processor_count);
  if (setup.jdk.startup.bounds_initial_tenuring_threshold) {
    unless_given(&Flags::initial_tenuring_threshold,
                 std::min(flags.initial_tenuring_threshold, flags.max_tenuring_threshold));
    require_order(&Flags::initial_tenuring_threshold, &Flags::max_tenuring_threshold);
  }
  require_order(&Flags::min_heap_free_ratio, &Flags::max_heap_free_ratio);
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
  const CollectorKind server = find_collector(setup.jdk.startup.server_collector).value();
  const bool declined = setup.jdk.startup.can_decline_default_collector &&
                        request.given_flags.contains(server->selecting_flags.front().name);
  return is_server_class(setup.machine) && !declined ? server
                                                     : find_collector(setup.jdk.startup.client_collector).value();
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

// Models Arguments::set_heap_size.
GenerationSizes Ergonomics::choose_heap_sizes() {
  GenerationSizes heap{request.min_heap_size, flags.initial_heap_size, flags.max_heap_size};
  const Bytes memory = request.gives(&Flags::max_ram) ? flags.max_ram : std::min(setup.machine.memory, flags.max_ram);
  if (!request.gives(&Flags::max_heap_size)) heap.max = std::max(default_max_heap(memory, setup), heap.initial);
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
