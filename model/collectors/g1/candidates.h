#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "model/collectors/g1/g1_heap.h"
#include "model/collectors/g1/pause_predictor.h"

namespace gcsim {

// Old regions that share a remembered set, and so are collected together. Before JDK 25 each is alone.
struct RegionGroup {
  std::vector<G1Region*> regions;
  bool is_retained = false;

  [[nodiscard]] const std::shared_ptr<RememberedSet>& set() const { return regions.front()->remembered; }
};

// The old regions of one pause.
struct OldChoice {
  std::vector<RegionGroup> initial;
  std::deque<RegionGroup> optional;  // As far as there turns out to be time.
  std::optional<Reason> reason;
  double predicted_ms = 0;  // Of the initial ones.
};

// The old regions that are worth collecting, best first: those that a cycle has found, and those that are retained
// after an evacuation failure. Models G1CollectionSetChooser and G1CollectionSetCandidates.
class Candidates {
 public:
  Candidates(G1Heap& heap, const PausePredictor& predictor) : heap_(heap), predictor_(predictor) {}

  [[nodiscard]] bool is_worth_tracking(const G1Region& region) const;
  // From the tracked old regions. The others, and those that it prunes, are no longer tracked. Returns how many it
  // pruned.
  std::uint64_t find();
  // Again, once their sets are complete.
  void sort_groups() { sort(from_marking_); }
  void retain(G1Region& region);
  void abandon();

  [[nodiscard]] std::uint64_t count() const;
  // Of those that the next pause must take, whatever the goal.
  [[nodiscard]] std::vector<const RegionGroup*> least_groups() const;
  [[nodiscard]] double predict_ms(const RegionGroup& group) const;

  // Takes them off the lists.
  OldChoice choose(bool is_mixed, bool young_is_fixed, double time_left_ms);
  void put_back(std::deque<RegionGroup> unused);

 private:
  [[nodiscard]] std::uint64_t least_of(std::uint64_t count) const;
  void sort(std::deque<RegionGroup>& groups) const;
  void choose_from_marking(bool young_is_fixed, double& time_left_ms, OldChoice& choice);
  void choose_retained(double time_left_ms, OldChoice& choice);

  G1Heap& heap_;
  const PausePredictor& predictor_;
  std::deque<RegionGroup> from_marking_;
  std::deque<RegionGroup> retained_;
  std::uint64_t least_per_pause_ = 0;
};

}  // namespace gcsim
