#include "model/references/reference_processor.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <iterator>
#include <string_view>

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
  soft_policy_ = soft == SoftReferences::clear_all
                     ? SoftReferencePolicy::always_clear()
                     : SoftReferencePolicy::lru_max_heap(runtime_.flags(), runtime_.references.used_at_last_gc);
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
  for (const ReferenceKind kind : kReferenceKinds) {
    process_kind(kind, tracer, executor, record);
    if (kind == ReferenceKind::soft) {
      runtime_.references.soft_clock_ms = static_cast<std::uint64_t>(TimeStamp{}.milliseconds(runtime_.clock));
    }
  }
  tracer.set_single_threaded_mode();
  record.jni_weak_handles = process_jni_weak_handles(runtime_, tracer);
  return record;
}

// Models ReferenceProcessor::process_discovered_reflist.
void ReferenceProcessor::process_kind(ReferenceKind kind, Tracer& tracer, Executor& executor, ReferenceRecord& record) {
  const TraceTime timer = runtime_.time({.phase = GcPhase::references, .references = kind});
  const std::span<DiscoveredList> lists = lists_of(kind);
  if (settings.discovery_is_mt || (uses_workers(executor) && runtime_.flags().parallel_ref_proc_balancing_enabled)) {
    balance_lists(lists, active_lists_);
  }
  const std::uint64_t discovered = total_length(lists);
  record.discovered[static_cast<std::size_t>(kind)] = discovered;
  runtime_.listener.on_event(event::ReferencesDiscovered{kind, discovered});

  const auto run = [&](RefProcPhaseTask&& task) {
    ReferencePhaseRecord phase{.kind = kind, .phase = task.phase(), .entered = total_length(lists)};
    if (phase.entered > 0) {
      const Bytes traced_before = tracer.traced();
      ElapsedTimer watch;
      watch.start(runtime_.clock);
      with_task_executor(executor, uses_workers(executor), [&](auto& tasks) { tasks.execute(task, tracer); });
      watch.stop(runtime_.clock);
      phase.left = total_length(lists);
      phase.traced = tracer.traced() - traced_before;
      phase.duration = watch.elapsed();
    }
    record.phases.push_back(phase);
  };
  if (kind == ReferenceKind::soft) run(RefProcPhase1Task(runtime_, lists, soft_policy_));
  run(RefProcPhase2Task(runtime_, lists, kind, settings.discovery_is_atomic));
  run(RefProcPhase3Task(runtime_, lists, kind));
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

void ReferenceProcessor::clean_up_discovered_references() {
  for (DiscoveredList& list : lists_) {
    DiscoveredList kept;
    for (const Oop reference : list.from_tail_to_head()) {
      Object& object = runtime_.objects[reference];
      object.discovered = object.referent() != Oop::null && !object.inactive;
      if (object.discovered) kept.add_at_head(reference);
    }
    list = std::move(kept);
  }
}

}  // namespace gcsim
