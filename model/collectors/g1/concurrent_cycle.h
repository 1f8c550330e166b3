#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/collectors/g1/g1_heap.h"
#include "model/collectors/g1/g1_policy.h"
#include "model/time/locality.h"

namespace gcsim {

// Finds out, mostly beside the mutators, how much lives in each old region. It frees those in which nothing does, and
// rebuilds the remembered sets of those that mixed pauses should take. Models G1ConcurrentMarkThread and
// G1ConcurrentMark.
class ConcurrentCycle {
 public:
  ConcurrentCycle(G1Heap& heap, G1Policy& policy) : heap_(heap), runtime_(heap.runtime), policy_(policy) {}

  // At the start of a concurrent start pause: what is old now is to be marked.
  void take_snapshot();
  // At the pause's end. It is undone if the pause alone has made enough room. `failed` are the objects that stay in
  // place.
  void start(const Reason& reason, bool is_undone, const std::vector<Oop>& failed);
  // A young pause must not move what has still to be scanned.
  void wait_for_root_regions();
  // For a full collection.
  void abandon(CycleOutcome outcome);
  void finish();

  [[nodiscard]] Duration next_due() const { return policy_.cycle_is_running ? due_ : Duration::max(); }
  void run_due();

 private:
  // Each is what it does when it is next due.
  enum class Step : std::uint8_t {
    leave_root_regions,
    mark,
    preclean,
    leave_preclean,
    remark,
    rebuild,
    leave_rebuild,
    cleanup,
    leave_reset,
    stop
  };

  void scan_root_regions(const std::vector<Oop>& failed);
  void mark();
  void preclean();
  void remark();
  void finish_marking();
  void keep_what_is_new();
  void sweep_regions();
  bool sweep(G1Region& region);
  void rebuild();
  void cleanup();
  void reset();
  void find_candidates();

  void wait_for_pause(Step step, PauseKind kind);
  void spend(Picoseconds cpu, unsigned threads);
  [[nodiscard]] unsigned marking_threads() const;
  void enter(ConcurrentPhase phase, Step next);
  void leave();
  void report(CycleOutcome outcome);

  G1Heap& heap_;
  Runtime& runtime_;
  G1Policy& policy_;
  Step step_ = Step::stop;
  Duration due_{};
  CycleRecord record_;
  CycleOutcome outcome_{};

  ConcurrentPhase phase_{};
  Duration phase_began_{};
  Duration working_{};

  bool rebuilds_sets_ = false;
  std::size_t region_ = 0;  // How far rebuilding has got.
  std::size_t object_ = 0;
  Locality rebuilt_;
};

}  // namespace gcsim
