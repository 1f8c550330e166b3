#include "sim/studies/compare/weight_followers.h"

#include "model/collectors/generational/promotion_policy.h"
#include "model/collectors/generational/rules.h"
#include "model/jvm/hotspot_collectors.h"

namespace gcsim {

bool can_follow_other_weights(const JvmSetup& setup) {
  return setup.collector == kSerial || (setup.collector == kParallel && !setup.flags.use_adaptive_size_policy);
}

WeightFollowers::WeightFollowers(const JvmSetup& leader)
    : collector_(leader.collector),
      leader_weight_(leader.flags.*collector_->promotion_weight),
      leader_(promotion_average(leader.flags, collector_)) {}

void WeightFollowers::add(std::uint64_t run, const JvmSetup& setup, std::unique_ptr<RunRecorder> recorder) {
  followers_.push_back({run, setup.flags.*collector_->promotion_weight, promotion_average(setup.flags, collector_),
                        std::move(recorder)});
}

void WeightFollowers::on_collection(const CollectionRecord& collection) {
  if (followers_.empty()) return;
  const PolicyInputs questions = inputs_at(collector_, collection, kDefaultJdk.promotion_rules);
  const PolicyDecisions given = replay_policy(collector_, leader_, questions);
  // Parallel adds a weighted average of direct allocations to its samples. And a record that the leader's own average
  // does not account for cannot be trusted to show all that another's would be asked.
  const bool can_derive = (collector_ != kParallel || collection.pretenured == Bytes{}) &&
                          leader_.padded_average_promoted_in_bytes() == collection.padded_avg_promoted;
  derived_ = collection;
  for (Follower& follower : followers_) {
    if (follower.weight == leader_weight_) {
      follower.recorder->listener().on_collection(collection);
      continue;
    }
    if (quotes_average(collection.reason.rule)) {
      derived_.reason.operands[1] = follower.stats.padded_average_promoted_in_bytes().count;
    }
    if (!can_derive || replay_policy(collector_, follower.stats, questions) != given) {
      parted_[collection.gc].push_back(follower.run);
      follower.recorder.reset();
      continue;
    }
    derived_.avg_promoted = follower.stats.average_promoted_in_bytes();
    derived_.promoted_deviation = follower.stats.deviation_in_bytes();
    derived_.padded_avg_promoted = follower.stats.padded_average_promoted_in_bytes();
    follower.recorder->listener().on_collection(derived_);
  }
  std::erase_if(followers_, [](const Follower& follower) { return !follower.recorder; });
}

void WeightFollowers::on_cycle(const CycleRecord& cycle) {
  for (const Follower& follower : followers_) follower.recorder->listener().on_cycle(cycle);
}

void WeightFollowers::on_pause(const PauseRecord& pause) {
  for (const Follower& follower : followers_) follower.recorder->listener().on_pause(pause);
}

void WeightFollowers::finish(const RunRecord& record) {
  for (const Follower& follower : followers_) follower.recorder->finish(record);
}

}  // namespace gcsim
