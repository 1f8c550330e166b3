#include "sim/studies/fit/fit.h"

#include <regex>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/input_error.h"
#include "sim/logs/infer_setup.h"
#include "sim/logs/read_logs.h"
#include "sim/studies/fit/fitted_jvm.h"
#include "sim/studies/fit/fitted_part.h"
#include "sim/studies/fit/outside_causes.h"
#include "tests/sim/cli/run_gcsim.h"
#include "tests/sim/studies/unknown_collector.h"
#include "tests/support/csv_table.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kSteadyWorkload =
    R"({"size": "2k", "allocate": "100m", "objects": {"share": "15%", "lifetime": "9m"}})";

struct Totals {
  double young;
  double full;
  double promoted;
  double elapsed;
};

LoggedRun run_in(const std::string& log) { return read_logs(std::vector{log}).runs.at(0); }
std::string judged(const std::string& name) { return source_path("tests/sim/logs/judged/" + name + ".log.zst"); }

FittedJvm jvm_of(const std::string& log) {
  const LoggedRun run = run_in(log);
  return fit_jvm(run, setup_of(run, {}));
}

// A known workload stands in for the real program, so that the fit can be tried under other flags too.
class Fitting : public ::testing::Test {
 protected:
  static Totals run(const std::string& scenario, const std::string& option = "-server") {
    EXPECT_EQ(run_gcsim({"run", scenario, option, "--no-report", "--overwrite", "-o", "out"}).status, 0);
    const CsvTable runs("out/runs.csv");
    const auto total = [&](std::string_view column) { return runs.rows().front().number(column).value_or(-1); };
    return {total("young_collections"), total("full_collections"), total("promoted_bytes"), total("elapsed_ns")};
  }

  static void write_log(const std::string& options, const std::string& workload, const std::string& header = "") {
    write_file("real.json", R"({"flags": ")" + options + R"(", "workload": )" + workload + "}");
    run("real.json");
    write_file("gc.log", header + read_file("out/gc.log"));
  }

  static CommandResult fit_to(const std::string& options, const std::string& workload) {
    write_log(options, workload);
    return run_gcsim({"fit", "gc.log", "-o", "fitted.json"});
  }

  static void expect_alike(const std::string& option, double tolerance) {
    const Totals real = run("real.json", option);
    const Totals fitted = run("fitted.json", option);
    EXPECT_NEAR(fitted.young / real.young, 1, tolerance) << option;
    EXPECT_NEAR(fitted.promoted / real.promoted, 1, tolerance) << option;
  }

 private:
  Workspace workspace_;
};

TEST_F(Fitting, PredictsOtherSizesOfYoungGenerationFromALogWithNoHeader) {
  const CommandResult result =
      fit_to("-XX:+UseSerialGC -Xms16m -Xmx16m -Xmn4m -XX:SurvivorRatio=6", R"({"size": 256, "phases": [
      {"allocate": "8m", "objects": {"share": "40%", "lifetime": "forever"}},
      {"allocate": "90m", "objects": {"share": "25%", "lifetime": {"mean": "6m"}}}]})");
  EXPECT_THAT(result.out, AllOf(HasSubstr("promoted"), HasSubstr("What the log could not tell"), HasSubstr("options")));
  EXPECT_THAT(read_file("fitted.json"),
              HasSubstr(R"(["-Xms16m", "-Xmx16m", "-Xmn4m", "-XX:SurvivorRatio=6", "-XX:+UseSerialGC"])"));
  expect_alike("-Xmn4m", 0.10);
  expect_alike("-Xmn2m", 0.25);
  expect_alike("-Xmn8m", 0.25);
}

TEST_F(Fitting, KeepsBurstsAndRequestedCollections) {
  fit_to("-XX:+UseSerialGC -Xms12m -Xmx12m -Xmn1m -XX:MaxTenuringThreshold=1",
         R"({"size": 256, "repeat": 10, "gc": true, "phases": [
      {"allocate": "4m", "objects": {"share": "1%", "lifetime": "8m"}},
      {"allocate": "1m", "objects": {"share": "60%", "lifetime": "8m"}},
      {"allocate": "3m", "objects": {"share": "1%", "lifetime": "8m"}}]})");
  EXPECT_THAT(read_file("fitted.json"), HasSubstr(R"("name": "burst")"));
  EXPECT_EQ(run("fitted.json").full, 10);
  expect_alike("-Xmn1m", 0.10);
}

