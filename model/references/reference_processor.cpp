#include "model/references/reference_processor.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "model/references/task_executor.h"
#include "model/references/tasks.h"
#include "model/time/timers.h"

namespace gcsim {
namespace {

// Hands `use` the executor that is called for.
template <class Use>
void with_task_executor(Executor& executor, bool on_workers, Use use) {
  SerialRefProcTaskExecutor serial(executor);
  ParallelRefProcTaskExecutor parallel(executor);
  use(on_workers ? static_cast<AbstractRefProcTaskExecutor&>(parallel) : serial);
}

// Returns how many handles were not null.
std::uint64_t process_jni_weak_handles(Runtime& runtime, const Tracer& tracer) {
  const TraceTime timer = runtime.time({GcPhase::jni_weak_handles});
  std::vector<Oop>& handles = runtime.references.jni_weak_handles;
  const std::size_t count = handles.size();
  std::erase_if(handles, [&](Oop object) { return !tracer.is_alive(object); });
  for (Oop& handle : handles) {
    // A concurrent collection leaves young objects unsettled.
    if (const Oop settled = runtime.objects.if_settled(handle); settled != Oop::null) handle = settled;
  }
  runtime.clock.run_collector(runtime.costs().reference_phase * count);
  return count;
}

}  // namespace

ReferenceProcessor::ReferenceProcessor(Runtime& runtime, Settings initial, unsigned lists)
    : settings(initial),
      runtime_(runtime),
      lists_per_kind_(std::max(lists, 1U)),
      active_lists_(lists_per_kind_),
      lists_(lists_per_kind_ * kReferenceKinds.size()) {}

ReferenceRecord ReferenceProcessor::discover_and_process(SoftReferences soft, Tracer& tracer, Executor& executor,
                                                         const std::function<void()>& trace_from_roots) {
  setup_policy(soft);
  if (executor.worker_count() > 0) set_active_lists(executor.worker_count());
  enable_discovery();
  trace_from_roots();
  return process(tracer, executor);
}

void ReferenceProcessor::setup_policy(SoftReferences soft) {
  const Occupancy heap = runtime_.references.heap_at_last_gc;
  soft_policy_ = soft == SoftReferences::clear_all ? SoftReferencePolicy::always_clear()
                 : runtime_.config.may_use_c2      ? SoftReferencePolicy::lru_max_heap(runtime_.flags(), heap.used)
                                                   : SoftReferencePolicy::lru_current_heap(runtime_.flags(), heap);
}

bool ReferenceProcessor::spans(Oop object) const {
  return settings.span == Span::heap || runtime_.objects.in_collection_set(object) == (settings.span == Span::young);
}

// Models ReferenceProcessor::discover_reference.
bool ReferenceProcessor::discover(Oop reference, Worker& worker) {
  ObjectStore& objects = runtime_.objects;
  Object& object = objects[reference];
  const bool by_referent = discovers_by_referent(runtime_.flags());

  if (!settings.discovering || object.inactive) return false;
  worker.charge(runtime_.costs().discover_reference);
  if (!by_referent && !spans(reference)) return false;
  if (settings.is_alive_non_header != nullptr && settings.is_alive_non_header->is_alive(object.referent()))
    return false;
  if (object.kind() == ReferenceKind::soft && !soft_policy_.should_clear(idle_ms(object, runtime_.references))) {
    return false;
  }
  if (object.discovered) return !by_referent;
  if (by_referent && !spans(reference)) {
    const Oop settled = objects.if_settled(object.referent());
    // A referent that this young collection has promoted is still known by its young address.
    const bool spanned = objects.forwarded().test(settled) || spans(settled == Oop::null ? object.referent() : settled);
    if (!settings.discovery_is_atomic || !spanned) return false;
  }

  object.discovered = true;
  lists_of(object.kind())[choose_list(worker)].add_at_head(reference);
  return true;
}

std::size_t ReferenceProcessor::choose_list(const Worker& worker) {
  if (settings.discovery_is_mt) return worker.index % lists_per_kind_;
  if (!settings.processing_is_mt) return 0;
  const std::size_t list = next_list_ % active_lists_;
  next_list_ = list + 1;
  return list;
}

bool ReferenceProcessor::uses_workers(const Executor& executor) const {
  return settings.processing_is_mt && executor.worker_count() > 0;
}

ReferenceRecord ReferenceProcessor::process(Tracer& tracer, Executor& executor) {
  settings.discovering = false;
  ReferenceRecord record;
  if (runtime_.references.has_soft_references) record.soft_age_limit = soft_policy_.age_limit();
  if (runtime_.jdk().references.schedule == ReferenceSchedule::kind_by_kind) {
    process_kind_by_kind(tracer, executor, record);
  } else {
    process_across_kinds(tracer, executor, record);
  }
  tracer.set_single_threaded_mode();
  record.jni_weak_handles = process_jni_weak_handles(runtime_, tracer);
  return record;
}

void ReferenceProcessor::move_soft_clock() {
  runtime_.references.soft_clock_ms = static_cast<std::uint64_t>(TimeStamp{}.milliseconds(runtime_.clock));
}

void ReferenceProcessor::count(ReferenceKind kind, ReferenceRecord& record) {
  const std::uint64_t discovered = total_length(lists_of(kind));
  record.discovered[static_cast<std::size_t>(kind)] = discovered;
  runtime_.listener.on_event(event::ReferencesDiscovered{kind, discovered});
}

// Models ReferenceProcessor::process_discovered_reflist of JDK 8.
void ReferenceProcessor::process_kind_by_kind(Tracer& tracer, Executor& executor, ReferenceRecord& record) {
  const bool on_workers = uses_workers(executor);
  for (const ReferenceKind kind : kReferenceKinds) {
    const TraceTime timer = runtime_.time({.phase = GcPhase::references, .references = kind});
    const std::span<DiscoveredList> lists = lists_of(kind);
    if (settings.discovery_is_mt || (on_workers && runtime_.flags().parallel_ref_proc_balancing_enabled)) {
      balance_lists(lists, active_lists_);
    }
    count(kind, record);
    const auto run = [&](RefProcPhaseTask&& task) {
      record.phases.push_back(run_phase(std::move(task), kind, tracer, executor, on_workers));
    };
    if (kind == ReferenceKind::soft) run(RefProcPhase1Task(runtime_, lists, soft_policy_));
    run(RefProcPhase2Task(runtime_, lists, kind, settings.discovery_is_atomic));
    run(RefProcPhase3Task(runtime_, lists, kind));
    if (kind == ReferenceKind::soft) move_soft_clock();
  }
}

// Models ReferenceProcessor::process_discovered_references of JDK 11 and later.
void ReferenceProcessor::process_across_kinds(Tracer& tracer, Executor& executor, ReferenceRecord& record) {
  using enum ReferenceKind;
  for (const ReferenceKind kind : kReferenceKinds) count(kind, record);
  const std::size_t all = uses_workers(executor) ? active_lists_ : 1;
  const auto run = [&](ReferenceKind kind, std::size_t workers, RefProcPhaseTask&& task) {
    // Lists that have no worker are emptied into the others even without ParallelRefProcBalancingEnabled.
    const std::span<DiscoveredList> lists = lists_of(kind);
    if (workers > 1 &&
        (runtime_.flags().parallel_ref_proc_balancing_enabled || total_length(lists.subspan(workers)) > 0)) {
      balance_lists(lists, workers);
    }
    record.phases.push_back(run_phase(std::move(task), kind, tracer, executor, workers > 1));
  };
  const auto notify = [&](std::initializer_list<ReferenceKind> kinds) {
    const std::size_t workers = std::min(all, workers_for(kinds));
    for (const ReferenceKind kind : kinds) run(kind, workers, RefProcNotifyTask(runtime_, lists_of(kind), kind));
  };

  if (runtime_.jdk().references.schedule == ReferenceSchedule::across_kinds) {
    run(soft, all, RefProcPhase1Task(runtime_, lists_of(soft), soft_policy_));
  }
  move_soft_clock();
  notify({soft, weak, final});
  run(final, all, RefProcPhase3Task(runtime_, lists_of(final), final));
  notify({phantom});
}

// Models RefProcMTDegreeAdjuster.
std::size_t ReferenceProcessor::workers_for(std::initializer_list<ReferenceKind> kinds) {
  const std::uint64_t per_worker = runtime_.flags().references_per_thread;
  if (!runtime_.jdk().references.scales_workers || per_worker == 0) return active_lists_;
  std::size_t references = 0;
  for (const ReferenceKind kind : kinds) references += total_length(lists_of(kind));
  return std::min<std::size_t>(1 + references / per_worker, runtime_.config.machine.processors);
}

ReferencePhaseRecord ReferenceProcessor::run_phase(RefProcPhaseTask&& task, ReferenceKind kind, Tracer& tracer,
                                                   Executor& executor, bool on_workers) {
  ReferencePhaseRecord phase{.kind = kind, .phase = task.phase(), .entered = total_length(lists_of(kind))};
  if (phase.entered == 0) return phase;
  const Bytes traced_before = tracer.traced();
  ElapsedTimer watch;
  watch.start(runtime_.clock);
  with_task_executor(executor, on_workers, [&](auto& tasks) { tasks.execute(task, tracer); });
  watch.stop(runtime_.clock);
  phase.left = task.left();
  phase.traced = tracer.traced() - traced_before;
  phase.duration = watch.elapsed();
  return phase;
}

void ReferenceProcessor::enqueue(Executor& executor) {
  if (total_length(lists_) == 0) return;
  RefProcEnqueueTask task(runtime_, lists_);
  with_task_executor(executor, uses_workers(executor), [&](auto& tasks) { tasks.execute(task); });
}

void ReferenceProcessor::preclean(ReferenceKind kind, Tracer& tracer, Worker& worker) {
  RefProcPhase2Task task(runtime_, lists_of(kind), kind, false);
  for (std::size_t list = 0; list < lists_per_kind_; ++list) {
    task.work(list, tracer, worker);
    while (tracer.step(worker)) {
    }
  }
}

std::vector<Oop> ReferenceProcessor::listed() const {
  std::vector<Oop> listed;
  for (const DiscoveredList& list : lists_) std::ranges::copy(list.from_tail_to_head(), std::back_inserter(listed));
  return listed;
}

void ReferenceProcessor::take_over_from_cycle() {
  const bool may_stay = runtime_.jdk().references.survive_a_cycle_ending;
  for (DiscoveredList& list : lists_) {
    DiscoveredList kept;
    for (const Oop reference : list.from_tail_to_head()) {
      Object& object = runtime_.objects[reference];
      object.discovered = may_stay && object.referent() != Oop::null && !object.inactive;
      if (object.discovered) kept.add_at_head(reference);
    }
    list = std::move(kept);
  }
}

}  // namespace gcsim
