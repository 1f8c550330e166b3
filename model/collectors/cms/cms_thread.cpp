#include "model/collectors/cms/cms_thread.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "model/collectors/cms/rules.h"
#include "model/time/timers.h"
#include "model/tracing/pause.h"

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

}  // namespace

CmsThread::CmsThread(Runtime& runtime, CmsGeneration& old, GenerationalPauses& pauses)
    : runtime_(runtime),
      old_(old),
      pauses_(pauses),
      idle_wait_(idle_wait_of(runtime.flags())),
      stats_(runtime.flags()) {
  sleep(idle_wait_);
}

std::optional<Reason> CmsThread::young_would_fail() const {
  if (pauses_.young_failed()) return Reason{rule::kYoungCollectionFailed, {old_.usage().available().count}};
  return pauses_.young_collection_is_unsafe();
}

void CmsThread::run_due() {
  asleep_ = false;
  if (!phase_) {
    const CycleFacts facts = gather_facts();
    const std::optional<Reason> reason = start_cycle(runtime_.flags(), facts);
    return reason ? begin_cycle(*reason, facts) : sleep(idle_wait_);
  }
  if (const std::optional<TimeSlice> slice = work()) return spend(*slice);
  if (phase_ == ConcurrentPhase::abortable_preclean && keep_precleaning()) return;
  leave();
  move_on();
}

void CmsThread::on_pause_end() {
  const Duration now = runtime_.clock.now();
  samples_eden_ = true;
  if (std::exchange(handed_over_, false)) return sleep(idle_wait_);
  due_ = asleep_ ? now : due_ + (now - pause_began_);
}

bool CmsThread::owes_cycle() const {
  return requested_ || (record_.reason.rule == rule::kSystemGc && phase_ && phase_ != ConcurrentPhase::reset);
}

bool CmsThread::hand_over(GcCause cause) {
  if (!phase_) return false;
  while (const std::optional<TimeSlice> slice = work()) {
    runtime_.clock.wait(to_duration(slice->elapsed));
    runtime_.clock.run_beside(to_duration(slice->cpu));
    phase_worked_ += to_duration(slice->elapsed);
  }
  leave();
  handed_over_ = true;

  const bool cut_short = phase_ != ConcurrentPhase::reset;
  const bool interrupted = cause != GcCause::allocation_failure;
  if (cut_short) runtime_.listener.on_event(event::CycleCutShort{interrupted});
  end_cycle(!cut_short    ? CycleOutcome::completed
            : interrupted ? CycleOutcome::interrupted
                          : CycleOutcome::concurrent_mode_failure);
  return cut_short;
}

void CmsThread::finish() {
  if (!phase_) return;
  length_in(record_, *phase_) = uptime(runtime_.clock) - phase_began_;
  end_cycle(CycleOutcome::unfinished);
}

CycleFacts CmsThread::gather_facts() const {
  const OldUsage usage = old_.usage();
  CycleFacts facts{.requested = requested_,
                   .old_used = usage.used,
                   .old_capacity = usage.capacity,
                   .young_would_fail = young_would_fail(),
                   .grew_for_allocation = old_.grew_for_allocation(),
                   .since_cycle_began = stats_.since_cycle_began(runtime_.clock)};
  facts.forecast = forecast_of(stats_, old_.promotion_average(), usage.free(), pauses_.heap.young_capacity());
  return facts;
}

void CmsThread::begin_cycle(const Reason& reason, const CycleFacts& facts) {
  requested_.reset();
  record_ = {.cycle = record_.cycle + 1,
             .after_gc = runtime_.collections,
             .reason = reason,
             .start = uptime(runtime_.clock),
             .old_before = facts.old_used,
             .old_capacity = facts.old_capacity};
  if (facts.forecast) record_.time_until_full = forecast_duration(facts.forecast->time_until_full);
  stats_.record_cycle_begin(runtime_.clock);
  initial_mark();
  enter(ConcurrentPhase::mark);
}

void CmsThread::end_cycle(CycleOutcome outcome) {
  if (outcome == CycleOutcome::completed) stats_.record_cycle_end(runtime_.clock);
  record_.outcome = outcome;
  record_.duration = uptime(runtime_.clock) - record_.start;
  record_.old_after = old_.usage().used;
  record_.largest_free_block = old_.largest_free_block();
  runtime_.listener.on_cycle(record_);
  phase_.reset();
  sleep(requested_ ? Duration{} : idle_wait_);
}

void CmsThread::initial_mark() {
  const Duration start = uptime(runtime_.clock);
  const Pause pause(runtime_, PauseKind::initial_mark, GcCause::cms_initial_mark);
  old_.mark_initially(record_.workers);
  record_.initial_mark = uptime(runtime_.clock) - start;
}

void CmsThread::remark() {
  const Duration start = uptime(runtime_.clock);
  const Pause pause(runtime_, PauseKind::remark, GcCause::cms_final_remark);
  runtime_.listener.on_event(event::RemarkBegan{pauses_.heap.usage().young()});
  if (runtime_.flags().cms_scavenge_before_remark) {
    pauses_.collect({.cause = GcCause::cms_final_remark, .reason = {rule::kBeforeRemark}});
  }
  record_.young_at_remark = pauses_.heap.young_used();
  record_.references = old_.remark(record_.workers);
  record_.remark = uptime(runtime_.clock) - start;
}