TEST_F(Fitting, PinsNeitherYoungSizeNorSurvivorSpacesOfAHeapThatGrows) {
  write_log("-XX:+UseSerialGC -Xms6m -Xmx96m", R"({"size": 256, "phases": [
      {"allocate": "6m", "gc": true, "objects": {"share": "60%", "lifetime": "forever"}},
      {"allocate": "30m", "objects": {"share": "5%", "lifetime": "1m"}}]})");
  EXPECT_THAT(jvm_of("gc.log").options, ElementsAre("-Xms6m", HasSubstr("-Xmx"), "-XX:+UseSerialGC"));
}

TEST_F(Fitting, RepeatsALargeHeapWhoseSurvivorsOverflowUnderTheAdaptivePolicy) {
  fit_to("-XX:+UseParallelGC -Xms1536m -Xmx1536m -XX:ParallelGCThreads=2",
         R"({"size": "16k", "rate": "2g/s", "allocate": "10g", "objects": {"lifetime": "300m"}})");
  expect_alike("-server", 0.1);
  const double full = run("real.json").full;
  EXPECT_NEAR(run("fitted.json").full, full, 0.3 * full);
}

TEST_F(Fitting, KeepsPeriodicFullCollectionsWhoseCauseTheLogDoesNotName) {
  write_log("-XX:+UseSerialGC -Xms24m -Xmx24m", R"({"size": "2k", "repeat": 8, "gc": true, "allocate": "30m",
      "objects": {"share": "10%", "lifetime": "9m"}})");
  write_file("gc.log",
             std::regex_replace(read_file("gc.log"), std::regex(R"(\((Allocation Failure|System\.gc\(\))\) )"), ""));
  EXPECT_THAT(run_gcsim({"fit", "gc.log", "-o", "fitted.json", "--overwrite"}).out, HasSubstr("When 8 collections"));
  EXPECT_EQ(run("fitted.json").full, 8);
}

TEST_F(Fitting, LetsDisableExplicitGCSpareOnlyTheCollectionsThatTheProgramCalledFor) {
  fit_to("-XX:+UseSerialGC -Xms24m -Xmx24m", R"({"size": "2k", "objects": {"share": "10%", "lifetime": "9m"},
      "phases": [{"repeat": 3, "gc": "metadata", "allocate": "30m"}, {"repeat": 8, "gc": true, "allocate": "30m"},
                 {"gc": "forced", "allocate": "30m"}]})");
  EXPECT_EQ(run("fitted.json").full, 12);
  EXPECT_EQ(run("fitted.json", "-XX:+DisableExplicitGC").full, 4);
}

TEST_F(Fitting, KeepsThePaceOfAProgramThatOutrunsTheDefaultCostOfAllocating) {
  fit_to("-XX:+UseSerialGC -Xms96m -Xmx96m -Xmn64m",
         R"({"size": "4k", "allocate": "2g", "rate": "3g/s"}, "costs": {"allocate_byte": 0, "jvm_start": 0})");
  const double real = run("real.json").elapsed;
  EXPECT_NEAR(run("fitted.json").elapsed / real, 1, 0.1);
}

TEST(Fit, IsPoorIfItMissesTheFullCollectionsOfItsLog) {
  const auto run_with = [](std::uint64_t young, std::uint64_t full) {
    RunMeasures measures;
    measures.young_collections = young;
    measures.full_collections = full;
    return measures;
  };
  const RunMeasures logged = run_with(100, 20);
  EXPECT_EQ(judge_fit(logged, run_with(110, 25), kSerial), std::nullopt);
  EXPECT_THAT(judge_fit(logged, run_with(110, 14), kSerial).value_or(""),
              HasSubstr("has 14 full collections where the log has 20."));
}

TEST(Fit, RefusesACollectorMadeOfUnknownParts) {
  LoggedSetup jvm;
  jvm.setup.collector = CollectorKind{unknown_collector};
  EXPECT_THAT([&] { fit_jvm({}, jvm); }, testing::ThrowsMessage<InputError>(HasSubstr("fits no logs of Unknown")));
}

