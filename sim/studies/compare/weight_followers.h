#pragma once

// Runs that differ only in their weight are identical until the promotion average first decides differently. So one of
// them leads, and is simulated. The others follow: each keeps its own average of the leader's samples, asks it every
// question that the leader's was asked, and takes over the leader's records for as long as the answers agree.

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "model/stats/gc_stats.h"
#include "reports/tables/run_recorder.h"

namespace gcsim {

// Whether the weight reaches this JVM through nothing but decisions that its collections' records show. CMS also times
// its cycles by it, and Parallel's adaptive policy sizes the heap by it.
bool can_follow_other_weights(const JvmSetup& setup);

class WeightFollowers final : public Listener {
 public:
  explicit WeightFollowers(const JvmSetup& leader);

  void add(std::uint64_t run, const JvmSetup& setup, std::unique_ptr<RunRecorder> recorder);

  void on_collection(const CollectionRecord& collection) override;
  void on_cycle(const CycleRecord& cycle) override;
  void on_pause(const PauseRecord& pause) override;
  void finish(const RunRecord& record);

  [[nodiscard]] std::size_t size() const { return followers_.size(); }
  // The runs that must be done again, by the collection at which they parted from the leader.
  [[nodiscard]] const std::map<std::uint64_t, std::vector<std::uint64_t>>& parted() const { return parted_; }

 private:
  struct Follower {
    std::uint64_t run;
    unsigned weight;
    GCStats stats;
    std::unique_ptr<RunRecorder> recorder;
  };

  CollectorKind collector_;
  unsigned leader_weight_;
  GCStats leader_;
  std::vector<Follower> followers_;
  std::map<std::uint64_t, std::vector<std::uint64_t>> parted_;
  CollectionRecord derived_;
};

}  // namespace gcsim
