#pragma once

// The phases over the lists of one kind of reference, and the enqueueing of all that remain.

#include <cstddef>
#include <span>

#include "model/references/discovered_list.h"
#include "model/references/soft_policy.h"
#include "model/references/task_executor.h"
#include "model/runtime/runtime.h"

namespace gcsim {

class RefProcPhaseTask : public AbstractRefProcTaskExecutor::ProcessTask {
 public:
  void work(std::size_t list, Tracer& tracer, Worker& worker) final;
  [[nodiscard]] unsigned phase() const { return phase_; }
  // Those that it has kept listed, and perhaps enqueued.
  [[nodiscard]] std::size_t left() const { return left_; }

 protected:
  RefProcPhaseTask(Runtime& jvm, std::span<DiscoveredList> lists, ReferenceKind kind, unsigned phase);
  // Deals with one reference, and says whether it stays listed.
  virtual bool stays_listed(DiscoveredListIterator& at) = 0;

  Runtime& runtime;
  bool enqueues = false;  // What stays on a list, as soon as it has been through that.

 private:
  std::span<DiscoveredList> lists_;
  unsigned phase_;
  std::size_t left_ = 0;
};

// Unlists the soft references that the policy has come to want kept since they were discovered, and keeps their
// referents. That can only happen if the program ran in between, or the policy changed.
class RefProcPhase1Task final : public RefProcPhaseTask {
 public:
  RefProcPhase1Task(Runtime& jvm, std::span<DiscoveredList> lists, SoftReferencePolicy policy)
      : RefProcPhaseTask(jvm, lists, ReferenceKind::soft, 1), policy_(policy) {}

 private:
  bool stays_listed(DiscoveredListIterator& at) override;

  SoftReferencePolicy policy_;
};

// Unlists the references whose referents turned out to be alive. If discovery was not atomic, the program may also have
// cleared one, or another collection enqueued it.
class RefProcPhase2Task final : public RefProcPhaseTask {
 public:
  RefProcPhase2Task(Runtime& jvm, std::span<DiscoveredList> lists, ReferenceKind kind, bool discovery_is_atomic)
      : RefProcPhaseTask(jvm, lists, kind, 2), discovery_is_atomic_(discovery_is_atomic) {}
  [[nodiscard]] bool marks_oops_alive() const override { return !discovery_is_atomic_; }

 private:
  bool stays_listed(DiscoveredListIterator& at) override;

  bool discovery_is_atomic_;
};

// Clears the dead referents, or for the kinds that keep theirs, revives them. From JDK 11 it is for final
// references alone, and enqueues them.
class RefProcPhase3Task final : public RefProcPhaseTask {
 public:
  RefProcPhase3Task(Runtime& jvm, std::span<DiscoveredList> lists, ReferenceKind kind);

 private:
  bool stays_listed(DiscoveredListIterator& at) override;

  bool clears_referent_;
};

// From JDK 11, phase 2, and for phantom references phase 4: unlists the references whose referents are alive or null,
// and clears and enqueues the others unless they are final.
class RefProcNotifyTask final : public RefProcPhaseTask {
 public:
  RefProcNotifyTask(Runtime& jvm, std::span<DiscoveredList> lists, ReferenceKind kind);
  [[nodiscard]] bool marks_oops_alive() const override { return false; }

 private:
  bool stays_listed(DiscoveredListIterator& at) override;
};

// Makes the listed references inactive, and puts each list at the front of the pending list.
class RefProcEnqueueTask final : public AbstractRefProcTaskExecutor::EnqueueTask {
 public:
  RefProcEnqueueTask(Runtime& runtime, std::span<DiscoveredList> lists)
      : EnqueueTask("enqueue", lists.size()), runtime_(runtime), lists_(lists) {}
  void work(std::size_t list, Worker& worker) override;

 private:
  Runtime& runtime_;
  std::span<DiscoveredList> lists_;
};

// How long the soft reference has gone unused, by the clock that collections move.
inline std::uint64_t idle_ms(const Object& soft, const ReferenceState& state) {
  return state.soft_clock_ms - soft.spare();
}

}  // namespace gcsim
