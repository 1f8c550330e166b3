#include "sim/engine/engine.h"

#include <atomic>
#include <future>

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
Trial make_trial(const std::string& flags, std::uint64_t seed = 1, std::string_view workload = kChurn,
                 unsigned jdk = 8) {
  const Scenario scenario =
      ScenarioFile::parse(fmt::format(R"({{"jdk": {}, "flags": "{}", "workload": {}}})", jdk, flags, workload),
                          "s.json")
          .read();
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

std::function<std::vector<Guess>()> guessing(const std::vector<Trial>& trials, bool may_follow = true) {
  std::vector<Guess> guesses;
  guesses.reserve(trials.size());
  for (const Trial& trial : trials)
    guesses.push_back({trial, [=](const TrialResult& /*result*/) { return may_follow; }});
  return [guesses] { return guesses; };
}

// The numbers of the collections that it hears, which it gives up only if its trial finishes.
class CollectionNumbers final : public TrialObserver, private Listener {
 public:
  static ObserverMaker into(std::vector<std::vector<std::uint64_t>>& numbers) {
    return [&numbers](std::size_t trial) { return std::make_unique<CollectionNumbers>(numbers.at(trial)); };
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
      trials.push_back(make_trial(fmt::format("-Xmx16m -XX:+{}", collector->selecting_flags.front().name), seed, kChurn,
                                  std::max(collector->jdks.first, 8U)));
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
  std::vector<std::vector<std::uint64_t>> heard(2);
  engine.run(std::vector{trial, trial}, CollectionNumbers::into(heard), [](double /*done*/) {});
  EXPECT_EQ(engine.simulations(), 2);
  EXPECT_EQ(heard[0].size(), measures.young_collections + measures.full_collections);
  EXPECT_EQ(heard[1], heard[0]);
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

// At the collection that has the other's number, unless that is its own.
class DivergesAt final : public Deriver {
 public:
  DivergesAt(unsigned own, unsigned other) : own_(own), other_(other) {}

  Verdict derive_collection(CollectionRecord& collection) override {
    return other_ == own_ || collection.gc != other_ ? Verdict::agrees : Verdict::differs;
  }

 private:
  unsigned own_;
  unsigned other_;
};

TEST(Engine, DerivesATrialWhileItAgreesAndSimulatesThoseThatDivergeTogetherAgain) {
  // PromotedPadding=P decides nothing on this heap. Here it claims to, at collection P / 2.
  const Derivation derivation{[](JvmConfig config) {
                                config.flags.promoted_padding = 0;
                                return config;
                              },
                              [](const JvmConfig& simulated, const JvmConfig& derived) {
                                return std::make_unique<DivergesAt>(simulated.flags.promoted_padding / 2,
                                                                    derived.flags.promoted_padding / 2);
                              }};
  std::vector<std::vector<std::uint64_t>> heard(5);
  std::vector<Trial> trials;
  for (const unsigned padding : {0, 1, 4, 5, 6}) {
    const Trial trial =
        make_trial(fmt::format("-Xms200m -Xmx200m -Xmn10m -XX:+UseSerialGC -XX:PromotedPadding={}", padding));
    trials.push_back(trial);
  }
  Engine engine(2, derivation);
  double done = 0;
  engine.run(trials, CollectionNumbers::into(heard), [&](double now) { done = now; });
  EXPECT_EQ(engine.simulations(), 3);
  EXPECT_NEAR(done, 5, 1e-9);
  EXPECT_THAT(heard.front(), testing::IsSupersetOf({1, 2, 3, 4}));
  EXPECT_THAT(heard, testing::Each(heard.front()));
}

TEST(Engine, EvaluatesAsManyGuessesAsItHasSpareThreadsWithProcessors) {
  const std::vector guesses{make_trial("-Xmx20m"), make_trial("-Xmx24m"), make_trial("-Xmx28m")};
  const auto simulations_on = [&](unsigned threads, unsigned processors) {
    Engine engine(threads, {}, processors);
    engine.evaluate(make_trial("-Xmx16m"), guessing(guesses));
    const std::uint64_t at_first = engine.simulations();
    EXPECT_EQ(numbers_of(engine.evaluate(guesses[0], guessing(guesses))), numbers_of(evaluate_alone(guesses[0])));
    return std::vector{at_first, engine.simulations()};
  };
  EXPECT_THAT(simulations_on(1, 8), ElementsAre(1, 2));
  EXPECT_THAT(simulations_on(3, 8), ElementsAre(3, 3));
  EXPECT_THAT(simulations_on(8, 2), ElementsAre(2, 2));
}

TEST(Engine, StopsAddingGuessesOnceTheHeapsSumPastItsBudget) {
  Engine engine(8, {}, 8);
  engine.evaluate(make_trial("-Xmx1g"), guessing({make_trial("-Xmx2g"), make_trial("-Xmx3g"), make_trial("-Xmx16m")}));
  EXPECT_EQ(engine.simulations(), 2);
}

TEST(Engine, KeepsAThreadFromTheGuessesToReadATrace) {
  const Workspace workspace;
  write_file("t.gctrace", "gctrace 1\nalloc 1 64 0\n");
  const auto on = [](const std::string& flags) { return make_trial(flags, 1, R"({"trace": "t.gctrace"})"); };
  for (const unsigned threads : {2, 3}) {
    Engine engine(threads, {}, threads);
    engine.evaluate(on("-Xmx16m"), guessing({on("-Xmx20m"), on("-Xmx24m")}));
    EXPECT_EQ(engine.simulations(), threads - 1);
  }
}

TEST(Engine, AbandonsAGuessThatTheResultRulesOut) {
  // The guess cannot open its workload until it has been ruled out. The second guess is asked after the first.
  std::promise<void> ruled_out;
  Trial late = make_trial("-Xmx16m", 2);
  WorkloadSource waiting = *late.workload;
  waiting.generate = [ready = ruled_out.get_future().share(), generate = waiting.generate](std::uint64_t seed) {
    ready.wait();
    return generate(seed);
  };
  late.workload = std::make_shared<const WorkloadSource>(waiting);
  const Guess kept{make_trial("-Xmx16m", 3), [&](const TrialResult& /*result*/) {
                     ruled_out.set_value();
                     return true;
                   }};
  Engine engine(3, {}, 3);
  engine.evaluate(make_trial("-Xmx16m"), [&] { return std::vector{guessing({late}, false)().front(), kept}; });
  engine.evaluate({&kept.trial, 1});
  EXPECT_EQ(engine.simulations(), 3);
  EXPECT_EQ(numbers_of(engine.evaluate({&late, 1}).front()), numbers_of(evaluate_alone(late)));
  EXPECT_EQ(engine.simulations(), 4);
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
    Engine engine(threads, {}, threads);
    const auto names_the_line = ThrowsMessage<InputError>(HasSubstr("bad.gctrace:3"));
    EXPECT_THAT(([&] { engine.evaluate(std::vector{good, bad}); }), names_the_line);
    EXPECT_THAT([&] { engine.evaluate(bad, guessing({good})); }, names_the_line);
    EXPECT_EQ(numbers_of(engine.evaluate({&good, 1}).front()), numbers_of(evaluate_alone(good)));
  }
}

TEST_F(EngineWithABadTrace, KeepsTheErrorOfAGuessUntilThatIsAskedForAndRunsNothingTwice) {
  Engine engine(2, {}, 2);
  EXPECT_EQ(numbers_of(engine.evaluate(good, guessing({bad}))), numbers_of(evaluate_alone(good)));
  EXPECT_THAT([&] { engine.evaluate(bad, guessing({})); }, ThrowsMessage<InputError>(HasSubstr("bad.gctrace:3")));
  EXPECT_EQ(engine.simulations(), 2);
}

TEST_F(EngineWithABadTrace, ThrowsTheErrorOfTheLowestTrialThoughAnotherComesSooner) {
  std::string text = "gctrace 1\n";
  for (int id = 1; id <= 50'000; ++id) text += fmt::format("alloc {0} 64 0\ndrop {0}\n", id);
  write_file("late.gctrace", text + "drop 1\n");
  const std::vector trials{make_trial("-Xmx16m", 1, R"({"trace": "late.gctrace"})"), bad};
  for (const unsigned threads : {1, 4}) {
    EXPECT_THAT([&] { Engine(threads).evaluate(trials); }, ThrowsMessage<InputError>(HasSubstr("late.gctrace:100002")));
  }
}

TEST_F(EngineWithABadTrace, NamesAnEarlyBadLineOfVersion2HoweverTheTraceIsRead) {
  write_file("early.gctrace", "gctrace 2\ninstance 1 0 8\noops\n");
  constexpr std::string_view kEarly = R"({"trace": "early.gctrace"})";
  const std::vector trials{make_trial("-Xmx16m", 1, kEarly), make_trial("-Xmx20m", 1, kEarly)};
  const auto names_the_line = ThrowsMessage<InputError>(HasSubstr("early.gctrace:3"));
  for (const unsigned threads : {1, 4}) {
    EXPECT_THAT([&] { Engine(threads).evaluate(std::span(trials).first(1)); }, names_the_line);
    EXPECT_THAT([&] { Engine(threads).evaluate(trials); }, names_the_line);
  }
}

TEST_F(EngineWithABadTrace, SaysThatASharedTraceCannotBeOpenedWhateverTheLayout) {
  constexpr std::string_view kAbsent = R"({"trace": "absent.gctrace"})";
  const std::vector trials{make_trial("-Xmx16m -XX:-UseCompressedOops", 1, kAbsent), make_trial("-Xmx20m", 1, kAbsent)};
  EXPECT_THAT([&] { Engine(1).evaluate(trials); }, ThrowsMessage<InputError>(HasSubstr("cannot be read")));
}

}  // namespace
}  // namespace gcsim
