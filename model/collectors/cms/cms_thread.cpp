#include "model/collectors/cms/cms_thread.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <string_view>
#include <utility>

#include "model/time/timers.h"
#include "model/tracing/pause.h"
#include "model/tracing/verifier.h"

namespace gcsim {
namespace {

using std::chrono::milliseconds;

// Time must pass in abortable preclean, whatever the costs and flags.
constexpr Duration kShortestPass = std::chrono::microseconds{10};

std::optional<Duration> idle_wait_of(const Flags& flags) {
  constexpr std::chrono::seconds kCheckInterval{1};
  if (flags.cms_wait_duration == 0) return std::nullopt;
  return flags.cms_wait_duration < 0 ? kCheckInterval : milliseconds{flags.cms_wait_duration};
}

// One of a cycle's two pauses. Returns its length.
template <class Work>
Duration stop_program(Runtime& runtime, const CmsGeneration& old, PauseKind kind, Work work) {
  const bool remark = kind == PauseKind::remark;
  const Heap& heap = runtime.heap;
  const Duration start = uptime(runtime.clock);
  const Pause pause(runtime, kind);
  const TraceCPUTime cpu_timer(runtime.clock, runtime.log());
  const TraceTime timer(runtime.clock, runtime.log(),
                        {"GC", remark ? GcCause::cms_final_remark : GcCause::cms_initial_mark});
  if (runtime.flags().verify_before_gc) verify_heap(heap, runtime.references, old.usage());
  work();
  const OldUsage usage = old.usage();
  runtime.log().on_note(note::CmsPauseEnded{
      remark, {usage.used, usage.capacity}, {heap.young_used() + usage.used, heap.young_capacity() + usage.capacity}});
  return uptime(runtime.clock) - start;
}

}  // namespace

struct CmsThread::PhaseInfo {
  std::string_view name;
  Duration CycleRecord::*length;
};

const CmsThread::PhaseInfo& CmsThread::info_of(Phase phase) {
  static constexpr std::array<PhaseInfo, 6> kPhases{{{},
                                                     {"mark", &CycleRecord::mark},
                                                     {"preclean", &CycleRecord::preclean},
                                                     {"abortable-preclean", &CycleRecord::abortable_preclean},
                                                     {"sweep", &CycleRecord::sweep},
                                                     {"reset", &CycleRecord::reset}}};
  return kPhases[static_cast<std::size_t>(phase)];
}

CmsThread::CmsThread(const Flags& flags) : idle_wait_(idle_wait_of(flags)), stats_(flags) { sleep({}, idle_wait_); }

void CmsThread::run_due(Runtime& runtime, Host& host) {
  asleep_ = false;
  if (phase_ == Phase::idle) {
    const CycleFacts facts = gather_facts(runtime, host);
    const std::optional<Reason> reason = start_cycle(runtime.flags(), facts);
    return reason ? begin_cycle(runtime, host, *reason, facts) : sleep(runtime.clock.now(), idle_wait_);
  }
  if (const std::optional<Stint> stint = work(runtime, host)) return spend(runtime, *stint);
  if (phase_ == Phase::abortable_preclean && keep_precleaning(runtime, host)) return;
  leave(runtime, host);
  move_on(runtime, host);
}

void CmsThread::on_pause_end(const Runtime& runtime) {
  const Duration now = runtime.clock.now();
  samples_eden_ = true;
  if (std::exchange(handed_over_, false)) return sleep(now, idle_wait_);
  due_ = asleep_ ? now : due_ + (now - pause_began_);
}

bool CmsThread::owes_cycle() const {
  return requested_ || (record_.reason.rule == rule::kSystemGc && phase_ != Phase::idle && phase_ != Phase::reset);
}

bool CmsThread::hand_over(Runtime& runtime, Host& host, GcCause cause) {
  if (phase_ == Phase::idle) return false;
  while (const std::optional<Stint> stint = work(runtime, host)) {
    runtime.clock.wait(to_duration(stint->elapsed));
    runtime.clock.run_beside(to_duration(stint->cpu));
    phase_worked_ += to_duration(stint->elapsed);
  }
  leave(runtime, host);
  handed_over_ = true;

  const bool cut_short = phase_ != Phase::reset;
  const bool interrupted = cause == GcCause::system_gc;
  if (cut_short) runtime.log().on_note(note::ConcurrentModeFailure{interrupted});
  end_cycle(runtime, host,
            !cut_short    ? CycleOutcome::completed
            : interrupted ? CycleOutcome::interrupted
                          : CycleOutcome::concurrent_mode_failure);
  return cut_short;
}

void CmsThread::finish(Runtime& runtime, Host& host) {
  if (phase_ == Phase::idle) return;
  record_.*info_of(phase_).length = uptime(runtime.clock) - phase_began_;
  end_cycle(runtime, host, CycleOutcome::unfinished);
}

CycleFacts CmsThread::gather_facts(const Runtime& runtime, Host& host) const {
  CmsGeneration& old = host.generation();
  const OldUsage usage = old.usage();
  CycleFacts facts{.requested = requested_,
                   .old_used = usage.used,
                   .old_capacity = usage.capacity,
                   .young_would_fail = host.young_would_fail(runtime.heap),
                   .grew_for_allocation = old.grew_for_allocation(),
                   .since_cycle_began = stats_.since_cycle_began(runtime.clock)};
  if (stats_.valid()) {
    facts.forecast = {stats_.cycle_duration(), stats_.young_period(),
                      stats_.time_until_full(usage.free(), runtime.heap.young_capacity(), old.stats()),
                      old.stats().padded_average_promoted_in_bytes()};
  }
  return facts;
}

void CmsThread::begin_cycle(Runtime& runtime, Host& host, const Reason& reason, const CycleFacts& facts) {
  requested_ = false;
  record_ = {.cycle = record_.cycle + 1,
             .after_gc = runtime.collections,
             .reason = reason,
             .start = uptime(runtime.clock),
             .old_before = facts.old_used,
             .old_capacity = facts.old_capacity};
  if (facts.forecast) record_.time_until_full = forecast_duration(facts.forecast->time_until_full);
  stats_.record_cycle_begin(runtime.clock);
  initial_mark(runtime, host);
  enter(runtime, host, Phase::mark);
}

void CmsThread::end_cycle(Runtime& runtime, Host& host, CycleOutcome outcome) {
  if (outcome == CycleOutcome::completed) stats_.record_cycle_end(runtime.clock);
  record_.outcome = outcome;
  record_.duration = uptime(runtime.clock) - record_.start;
  record_.old_after = host.generation().usage().used;
  record_.largest_free_block = host.generation().largest_free_block();
  runtime.log().on_cycle(record_);
  phase_ = Phase::idle;
  sleep(runtime.clock.now(), requested_ ? Duration{} : idle_wait_);
}

void CmsThread::initial_mark(Runtime& runtime, Host& host) {
  CmsGeneration& old = host.generation();
  record_.initial_mark =
      stop_program(runtime, old, PauseKind::initial_mark, [&] { old.mark_initially(runtime, record_.workers); });
}

void CmsThread::remark(Runtime& runtime, Host& host) {
  CmsGeneration& old = host.generation();
  record_.remark = stop_program(runtime, old, PauseKind::remark, [&] {
    runtime.log().on_note(note::YoungOccupancy{{runtime.heap.young_used(), runtime.heap.young_capacity()}});
    if (runtime.flags().cms_scavenge_before_remark) host.scavenge_before_remark(runtime);
    record_.young_at_remark = runtime.heap.young_used();
    record_.references = old.remark(runtime, record_.workers);
  });
}

void CmsThread::enter(Runtime& runtime, Host& host, Phase phase) {
  const Flags& flags = runtime.flags();
  const OldUsage old = host.generation().usage();
  phase_ = phase;
  due_ = runtime.clock.now();
  phase_began_ = uptime(runtime.clock);
  phase_worked_ = {};
  times_at_phase_ = runtime.clock.process_times();
  runtime.log().on_note(note::ConcurrentPhaseStarted{phase_began_, info_of(phase).name});

  if (phase == Phase::preclean) {
    // Unless eden is nearly empty, what it holds now says nothing of when the next young collection will come.
    const Space& eden = runtime.heap.eden;
    samples_eden_ = eden.used() < eden.capacity() / (flags.cms_schedule_remark_sampling_ratio * std::uint64_t{100}) *
                                      flags.cms_schedule_remark_eden_penetration;
    eden_is_ready_ = false;
    cards_in_pass_.reset();
    host.generation().marking().begin_preclean_pass(runtime, old.capacity, flags.cms_preclean_ref_lists1, false);
  } else if (phase == Phase::reset) {
    reset_work_ = Stint::of_one_thread(runtime.costs().reset_card * card_of(old.max));
  }
}

std::optional<Stint> CmsThread::work(Runtime& runtime, Host& host) {
  CmsGeneration& old = host.generation();
  switch (phase_) {
    case Phase::mark: return old.marking().mark_on(runtime);
    case Phase::abortable_preclean:
      if (cards_in_pass_) sample_eden(runtime);
      [[fallthrough]];
    case Phase::preclean: return old.marking().preclean_on(runtime);
    case Phase::sweep: return old.sweep_on(runtime.costs());
    default: return std::exchange(reset_work_, std::nullopt);
  }
}

void CmsThread::leave(Runtime& runtime, Host& host) {
  const Duration now = uptime(runtime.clock);
  record_.*info_of(phase_).length = now - phase_began_;
  runtime.log().on_note(note::ConcurrentPhaseEnded{now, info_of(phase_).name, phase_worked_, now - phase_began_});
  runtime.log().on_cpu_times(cpu_times_since(times_at_phase_, runtime.clock), true);
  if (phase_ != Phase::sweep) return;
  const Sweeper sweeper = host.generation().end_concurrent_sweep(runtime);
  record_.marked = sweeper.live();
  record_.swept = sweeper.swept();
  host.on_swept();
}

void CmsThread::move_on(Runtime& runtime, Host& host) {
  const Flags& flags = runtime.flags();
  if (phase_ == Phase::mark && flags.cms_precleaning_enabled) {
    enter(runtime, host, Phase::preclean);
  } else if (phase_ == Phase::preclean && runtime.heap.eden.used() > flags.cms_schedule_remark_eden_size_threshold) {
    enter(runtime, host, Phase::abortable_preclean);
  } else if (phase_ < Phase::sweep) {
    remark(runtime, host);
    enter(runtime, host, Phase::sweep);
  } else if (phase_ == Phase::sweep) {
    host.generation().grow_to_free_ratio(runtime);
    enter(runtime, host, Phase::reset);
  } else {
    end_cycle(runtime, host, CycleOutcome::completed);
  }
}

// Between two passes. A pass with little to do is followed by a sleep, in which eden may fill and empty unseen.
// Models CMSCollector::abortable_preclean.
bool CmsThread::keep_precleaning(Runtime& runtime, Host& host) {
  const Flags& flags = runtime.flags();
  if (const std::optional<std::size_t> cards = std::exchange(cards_in_pass_, std::nullopt)) {
    const Duration lasted = uptime(runtime.clock) - phase_began_;
    if (std::chrono::floor<milliseconds>(lasted) > milliseconds{flags.cms_max_abortable_preclean_time}) {
      runtime.log().on_note(note::PrecleanTimedOut{});
      return false;
    }
    if (*cards < flags.cms_abortable_preclean_min_work_per_iteration) {
      const milliseconds wait{flags.cms_abortable_preclean_wait_millis};
      sleep(runtime.clock.now(), std::max<Duration>(wait, kShortestPass));
      return true;
    }
  }
  if (eden_is_ready_ || host.young_would_fail(runtime.heap)) return false;
  CmsGeneration& old = host.generation();
  cards_in_pass_ =
      old.marking().begin_preclean_pass(runtime, old.usage().capacity, flags.cms_preclean_ref_lists2, true);
  due_ = runtime.clock.now() + kShortestPass;
  return true;
}

void CmsThread::sample_eden(const Runtime& runtime) {
  const Space& eden = runtime.heap.eden;
  const Bytes target = eden.capacity() / 100 * runtime.flags().cms_schedule_remark_eden_penetration;
  eden_is_ready_ = eden_is_ready_ || (samples_eden_ && eden.used() > target);
}

// A stint's effects are there from its start. If its threads and the program outnumber the processors, all get an equal
// share, and the program loses the difference.
void CmsThread::spend(Runtime& runtime, Stint stint) {
  const Picoseconds shared = (stint.cpu + stint.elapsed) / runtime.config.machine.processors;
  runtime.clock.wait(to_duration(excess(shared, stint.elapsed)));
  runtime.clock.run_beside(to_duration(stint.cpu));
  phase_worked_ += to_duration(std::max(shared, stint.elapsed));
  due_ = runtime.clock.now() + to_duration(stint.elapsed);
}

void CmsThread::sleep(Duration now, std::optional<Duration> time) {
  asleep_ = true;
  due_ = time ? now + *time : Duration::max();
}

}  // namespace gcsim
