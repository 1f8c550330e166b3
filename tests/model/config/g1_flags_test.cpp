// The sizes and refusals here were read off the real JVMs.

#include "model/collectors/g1/g1_flags.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/config/flag_readers.h"
#include "model/config/jdks/jdk25.h"
#include "tests/model/config/option_lines.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Bytes region_under(const std::string& line, const Jdk& jdk) { return resolve(line, jdk).setup.geometry.region_size; }

TEST(G1Flags, RegionsFollowTheLargestHeapAndAreRoundedUpButOnJdk11) {
  EXPECT_EQ(region_under("-Xms64m -Xmx3g", kJdk17), 2 * kMiB);
  EXPECT_EQ(region_under("-Xms64m -Xmx3g", kJdk11), kMiB);
  EXPECT_EQ(region_under("-XX:G1HeapRegionSize=3m", kJdk17), 4 * kMiB);
  EXPECT_EQ(region_under("-XX:G1HeapRegionSize=3m", kJdk11), 2 * kMiB);
  EXPECT_EQ(region_under("-XX:G1HeapRegionSize=512k", kJdk21), kMiB);
  EXPECT_EQ(region_under("-Xmx200g", kJdk21), 32 * kMiB);
  EXPECT_EQ(region_under("-XX:G1HeapRegionSize=64m", kJdk21), 64 * kMiB);
  EXPECT_THAT(refusal("-XX:G1HeapRegionSize=64m", kJdk17), HasSubstr("to 32m"));
}

TEST(G1Flags, CompressedPointersEndARegionShortOf32Gigabytes) {
  EXPECT_TRUE(flags_of("-Xmx32736m", kJdk17).use_compressed_oops);
  EXPECT_FALSE(flags_of("-Xmx32737m", kJdk17).use_compressed_oops);
  EXPECT_FALSE(flags_of("-Xmx32257m", kJdk21).use_compressed_oops);
  EXPECT_TRUE(flags_of("-Xmx32257m", kJdk25).use_compressed_oops);
  EXPECT_FALSE(flags_of("-Xmx32257m -XX:G1HeapRegionSize=8m", kJdk25).use_compressed_oops);
}

TEST(G1Flags, TheCardsOfAnEagerlyReclaimedArrayFollowTheRegionAndTheJdk) {
  for (const auto& [jdk, cards] : {std::pair{kJdk17, 8U}, {kJdk21, 12U}, {kJdk25, 10U}}) {
    EXPECT_EQ(kG1EagerReclaimRemSetThreshold.value_in(flags_of("-Xmx1g", jdk)), cards);
    EXPECT_EQ(kG1EagerReclaimRemSetThreshold.value_in(flags_of("-XX:G1HeapRegionSize=4m", jdk)), 32);
  }
}

TEST(G1Flags, ThoseThatContradictEachOtherAreRefused) {
  EXPECT_THAT(refusal("-XX:G1NewSizePercent=61", kJdk21), HasSubstr("above G1MaxNewSizePercent"));
  EXPECT_THAT(refusal("-XX:GCPauseIntervalMillis=500", kJdk21), HasSubstr("needs MaxGCPauseMillis"));
  EXPECT_THAT(refusal("-XX:GCPauseIntervalMillis=50 -XX:MaxGCPauseMillis=50", kJdk21), HasSubstr("must be above"));
  EXPECT_THAT(refusal("-Xmx64m -XX:SurvivorRatio=65", kJdk21), HasSubstr("64 regions"));
  EXPECT_THAT(refusal("-XX:ConcGCThreads=9", kJdk17), HasSubstr("above ParallelGCThreads"));
  EXPECT_EQ(refusal("-XX:ConcGCThreads=9", kJdk21), "accepted");
  EXPECT_THAT(refusal("-XX:G1ConfidencePercent=0", kJdk25), HasSubstr("from 1 to 100"));
}

TEST(G1Flags, AreHarmlessUnderAnotherCollector) {
  for (const Jdk& jdk : jdks()) {
    const std::string serial = "-XX:+UseSerialGC -Xmx1g";
    const ResolvedJvm jvm =
        resolve(serial + " -XX:G1HeapRegionSize=8m -XX:G1NewSizePercent=70 -XX:G1UpdateBufferSize=64", jdk);
    EXPECT_EQ(jvm.setup.geometry, resolve(serial, jdk).setup.geometry);
    EXPECT_THAT(jvm.caveats, IsEmpty());
  }
  EXPECT_EQ(refusal("-XX:G1ReservePercent=60"), "accepted");  // JDK 8 checks that only under G1.
}

TEST(G1Flags, Jdk7And8AreRefusedWithTheNextStepAndJdk11GetsACaveat) {
  for (const Jdk& jdk : {kJdk7, kJdk8}) EXPECT_THAT(refusal("-XX:+UseG1GC", jdk), HasSubstr("--set jdk=17"));
  EXPECT_THAT(resolve("", kJdk11).caveats, ElementsAre(AllOf(HasSubstr("JDK 11"), HasSubstr("rules of JDK 17"))));
  EXPECT_THAT(resolve("", kJdk17).caveats, IsEmpty());
}

TEST(G1Flags, StringDeduplicationGetsACaveatWhereTheCollectorDoesIt) {
  const std::string option = "-XX:+UseStringDeduplication";
  for (const Jdk& jdk : {kJdk17, kJdk21}) EXPECT_THAT(resolve(option, jdk).caveats, ElementsAre(HasSubstr(option)));
  EXPECT_THAT(resolve(option + " -XX:+UseSerialGC", kJdk17).caveats, IsEmpty());
}

TEST(G1Flags, G1ReadsTheSharedFlagsButThoseOfThePromotionAverage) {
  const JvmSetup jvm = resolve("", kJdk21).setup;
  for (const char* const name :
       {"MaxGCPauseMillis", "TargetSurvivorRatio", "OldPLABSize", "ConcGCThreads", "G1ReservePercent"})
    EXPECT_TRUE(collector_reads(jvm, *find_flag(name))) << name;
  for (const char* const name :
       {"PromotedPadding", "AdaptiveSizePolicyWeight", "PromotionEstimator", "PretenureSizeThreshold"})
    EXPECT_FALSE(collector_reads(jvm, *find_flag(name))) << name;
}

TEST(G1Flags, OnlyItsCyclesVaryOnceTheFlagsFixAllElse) {
  const auto causes = [](const std::string& line) { return resolve(line, kJdk21).setup.variant().causes_of_variation; };
  const std::string fixed = "-Xint -Xms64m -Xmx64m -Xmn8m -XX:-G1UseConcRefinement ";
  EXPECT_THAT(causes(fixed), ElementsAre("G1's cycles"));
  for (const char* const loosening : {"-Xms32m", "-XX:MaxNewSize=16m", "-XX:+G1UseConcRefinement", "-Xmixed"})
    EXPECT_EQ(causes(fixed + loosening).size(), 2) << loosening;
}

}  // namespace
}  // namespace gcsim
