#pragma once

// A run's promotions, put to other settings of the promotion average.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/collectors/generational/promotion_policy.h"
#include "model/config/flag_table.h"
#include "reports/explain/explained_run.h"
#include "reports/promotion/run_average.h"

namespace gcsim {

// One of the decisions at one collection.
struct AverageDecision {
  std::size_t index;
  bool PolicyDecisions::*which;
};

// What an average makes of the run's samples, at each collection.
struct AverageStep {
  PolicyDecisions decisions;
  Bytes padded_after;
};

// The run's samples and decisions, to be put to other averages.
class AverageReplay {
 public:
  explicit AverageReplay(const ExplainedRun& run);  // Its collector has a promotion policy.

  [[nodiscard]] bool is_of_hotspot() const { return estimator_in(run_.row) == kHotSpotEstimator; }
  [[nodiscard]] bool is_faithful() const { return is_faithful_; }
  [[nodiscard]] const Flags& actual() const { return actual_; }
  [[nodiscard]] std::span<const AverageStep> given() const { return given_; }

  // The decision that led to this collection, if the average had a say in it and the replay repeats it.
  [[nodiscard]] std::optional<AverageDecision> decision_behind(std::size_t index) const;

  [[nodiscard]] Bytes room_at(const AverageDecision& decision) const;

  // Another weight would have made another average of the samples that a log lacks. The padding has no memory.
  [[nodiscard]] bool can_try(const FlagSpec& flag, const AverageDecision& last) const;

  [[nodiscard]] std::vector<AverageStep> with(const FlagSpec& flag, const std::string& value, std::size_t count) const;

 private:
  [[nodiscard]] std::vector<AverageStep> under(const Flags& flags, std::size_t count) const;

  // It must give the table's averages. And rules that often call for a full collection where the JVM ran none are not
  // that JVM's, though a log's rounded sizes may tip a decision now and then.
  [[nodiscard]] bool repeats_the_run() const;

  const ExplainedRun& run_;
  Flags actual_;
  std::vector<PolicyInputs> inputs_;
  std::vector<AverageStep> given_;
  bool is_faithful_ = false;
  std::size_t history_end_ = 0;  // The first collection at which the average is not known.
};

}  // namespace gcsim
