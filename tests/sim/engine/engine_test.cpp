#include "sim/engine/engine.h"

#include <atomic>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/measures/measures.h"
#include "sim/scenario/jvm_options.h"
#include "sim/scenario/scenario_file.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view kChurn =
    R"({"size": "1k", "allocate": "40m", "objects": {"share": "30%", "lifetime": {"mean": "10m"}}})";

// Each has a configuration and a workload of its own, so the engine must tell by their values which are the same.
Trial make_trial(const std::string& flags, std::uint64_t seed = 1, std::string_view workload = kChurn) {
  const Scenario scenario =
      ScenarioFile::parse(fmt::format(R"({{"flags": "{}", "workload": {}}})", flags, workload), "s.json").read();
  return {std::make_shared<const JvmConfig>(configure(scenario, request_of(scenario)).config),
          std::make_shared<const WorkloadSource>(scenario.workload), seed};
}

// Every measure that has a number.
std::vector<std::optional<double>> numbers_of(const TrialResult& result) {
  std::vector<std::optional<double>> numbers;
  for (const AnyMeasure& measure : kMeasures.all()) numbers.push_back(measure.number(result.measures));
  return numbers;
}

TrialResult evaluate_alone(const Trial& trial) { return Engine(1).evaluate({&trial, 1}).front(); }

// The numbers of the collections that it hears, which it gives up only if its trial finishes.
class CollectionNumbers final : public TrialObserver, private Listener {
 public:
  static Trial observing(Trial trial, std::vector<std::uint64_t>& numbers) {
    trial.make_observer = [&numbers] { return std::make_unique<CollectionNumbers>(numbers); };
    return trial;
  }

  explicit CollectionNumbers(std::vector<std::uint64_t>& finished) : finished_(finished) {}

  Listener& listener() override { return *this; }
  void finish(const RunRecord& /*record*/, const EventSource& /*source*/) override { finished_ = heard_; }

 private:
  void on_collection(const CollectionRecord& collection) override { heard_.push_back(collection.gc); }

  std::vector<std::uint64_t>& finished_;
  std::vector<std::uint64_t> heard_;
};

TEST(Engine, GivesEachTrialTheMeasuresOfItsRunAloneOnAnyNumberOfThreads) {
  std::vector<Trial> trials;
  for (const CollectorKind collector : collectors()) {
    for (const std::uint64_t seed : {1, 2}) {
      trials.push_back(make_trial(fmt::format("-Xmx16m -XX:+{}", collector->selecting_flags.front().name), seed));
    }
  }
  trials.push_back(make_trial("-Xmx2m -XX:+UseSerialGC"));
  std::vector<TrialResult> alone;
  std::ranges::transform(trials, std::back_inserter(alone), evaluate_alone);
  EXPECT_NE(numbers_of(alone[0]), numbers_of(alone[1]));
  EXPECT_FALSE(alone.back().measures.completed());

  for (const unsigned threads : {1, 2, 7}) {
    const std::vector<TrialResult> together = Engine(threads).evaluate(trials);
    for (std::size_t i = 0; i < trials.size(); ++i) {
      EXPECT_EQ(numbers_of(together.at(i)), numbers_of(alone[i])) << "trial " << i << " on " << threads;
    }
  }
}

TEST(Engine, ReadsAWorkloadOnceForAllTheJvmsThatRunIt) {
  std::atomic<int> readings = 0;
  std::vector<Trial> trials{make_trial("-Xmx16m"), make_trial("-Xmx20m"), make_trial("-Xmx24m")};
  WorkloadSource counted = *trials.front().workload;
  counted.generate = [&, generate = counted.generate](std::uint64_t seed) {
    ++readings;
    return generate(seed);
  };
  for (Trial& trial : trials) trial.workload = std::make_shared<const WorkloadSource>(counted);
  Engine engine(2);
  engine.evaluate(trials);
  EXPECT_EQ(engine.simulations(), 3);
  EXPECT_EQ(readings, 1);
}

TEST(Engine, RunsAnIdenticalTrialOnceHoweverItsFlagsAreSpelt) {
  Engine engine(2);
  const auto first = engine.evaluate(std::vector{make_trial("-Xmx16m"), make_trial("-XX:MaxHeapSize=16384k")});
  const auto again = engine.evaluate(std::vector{make_trial("-Xmx16m")});
  EXPECT_EQ(engine.simulations(), 1);
  EXPECT_GT(again.at(0).measures.young_collections, 0);
  EXPECT_EQ(numbers_of(first.at(0)), numbers_of(first.at(1)));
  EXPECT_EQ(numbers_of(first.at(0)), numbers_of(again.at(0)));
}

TEST(Engine, TakesNoKnownResultForATrialThatDiffersInAnything) {
  std::vector<Trial> trials(3, make_trial("-Xmx16m"));
  trials[1].warm_up = 10 * kMiB;
  JvmConfig slower = *trials[2].config;
  slower.costs.copy_byte += Picoseconds{1};
  trials[2].config = std::make_shared<const JvmConfig>(slower);
  trials.push_back(make_trial("-Xmx16m", 2));
  trials.push_back(make_trial("-Xmx16m -XX:NewRatio=3"));
  trials.push_back(make_trial("-Xmx16m", 1, R"({"size": "1k", "allocate": "40m"})"));
  Engine engine(1);
  for (const Trial& trial : trials) engine.evaluate({&trial, 1});
  EXPECT_EQ(engine.simulations(), trials.size());
}

