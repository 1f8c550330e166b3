#include "model/config/resolve.h"

#include <algorithm>
#include <type_traits>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/config/flag_readers.h"
#include "model/config/heap_sizing.h"
#include "model/config/options.h"
#include "model/config/unmodelled_flags.h"

namespace gcsim {
namespace {

bool is_server_class(const Machine& machine) { return machine.processors >= 2 && machine.memory >= 1792 * kMiB; }

// Past eight processors, more workers bring less.
unsigned default_worker_count(const Machine& machine) {
  return machine.processors <= 8 ? machine.processors : 8 + (machine.processors - 8) * 5 / 8;
}

// Picks the collector, and the values of the flags that depend on it. Models Arguments::apply_ergo.
class Ergonomics {
 public:
  Ergonomics(const Request& request, ResolvedJvm& jvm)
      : request_(request), setup_(jvm.setup), flags_(jvm.setup.flags), warnings_(jvm.warnings) {}

  void run() {
    tune_common();
    setup_.collector = choose_collector();
    if (setup_.collector == CollectorKind::parallel) tune_parallel();
    if (setup_.collector == CollectorKind::cms) unless_given(&Flags::use_par_new_gc, true);
    if (flags_.use_par_new_gc) tune_par_new();
    if (setup_.collector == CollectorKind::cms) tune_cms();
    size_heap(request_, setup_, warnings_);
  }

 private:
  template <class T>
  void unless_given(T Flags::*field, std::type_identity_t<T> value) {
    if (!request_.gives(field)) flags_.*field = value;
  }

  void require_order(unsigned Flags::*low, unsigned Flags::*high) const {
    if (flags_.*low <= flags_.*high) return;
    throw InputError(fmt::format("{} ({}) must not be above {} ({})", flag_of(low).name, flags_.*low,
                                 flag_of(high).name, flags_.*high));
  }

  void tune_common() {
    if (flags_.active_processor_count > 0)
      setup_.machine.processors = static_cast<unsigned>(flags_.active_processor_count);
    if (setup_.jdk.bounds_tenuring_thresholds) {
      unless_given(&Flags::initial_tenuring_threshold,
                   std::min(flags_.initial_tenuring_threshold, flags_.max_tenuring_threshold));
      require_order(&Flags::initial_tenuring_threshold, &Flags::max_tenuring_threshold);
    }
    require_order(&Flags::min_heap_free_ratio, &Flags::max_heap_free_ratio);
    if (flags_.gc_time_limit == 100) flags_.use_gc_overhead_limit = false;
    unless_given(&Flags::max_ram_percentage, 100.0 / flags_.max_ram_fraction);
    unless_given(&Flags::min_ram_percentage, 100.0 / flags_.min_ram_fraction);
    unless_given(&Flags::initial_ram_percentage, 100.0 / flags_.initial_ram_fraction);
  }

  [[nodiscard]] CollectorKind choose_collector() const {
    std::vector<std::string_view> chosen;
    if (flags_.use_serial_gc) chosen.emplace_back("UseSerialGC");
    if (flags_.use_parallel_gc || flags_.use_parallel_old_gc) {
      chosen.emplace_back(flags_.use_parallel_gc ? "UseParallelGC" : "UseParallelOldGC");
    }
    if (flags_.use_conc_mark_sweep_gc || flags_.use_par_new_gc) {
      chosen.emplace_back(flags_.use_conc_mark_sweep_gc ? "UseConcMarkSweepGC" : "UseParNewGC");
    }
    if (chosen.size() > 1) {
      throw InputError(
          fmt::format("-XX:+{} and -XX:+{} ask for different collectors; expected one of them", chosen[0], chosen[1]));
    }
    if (chosen.empty()) {
      const bool declined = setup_.jdk.can_decline_default_collector && request_.gives(&Flags::use_parallel_gc);
      return is_server_class(setup_.machine) && !declined ? CollectorKind::parallel : CollectorKind::serial;
    }
    if (flags_.use_conc_mark_sweep_gc) return CollectorKind::cms;
    return flags_.use_serial_gc || flags_.use_par_new_gc ? CollectorKind::serial : CollectorKind::parallel;
  }

  void count_workers() {
    setup_.worker_count_is_dynamic =
        flags_.use_dynamic_number_of_gc_threads && !request_.gives(&Flags::parallel_gc_threads);
    unless_given(&Flags::parallel_gc_threads, default_worker_count(setup_.machine));
    if (flags_.parallel_gc_threads == 0) throw InputError("-XX:ParallelGCThreads=0: this collector needs at least 1");
  }

