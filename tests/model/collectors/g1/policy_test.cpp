// G1's predictions and choices. The figures are those that real JVMs logged.

#include <array>
#include <chrono>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "model/collectors/g1/copy_buffers.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/collectors/g1/heap_sizing.h"
#include "model/collectors/g1/marking_threshold.h"
#include "model/collectors/g1/pause_window.h"
#include "model/collectors/g1/predictions.h"
#include "model/collectors/g1/young_length.h"
#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

using std::chrono::milliseconds;

JvmConfig g1_config(const std::string& options, unsigned jdk = 21) {
  return config_of("-XX:+UseG1GC " + options, nearest_jdk(jdk));
}

TEST(ADecayingSequence, PredictsTwiceItsFirstSampleAndThenTrustsItsDeviation) {
  constexpr std::array kSamples{75010791.90, 346457270.78, 778823869.02, 859167411.86, 846359348.09, 1366150508.83};
  constexpr std::array kPredicted{150021583.80, 155020452.73, 203648688.67, 272141055.98, 326751977.10, 434464487.33};
  DecayingSequence sequence(0.05);
  EXPECT_EQ(sequence.predict(0.5), 0);
  for (std::size_t i = 0; i < kSamples.size(); ++i) {
    sequence.sample(kSamples[i]);
    EXPECT_NEAR(sequence.predict(0.5), kPredicted[i], 0.02);
  }
}

TEST(G1sFirstEden, IsWhatItsSeedsSayFitsThePauseGoal) {
  const auto first_eden = [](unsigned jdk, unsigned workers, unsigned goal, unsigned confidence) {
    TestJvm jvm(g1_config(
        fmt::format("-Xms256m -Xmx256m -XX:ParallelGCThreads={} -XX:MaxGCPauseMillis={} -XX:G1ConfidencePercent={}",
                    workers, goal, confidence),
        jdk));
    return jvm.runtime().heap->usage().eden.capacity / kMiB;
  };
  const auto all = [&](unsigned jdk) {
    return std::array{first_eden(jdk, 1, 2000, 50), first_eden(jdk, 2, 2000, 50), first_eden(jdk, 2, 2000, 80),
                      first_eden(jdk, 2, 200, 50)};
  };
  using Regions = std::array<std::uint64_t, 4>;
  EXPECT_EQ(all(17), (Regions{38, 76, 58, 12}));
  EXPECT_EQ(all(21), (Regions{38, 76, 58, 12}));
  EXPECT_EQ(all(25), (Regions{77, 136, 153, 14}));
}

// Each region of eden takes a millisecond.
YoungLengthInputs young_inputs(double goal_ms) {
  return {.bounds = {16, 192, false},
          .survivors = 9,
          .free = 76,
          .reserve = 32,
          .goal_ms = goal_ms,
          .base_ms = 4,
          .predict_eden = [](std::uint64_t eden) {
            return EdenPrediction{static_cast<double>(eden), 0};
          }};
}

TEST(TheYoungLength, IsTheLongestThatMeetsTheGoal) {
  const YoungLength length = choose_young_length(young_inputs(50));
  EXPECT_EQ(length.target, 55U);
  EXPECT_EQ(length.reason, (Reason{rule::kYoungByPauseGoal, {55, 50'000'000, 4'000'000, 50'000'000}}));
}

TEST(TheYoungLength, StaysAtItsLowerBoundThoughThatMissesTheGoal) {
  const YoungLength length = choose_young_length(young_inputs(5));
  EXPECT_EQ(length.target, 16U);
  EXPECT_EQ(length.reason.rule, rule::kYoungAtLeast);
}

TEST(TheYoungLength, DipsIntoHalfOfTheReserveButNotOnJdk17) {
  YoungLengthInputs given = young_inputs(200);
  EXPECT_EQ(choose_young_length(given).reason, (Reason{rule::kYoungByReserve, {9 + 76 - 16, 9 + 75, 76, 32}}));
  given.is_early = true;
  EXPECT_EQ(choose_young_length(given).target, 76U - 32);
}

TEST(TheYoungLength, LeavesRoomForThePredictedSurvivors) {
  YoungLengthInputs given = young_inputs(200);
  given.safety = 2;
  given.predict_eden = [](std::uint64_t eden) { return EdenPrediction{0, static_cast<double>(eden) / 2}; };
  const YoungLength length = choose_young_length(given);
  EXPECT_EQ(length.target, 9U + 38);
  EXPECT_EQ(length.reason.rule, rule::kYoungBySurvivors);
}