TEST(Engine, RunsAKnownTrialAgainForItsObserversAndThenOnceForAllOfThem) {
  Engine engine(2);
  const Trial trial = make_trial("-Xmx16m -XX:+UseSerialGC");
  const RunMeasures measures = engine.evaluate({&trial, 1}).front().measures;
  std::vector<std::uint64_t> one;
  std::vector<std::uint64_t> other;
  engine.evaluate(std::vector{CollectionNumbers::observing(trial, one), CollectionNumbers::observing(trial, other)});
  EXPECT_EQ(engine.simulations(), 2);
  EXPECT_EQ(one.size(), measures.young_collections + measures.full_collections);
  EXPECT_EQ(other, one);
}

TEST(Engine, MeasuresAWarmUpApartFromTheRest) {
  Trial trial = make_trial("-Xms32m -Xmx32m -Xmn5m -XX:+UseSerialGC");  // Eden has 4 MB.
  const RunMeasures whole = evaluate_alone(trial).measures;
  trial.warm_up = 10 * kMiB;
  const TrialResult parts = evaluate_alone(trial);
  const RunMeasures warm_up = parts.warm_up.value_or(RunMeasures{});
  EXPECT_EQ(warm_up.young_collections, 3);
  EXPECT_EQ(warm_up.pauses(PauseKind::young).count, 3);
  EXPECT_EQ(parts.measures.young_collections, whole.young_collections - 3);
  EXPECT_EQ(warm_up.paused + parts.measures.paused, whole.paused);
}

TEST(Engine, DerivesATrialWhileItAgreesAndSimulatesThoseThatDivergeTogetherAgain) {
  // PromotedPadding=P decides nothing on this heap. Here it claims to, at collection P / 2.
  const Derivation derivation{[](JvmConfig config) {
                                config.flags.promoted_padding = 0;
                                return config;
                              },
                              [](const JvmConfig& simulated, const JvmConfig& derived) {
                                return [own = simulated.flags.promoted_padding / 2,
                                        other = derived.flags.promoted_padding / 2](CollectionRecord& collection) {
                                  return other == own || collection.gc != other;
                                };
                              }};
  std::vector<std::vector<std::uint64_t>> heard(5);
  std::vector<Trial> trials;
  for (const unsigned padding : {0, 1, 4, 5, 6}) {
    const Trial trial =
        make_trial(fmt::format("-Xms200m -Xmx200m -Xmn10m -XX:+UseSerialGC -XX:PromotedPadding={}", padding));
    trials.push_back(CollectionNumbers::observing(trial, heard[trials.size()]));
  }
  Engine engine(2, derivation);
  double done = 0;
  engine.run(trials, [&](double now) { done = now; });
  EXPECT_EQ(engine.simulations(), 3);
  EXPECT_NEAR(done, 5, 1e-9);
  EXPECT_THAT(heard.front(), testing::IsSupersetOf({1, 2, 3, 4}));
  EXPECT_THAT(heard, testing::Each(heard.front()));
}

TEST(Engine, EvaluatesAsManyGuessesAsItHasSpareThreads) {
  const auto guess = [] { return std::vector{make_trial("-Xmx20m"), make_trial("-Xmx24m"), make_trial("-Xmx28m")}; };
  const auto simulations_on = [&](unsigned threads) {
    Engine engine(threads);
    engine.evaluate(make_trial("-Xmx16m"), guess);
    const std::uint64_t at_first = engine.simulations();
    EXPECT_EQ(numbers_of(engine.evaluate(make_trial("-Xmx20m"), guess)), numbers_of(evaluate_alone(guess().front())));
    return std::vector{at_first, engine.simulations()};
  };
  EXPECT_THAT(simulations_on(1), ElementsAre(1, 2));
  EXPECT_THAT(simulations_on(3), ElementsAre(3, 3));
}

class EngineWithABadTrace : public testing::Test {
 protected:
  EngineWithABadTrace() { write_file("bad.gctrace", "gctrace 1\nalloc 1 64 0\ndrop 2\n"); }

  Workspace workspace;
  Trial good = make_trial("-Xmx16m");
  Trial bad = make_trial("-Xmx16m", 1, R"({"trace": "bad.gctrace"})");
};

TEST_F(EngineWithABadTrace, ThrowsItsErrorEachTimeAndStillEvaluatesOtherTrials) {
  for (const unsigned threads : {1, 4}) {
    Engine engine(threads);
    const auto names_the_line = ThrowsMessage<InputError>(HasSubstr("bad.gctrace:3"));
    EXPECT_THAT(([&] { engine.evaluate(std::vector{good, bad}); }), names_the_line);
    EXPECT_THAT([&] { engine.evaluate(bad, [&] { return std::vector{good}; }); }, names_the_line);
    EXPECT_EQ(numbers_of(engine.evaluate({&good, 1}).front()), numbers_of(evaluate_alone(good)));
  }
}

TEST_F(EngineWithABadTrace, HidesItsErrorIfItWasOnlyAGuess) {
  const TrialResult result = Engine(2).evaluate(good, [&] { return std::vector{bad}; });
  EXPECT_EQ(numbers_of(result), numbers_of(evaluate_alone(good)));
}

}  // namespace
}  // namespace gcsim
