// Feeds the adaptive size policy what real JVMs logged as its inputs, and expects the decisions that they logged.
// The logs are from PrintAdaptiveSizePolicy and PrintHeapAtGC, less the lines that are not read here.

#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include "model/collectors/generational/promotion_rules.h"
#include "model/collectors/parallel/adaptive_size_policy.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

struct Text {
  std::string_view text;

  [[nodiscard]] bool has(std::string_view key) const { return text.find(key) != std::string_view::npos; }
  [[nodiscard]] Text after(std::string_view key) const { return {text.substr(text.find(key)).substr(key.size())}; }
  [[nodiscard]] double number(std::string_view key) const { return std::stod(std::string(after(key).text, 0, 32)); }
  [[nodiscard]] Bytes bytes(std::string_view key) const { return truncate_to_bytes(number(key)); }
  [[nodiscard]] unsigned flag(const std::string& name, unsigned otherwise) const {
    return has(name + "=") ? static_cast<unsigned>(number(name + "=")) : otherwise;
  }
};

// The three addresses in brackets that follow a space's or a generation's name.
struct Addresses {
  Addresses(Text text, std::string_view name)
      : low(text.after(name).bytes("[")),
        middle(text.after(name).after("[").bytes(",")),
        high(text.after(name).after("[").after(",").bytes(",")) {}

  [[nodiscard]] Bytes to_middle() const { return middle - low; }
  [[nodiscard]] Bytes size() const { return high - low; }

  Bytes low, middle, high;
};

HeapAfterCollection heap_in(Text text) {
  const Addresses eden(text, "eden space");
  const Addresses from(text, "from space");
  const Addresses to(text, "to   space");
  const Addresses old(text, "object space");
  return {.young = {.eden = eden.size(),
                    .from = {from.low - eden.low, from.high - eden.low},
                    .to = {to.low - eden.low, to.high - eden.low},
                    .committed = Addresses(text, " PSYoungGen").to_middle()},
          .eden_used = eden.to_middle(),
          .from_used = from.to_middle(),
          .old = {old.to_middle(), old.size()}};
}

JvmSetup setup_in(Text head) {
  JvmSetup setup;
  setup.flags.min_heap_free_ratio = head.flag("MinHeapFreeRatio", 0);
  setup.flags.max_heap_free_ratio = head.flag("MaxHeapFreeRatio", 100);
  setup.flags.gc_time_ratio = head.flag("GCTimeRatio", 99);
  setup.flags.adaptive_size_policy_weight = head.flag("AdaptiveSizePolicyWeight", 10);
  const auto sizes = [&](std::string_view name) {
    const Addresses generation(head, name);
    return GenerationSizes{generation.to_middle(), generation.to_middle(), generation.size()};
  };
  setup.geometry = {sizes(" PSYoungGen"), sizes(" ParOldGen"), heap_in(head).young.to.size()};
  return setup;
}

class PolicyOnARealLog : public testing::TestWithParam<std::string_view> {
 protected:
  PolicyOnARealLog() {
    log_ = read_file(source_path("tests/model/collectors/parallel/logs/" + std::string(GetParam()) + ".log"));
    for (std::size_t start = 0, end = 0; (end = log_.find("\n}\n", start + 1)) != std::string::npos; start = end) {
      entries_.push_back({std::string_view(log_).substr(start, end - start)});
    }
    setup_ = setup_in(entries_.at(0));
    policy_.emplace(setup_);
    young_ = initial_young_layout(setup_.geometry);
  }

  void count_pause(Text entry, GcCosts::OfKind& kind) {
    kind.cost_samples = ++kind.pause_samples;
    if (!entry.has("minor_time:")) return;
    costs_.minor.cost = entry.number("minor_time:");
    costs_.major.cost = costs_.decayed_major_cost = entry.number("major_cost:");
  }

  void replay_scavenge(Text entry, const HeapAfterCollection& after) {
    const bool overflow = entry.has("overflow: true");
    policy_->sample_scavenge({entry.bytes("survived:"), entry.bytes("promoted:"), overflow});
    const auto survivor = policy_->compute_survivor_size_and_threshold(costs_, overflow, after.old.capacity);
    ASSERT_EQ(survivor.has_value(), entry.has("target_size:"));
    if (survivor) {
      EXPECT_EQ(survivor->survived_padded_avg, static_cast<float>(entry.number("avg_survived_padded_avg:")));
      EXPECT_EQ(survivor->promoted_padded_avg, static_cast<float>(entry.number("avg_promoted_padded_avg:")));
      EXPECT_EQ(survivor->threshold, entry.number("tenuring_thresh:"));
      EXPECT_EQ(survivor->target_size.count, entry.bytes("target_size:").count);
    }

    std::swap(young_.from, young_.to);
    policy_->compute_generation_sizes(costs_, {young_, {}, after.from_used, after.old}, CollectionKind::young);
    const Bytes upper_used = young_.from.start > young_.to.start ? after.from_used : Bytes{};
    young_ = commit_young(young_, policy_->desired_young(), upper_used, setup_.geometry.young);
    young_ = place_young_spaces(young_, policy_->desired_young(), after.from_used, setup_.geometry.young);
  }

  void replay_full(Text entry, const HeapAfterCollection& after) {
    const auto sizes = policy_->compute_generation_sizes(costs_, after, CollectionKind::full);
    EXPECT_EQ(sizes.promo.desired.count, entry.after("old_promo_size:").bytes("desired_promo_size:").count);
    EXPECT_EQ(policy_->desired_old_capacity(after.old.used).count, after.old.capacity.count);
    if (entry.has("compute_old_gen_free_space")) {
      EXPECT_EQ(sizes.live_space_for_eden.count, entry.bytes("live_space:").count);
      EXPECT_EQ(sizes.live_space.count, entry.after("compute_old_gen_free_space").bytes("live_space:").count);
    }
  }

  std::string log_;
  std::vector<Text> entries_;
  JvmSetup setup_;
  std::optional<PSAdaptiveSizePolicy> policy_;
  YoungLayout young_;
  GcCosts costs_;
};

TEST_P(PolicyOnARealLog, MakesEveryDecisionOfTheLog) {
  for (std::size_t i = 0; i + 1 < entries_.size() && !HasFailure(); ++i) {
    SCOPED_TRACE(entries_[i].text);
    const Text entry = entries_[i];
    const HeapAfterCollection after = heap_in(entry.after("Heap after"));
    const bool full = entry.has("[Full GC");
    count_pause(entry, full ? costs_.major : costs_.minor);
    if (entry.has("--")) continue;  // A promotion failure.
    if (full) {
      replay_full(entry, after);
    } else {
      replay_scavenge(entry, after);
      const Bytes average = policy_->gc_stats().padded_average_promoted_in_bytes();
      EXPECT_EQ(full_after_scavenge(after.old.capacity - after.old.used, average).has_value(),
                entries_[i + 1].has("[Full GC"));
    }
    EXPECT_EQ(policy_->desired_young().eden.count, entry.after(": costs").bytes("desired_eden_size:").count);
    EXPECT_EQ(young_, after.young);
  }
  EXPECT_GT(costs_.minor.pause_samples, 20U);
  EXPECT_GT(costs_.major.pause_samples, 1U);
}

INSTANTIATE_TEST_SUITE_P(Logs, PolicyOnARealLog,
                         testing::Values("jdk7-throughput", "jdk8-throughput", "jdk8-footprint", "jdk8-free-ratios"));

}  // namespace
}  // namespace gcsim