TEST(TheYoungLength, LastsUntilTheWindowAllowsAPause) {
  YoungLengthInputs given = young_inputs(10);
  given.eden_for_interval = 30;
  const YoungLength length = choose_young_length(given);
  EXPECT_EQ(length.target, 39U);
  EXPECT_EQ(length.reason.rule, rule::kYoungByInterval);
}

TEST(ThePauseWindow, PutsAPauseOffUntilEarlierOnesHaveLeftIt) {
  PauseWindow window(milliseconds{100}, milliseconds{20});
  window.add(milliseconds{0}, milliseconds{15});
  EXPECT_EQ(window.wait_for(milliseconds{5}, milliseconds{20}), milliseconds{0});
  EXPECT_EQ(window.wait_for(milliseconds{10}, milliseconds{20}), milliseconds{75});
  EXPECT_EQ(window.wait_for(milliseconds{20}, milliseconds{15}), milliseconds{80});
}

TEST(TheMarkingThreshold, IsAShareOfTheHeapUntilThreeCyclesHaveLedToMixedPauses) {
  const JvmConfig config = g1_config("-Xms320m -Xmx320m");
  MarkingThreshold threshold(config);
  for (int i = 0; i < 20; ++i) threshold.record_growth(Bytes{968'949'962}, std::chrono::seconds{1}, Bytes{27'262'976});
  threshold.start_timing({});
  threshold.abandon_timing();
  threshold.stop_timing(milliseconds{900});
  for (const double marking_ms : {134.05, 130.22, 139.66}) {
    EXPECT_EQ(threshold.decide(320 * kMiB).threshold, Bytes{150'994'944});
    threshold.start_timing({});
    threshold.leave_out(milliseconds{7});
    threshold.stop_timing(from_ms(marking_ms + 7));
  }
  const MarkingThreshold::Decision adaptive = threshold.decide(320 * kMiB);
  EXPECT_NEAR(static_cast<double>(adaptive.threshold.count), 62'979'781, 5000);
  EXPECT_EQ(adaptive.reason.at(operand::kRoom), 285'212'672U);
  EXPECT_EQ(adaptive.reason.at(operand::kMarkingTime) / 10'000, 20122U);
}

TEST(G1sPlabs, AreAFifthOfWhatTheLastPausesUsed) {
  const JvmConfig config = g1_config("-Xmx64m -XX:ParallelGCThreads=1");
  PlabSizing sizing(config, config.flags.young_plab_size);
  const auto size_after = [&](std::uint64_t used) {
    sizing.adjust(to_words(Bytes{used}));
    return to_bytes(sizing.size_for(1)).count;
  };
  EXPECT_EQ(size_after(625'624), 125'120U);
  EXPECT_EQ(size_after(673'496), 132'296U);
  EXPECT_EQ(size_after(632'928), 128'008U);
  PlabSizing unused(config, config.flags.old_plab_size);
  unused.adjust({});
  EXPECT_EQ(to_bytes(unused.size_for(1)), Bytes{2064});
}

TEST(G1sHeap, GrowsAtTheFourthPauseThatTakesTooMuchOfTheTime) {
  const JvmConfig config = g1_config("-Xms34m -Xmx1g");
  GrowthByPauseShare growth(config, {});
  Duration end{};
  Bytes asked;
  for (const double percent : {7.24, 28.03, 26.33, 29.25}) {
    EXPECT_EQ(asked, Bytes{});
    end += milliseconds{100};
    growth.record_pause(end - from_ms(percent), end);
    asked = growth.decide(34 * kMiB);
  }
  EXPECT_NEAR(static_cast<double>(asked.count), 59'226'018, 20'000);
}

TEST(G1sHeap, KeepsItsFreeShareBetweenTheTwoRatios) {
  const JvmConfig config = g1_config("-Xms8m -Xmx1g");
  EXPECT_EQ(capacity_for_use(18 * kMiB, 13 * kMiB, config), Bytes{22'719'146});
  EXPECT_EQ(capacity_for_use(30 * kMiB, 13 * kMiB, config), 30 * kMiB);
  EXPECT_EQ(capacity_for_use(100 * kMiB, 13 * kMiB, config) / kMiB, 43U);
  EXPECT_EQ(capacity_for_use(100 * kMiB, kMiB, config), 8 * kMiB);
}

}  // namespace
}  // namespace gcsim
