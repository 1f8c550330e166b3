// A recording, when it is simulated, collects as the JVM that recorded it does.

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <re2/re2.h>

#include "model/config/jdks/jdks.h"
#include "tests/sim/recorder/recording_testing.h"
#include "tests/support/csv_table.h"
#include "tests/support/tools.h"

namespace gcsim {
namespace {

class ARecording : public RecordingTest {
 protected:
  // The log of an unrecorded run under Serial.
  static std::string real_log(std::string_view options, std::string_view program) {
    const ToolResult result = run_tool(fmt::format("{} -XX:+UseSerialGC -Xlog:gc,gc+heap {} -cp '{}' {}", java(),
                                                   options, GCSIM_PROBE_CLASSES, program));
    EXPECT_TRUE(result.succeeded) << result.output;
    return result.output;
  }

  static double times_in(const std::string& log, absl::string_view words) {
    return static_cast<double>(std::vector<absl::string_view>(absl::StrSplit(log, words)).size() - 1);
  }

  // By young collections, if there was no full one.
  static double promoted_in(const std::string& log) {
    static const RE2 tenured(R"(Tenured: (\d+)K\S*->(\d+)K)");
    double kilobytes = 0;
    double before = 0;
    double after = 0;
    for (re2::StringPiece rest = log; RE2::FindAndConsume(&rest, tenured, &before, &after);)
      kilobytes += after - before;
    return kilobytes * 1024;
  }

  static CsvTable runs_of(const std::string& command) {
    const CommandResult result = run_gcsim(absl::StrSplit(command + " --no-report --overwrite -o r", ' '));
    EXPECT_EQ(result.status, 0) << result.err;
    return CsvTable("r/runs.csv");
  }
};

TEST_F(ARecording, HasTheJvmsFullCollectionsAtEachWeight) {
  // The JVM's own count moves by as much when the burst begins a megabyte earlier in eden.
  constexpr double kStartUpEffect = 3;
  const std::string heap = "-Xms60m -Xmx60m -Xmn20m";
  ASSERT_EQ(record_class("Archive", "--eden 16m -o t.gctb").status, 0);
  read_trace();
  const CsvTable runs = runs_of("compare t.gctb --collectors serial " + heap);
  ASSERT_EQ(runs.rows().size(), 3);
  for (const CsvRow& run : runs.rows()) {
    const std::string options = fmt::format("{} -XX:AdaptiveSizePolicyWeight={}", heap, run.text("weight"));
    SCOPED_TRACE(options);
    EXPECT_EQ(run.whole("rules_jdk"), nearest_jdk(info_.jdk.value()).version);
    EXPECT_NEAR(run.whole("full_collections"), times_in(real_log(options, "Archive"), "Pause Full"), kStartUpEffect);
  }
}

TEST_F(ARecording, StartsWithWhatTheJvmHasInItsOldGeneration) {
  static const RE2 first_collection(R"(Tenured: (\d+)K)");
  for (const std::string sharing : {"-Xshare:auto", "-Xshare:off"}) {
    ASSERT_EQ(record("map", "--eden 16m -o t.gctb", sharing).status, 0);
    const std::string options = "-Xms128m -Xmx128m -Xmn20m " + sharing;
    std::uint64_t kilobytes = 0;
    ASSERT_TRUE(RE2::PartialMatch(real_log(options, "Probe map"), first_collection, &kilobytes));
    runs_of("run t.gctb -XX:+UseSerialGC " + options);
    EXPECT_EQ(CsvTable("r/collections.csv").rows().front().whole("old_before_bytes") / 1024, kilobytes) << sharing;
  }
}

TEST_F(ARecording, KeepsTheValuesOfAWeakMapForAsLongAsTheJvmDoes) {
  ASSERT_EQ(record("weak-keys", "--eden 3m -o t.gctb").status, 0);
  for (const std::string tenuring : {"-XX:MaxTenuringThreshold=0", "-XX:MaxTenuringThreshold=1"}) {
    const std::string options = "-Xms128m -Xmx128m -Xmn20m " + tenuring;
    const CsvTable runs = runs_of("run t.gctb -XX:+UseSerialGC " + options);
    EXPECT_NEAR(runs.rows().front().whole("promoted_bytes"), promoted_in(real_log(options, "Probe weak-keys")), 600'000)
        << tenuring;
  }
}

TEST_F(ARecording, HasTheJvmsYoungCollectionsAndPromotionUnderEachLayout) {
  // A JVM has another class-data archive under each layout, or none.
  const std::string steady = " -Xshare:off -XX:-DoEscapeAnalysis";
  ASSERT_EQ(record("map", "--eden 3m -o t.gctb", steady).status, 0);
  read_trace();
  std::vector<std::string> layouts{"-XX:+UseCompressedOops", "-XX:-UseCompressedOops"};
  if (info_.jdk >= 25) layouts.emplace_back("-XX:+UseCompactObjectHeaders");
  for (const std::string& layout : layouts) {
    SCOPED_TRACE(layout);
    const std::string options = "-Xms128m -Xmx128m -Xmn4m " + layout;
    const std::string log = real_log(options + steady, "Probe map");
    const CsvTable runs = runs_of("run t.gctb -XX:+UseSerialGC " + options);
    EXPECT_NEAR(runs.rows().front().whole("young_collections"), times_in(log, "Pause Young"), 1);
    EXPECT_NEAR(runs.rows().front().whole("promoted_bytes") / promoted_in(log), 1, 0.05);
  }
}

}  // namespace
}  // namespace gcsim
