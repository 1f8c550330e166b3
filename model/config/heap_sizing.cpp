#include "model/config/heap_sizing.h"

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/config/options.h"
#include "model/config/resolve.h"

namespace gcsim {
namespace {

Bytes scaled(Bytes size, double factor) {
  return {static_cast<std::uint64_t>(static_cast<double>(size.count) * factor)};
}

Bytes percent_of(Bytes size, double percent) {
  return {static_cast<std::uint64_t>(static_cast<double>(size.count) * percent / 100)};
}

// Works from the whole heap inwards: its three sizes, the young generation's, the old one's, and a survivor space.
// Models Arguments::set_heap_size and CollectorPolicy's initialize_flags and initialize_size_info.
class HeapSizer {
 public:
  HeapSizer(const Request& request, JvmSetup& setup, std::vector<std::string>& warnings)
      : request_(request),
        setup_(setup),
        flags_(setup.flags),
        warnings_(warnings),
        young_(setup.geometry.young),
        old_(setup.geometry.old),
        heap_{request.min_heap_size, flags_.initial_heap_size, flags_.max_heap_size},
        corrects_(setup.jdk.corrects_heap_sizes),
        step_(parallel() && corrects_ ? kParallelAlignment : kGenerationAlignment),
        new_size_origin_(request.gives(&Flags::new_size) ? FlagOrigin::user : FlagOrigin::by_default),
        has_max_new_size_(request.gives(&Flags::max_new_size)) {}

  void run() {
    fill_in_from_machine();
    if (setup_.collector == CollectorKind::cms && !has_max_new_size_ && !request_.gives(&Flags::new_ratio)) {
      prefer_young_size_for_cms();
    }
    check_heap();
    align_sizes();
    fit_generations_to_heap();
    if (!corrects_) check_initial_heap();
    size_young();
    size_old();
    if (corrects_) {
      flags_.initial_heap_size = heap_.initial;
      flags_.new_size = young_.initial;
      flags_.max_new_size = young_.max;
      flags_.old_size = old_.initial;
    } else if (parallel()) {
      round_generations_for_parallel();
    }
    flags_.max_heap_size = heap_.max;
    flags_.min_heap_delta_bytes = align_up(flags_.min_heap_delta_bytes, step_);
    size_survivors();
  }

 private:
  [[nodiscard]] bool parallel() const { return setup_.collector == CollectorKind::parallel; }
  [[nodiscard]] Bytes whole_steps(Bytes size) const { return std::max(align_down(size, step_), step_); }
  [[nodiscard]] Bytes young_share(Bytes heap) const { return whole_steps(heap / (flags_.new_ratio + 1ULL)); }
  [[nodiscard]] Bytes smallest_young() const { return 3 * step_; }

  void fill_in_from_machine() {
    const Bytes memory =
        request_.gives(&Flags::max_ram) ? flags_.max_ram : std::min(setup_.machine.memory, flags_.max_ram);
    if (!request_.gives(&Flags::max_heap_size)) heap_.max = std::max(default_max_heap(memory), heap_.initial);
    const Bytes least = std::min(flags_.new_size + flags_.old_size, heap_.max);
    if (heap_.initial == Bytes{}) {
      heap_.initial =
          std::min(std::max({percent_of(memory, flags_.initial_ram_percentage), least, heap_.min}), heap_.max);
      flags_.initial_heap_size = heap_.initial;
    }
    if (heap_.min == Bytes{}) heap_.min = std::min(least, heap_.initial);
  }

  [[nodiscard]] Bytes default_max_heap(Bytes memory) const {
    constexpr Bytes kSmallHeap{130862280};
    constexpr Bytes kLowestHeapAddress = 2 * kGiB;
    const Bytes on_small_machine = percent_of(memory, flags_.min_ram_percentage);
    const Bytes wanted = on_small_machine < kSmallHeap
                             ? on_small_machine
                             : std::max(percent_of(memory, flags_.max_ram_percentage), kSmallHeap);
    // The default stays where compressed pointers reach.
    return std::min(wanted, largest_compressed_heap(setup_.jdk) - kLowestHeapAddress);
  }

