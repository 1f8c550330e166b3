#include "reports/gc_log/classic_writer.h"

#include <ostream>
#include <utility>

#include <fmt/format.h>

#include "model/jvm/hotspot_collectors.h"

namespace gcsim {
namespace {

template <class... Args>
void write(std::ostream& out, fmt::format_string<Args...> format, Args&&... args) {
  out << fmt::format(format, std::forward<Args>(args)...);
}

std::uint64_t in_kib(Bytes size) { return size / kKiB; }

std::string text(const OccupancyChange& change) {
  return fmt::format("{}K->{}K({}K)", in_kib(change.before), in_kib(change.after), in_kib(change.capacity));
}

std::string text(const Occupancy& occupancy) {
  return fmt::format("{}K({}K)", in_kib(occupancy.used), in_kib(occupancy.capacity));
}

double percent(Bytes part, Bytes whole) {
  return whole == Bytes{} ? 0 : 100.0 * static_cast<double>(part.count) / static_cast<double>(whole.count);
}

// The words for each kind of note. The blanks are the JVM's: log readers depend on them.
class NotePrinter {
 public:
  NotePrinter(std::ostream& out, const JvmSetup& setup) : out_(out), setup_(setup), flags_(setup.flags) {}

  void operator()(const note::Tlabs& tlabs) const {
    const TlabRecord& all = *tlabs.record;
    if (!flags_.print_tlab || all.allocation == Bytes{}) return;
    for (const ThreadTlabRecord& thread : all.threads) print_thread(thread, all.eden_used);
    write(out_,
          "TLAB totals: thrds: {}  refills: {} max: {} slow allocs: {} max {} waste: {:4.1f}% gc: {}B max: {}B "
          "slow: {}B max: {}B fast: {}B max: {}B\n",
          all.threads.size(), all.total.refills, all.max.refills, all.total.slow_allocations, all.max.slow_allocations,
          percent(all.total.waste(), all.allocation), all.total.gc_waste.count, all.max.gc_waste.count,
          all.total.slow_waste.count, all.max.slow_waste.count, all.total.fast_waste.count, all.max.fast_waste.count);
  }

  void operator()(const note::Tenuring& tenuring) const {
    if (!flags_.print_tenuring_distribution) return;
    write(out_, "\nDesired survivor size {} bytes, new threshold {} (max {})\n", tenuring.desired_survivor_size.count,
          tenuring.threshold, flags_.max_tenuring_threshold);
    Bytes total;
    for (unsigned age = 1; tenuring.ages != nullptr && age <= kMaxAge; ++age) {
      const Bytes size = (*tenuring.ages)[age];
      total += size;
      if (size != Bytes{}) write(out_, "- age {:3}: {:10} bytes, {:10} total\n", age, size.count, total.count);
    }
  }

  void operator()(const note::ReferenceCount& references) const {
    if (!flags_.print_reference_gc) return;
    write(out_, ", {} refs", references.count);
    // Cleaners, of which a trace has none.
    if (references.kind == ReferenceKind::phantom && !modern()) out_ << ", 0 refs";
  }

  void operator()(const note::PromotionFailed& /*failure*/) const {
    out_ << (setup_.collector == kParallel ? "--"
             : flags_.use_par_new_gc       ? " (promotion failed)"
                                           : " (promotion failed) ");
  }

  void operator()(const note::ConcurrentModeFailure& failure) const {
    out_ << (failure.interrupted ? " (concurrent mode interrupted)" : " (concurrent mode failure)");
  }

  void operator()(const note::GenerationCollected& step) const { out_ << ": " << text(step.change); }

  void operator()(const note::HeapCollected& pause) const {
    out_ << ' ' << text(pause.change);
    if (pause.full) print_class_metadata();
  }

  void operator()(const note::ParallelCollected& collection) const {
    write(out_, "{}[PSYoungGen: {}]", joint(), text(collection.young));
    if (collection.old) {
      write(out_, " [{}: {}]", flags_.use_parallel_old_gc ? "ParOldGen" : "PSOldGen", text(*collection.old));
    }
    out_ << ' ' << text(collection.heap);
    if (collection.old) print_class_metadata();
  }

  void operator()(const note::ScavengeSampled& scavenge) const {
    print_policy("AdaptiveSizePolicy::{}:  survived: {}  promoted: {}  overflow: {}{}",
                 modern() ? "update_averages" : "compute_survivor_space_size_and_thresh", scavenge.survived.count,
                 scavenge.promoted.count, scavenge.overflow, modern() ? "\n" : "");
  }

  void operator()(const note::AdaptiveSizeStart& start) const {
    print_policy("AdaptiveSizeStart: {:.3f} collection: {} \n", to_seconds(start.uptime), start.collection);
  }

  void operator()(const note::AdaptiveSizeStop& stop) const {
    print_policy("AdaptiveSizeStop: collection: {} \n", stop.collection);
  }