void CmsThread::enter(ConcurrentPhase phase) {
  const Flags& flags = runtime_.flags();
  const OldUsage old = old_.usage();
  phase_ = phase;
  due_ = runtime_.clock.now();
  phase_began_ = uptime(runtime_.clock);
  phase_worked_ = {};
  times_at_phase_ = runtime_.clock.process_times();
  runtime_.listener.on_event(event::ConcurrentPhaseBegan{phase, phase_began_});

  if (phase == ConcurrentPhase::preclean) {
    // Unless eden is nearly empty, what it holds now says nothing of when the next young collection will come.
    const Space& eden = pauses_.heap.eden;
    samples_eden_ = eden.used() < eden.capacity() / (flags.cms_schedule_remark_sampling_ratio * std::uint64_t{100}) *
                                      flags.cms_schedule_remark_eden_penetration;
    eden_is_ready_ = false;
    cards_in_pass_.reset();
    old_.marking().begin_preclean_pass(flags.cms_preclean_ref_lists1, false);
  } else if (phase == ConcurrentPhase::reset) {
    reset_work_ = TimeSlice::of_one_thread(runtime_.costs().reset_card * card_of(old.max));
  }
}

std::optional<TimeSlice> CmsThread::work() {
  switch (*phase_) {
    case ConcurrentPhase::mark: return old_.marking().mark_on();
    case ConcurrentPhase::abortable_preclean:
      if (cards_in_pass_) sample_eden();
      [[fallthrough]];
    case ConcurrentPhase::preclean: return old_.marking().preclean_on();
    case ConcurrentPhase::sweep: return old_.sweep_on();
    default: return std::exchange(reset_work_, std::nullopt);
  }
}

void CmsThread::leave() {
  const Duration now = uptime(runtime_.clock);
  length_in(record_, *phase_) = now - phase_began_;
  runtime_.listener.on_event(event::ConcurrentPhaseEnded{*phase_, now, phase_worked_, now - phase_began_});
  runtime_.listener.on_event(cpu_times_since(times_at_phase_, runtime_.clock));
  if (phase_ != ConcurrentPhase::sweep) return;
  const Sweeper sweeper = old_.end_concurrent_sweep();
  record_.marked = sweeper.live();
  record_.swept = sweeper.swept();
  pauses_.clear_young_failed();
}

void CmsThread::move_on() {
  const Flags& flags = runtime_.flags();
  if (phase_ == ConcurrentPhase::mark && flags.cms_precleaning_enabled) {
    enter(ConcurrentPhase::preclean);
  } else if (phase_ == ConcurrentPhase::preclean &&
             pauses_.heap.eden.used() > flags.cms_schedule_remark_eden_size_threshold) {
    enter(ConcurrentPhase::abortable_preclean);
  } else if (phase_ < ConcurrentPhase::sweep) {
    remark();
    enter(ConcurrentPhase::sweep);
  } else if (phase_ == ConcurrentPhase::sweep) {
    old_.grow_to_free_ratio();
    enter(ConcurrentPhase::reset);
  } else {
    end_cycle(CycleOutcome::completed);
  }
}

// Between two passes. A pass with little to do is followed by a sleep, in which eden may fill and empty unseen.
// Models CMSCollector::abortable_preclean.
bool CmsThread::keep_precleaning() {
  const Flags& flags = runtime_.flags();
  if (const std::optional<std::size_t> cards = std::exchange(cards_in_pass_, std::nullopt)) {
    const Duration lasted = uptime(runtime_.clock) - phase_began_;
    if (std::chrono::floor<milliseconds>(lasted) > milliseconds{flags.cms_max_abortable_preclean_time}) {
      runtime_.listener.on_event(event::PrecleanTimedOut{});
      return false;
    }
    if (*cards < flags.cms_abortable_preclean_min_work_per_iteration) {
      const milliseconds wait{flags.cms_abortable_preclean_wait_millis};
      sleep(std::max<Duration>(wait, kShortestPass));
      return true;
    }
  }
  if (eden_is_ready_ || young_would_fail()) return false;
  cards_in_pass_ = old_.marking().begin_preclean_pass(flags.cms_preclean_ref_lists2, true);
  due_ = runtime_.clock.now() + kShortestPass;
  return true;
}

void CmsThread::sample_eden() {
  const Space& eden = pauses_.heap.eden;
  const Bytes target = eden.capacity() / 100 * runtime_.flags().cms_schedule_remark_eden_penetration;
  eden_is_ready_ = eden_is_ready_ || (samples_eden_ && eden.used() > target);
}

void CmsThread::spend(TimeSlice slice) {
  const SpentSlice spent = run_in_background(slice, runtime_.clock, runtime_.config.machine.processors);
  phase_worked_ += spent.working;
  due_ = spent.next_due;
}

void CmsThread::sleep(std::optional<Duration> time) {
  asleep_ = true;
  due_ = time ? runtime_.clock.now() + *time : Duration::max();
}

}  // namespace gcsim