  // CMS keeps young pauses short by giving each worker only so much to collect.
  void prefer_young_size_for_cms() {
    const Bytes heap = align_down(heap_.max, kHeapAlignment);
    const Bytes for_workers = align_down(
        flags_.cms_young_gen_per_worker * std::max(flags_.parallel_gc_threads, 1U) * 13 / 10, Bytes{kBytesPerWord});
    const Bytes preferred = align_up(std::min(heap / (flags_.new_ratio + 1ULL), for_workers), kPageSize);
    const Bytes young = new_size_origin_ == FlagOrigin::user ? flags_.new_size : preferred;
    flags_.max_new_size = std::max(young, preferred);
    has_max_new_size_ = true;
    if (heap <= young || heap_.min <= young) return;
    flags_.new_size = young;
    if (new_size_origin_ == FlagOrigin::by_default) new_size_origin_ = FlagOrigin::ergonomics;
    if (!request_.gives(&Flags::old_size)) flags_.old_size = std::min(young * flags_.new_ratio, heap - young);
  }

  void check_heap() const {
    if (heap_.initial > heap_.max) {
      throw InputError(fmt::format("the initial heap (-Xms, {}) is larger than the maximum (-Xmx, {})",
                                   java_size(heap_.initial), java_size(heap_.max)));
    }
    if (heap_.min > heap_.initial) {
      throw InputError(fmt::format("InitialHeapSize ({}) is below the minimum that -Xms sets ({})",
                                   java_size(heap_.initial), java_size(heap_.min)));
    }
    if (heap_.min < kMiB) {
      throw InputError(fmt::format("the heap ({} bytes) must be at least 1m; a size with no k, m or g is in bytes",
                                   heap_.min.count));
    }
  }

  void align_sizes() {
    const Bytes heap_step = corrects_ ? kHeapAlignment : step_;
    heap_ = {align_up(heap_.min, heap_step), align_up(heap_.initial, heap_step), align_up(heap_.max, kHeapAlignment)};
    flags_.new_size = align_down(flags_.new_size, step_);
    flags_.old_size = align_down(flags_.old_size, step_);
    // On JDK 8, a value that had to be rounded no longer counts as the user's.
    old_size_given_ = request_.gives(&Flags::old_size) && (!corrects_ || flags_.old_size == request_.flags.old_size);
    if (corrects_) {
      flags_.new_size = std::max(flags_.new_size, smallest_young());
      const bool fills_heap = has_max_new_size_ && flags_.max_new_size >= heap_.max;
      if (has_max_new_size_) flags_.max_new_size = below_max_heap(flags_.max_new_size);
      if (fills_heap && flags_.new_size > flags_.max_new_size) choose_new_size(flags_.max_new_size);
    } else if (flags_.new_size < smallest_young()) {
      throw InputError(fmt::format("the young generation ({}) must be at least {}", java_size(flags_.new_size),
                                   java_size(smallest_young())));
    }
    flags_.max_new_size = align_down(std::max(flags_.max_new_size, flags_.new_size), step_);
  }

  // NewSize and OldSize give way to a maximum that the user gave; one that the JVM chose gives way to them.
  void fit_generations_to_heap() {
    const Bytes both = flags_.new_size + flags_.old_size;
    if (both <= heap_.max) return;
    if (!request_.gives(&Flags::max_heap_size)) {
      heap_.max = align_up(both, kHeapAlignment);
      return;
    }
    const double fit = static_cast<double>(heap_.max.count) / static_cast<double>(both.count);
    flags_.new_size = align_down(scaled(flags_.new_size, fit), step_);
    if (corrects_) {
      choose_new_size(std::max(flags_.new_size, smallest_young()));
      old_size_given_ = false;
    }
    flags_.old_size = heap_.max - flags_.new_size;
  }

  // What JDK 8 corrects, JDK 7 refuses.
  void check_initial_heap() const {
    const Bytes largest_part = std::max(flags_.new_size + step_, old_size_given_ ? flags_.old_size : Bytes{});
    if (heap_.initial >= largest_part) return;
    const bool young = largest_part > flags_.old_size || !old_size_given_;
    throw InputError(fmt::format("JDK {} needs an initial heap (-Xms, {}) larger than the {} generation ({})",
                                 setup_.jdk.version, java_size(heap_.initial), young ? "young" : "old",
                                 java_size(young ? flags_.new_size : flags_.old_size)));
  }

  void choose_new_size(Bytes size) {
    flags_.new_size = size;
    new_size_origin_ = FlagOrigin::ergonomics;
  }

  Bytes below_max_heap(Bytes young) {
    if (young < heap_.max) return whole_steps(young);
    if (request_.gives(&Flags::max_new_size)) {
      warnings_.push_back(fmt::format("a young generation of {} leaves no room in a heap of {}; it is cut to {}",
                                      java_size(young), java_size(heap_.max), java_size(heap_.max - step_)));
    }
    return heap_.max - step_;
  }