  void tune_parallel() {
    flags_.use_parallel_gc = true;
    unless_given(&Flags::use_parallel_old_gc, true);
    count_workers();
    if (flags_.use_adaptive_size_policy) {
      unless_given(&Flags::min_heap_free_ratio, 0);
      unless_given(&Flags::max_heap_free_ratio, 100);
    }
    // Parallel's own ratios count the two survivor spaces in.
    for (const auto ratio : {&Flags::initial_survivor_ratio, &Flags::min_survivor_ratio}) {
      if (request_.gives(&Flags::survivor_ratio)) unless_given(ratio, flags_.survivor_ratio + 2);
      flags_.*ratio = std::max(flags_.*ratio, 3U);
    }
    if (flags_.use_parallel_old_gc) unless_given(&Flags::mark_sweep_dead_ratio, 1);
  }

  void turn_off_size_policy() {
    if (flags_.use_adaptive_size_policy && request_.gives(&Flags::use_adaptive_size_policy)) {
      warnings_.emplace_back("-XX:+UseAdaptiveSizePolicy: a JVM turns it off under ParNew and CMS");
    }
    flags_.use_adaptive_size_policy = false;
  }

  void tune_par_new() {
    turn_off_size_policy();
    count_workers();
    unless_given(&Flags::young_plab_size, Words{1024});
    if (flags_.always_tenure) flags_.max_tenuring_threshold = 0;
  }

  void tune_cms() {
    turn_off_size_policy();
    require_order(&Flags::cms_old_plab_min, &Flags::cms_old_plab_max);
    if (!request_.gives(&Flags::survivor_ratio)) {
      if (flags_.max_tenuring_threshold == 0) {
        flags_.survivor_ratio = 1024;  // Nothing will stay in a survivor space.
      } else {
        unless_given(&Flags::max_tenuring_threshold, 6);
      }
    }

    // Under CMS the two flags are one, and count blocks.
    if (request_.gives(&Flags::old_plab_size)) {
      const std::uint64_t most = flag_of(&Flags::cms_par_promote_blocks_to_claim).range.max;
      if (flags_.old_plab_size.count > most) {
        throw InputError(fmt::format("under CMS, OldPLABSize counts blocks and can be at most {}", most));
      }
      unless_given(&Flags::cms_par_promote_blocks_to_claim, static_cast<unsigned>(flags_.old_plab_size.count));
    } else if (!flags_.resize_old_plab) {
      unless_given(&Flags::cms_par_promote_blocks_to_claim, 50);
    }
    flags_.old_plab_size = Words{flags_.cms_par_promote_blocks_to_claim};

    // A single marking thread is the CMS thread itself.
    unless_given(&Flags::conc_gc_threads, (flags_.parallel_gc_threads + 3) / 4);
    if (flags_.conc_gc_threads <= 1) flags_.cms_concurrent_mt_enabled = false;
    if (!flags_.cms_concurrent_mt_enabled) flags_.conc_gc_threads = 0;
  }

  const Request& request_;
  JvmSetup& setup_;
  Flags& flags_;
  std::vector<std::string>& warnings_;
};

void add_caveats(const Request& request, ResolvedJvm& jvm) {
  const auto add = [&](bool changes_counts, const std::string& what) {
    jvm.caveats.push_back(what + (changes_counts ? ", so a real JVM would have other counts and sizes."
                                                 : ", so a real JVM may collect somewhat differently."));
    if (changes_counts) jvm.changing_counts.push_back(jvm.caveats.back());
  };
  jvm.caveats = request.caveats;
  for (const auto& [name, setting] : request.unmodelled) {
    const UnmodelledFlag& flag = *find_unmodelled_flag(name);
    if ((flag.readers & parts_of(jvm.setup)) != 0)
      add(flag.changes_counts, fmt::format("The flag -XX:{:.200} is not modelled", setting));
  }
  if (const Bytes largest = largest_compressed_heap(jvm.setup.jdk); jvm.setup.flags.max_heap_size > largest) {
    add(true,
        fmt::format("A heap of over {} has uncompressed pointers (-XX:-UseCompressedOops), which are not modelled",
                    java_size(largest)));
  }
}

}  // namespace

ResolvedJvm resolve_jvm(std::span<const std::string> options, const Jdk& jdk, const Machine& machine) {
  const Request request = parse_options(options, jdk);
  ResolvedJvm jvm{.setup = {.jdk = jdk, .machine = machine, .flags = request.flags}, .warnings = request.warnings};
  Ergonomics(request, jvm).run();
  add_caveats(request, jvm);
  for (const FlagSpec& flag : flag_table()) {
    if (flag.since_jdk > jdk.version) continue;
    const bool changed = flag.value_in(jvm.setup.flags) != flag.value_in(request.flags);
    jvm.origins[flag.name] = changed                                   ? FlagOrigin::ergonomics
                             : request.given_flags.contains(flag.name) ? FlagOrigin::user
                                                                       : FlagOrigin::by_default;
    // It is easy to give a parameter and forget to choose its estimator.
    if (flag.is_own() && request.gives(flag.field)) {
      if (const auto notice = ignored_flag_notice(jvm.setup, flag)) jvm.warnings.push_back(*notice);
    }
  }
  return jvm;
}

}  // namespace gcsim
