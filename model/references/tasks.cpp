#include "model/references/tasks.h"

#include <array>
#include <string_view>

#include "model/references/reference_lists.h"

namespace gcsim {
namespace {

std::string_view phase_name(ReferenceKind kind, unsigned phase) {
  constexpr std::array<std::array<std::string_view, 4>, kReferenceKinds.size()> kNames{{
      {"soft_phase1", "soft_phase2", "soft_phase3"},
      {"", "weak_phase2", "weak_phase3"},
      {"", "final_phase2", "final_phase3"},
      {"", "phantom_phase2", "phantom_phase3", "phantom_phase4"},
  }};
  return kNames[static_cast<std::size_t>(kind)][phase - 1];
}

void enqueue_list(Runtime& runtime, DiscoveredList& list) {
  for (const Oop reference : list.from_tail_to_head()) {
    runtime.objects[reference].discovered = false;
    make_pending(runtime, reference);
  }
  list.clear();
}

}  // namespace

RefProcPhaseTask::RefProcPhaseTask(Runtime& jvm, std::span<DiscoveredList> lists, ReferenceKind kind, unsigned phase)
    : ProcessTask(phase_name(kind, phase), lists.size()), runtime(jvm), lists_(lists), phase_(phase) {}

void RefProcPhaseTask::work(std::size_t list, Tracer& tracer, Worker& worker) {
  worker.charge(runtime.costs().reference_phase * lists_[list].length());
  for (DiscoveredListIterator at(lists_[list], runtime.objects, tracer, worker); at.has_next();) {
    if (stays_listed(at)) {
      at.next();
    } else {
      at.remove();
    }
  }
  left_ += lists_[list].length();
  if (!enqueues) return;
  std::size_t linked = lists_[list].length();
  enqueue_list(runtime, lists_[list]);
  for (Oop reference = runtime.references.newest_pending; linked-- > 0;) {
    tracer.on_pending(worker, reference);
    reference = runtime.objects[reference].inline_pointers[kNextPending];
  }
}

bool RefProcPhase1Task::stays_listed(DiscoveredListIterator& at) {
  if (at.is_referent_null() || at.is_referent_alive()) return true;
  if (policy_.should_clear(idle_ms(at.reference(), runtime.references))) return true;
  at.make_referent_alive();
  return false;
}

bool RefProcPhase2Task::stays_listed(DiscoveredListIterator& at) {
  if (!discovery_is_atomic_ && at.is_referent_null()) return false;
  const bool enqueued_meanwhile = !discovery_is_atomic_ && at.reference().inactive;
  if (!enqueued_meanwhile && (at.is_referent_null() || !at.is_referent_alive())) return true;
  at.make_referent_alive();
  return false;
}

RefProcPhase3Task::RefProcPhase3Task(Runtime& jvm, std::span<DiscoveredList> lists, ReferenceKind kind)
    : RefProcPhaseTask(jvm, lists, kind, 3),
      clears_referent_(kind == ReferenceKind::phantom ? jvm.jdk().references.clears_phantoms
                                                      : kind != ReferenceKind::final) {
  enqueues = jvm.jdk().references.schedule != ReferenceSchedule::kind_by_kind;
}

bool RefProcPhase3Task::stays_listed(DiscoveredListIterator& at) {
  if (clears_referent_) {
    at.clear_referent();
  } else {
    at.make_referent_alive();
  }
  return true;
}

RefProcNotifyTask::RefProcNotifyTask(Runtime& jvm, std::span<DiscoveredList> lists, ReferenceKind kind)
    : RefProcPhaseTask(jvm, lists, kind, kind == ReferenceKind::phantom ? 4 : 2) {
  enqueues = kind != ReferenceKind::final;
}

bool RefProcNotifyTask::stays_listed(DiscoveredListIterator& at) {
  if (at.is_referent_null()) return false;
  if (at.is_referent_alive()) {
    at.make_referent_alive();
    return false;
  }
  if (enqueues) at.clear_referent();
  return true;
}

void RefProcEnqueueTask::work(std::size_t list, Worker& worker) {
  worker.charge(runtime_.costs().reference_phase * lists_[list].length());
  enqueue_list(runtime_, lists_[list]);
}

}  // namespace gcsim