  void size_young() {
    const Bytes new_size = flags_.new_size;
    Bytes max = has_max_new_size_ ? below_max_heap(flags_.max_new_size) : std::max(young_share(heap_.max), new_size);
    if (heap_.min == heap_.max) {
      if (corrects_ && has_max_new_size_ && flags_.max_new_size >= heap_.max) {
        throw InputError(fmt::format("NewSize ({}) leaves no room in a heap of {}", java_size(flags_.max_new_size),
                                     java_size(heap_.max)));
      }
      young_ = {max, max, max};
      return;
    }
    const bool chosen = new_size_origin_ != FlagOrigin::by_default;
    const bool fixes_initial = corrects_ ? new_size_origin_ == FlagOrigin::user : chosen;
    const Bytes min = chosen ? new_size : std::max(young_share(heap_.min), new_size);
    const Bytes initial = fixes_initial ? new_size : std::max(young_share(heap_.initial), new_size);
    if (chosen) max = std::max(max, new_size);
    young_.max = std::min(max, heap_.max - step_);
    young_.min = std::min({min, heap_.min - step_, young_.max});
    young_.initial = std::max(std::min({initial, heap_.initial - step_, young_.max}), young_.min);
  }

  void size_old() {
    old_.max = std::max(excess(heap_.max, young_.max), step_);
    if (old_size_given_) {
      old_.min = corrects_ ? std::min(flags_.old_size, heap_.min - young_.min) : flags_.old_size;
      old_.initial = flags_.old_size;
      share_out(heap_.initial, young_.initial, old_.initial);
      young_.min = std::min(young_.min, young_.initial);
      old_.min = std::min(old_.min, old_.initial);
    } else {
      old_.min = std::max(excess(heap_.min, young_.min), step_);
      old_.initial = std::max(excess(heap_.initial, young_.initial), step_);
    }
    old_.min = std::min(old_.min, old_.max);
    old_.initial = std::clamp(old_.initial, old_.min, old_.max);
    // A real JVM refuses this under Parallel, and JDK 8 dies of it under CMS.
    if (old_.initial == Bytes{} && (parallel() || (corrects_ && setup_.collector == CollectorKind::cms))) {
      throw InputError(
          fmt::format("this collector needs an old generation (OldSize) of at least {}", java_size(step_)));
    }
  }

  // If the two do not fit, young gives way where the old generation's minimum needs it to, and otherwise old does.
  void share_out(Bytes heap, Bytes& young, Bytes& old) const {
    if (young + old <= heap) return;
    if (young + old_.min > heap && heap >= old_.min + (corrects_ ? smallest_young() : step_)) {
      young = whole_steps(heap - old_.min);
    } else {
      old = whole_steps(heap - young);
    }
  }

  // JDK 7 sizes Parallel's generations as it does Serial's, and rounds them afterwards.
  void round_generations_for_parallel() {
    for (Bytes* size : {&young_.min, &young_.initial, &young_.max, &old_.min}) {
      *size = align_up(*size, kParallelAlignment);
    }
    for (Bytes* size : {&old_.initial, &old_.max}) *size = std::max(align_down(*size, kParallelAlignment), old_.min);
    young_.initial = std::max(young_.initial, std::min(4 * kMiB, young_.max));
  }

  void size_survivors() {
    Bytes& survivor = setup_.geometry.initial_survivor;
    survivor = parallel() ? parallel_survivor_size(young_.initial, flags_.initial_survivor_ratio)
                          : serial_survivor_size(young_.initial, flags_.survivor_ratio);
    if (young_.initial <= 2 * survivor) {
      throw InputError(fmt::format("a young generation of {} has no room for eden", java_size(young_.initial)));
    }
  }

  const Request& request_;
  JvmSetup& setup_;
  Flags& flags_;
  std::vector<std::string>& warnings_;
  GenerationSizes& young_;
  GenerationSizes& old_;
  GenerationSizes heap_;
  bool corrects_;
  Bytes step_;
  FlagOrigin new_size_origin_;
  bool has_max_new_size_;
  bool old_size_given_ = false;
};

}  // namespace

Bytes largest_compressed_heap(const Jdk& jdk) {
  constexpr Bytes kMaxPermSize{87241520};
  return 32 * kGiB - (jdk.has_metaspace ? kHeapAlignment : align_up(kMaxPermSize, kHeapAlignment));
}

void size_heap(const Request& request, JvmSetup& setup, std::vector<std::string>& warnings) {
  HeapSizer(request, setup, warnings).run();
}

}  // namespace gcsim