  void operator()(const note::SurvivorSizeComputed& survivor) const {
    print_policy(
        "  avg_survived_padded_avg: {:f}  avg_promoted_padded_avg: {:f}  avg_pretenured_padded_avg: {:f}  "
        "tenuring_thresh: {}  target_size: {}\n",
        survivor.survived_padded_avg, survivor.promoted_padded_avg, survivor.pretenured_padded_avg, survivor.threshold,
        survivor.target_size.count);
  }

  void operator()(const note::GenerationSizesComputed& sizes) const {
    if (!flags_.print_adaptive_size_policy) return;
    modern() ? print_sizes_in_turn(sizes) : print_sizes_together(sizes);
  }

  void operator()(const note::SurvivorsResized& resized) const {
    print_policy("AdaptiveSizePolicy::survivor space sizes: collection: {} ({}, {}) -> ({}, {}) \n", resized.collection,
                 resized.from_before.count, resized.to_before.count, resized.from.count, resized.to.count);
  }

  void operator()(const note::OldResized& resized) const {
    print_policy("AdaptiveSizePolicy::old generation size: collection: {} ({}) -> ({}) \n", resized.collection,
                 resized.before.count, resized.after.count);
  }

  void operator()(const note::CmsPauseEnded& pause) const {
    write(out_, "{}[1 CMS-{}: {}] {}", joint(), pause.remark ? "remark" : "initial-mark", text(pause.old),
          text(pause.heap));
  }

  void operator()(const note::YoungOccupancy& occupancy) const {
    write(out_, "[YG occupancy: {} K ({} K)]", in_kib(occupancy.young.used), in_kib(occupancy.young.capacity));
  }

  void operator()(const note::ConcurrentPhaseStarted& start) const {
    write(out_, "{:.3f}: [CMS-concurrent-{}-start]\n", to_seconds(start.uptime), start.phase);
  }

  void operator()(const note::ConcurrentPhaseEnded& end) const {
    write(out_, "{:.3f}: [CMS-concurrent-{}: {:.3f}/{:.3f} secs]", to_seconds(end.uptime), end.phase,
          to_seconds(end.working), to_seconds(end.elapsed));
  }

  void operator()(const note::PrecleanTimedOut& /*time_out*/) const { out_ << " CMS: abort preclean due to time "; }

 private:
  [[nodiscard]] bool modern() const { return setup_.jdk.log_format != LogFormat::classic_of_7; }

  // JDK 8 ends a pause's title with a blank; JDK 7 begins what follows with one.
  [[nodiscard]] std::string_view joint() const { return modern() ? "" : " "; }

  // A trace loads no classes, so nothing is in use. The capacities are the JVM's defaults.
  void print_class_metadata() const {
    out_ << (modern()                        ? ", [Metaspace: 0K->0K(1056768K)]"
             : setup_.collector == kParallel ? " [PSPermGen: 0K->0K(21504K)]"
             : setup_.collector == kCms      ? ", [CMS Perm : 0K->0K(21248K)]"
                                             : ", [Perm : 0K->0K(21248K)]");
  }

  // The trace's thread number stands for both the address and the operating system's id.
  void print_thread(const ThreadTlabRecord& thread, Bytes eden_used) const {
    const TlabCounters& counters = thread.counters;
    write(out_,
          "TLAB: gc thread: 0x{0:016x} [id: {0:2}] desired_size: {1}KB slow allocs: {2}  refill waste: {3}B "
          "alloc:{4:8.5f} {5:8.0f}KB refills: {6} waste {7:4.1f}% gc: {8}B slow: {9}B fast: {10}B\n",
          static_cast<std::uint64_t>(thread.thread), in_kib(thread.desired_size), counters.slow_allocations,
          thread.refill_waste_limit.count, thread.eden_share,
          thread.eden_share * static_cast<float>(eden_used.count) / 1024, counters.refills,
          percent(counters.waste(), thread.desired_size * counters.refills), counters.gc_waste.count,
          counters.slow_waste.count, counters.fast_waste.count);
  }

  template <class... Args>
  void print_policy(fmt::format_string<Args...> format, Args&&... args) const {
    if (flags_.print_adaptive_size_policy) write(out_, format, std::forward<Args>(args)...);
  }

  void print_sizes_in_turn(const note::GenerationSizesComputed& sizes) const {
    constexpr std::string_view kEden = "PSAdaptiveSizePolicy::compute_eden_space_size";
    constexpr std::string_view kOld = "PSAdaptiveSizePolicy::compute_old_gen_free_space";
    print_eden_limits(kEden, sizes);
    print_costs(kEden, sizes, sizes.live_space_for_eden, sizes.free_space);
    write(out_, " old_eden_size: {} desired_eden_size: {}\n", sizes.eden.before.count, sizes.eden.desired.count);
    if (!sizes.full) return;
    print_old_limits(kOld, sizes);
    print_costs(kOld, sizes, sizes.live_space, sizes.eden.desired + sizes.promo.before);
    write(out_, " old_promo_size: {} desired_promo_size: {}\n", sizes.promo.before.count, sizes.promo.desired.count);
  }