TEST_F(Fitting, WritesAndPrintsTheSameOnAnyNumberOfThreads) {
  write_log("-XX:+UseSerialGC -Xms16m -Xmx16m",
            R"({"size": "2k", "allocate": "40m", "objects": {"share": "30%", "lifetime": "9m"}})");
  const auto fit_on = [](const std::string& threads) {
    const std::string printed = run_gcsim({"fit", "gc.log", "-o", "fitted.json", "--overwrite", "-j", threads}).out;
    return printed + read_file("fitted.json");
  };
  EXPECT_THAT(fit_on("1"), AllOf(HasSubstr("Wrote fitted.json"), fit_on("4")));
}

TEST_F(Fitting, PinsNoYoungSizeThatTheJvmChoseItself) {
  write_log("-XX:+UseSerialGC -Xms24m -Xmx24m", kSteadyWorkload);
  EXPECT_THAT(jvm_of("gc.log").options, ElementsAre("-Xms24m", "-Xmx24m", "-XX:+UseSerialGC"));
}

TEST_F(Fitting, PinsNothingThatCmsChoseAndListedInTheHeader) {
  write_log("-XX:+UseConcMarkSweepGC -Xms24m -Xmx24m", kSteadyWorkload,
            "CommandLine flags: -XX:InitialHeapSize=25165824 -XX:MaxHeapSize=25165824 -XX:MaxNewSize=8388608 "
            "-XX:MaxTenuringThreshold=6 -XX:NewSize=8388608 -XX:OldPLABSize=16 -XX:OldSize=16777216 "
            "-XX:+UseConcMarkSweepGC -XX:+UseParNewGC\n");
  EXPECT_THAT(jvm_of("gc.log").options, ElementsAre("-Xms24m", "-Xmx24m", "-XX:+UseConcMarkSweepGC"));
}

TEST_F(Fitting, PinsNoYoungSizeThatCmsChoseForItsWorkers) {
  write_log("-XX:+UseConcMarkSweepGC -Xms2g -Xmx2g -XX:ParallelGCThreads=3", R"({"size": "64k", "allocate": "1g"})");
  const FittedJvm jvm = jvm_of("gc.log");
  EXPECT_THAT(jvm.options, ElementsAre("-Xms2g", "-Xmx2g", "-XX:+UseConcMarkSweepGC"));
  EXPECT_EQ(jvm.setup.flags.parallel_gc_threads, 3U);
}

TEST_F(Fitting, PinsNoYoungSizeThatOnlyTheHeaderOfARotatedPieceLists) {
  write_log("-XX:+UseParallelGC -Xms24m -Xmx24m", kSteadyWorkload,
            "CommandLine flags: -XX:InitialHeapSize=25165824 -XX:MaxHeapSize=25165824 -XX:MaxNewSize=8388608 "
            "-XX:MinHeapDeltaBytes=524288 -XX:NewSize=8388608 -XX:OldSize=16777216 -XX:+UseParallelGC\n");
  EXPECT_THAT(jvm_of("gc.log").options, ElementsAre("-Xms24m", "-Xmx24m", "-XX:+UseParallelGC"));
}

TEST_F(Fitting, PassesAHeadersUnmodelledFlagsOnToTheResultsOfItsScenario) {
  write_log("-XX:+UseSerialGC -Xms24m -Xmx24m", kSteadyWorkload,
            "CommandLine flags: -XX:InitialHeapSize=25165824 -XX:MaxHeapSize=25165824 "
            "-XX:ObjectAlignmentInBytes=16 -XX:+UseSerialGC\n");
  const std::string caveat = "-XX:ObjectAlignmentInBytes=16 is not modelled";
  EXPECT_THAT(run_gcsim({"fit", "gc.log", "-o", "fitted.json", "--overwrite"}).out, HasSubstr(caveat));
  run("fitted.json");
  EXPECT_THAT(read_file("out/manifest.json"), HasSubstr(caveat));
}

TEST_F(Fitting, KeepsTheJdkTheHeapAndTheLayoutOfARealLog) {
  const CommandResult result = run_gcsim({"fit", judged("serial11-wide"), "-o", "fitted.json"});
  EXPECT_THAT(result.out + result.err, AllOf(HasSubstr("-Xlog:gc+age=trace"), testing::Not(HasSubstr("Print"))));
  EXPECT_THAT(read_file("fitted.json"), AllOf(HasSubstr(R"("jdk": 11)"), HasSubstr("-XX:-UseCompressedOops"),
                                              HasSubstr("does not name its JDK")));
  EXPECT_THAT(jvm_of(judged("serial11-grows")).options, testing::IsSupersetOf({"-Xms12m", "-Xmx120m", "-Xmn10m"}));
  const FittedJvm compact = jvm_of(judged("serial25-compact"));
  EXPECT_EQ(compact.setup.jdk.version, 25U);
  EXPECT_THAT(compact.options, testing::Contains("-XX:+UseCompactObjectHeaders"));
}

