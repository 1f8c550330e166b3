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

constexpr std::array<std::string_view, kReferenceKinds.size()> kScopeNames{"SoftReference", "WeakReference",
                                                                           "FinalReference", "PhantomReference"};

// Hands `use` the executor that is called for.
template <class Use>
void with_task_executor(Executor& executor, bool on_workers, Use use) {
  SerialRefProcTaskExecutor serial(executor);
  ParallelRefProcTaskExecutor parallel(executor);
  use(on_workers ? static_cast<AbstractRefProcTaskExecutor&>(parallel) : serial);
}

// Returns how many handles were not null.
std::uint64_t process_jni_weak_handles(Runtime& runtime, const Tracer& tracer) {
  const TraceTime timer(runtime.clock, runtime.log(), {"JNI Weak Reference"});
  std::vector<Ref>& handles = runtime.references.jni_weak_handles;
  const std::size_t count = handles.size();
  std::erase_if(handles, [&](Ref object) { return !tracer.is_alive(object); });
  for (Ref& handle : handles) {
    // A concurrent collection leaves young objects unsettled.
    if (const Ref settled = runtime.heap.objects.if_settled(handle); settled != Ref::null) handle = settled;
  }
  runtime.clock.run_collector(runtime.costs().reference_phase * count);
  return count;
}

}  // namespace

ReferenceProcessor::ReferenceProcessor(Settings initial, unsigned lists)
    : settings(initial),
      lists_per_kind_(std::max(lists, 1U)),
      active_lists_(lists_per_kind_),
      lists_(lists_per_kind_ * kReferenceKinds.size()) {}

void ReferenceProcessor::setup_policy(const Runtime& runtime, SoftReferences soft) {
  soft_policy_ = soft == SoftReferences::clear_all
                     ? SoftReferencePolicy::always_clear()
                     : SoftReferencePolicy::lru_max_heap(runtime.flags(), runtime.references.used_at_last_gc);
}

bool ReferenceProcessor::spans(const ObjectStore& objects, Ref object) const {
  return settings.span == Span::heap || objects.is_young(object) == (settings.span == Span::young);
}

bool ReferenceProcessor::is_known_alive(const ObjectStore& objects, Ref object) const {
  if (settings.is_alive_non_header == EarlyLiveness::none) return false;
  if (settings.is_alive_non_header == EarlyLiveness::marked_or_young && objects.is_young(object)) return true;
  return objects.marked().test(objects.if_settled(object));
}

// Models ReferenceProcessor::discover_reference.
bool ReferenceProcessor::discover(Runtime& runtime, Ref reference, Worker& worker) {
  ObjectStore& objects = runtime.heap.objects;
  Object& object = objects[reference];
  const bool by_referent = discovers_by_referent(runtime.flags());

  if (!settings.discovering || object.inactive) return false;
  worker.charge(runtime.costs().discover_reference);
  if (!by_referent && !spans(objects, reference)) return false;
  if (is_known_alive(objects, object.referent())) return false;
  if (object.kind() == ReferenceKind::soft && !soft_policy_.should_clear(idle_ms(object, runtime.references))) {
    return false;
  }
  if (object.discovered) return !by_referent;
  if (by_referent && !spans(objects, reference)) {
    const Ref settled = objects.if_settled(object.referent());
    // A referent that this young collection has promoted is still known by its young address.
    const bool spanned =
        objects.forwarded().test(settled) || spans(objects, settled == Ref::null ? object.referent() : settled);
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

ReferenceRecord ReferenceProcessor::process(Runtime& runtime, Tracer& tracer, Executor& executor) {
  settings.discovering = false;
  ReferenceRecord record;
  for (const ReferenceKind kind : kReferenceKinds) {
    process_kind(runtime, kind, tracer, executor, record);
    if (kind == ReferenceKind::soft) {
      runtime.references.soft_clock_ms = static_cast<std::uint64_t>(TimeStamp{}.milliseconds(runtime.clock));
    }
  }
  tracer.set_single_threaded_mode();
  record.jni_weak_handles = process_jni_weak_handles(runtime, tracer);
  return record;
}

// Models ReferenceProcessor::process_discovered_reflist.
void ReferenceProcessor::process_kind(Runtime& runtime, ReferenceKind kind, Tracer& tracer, Executor& executor,
                                      ReferenceRecord& record) {
  const TraceTime timer(runtime.clock, runtime.log(), {kScopeNames[static_cast<std::size_t>(kind)]});
  const std::span<DiscoveredList> lists = lists_of(kind);
  if (settings.discovery_is_mt || (uses_workers(executor) && runtime.flags().parallel_ref_proc_balancing_enabled)) {
    balance_lists(lists, active_lists_);
  }
  const std::uint64_t discovered = total_length(lists);
  record.discovered[static_cast<std::size_t>(kind)] = discovered;
  runtime.log().on_note(note::ReferenceCount{kind, discovered});

  const auto run = [&](RefProcPhaseTask&& task) {
    ReferencePhaseRecord phase{.kind = kind, .phase = task.phase(), .entered = total_length(lists)};
    if (phase.entered > 0) {
      const Bytes traced_before = tracer.traced();
      ElapsedTimer watch;
      watch.start(runtime.clock);
      with_task_executor(executor, uses_workers(executor), [&](auto& tasks) { tasks.execute(task, tracer); });
      watch.stop(runtime.clock);
      phase.left = total_length(lists);
      phase.traced = tracer.traced() - traced_before;
      phase.duration = watch.elapsed();
    }
    record.phases.push_back(phase);
  };
  if (kind == ReferenceKind::soft) run(RefProcPhase1Task(runtime, lists, soft_policy_));
  run(RefProcPhase2Task(runtime, lists, kind, settings.discovery_is_atomic));
  run(RefProcPhase3Task(runtime, lists, kind));
}

void ReferenceProcessor::enqueue(Runtime& runtime, Executor& executor) {
  if (total_length(lists_) == 0) return;
  RefProcEnqueueTask task(runtime, lists_);
  with_task_executor(executor, uses_workers(executor), [&](auto& tasks) { tasks.execute(task); });
}

void ReferenceProcessor::preclean(Runtime& runtime, ReferenceKind kind, Tracer& tracer, Worker& worker) {
  RefProcPhase2Task task(runtime, lists_of(kind), kind, false);
  for (std::size_t list = 0; list < lists_per_kind_; ++list) {
    task.work(list, tracer, worker);
    while (tracer.step(worker)) {
    }
  }
}

std::vector<Ref> ReferenceProcessor::listed() const {
  std::vector<Ref> listed;
  for (const DiscoveredList& list : lists_) std::ranges::copy(list.from_tail_to_head(), std::back_inserter(listed));
  return listed;
}

void ReferenceProcessor::clean_up_discovered_references(ObjectStore& objects) {
  for (DiscoveredList& list : lists_) {
    DiscoveredList kept;
    for (const Ref reference : list.from_tail_to_head()) {
      Object& object = objects[reference];
      object.discovered = object.referent() != Ref::null && !object.inactive;
      if (object.discovered) kept.add_at_head(reference);
    }
    list = std::move(kept);
  }
}

}  // namespace gcsim
