#include "reports/gc_log/unified_entries.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "model/config/flag_spec.h"
#include "reports/gc_log/common_lines.h"
#include "reports/gc_log/unified_reference_lines.h"

namespace gcsim {
namespace {

bool is_young(const PauseStep& step) { return step.record.kind == CollectionKind::young; }

Duration end_of(const CollectionRecord& record) { return record.start + record.pause; }

OccupancyChange heap_of(const CollectionRecord& record) {
  const HeapTotals heap = record.heap.value_or(HeapTotals{});
  return {heap.before, heap.after, heap.capacity};
}

// "8192K(9216K)->1024K(9216K)"
std::string with_capacities(Occupancy before, Occupancy after) {
  return fmt::format("{}K({}K)->{}K({}K)", before.used / kKiB, before.capacity / kKiB, after.used / kKiB,
                     after.capacity / kKiB);
}

struct FullPhases {
  std::span<const std::string_view> titles;  // Marking comes first.
  std::string_view moving;
};

FullPhases phases_of_full_collection(const JvmSetup& jvm, const UnifiedStyle& style) {
  static constexpr auto kMarkSweep =
      std::to_array<std::string_view>({"Phase 1: Mark live objects", "Phase 2: Compute new object addresses",
                                       "Phase 3: Adjust pointers", "Phase 4: Move objects"});
  static constexpr auto kParallel = std::to_array<std::string_view>(
      {"Marking Phase", "Summary Phase", "Adjust Roots", "Compaction Phase", "Post Compact"});
  static constexpr auto kForwarding = std::to_array<std::string_view>(
      {"Marking Phase", "Summary Phase", "Forward", "Adjust Pointers", "Compaction Phase", "Post Compact"});
  if (!jvm.has_part(part::kParallelOld)) return {kMarkSweep, kMarkSweep.back()};
  return style.forwards_in_a_phase ? FullPhases{kForwarding, "Compaction Phase"}
                                   : FullPhases{kParallel, "Compaction Phase"};
}

}  // namespace

void write_phase_end(UnifiedOutput& out, std::string_view tags, std::string_view title, Duration length) {
  out.write(tags, fmt::format("{} {:.3f}ms", title, 1000 * to_seconds(length)));
}

void write_pause_end(UnifiedOutput& out, std::string_view title, const OccupancyChange& heap, Duration length) {
  write_phase_end(out, "gc",
                  fmt::format("{} {}M->{}M({}M)", title, heap.before / kMiB, heap.after / kMiB, heap.capacity / kMiB),
                  length);
}

void write_cpu_times(UnifiedOutput& out, const event::CpuTimes& times) {
  if (times.status != event::CpuTimes::Status::valid) return;
  out.write("gc,cpu", fmt::format("User={:.2f}s Sys={:.2f}s Real={:.2f}s", to_seconds(times.user),
                                  to_seconds(times.system), to_seconds(times.real)));
}

struct UnifiedEntries::Entry {
  std::uint64_t number;
  std::string title;
  Duration start;
};

UnifiedEntries::UnifiedEntries(UnifiedOutput& out, const JvmSetup& jvm)
    : out_(out),
      jvm_(jvm),
      style_(unified_style_of(jvm.jdk.log_format)),
      age_level_(selected_level(jvm.log_options, "gc,age")),
      tlab_level_(selected_level(jvm.log_options, "gc,tlab")),
      shows_references_(selected_level(jvm.log_options, "gc,phases,ref") != LogLevel::info),
      workers_(jvm.flags.parallel_gc_threads) {}

void UnifiedEntries::write(const FinishedPause& pause) {
  if (pause.steps.empty() && !pause.young_step_end) return;
  style_.two_steps == TwoSteps::nested ? write_nested(pause) : write_in_turn(pause);
}

// The generations' sizes are those before the heap is resized, and the last line's are those after.
void UnifiedEntries::write_nested(const FinishedPause& pause) {
  const PauseStep* const first = pause.steps.empty() ? nullptr : &pause.steps.front();
  const PauseStep* const young = first != nullptr && is_young(*first) ? first : nullptr;
  const bool has_young_step = young != nullptr || pause.young_step_end;
  const Entry outer = begin(has_young_step ? CollectionKind::young : CollectionKind::full, pause.cause, pause.start,
                            first != nullptr ? first->record.tlabs : TlabRecord{});
  if (has_young_step) write_young_step(young);

  OccupancyChange heap = pause.sizes.heap();
  Duration cpu{};
  for (const PauseStep& step : pause.steps) {
    const CollectionRecord& record = step.record;
    if (!is_young(step) && has_young_step) {
      const Entry inner = begin(CollectionKind::full, pause.cause, record.start, {});
      write_full_step(step, pause);
      end(inner, end_of(record), {heap_of(record).before, heap.after, pause.sizes.heap().capacity}, std::nullopt);
    } else if (!is_young(step)) {
      write_full_step(step, pause);
    }
    heap.capacity = heap_of(record).capacity;
    cpu += record.cpu.value_or(Duration{});
  }
  out_.number = outer.number;
  out_.uptime = pause.end;
  write_generations(in_kilobytes(pause.sizes.young), in_kilobytes(pause.sizes.old));
  end(outer, pause.end, heap, cpu);
}

void UnifiedEntries::write_in_turn(const FinishedPause& pause) {
  if (pause.steps.empty()) return;
  const bool shares_sizes = style_.two_steps == TwoSteps::sizes_shared;
  const CollectionRecord* first = &pause.steps.front().record;  // Of those whose sizes are yet to be written.
  const bool logs_refusal = shares_sizes && pause.young_step_end && first->kind == CollectionKind::full;
  SpaceCapacities before = pause.sizes.capacities_before;
  if (logs_refusal) {
    const Bytes used = heap_of(*first).before;
    end(begin(CollectionKind::young, pause.cause, pause.start, first->tlabs), *pause.young_step_end,
        {used, used, before.eden + before.survivor + before.old}, Duration{});
  }
  for (const PauseStep& step : pause.steps) {
    const CollectionRecord& record = step.record;
    const Entry entry = begin(record.kind, record.cause, record.start, logs_refusal ? TlabRecord{} : record.tlabs);
    is_young(step) ? write_young_step(&step) : write_full_step(step, pause);
    if (first == nullptr) first = &record;
    if (!shares_sizes || &step == &pause.steps.back()) {
      write_spaces(*std::exchange(first, nullptr), before, record);
      before = {record.eden_capacity, record.survivor_capacity, record.old_capacity};
    }
    end(entry, end_of(record), heap_of(record), record.cpu.value_or(Duration{}));
  }
}

UnifiedEntries::Entry UnifiedEntries::begin(CollectionKind kind, GcCause cause, Duration start,
                                            const TlabRecord& tlabs) {
  const bool young = kind == CollectionKind::young;
  Entry entry{take_number(), fmt::format("Pause {} ({})", young ? "Young" : "Full", name_of(cause)), start};
  out_.number = entry.number;
  out_.uptime = start;
  const bool tlabs_come_first = young && jvm_.has_part(part::kScavenge);
  if (tlabs_come_first) write_tlabs(tlabs);
  out_.write("gc,start", entry.title);
  if (!tlabs_come_first) write_tlabs(tlabs);
  return entry;
}

// Without a step, it was refused.
void UnifiedEntries::write_young_step(const PauseStep* step) {
  if (jvm_.has_part(part::kParNew)) {
    if (step != nullptr) {
      workers_ = static_cast<unsigned>(std::ranges::count(step->record.workers, "scavenge", &WorkerRecord::phase));
    }
    out_.write("gc,task",
               fmt::format("Using {} workers of {} for evacuation", workers_, jvm_.flags.parallel_gc_threads));
  }
  if (step == nullptr) return;
  out_.uptime = end_of(step->record);
  write_references(step->record.references);
  if (step->record.promotion_failed()) {
    const std::optional<std::uint64_t> number = out_.number;
    if (!style_.numbers_promotion_failure) out_.number.reset();
    out_.write("gc,promotion", "Promotion failed");
    out_.number = number;
  }
  write_ages(*step);
}

// The model times marking, and all that follows as one. That goes to the phase that moves objects.
void UnifiedEntries::write_full_step(const PauseStep& step, const FinishedPause& pause) {
  const std::optional<std::uint64_t> number = out_.number;
  pause.write_hand_over();
  out_.number = number;

  const FullPhases phases = phases_of_full_collection(jvm_, style_);
  for (const std::string_view title : phases.titles) {
    out_.write("gc,phases,start", title);
    const Duration length = title == phases.titles.front() ? step.marking
                            : title == phases.moving       ? end_of(step.record) - out_.uptime
                                                           : Duration{};
    out_.uptime += length;
    if (title == phases.titles.front()) write_references(step.record.references);
    write_phase_end(out_, "gc,phases", title, length);
  }
}

// An entry inside another has no CPU times.
void UnifiedEntries::end(const Entry& entry, Duration end, const OccupancyChange& heap, std::optional<Duration> cpu) {
  out_.number = entry.number;
  out_.uptime = end;
  write_pause_end(out_, entry.title, heap, end - entry.start);
  if (cpu) write_cpu_times(out_, {.user = *cpu, .real = end - entry.start});
}

void UnifiedEntries::write_tlabs(const TlabRecord& tlabs) {
  if (tlab_level_ == LogLevel::info || tlabs.allocation == Bytes{}) return;
  if (tlab_level_ == LogLevel::trace) {
    for (const ThreadTlabRecord& thread : tlabs.threads) {
      out_.write("gc,tlab", tlab_line(thread, tlabs.eden_used, style_.fast_waste), LogLevel::trace);
    }
  }
  out_.write("gc,tlab", tlab_totals_line(tlabs, style_.fast_waste), LogLevel::debug);
}

void UnifiedEntries::write_references(const ReferenceRecord& references) {
  if (shows_references_) gcsim::write_references(out_, references, style_);
}

void UnifiedEntries::write_ages(const PauseStep& step) {
  if (age_level_ == LogLevel::info || !step.desired_survivor_size) return;
  const std::string threshold =
      fmt::format("threshold {} (max threshold {})", step.record.tenuring_threshold, jvm_.flags.max_tenuring_threshold);
  out_.write("gc,age",
             fmt::format("Desired survivor size {} bytes, new {}", step.desired_survivor_size->count, threshold),
             LogLevel::debug);
  if (age_level_ != LogLevel::trace || jvm_.has_part(part::kScavenge)) return;
  out_.write("gc,age",
             style_.repeats_threshold_over_ages ? "Age table with " + threshold : "Age table:", LogLevel::trace);
  for (const std::string& line : age_lines(step.record.ages)) out_.write("gc,age", line, LogLevel::trace);
}

// From the start of `first` to the end of `last`.
void UnifiedEntries::write_spaces(const CollectionRecord& first, const SpaceCapacities& before,
                                  const CollectionRecord& last) {
  write_generations(
      fmt::format(
          "{} Eden: {} From: {}",
          with_capacities({first.eden_before + first.survivor_before, before.eden + before.survivor},
                          {last.eden_after + last.survivor_after, last.eden_capacity + last.survivor_capacity}),
          with_capacities({first.eden_before, before.eden}, {last.eden_after, last.eden_capacity}),
          with_capacities({first.survivor_before, before.survivor}, {last.survivor_after, last.survivor_capacity})),
      with_capacities({first.old_before, before.old}, {last.old_after, last.old_capacity}));
}

void UnifiedEntries::write_generations(std::string_view young, std::string_view old) {
  const std::string_view young_name = jvm_.has_part(part::kScavenge) ? "PSYoungGen"
                                      : jvm_.has_part(part::kParNew) ? "ParNew"
                                                                     : "DefNew";
  const std::string_view old_name = jvm_.has_part(part::kParallelOld) ? "ParOldGen"
                                    : jvm_.has_part(part::kMarkSweep) ? "PSOldGen"
                                    : jvm_.has_part(part::kCms)       ? "CMS"
                                                                      : "Tenured";
  out_.write("gc,heap", fmt::format("{}: {}", young_name, young));
  out_.write("gc,heap", fmt::format("{}: {}", old_name, old));
  write_metaspace();
}

// A trace loads no classes.
void UnifiedEntries::write_metaspace() {
  out_.write("gc,metaspace", has_class_space(jvm_.layout)
                                 ? "Metaspace: 0K(0K)->0K(0K) NonClass: 0K(0K)->0K(0K) Class: 0K(0K)->0K(0K)"
                                 : "Metaspace: 0K(0K)->0K(0K)");
}

}  // namespace gcsim