TEST_F(Fitting, SaysWhatItInventsForALogThatBeginsLate) {
  write_log("-XX:+UseSerialGC -Xms24m -Xmx24m", kSteadyWorkload);
  const std::string log = read_file("gc.log");
  write_file("gc.log", log.substr(log.find('\n', log.size() / 5) + 1));
  run_gcsim({"fit", "gc.log", "-o", "fitted.json", "--overwrite"});
  EXPECT_THAT(read_file("fitted.json"), HasSubstr("starts with an invented phase"));
}

TEST_F(Fitting, TakesALogThatLocksInAfterTwoYoungCollections) {
  const CommandResult result = fit_to("-XX:+UseParallelGC -Xms24m -Xmx24m", R"({"size": "2k", "phases": [
      {"allocate": "12m", "objects": {"lifetime": "forever"}}, {"allocate": "120m"}]})");
  const Totals real = run("real.json");
  ASSERT_LT(real.young, 3);
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_NEAR(run("fitted.json").full, real.full, real.full / 4);
}

// The JVM promoted 1.32 MB before the burst made a young collection fail, and had 16 full collections.
TEST_F(Fitting, KeepsABurstThatOnlyFullCollectionsSaw) {
  run_gcsim({"fit", source_path("tests/sim/logs/recorded/serial25-fails.log.zst"), "-o", "fitted.json"});
  const Totals fitted = run("fitted.json");
  EXPECT_NEAR(fitted.full, 16, 4);
  EXPECT_NEAR(fitted.promoted, 1.32 * 1024 * 1024, 200'000);
}

TEST_F(Fitting, KeepsTheBurstThatMadeAPromotionFail) {
  fit_to("-XX:+UseParallelGC -Xms30m -Xmx30m -Xmn10m -XX:ParallelGCThreads=1", R"({"size": "2k", "phases": [
      {"allocate": "163m", "objects": {"share": "5%", "lifetime": "100m"}},
      {"allocate": "15m", "objects": {"lifetime": "forever"}},
      {"allocate": "150m", "objects": {"share": "2%", "lifetime": "10m"}}]})");
  const auto failures = [] { return CsvTable("out/runs.csv").rows().front().whole("promotion_failures"); };
  ASSERT_EQ(failures(), 1U);
  const Totals real = run("real.json");
  const Totals fitted = run("fitted.json");
  // The next young collection only just succeeds in the log, so it may fail too.
  EXPECT_THAT(failures(), testing::AnyOf(1U, 2U));
  EXPECT_NEAR(fitted.young / real.young, 1, 0.1);
  EXPECT_NEAR(fitted.promoted / real.promoted, 1, 0.1);
  EXPECT_NEAR(fitted.full / real.full, 1, 0.3);
}

TEST_F(Fitting, DoesNotMakeFullCollectionsCheapWhenTheLogHasNone) {
  fit_to("-XX:+UseSerialGC -Xms32m -Xmx32m -Xmn4m",
         R"({"size": 48, "allocate": "60m", "objects": {"share": "25%", "lifetime": "forever"}},
            "costs": {"factors": {"young_fixed": 4, "copying": 4, "paging": 4, "full_fixed": 4, "marking": 4, "compacting": 4}})");
  const auto paused = [](const std::string& scenario) {
    EXPECT_GT(run(scenario, "-Xmn26m").full, 0);
    return CsvTable("out/runs.csv").rows().front().number("pause_max_ns").value_or(0);
  };
  EXPECT_NEAR(paused("fitted.json") / paused("real.json"), 1, 0.25);
}

TEST_F(Fitting, KeepsItsCostsWithinWhatAScenarioMayGive) {
  const std::string slow = R"(, "costs": {"young_pause": "10s", "copy_byte": "50us", "promote_byte": "50us"})";
  const CommandResult result = fit_to("-XX:+UseSerialGC -Xms24m -Xmx24m", kSteadyWorkload + slow);
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(read_file("fitted.json"), HasSubstr("no higher cost"));
  run("fitted.json", "-Xmx30g");
}

