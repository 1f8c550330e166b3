#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <vector>

#include "model/events/records.h"
#include "model/references/discovered_list.h"
#include "model/references/soft_policy.h"
#include "model/references/tracer.h"
#include "model/runtime/runtime.h"
#include "model/time/executor.h"

namespace gcsim {

class RefProcPhaseTask;

enum class SoftReferences : std::uint8_t { by_policy, clear_all };

// Under RefDiscoveryPolicy=1 it is enough that the referent lies in the span.
inline bool discovers_by_referent(const Flags& flags) { return flags.ref_discovery_policy == 1; }

// Discovers reference objects while a collection traces, decides their fate when it has, and enqueues them.
class ReferenceProcessor {
 public:
  // The guards of guards.h change these for the length of a scope.
  struct Settings {
    Span span = Span::heap;
    bool discovering = false;
    bool discovery_is_atomic = true;  // No mutator runs between discovery and processing.
    bool discovery_is_mt = false;
    bool processing_is_mt = false;
    // Tells, while tracing goes on, of referents that need no discovery.
    const Liveness* is_alive_non_header = nullptr;
  };

  // It has `lists` lists for each kind: one for each worker that may discover or process.
  ReferenceProcessor(Runtime& runtime, Settings initial, unsigned lists = 1);

  // All that a collection within one pause does with references before it enqueues them: it sets up discovery, calls
  // `trace_from_roots`, and processes what that has discovered.
  ReferenceRecord discover_and_process(SoftReferences soft, Tracer& tracer, Executor& executor,
                                       const std::function<void()>& trace_from_roots);

  // The steps of that, which a concurrent cycle takes one by one.

  // Fixes the soft policy from the heap as it now is.
  void setup_policy(SoftReferences soft);
  void enable_discovery() { settings.discovering = true; }
  // How many lists, from the first, have a worker in this collection.
  void set_active_lists(unsigned count) { active_lists_ = std::clamp<std::size_t>(count, 1, lists_per_kind_); }

  // A tracer offers a settled reference whose referent is not null. If it is discovered, the referent must not be
  // traced; otherwise that is a strong pointer.
  bool discover(Oop reference, Worker& worker);

  // Ends discovery, and takes each kind through its phases and then the JNI weak handles, which it settles.
  ReferenceRecord process(Tracer& tracer, Executor& executor);
  // Those that are still listed. From JDK 11 there are none.
  void enqueue(Executor& executor);

  // For CMS. Unlists, beside the mutators, what needs no processing; `worker` is charged.
  void preclean(ReferenceKind kind, Tracer& tracer, Worker& worker);
  void balance_all_lists() {
    for (const ReferenceKind kind : kReferenceKinds) balance_lists(lists_of(kind), active_lists_);
  }
  // For a collection that takes over a cycle: unlists the references that are cleared or inactive, or from JDK 11 all.
  void take_over_from_cycle();

  [[nodiscard]] std::span<DiscoveredList> lists_of(ReferenceKind kind) {
    return std::span(lists_).subspan(static_cast<std::size_t>(kind) * lists_per_kind_, lists_per_kind_);
  }

  // What is on all the lists.
  [[nodiscard]] std::vector<Oop> listed() const;

  Settings settings;

 private:
  [[nodiscard]] bool spans(Oop object) const;
  [[nodiscard]] bool uses_workers(const Executor& executor) const;
  std::size_t choose_list(const Worker& worker);
  void move_soft_clock();
  void count(ReferenceKind kind, ReferenceRecord& record);
  void process_kind_by_kind(Tracer& tracer, Executor& executor, ReferenceRecord& record);
  void process_across_kinds(Tracer& tracer, Executor& executor, ReferenceRecord& record);
  [[nodiscard]] std::size_t workers_for(std::initializer_list<ReferenceKind> kinds);
  ReferencePhaseRecord run_phase(RefProcPhaseTask&& task, ReferenceKind kind, Tracer& tracer, Executor& executor,
                                 bool on_workers);

  Runtime& runtime_;
  std::size_t lists_per_kind_;
  std::size_t active_lists_;
  std::size_t next_list_ = 0;
  std::vector<DiscoveredList> lists_;
  SoftReferencePolicy soft_policy_ = SoftReferencePolicy::never_clear();
};

}  // namespace gcsim