  void print_sizes_together(const note::GenerationSizesComputed& sizes) const {
    constexpr std::string_view kBoth = "PSAdaptiveSizePolicy::compute_generation_free_space";
    print_old_limits(kBoth, sizes);
    print_eden_limits("AdaptiveSizePolicy::compute_generation_free_space", sizes);
    print_costs(kBoth, sizes, sizes.live_space, sizes.free_space);
    write(out_, " old_promo_size: {} old_eden_size: {} desired_promo_size: {} desired_eden_size: {}\n",
          sizes.promo.before.count, sizes.eden.before.count, sizes.promo.desired.count, sizes.eden.desired.count);
  }

  void print_costs(std::string_view step, const note::GenerationSizesComputed& sizes, Bytes live, Bytes free) const {
    write(out_,
          "{}: costs minor_time: {:f} major_cost: {:f} mutator_cost: {:f} throughput_goal: {:f} live_space: {} "
          "free_space: {}",
          step, sizes.minor_cost, sizes.major_cost, sizes.mutator_cost, sizes.throughput_goal, live.count, free.count);
  }

  void print_eden_limits(std::string_view step, const note::GenerationSizesComputed& sizes) const {
    const note::SizeChoice& eden = sizes.eden;
    if (eden.unlimited <= eden.limit) return;
    write(out_,
          "{0} limits: desired_eden_size: {1} old_eden_size: {2} eden_limit: {3} cur_eden: {4} max_eden_size: {3} "
          "avg_young_live: {5}\n",
          step, eden.unlimited.count, eden.before.count, eden.limit.count, sizes.eden_capacity.count,
          sizes.avg_young_live.count);
  }

  void print_old_limits(std::string_view step, const note::GenerationSizesComputed& sizes) const {
    const note::SizeChoice& promo = sizes.promo;
    if (promo.unlimited <= promo.limit) return;
    write(out_,
          "{} limits: desired_promo_size: {} promo_limit: {} free_in_old_gen: {} max_old_gen_size: {} "
          "avg_old_live: {}\n",
          step, promo.unlimited.count, promo.limit.count, sizes.old_headroom.count, setup_.geometry.old.max.count,
          sizes.avg_old_live.count);
  }

  std::ostream& out_;
  const JvmSetup& setup_;
  const Flags& flags_;
};

}  // namespace

bool GcLogWriter::shows(std::string_view scope) const {
  const Flags& flags = setup_.flags;
  if (scope.find("Reference") != std::string_view::npos) return flags.print_reference_gc;
  // JDK 7 scrubs its strings whether or not it unloads classes.
  const bool part_of_unloading = scope == "class unloading" || scope == "scrub symbol table" ||
                                 (scope == "scrub string table" && !setup_.jdk.has_permanent_generation());
  return !part_of_unloading || flags.cms_class_unloading_enabled;
}

void GcLogWriter::on_scope_opened(const ScopeTitle& title, Duration uptime) {
  scope_is_shown_.push_back(shows(title.name));
  if (!scope_is_shown_.back()) return;
  write(out_, "{:.3f}: [{}", to_seconds(uptime), title.name);
  if (!title.cause) return;
  if (setup_.flags.print_gc_cause) write(out_, " ({})", name_of(*title.cause));
  if (!setup_.jdk.has_permanent_generation()) out_ << ' ';
}

void GcLogWriter::on_scope_closed(Duration elapsed, bool newline) {
  // A scope that was made verbose after it began has only its closing half.
  const bool shown = scope_is_shown_.empty() || scope_is_shown_.back();
  if (!scope_is_shown_.empty()) scope_is_shown_.pop_back();
  if (shown) write(out_, ", {:.7f} secs]{}", to_seconds(elapsed), newline ? "\n" : "");
}

void GcLogWriter::on_cpu_times(const CpuTimes& times, bool newline) {
  if (times.status == CpuTimes::Status::valid) {
    write(out_, " [Times: user={:.2f} sys={:.2f}, real={:.2f} secs] ", to_seconds(times.user), to_seconds(times.system),
          to_seconds(times.real));
  } else {
    out_ << (times.status == CpuTimes::Status::first_reading_failed ? "[Error in TraceCPUTime]"
                                                                    : "[Invalid result in TraceCPUTime]");
  }
  if (newline) out_ << '\n';
}

void GcLogWriter::on_note(const LogNote& note) { std::visit(NotePrinter(out_, setup_), note); }

}  // namespace gcsim