TEST(FittedPart, IsTheLongestStretchWithNothingMissing) {
  LoggedRun run{.from_jvm_start = true, .collections = std::vector<LoggedCollection>(10)};
  run.collections[2].sizes = Sizes::none;
  run.collections[8].follows_gap = true;
  run.cycles = {{.after_gc = 1}, {.after_gc = 5}};
  for (std::size_t i = 0; i < run.collections.size(); ++i) {
    run.pauses.emplace_back().start = run.collections[i].start = std::chrono::seconds{i};
  }
  EXPECT_THAT(keep_part_to_fit(run, setup_of(run_in(judged("serial8-burst")), {}).setup),
              testing::ElementsAre(HasSubstr("collections 4 to 8 of the log's 10")));
  EXPECT_EQ(run.collections.size(), 5U);
  EXPECT_FALSE(run.from_jvm_start);
  EXPECT_EQ(run.pauses.front().start, std::chrono::seconds{3});
  EXPECT_EQ(run.pauses.back().start, std::chrono::seconds{7});
  EXPECT_THAT(run.cycles, testing::ElementsAre(testing::Field(&CycleRecord::after_gc, 2U)));
}

TEST(FittedPart, EndsWhereParallelsHeapIsExhausted) {
  LoggedRun run = run_in(judged("parallel8-burst"));
  const JvmSetup setup = setup_of(run, {}).setup;
  const std::size_t healthy = run.collections.size();
  const Bytes old = setup.geometry.old.max;
  const LoggedCollection futile{
      .kind = CollectionKind::full, .cause = GcCause::ergonomics, .young = {kMiB, kMiB, kMiB}, .old = {old, old, old}};
  run.collections.insert(run.collections.end(), 20, futile);
  EXPECT_THAT(keep_part_to_fit(run, setup), ElementsAre(HasSubstr("the heap was exhausted")));
  EXPECT_EQ(run.collections.size(), healthy + 1);
}

TEST(OutsideCauses, IncludeAPromotionThatFailsWithRoomToSpareAndNoOther) {
  LoggedRun run = run_in(judged("concmarksweep11-fails"));
  const LoggedSetup jvm = setup_of(run, {});
  const auto failed = std::ranges::find_if(run.collections, &LoggedCollection::promotion_failed);
  ASSERT_NE(failed, run.collections.end());
  const auto full = static_cast<std::size_t>(failed - run.collections.begin()) + 1;
  EXPECT_EQ(find_requests(run, jvm).at(full), std::nullopt);
  failed->old.capacity = 2 * failed->used_before();
  EXPECT_EQ(find_requests(run, jvm).at(full), GcRequest::forced);
}

TEST(OutsideCauses, IncludeACycleInANearlyEmptyOldGenerationUnlessAFlagExplainsIt) {
  LoggedRun run = run_in(judged("concmarksweep7-leak"));
  LoggedSetup jvm = setup_of(run, {});
  const auto for_metadata = [&] { return std::ranges::count(find_requests(run, jvm), GcRequest::metadata); };
  ASSERT_FALSE(run.cycles.empty());
  EXPECT_EQ(for_metadata(), 0);
  run.cycles.push_back({.after_gc = 1, .old_before = 100 * kMiB, .old_capacity = kGiB});
  EXPECT_EQ(for_metadata(), 1);
  jvm.setup.flags.cms_initiating_occupancy_fraction = 5;
  EXPECT_EQ(for_metadata(), 0);
}

TEST_F(Fitting, NeedsAFewCollectionsAndLeavesAnExistingFileAlone) {
  EXPECT_THAT(fit_to("-XX:+UseSerialGC -Xmx16m -Xmn4m", R"({"allocate": "4m"})").err,
              HasSubstr("at least 3 collections, and this has 1"));
  EXPECT_FALSE(std::filesystem::exists("fitted.json"));
  write_file("fitted.json", "mine");
  EXPECT_THAT(run_gcsim({"fit", "gc.log", "-o", "fitted.json"}).err, HasSubstr("--overwrite"));
  EXPECT_EQ(read_file("fitted.json"), "mine");
}

}  // namespace
}  // namespace gcsim
