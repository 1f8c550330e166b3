#include "model/config/resolve.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/java_size.h"
#include "model/config/flag_readers.h"
#include "model/config/jdks/jdk21.h"
#include "model/jvm/hotspot_collectors.h"
#include "tests/model/config/option_lines.h"

namespace gcsim {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct RealSizes {
  std::string collector;
  std::string options;
  std::vector<Jdk> jdks;
  std::vector<std::uint64_t> bytes;  // Eden, survivor, old, young's maximum, old's maximum.
};

TEST(HeapSizing, GivesTheCapacitiesOfRealJvms) {
  const std::vector<Jdk> both{kJdk7, kJdk8};
  const std::vector<RealSizes> measured{
      {"Serial", "-Xms64m -Xmx64m", both, {17891328, 2228224, 44761088, 22347776, 44761088}},
      {"Serial", "-Xms64m -Xmx64m -XX:NewSize=8m", both, {17891328, 2228224, 44761088, 22347776, 44761088}},
      {"Serial", "-Xms32m -Xmx32m -Xmn10m", both, {8388608, 1048576, 23068672, 10485760, 23068672}},
      {"Serial", "-Xms32m -Xmx256m", both, {8912896, 1114112, 22413312, 89456640, 178978816}},
      {"Serial",
       "-Xms100m -Xmx100m -XX:NewRatio=3 -XX:SurvivorRatio=6",
       both,
       {19660800, 3276800, 78643200, 26214400, 78643200}},
      {"Serial", "-Xms33m -Xmx99m", {kJdk7}, {9306112, 1114112, 23068672, 34930688, 69926912}},
      {"Serial", "-Xms33m -Xmx99m", {kJdk8}, {9502720, 1179648, 23789568, 34930688, 69926912}},
      {"Serial",
       "-Xms64m -Xmx256m -XX:NewSize=16m -XX:MaxNewSize=48m",
       both,
       {13500416, 1638400, 50331648, 50331648, 218103808}},
      {"Serial", "-Xms16m -Xmx64m -Xmn32m", {kJdk8}, {13434880, 1638400, 65536, 33554432, 33554432}},
      {"Parallel", "-Xms64m -Xmx64m", {kJdk7}, {17301504, 2621440, 45088768, 22544384, 45088768}},
      {"Parallel", "-Xms64m -Xmx64m", {kJdk8}, {16777216, 2621440, 45088768, 22020096, 45088768}},
      {"Parallel", "-Xms32m -Xmx256m", {kJdk7}, {9437184, 1048576, 22544384, 89653248, 178782208}},
      {"Parallel", "-Xms32m -Xmx256m", {kJdk8}, {8912896, 1048576, 22544384, 89128960, 179306496}},
      {"Parallel", "-Xms8m -Xmx64m", {kJdk7}, {3145728, 524288, 5767168, 22544384, 44564480}},
      {"Parallel", "-Xms8m -Xmx64m -XX:OldSize=8256k", {kJdk7}, {3145728, 524288, 8912896, 22544384, 44564480}},
      {"Parallel", "-Xms8m -Xmx64m", {kJdk8}, {1572864, 524288, 5767168, 22020096, 45088768}},
      {"Parallel", "-Xms128m -Xmx128m -Xmn40m", both, {31457280, 5242880, 92274688, 41943040, 92274688}},
      {"Parallel",
       "-Xms128m -Xmx128m -Xmn40m -XX:SurvivorRatio=8",
       both,
       {33554432, 4194304, 92274688, 41943040, 92274688}},
      {"Parallel",
       "-Xms128m -Xmx128m -Xmn40m -XX:InitialSurvivorRatio=4",
       both,
       {20971520, 10485760, 92274688, 41943040, 92274688}},
      {"ConcMarkSweep", "-Xms64m -Xmx64m", both, {17891328, 2228224, 44761088, 22347776, 44761088}},
      {"ConcMarkSweep", "-Xms64m -Xmx64m -Xmn16m", both, {13500416, 1638400, 50331648, 16777216, 50331648}},
      {"ConcMarkSweep", "-Xms32m -Xmx256m", both, {8912896, 1114112, 22413312, 89456640, 178978816}},
      {"ConcMarkSweep", "-Xms1g -Xmx1g", both, {139591680, 17432576, 899284992, 174456832, 899284992}},
      {"ConcMarkSweep",
       "-Xms1g -Xmx1g -XX:ParallelGCThreads=1",
       both,
       {69795840, 8716288, 986513408, 87228416, 986513408}},
      {"ConcMarkSweep", "-Xms1g -Xmx1g -XX:NewRatio=2", both, {286326784, 35782656, 715849728, 357892096, 715849728}},
      {"ConcMarkSweep", "-Xms768m -Xmx1g", both, {139591680, 17432576, 630849536, 174456832, 899284992}},
      {"ConcMarkSweep",
       "-Xms256m -Xmx256m -XX:MaxTenuringThreshold=0",
       both,
       {89325568, 65536, 178978816, 89456640, 178978816}},
      {"Serial", "-XX:MaxRAM=670m -Xmx5956k", {kJdk7}, {1638400, 196608, 4128768, 2097152, 4194304}},
      {"Serial",
       "-Xmx357m -XX:MaxRAM=2420m -XX:NewSize=111566k -XX:OldSize=289m",
       {kJdk7},
       {81395712, 10158080, 250281984, 125108224, 250281984}},
      {"Parallel",
       "-Xms512m -Xmx1024m -XX:MaxNewSize=1024m",
       {kJdk8},
       {134742016, 22020096, 524288, 1073217536, 524288}},
  };
  for (const auto& [collector, options, jdks, bytes] : measured) {
    for (const Jdk& jdk : jdks) {
      std::string line = "-XX:ParallelGCThreads=2 -XX:+Use";
      line.append(collector).append("GC ").append(options);
      const HeapGeometry heap = resolve(line, jdk).setup.geometry;
      EXPECT_THAT(bytes, ElementsAre(heap.initial_eden().count, heap.initial_survivor.count, heap.old.initial.count,
                                     heap.young.max.count, heap.old.max.count))
          << line << " on JDK " << jdk.version;
    }
  }
}

TEST(HeapSizing, TakesTheDefaultHeapFromTheStatedMachine) {
  EXPECT_EQ(flags_of("").max_heap_size, 4 * kGiB);
  EXPECT_EQ(flags_of("").initial_heap_size, 256 * kMiB);
  EXPECT_EQ(flags_of("-XX:MaxRAM=1g -XX:MaxRAMFraction=2").max_heap_size, 512 * kMiB);
  EXPECT_EQ(flags_of("-XX:MaxRAM=1000m -XX:MaxRAMPercentage=75.0").max_heap_size, 750 * kMiB);
  EXPECT_EQ(flags_of("-XX:MaxRAM=128m").max_heap_size, 64 * kMiB);
  EXPECT_EQ(flags_of("-XX:MaxRAM=256g").max_heap_size, Bytes{32210157568});
  EXPECT_EQ(flags_of("-XX:MaxRAM=256g", kJdk7).max_heap_size, Bytes{32124174336});
}

TEST(HeapSizing, RefusesWhatTheJdkRefuses) {
  EXPECT_THAT(refusal("-Xms2g -Xmx1g"), HasSubstr("(-Xms, 2g) is larger than the maximum (-Xmx, 1g)"));
  EXPECT_THAT(refusal("-Xmx512"), HasSubstr("a size with no k, m or g is in bytes"));
  EXPECT_THAT(refusal("-Xms16m -Xmx64m -Xmn32m", kJdk7), HasSubstr("larger than the young generation (32m)"));
  EXPECT_EQ(refusal("-Xms16m -Xmx64m -Xmn32m", kJdk8), "accepted");
  EXPECT_THAT(refusal("-Xms8m -Xmx64m -XX:OldSize=9m", kJdk7), HasSubstr("larger than the old generation (9m)"));
  EXPECT_THAT(refusal("-Xms8m -Xmx16m -XX:OldSize=0 -XX:+UseParallelGC", kJdk7), HasSubstr("(OldSize) of at least"));
  EXPECT_THAT(refusal("-Xms8m -Xmx16m -XX:OldSize=0 -XX:+UseConcMarkSweepGC"), HasSubstr("(OldSize) of at least 64k"));
  EXPECT_EQ(refusal("-Xms8m -Xmx16m -XX:OldSize=0 -XX:+UseSerialGC"), "accepted");
}

TEST(Ergonomics, AcceptsEveryPairingOfTheJdks) {
  for (const Jdk& jdk : {kJdk7, kJdk8}) {
    const auto pairing = [&](const std::string& line) {
      return std::string(resolve(line, jdk).setup.variant().pairing);
    };
    EXPECT_EQ(pairing("-XX:+UseSerialGC"), "DefNew over Tenured");
    EXPECT_EQ(pairing("-XX:+UseParNewGC"), "ParNew over Tenured");
    EXPECT_EQ(pairing("-XX:+UseParallelOldGC"), "PSYoungGen over ParOldGen");
    EXPECT_EQ(pairing("-XX:+UseParallelGC -XX:-UseParallelOldGC"), "PSYoungGen over PSOldGen");
    EXPECT_EQ(pairing("-XX:+UseConcMarkSweepGC"), "ParNew over CMS");
    EXPECT_EQ(pairing("-XX:+UseConcMarkSweepGC -XX:-UseParNewGC"), "DefNew over CMS");
  }
}

TEST(Ergonomics, PicksParallelOnAServerAndSerialElsewhere) {
  EXPECT_EQ(resolve("", kJdk8, {2, 2 * kGiB}).setup.collector, kParallel);
  EXPECT_EQ(resolve("", kJdk8, {1, 2 * kGiB}).setup.collector, kSerial);
  EXPECT_EQ(resolve("", kJdk8, {2, kGiB}).setup.collector, kSerial);
  EXPECT_EQ(resolve("-XX:-UseParallelGC", kJdk7).setup.collector, kSerial);
  EXPECT_EQ(resolve("-XX:-UseParallelGC", kJdk8).setup.collector, kParallel);
}

TEST(Ergonomics, CountsWorkersFromTheProcessors) {
  EXPECT_EQ(flags_of("-XX:ActiveProcessorCount=64").parallel_gc_threads, 43U);
  EXPECT_EQ(resolve("-XX:+UseConcMarkSweepGC", kJdk8, {.processors = 16}).setup.flags.conc_gc_threads, 4U);
  EXPECT_EQ(flags_of("-XX:+UseConcMarkSweepGC -XX:ParallelGCThreads=2").conc_gc_threads, 0U);
  EXPECT_EQ(flags_of("-XX:+UseSerialGC").parallel_gc_threads, 0U);
}

TEST(Ergonomics, GivingAFlagItsDefaultValueCanChangeAnother) {
  EXPECT_EQ(flags_of("-XX:+UseConcMarkSweepGC").max_tenuring_threshold, 6U);
  EXPECT_EQ(flags_of("-XX:+UseConcMarkSweepGC -XX:SurvivorRatio=8").max_tenuring_threshold, 15U);
  EXPECT_EQ(flags_of("-XX:SurvivorRatio=8").initial_survivor_ratio, 10U);
}

TEST(Ergonomics, SaysWhereEachValueCameFrom) {
  const ResolvedJvm jvm = resolve("-XX:+UseConcMarkSweepGC -Xmx99m -XX:PromotedPadding=3");
  EXPECT_EQ(jvm.origins.at("PromotedPadding"), FlagOrigin::user);
  EXPECT_EQ(jvm.origins.at("CMSExpAvgFactor"), FlagOrigin::by_default);
  EXPECT_EQ(jvm.origins.at("MaxTenuringThreshold"), FlagOrigin::ergonomics);
  EXPECT_EQ(jvm.origins.at("MaxHeapSize"), FlagOrigin::ergonomics);
}

TEST(Options, ALaterOneOverridesAnEarlierOne) {
  EXPECT_EQ(flags_of("-Xmx1g -XX:MaxHeapSize=2G").max_heap_size, 2 * kGiB);
  EXPECT_FALSE(flags_of("-XX:+AlwaysTenure -XX:+NeverTenure").always_tenure);
  EXPECT_EQ(resolve("-XX:+UseSerialGC -XX:-UseSerialGC -Xconcgc").setup.collector, kCms);
}

TEST(Options, HarmlessOnesPassInSilence) {
  EXPECT_THAT(resolve("-server -Dx=y -verbose:gc -Xloggc:gc.log -Xss1m -XX:+PrintGCDetails "
                      "-XX:+UseCompressedOops -XX:-UseG1GC")
                  .warnings,
              IsEmpty());
}

TEST(Options, ARealFlagThatIsNotModelledGetsACaveat) {
  const ResolvedJvm jvm = resolve("-XX:+UseNUMA");
  EXPECT_THAT(jvm.caveats, ElementsAre(HasSubstr("-XX:+UseNUMA is not modelled")));
  EXPECT_THAT(jvm.changing_counts, IsEmpty());
}

TEST(Options, SomeFlagsThatAreNotModelledAreKnownToChangeCounts) {
  for (const std::string option :
       {"-XX:ObjectAlignmentInBytes=16", "-XX:+AggressiveHeap", "-XX:GCCardSizeInBytes=1024"}) {
    EXPECT_EQ(resolve("-XX:+UseSerialGC " + option, kJdk21).changing_counts.size(), 1U) << option;
  }
}

TEST(Options, AFlagThatIsUndoneOrThatTheCollectorIgnoresNeedsNoCaveat) {
  EXPECT_THAT(resolve("-XX:+UseNUMA -XX:-UseNUMA").caveats, IsEmpty());
  EXPECT_THAT(resolve("-XX:+UseSerialGC -XX:+CMSIncrementalMode").caveats, IsEmpty());
  EXPECT_EQ(resolve("-XX:+UseConcMarkSweepGC -XX:+CMSIncrementalMode").changing_counts.size(), 1U);
  EXPECT_EQ(resolve("-XX:+UseG1GC -XX:-UseG1GC").setup.collector, kParallel);
}

TEST(Options, TheFlagsOfCollectorsThatGcsimLacksAreRefusedByName) {
  EXPECT_THAT(refusal("-XX:+UseZGC"), AllOf(HasSubstr("as ZGC"), HasSubstr("give -XX:+UseSerialGC")));
  EXPECT_THAT(refusal("-XX:+ZGenerational"), HasSubstr("as ZGC"));
  EXPECT_THAT(refusal("-XX:ShenandoahGCHeuristics=compact"), HasSubstr("as Shenandoah"));
  EXPECT_THAT(refusal("-XX:+IgnoreUnrecognizedVMOptions -XX:+UseShenandoahGC"), HasSubstr("as Shenandoah"));
  EXPECT_THAT(resolve("-XX:+ZeroTLAB").caveats, IsEmpty());
}

TEST(Options, AFlagThatJdk7IgnoresIsAnErrorOnJdk8) {
  EXPECT_THAT(resolve("-XX:+UseCompressedStrings", kJdk7).warnings, ElementsAre(HasSubstr("JDK 7 ignores")));
  EXPECT_THAT(refusal("-XX:+UseCompressedStrings", kJdk8), HasSubstr("JDK 8 no longer has"));
}

TEST(Options, TheLastWordOnIgnoringUnknownFlagsHolds) {
  EXPECT_THAT(refusal("-XX:+IgnoreUnrecognizedVMOptions -XX:+Nonesuch -XX:-IgnoreUnrecognizedVMOptions"),
              HasSubstr("Nonesuch"));
}

TEST(Options, ABadOneIsNamedWithWhatWasExpected) {
  EXPECT_THAT(refusal("-XX:CMSExpAvgFacter=5"), HasSubstr("did you mean CMSExpAvgFactor?"));
  EXPECT_EQ(refusal("-XX:CMSExpAvgFactor=101"), "-XX:CMSExpAvgFactor=101: expected a whole number from 0 to 100");
  EXPECT_THAT(refusal("-XX:NewRatio=-1"), HasSubstr("from 1 to"));
  EXPECT_THAT(refusal("-XX:FLSLargestBlockCoalesceProximity=nan"), HasSubstr("a number from 0 to 1"));
  EXPECT_THAT(refusal("-Xmx1.5g"), HasSubstr("expected a size"));
  EXPECT_THAT(refusal("-Xmx99999999999t"), HasSubstr("expected a size"));
  EXPECT_THAT(refusal("-XX:UseTLAB=false"), HasSubstr("expected -XX:+UseTLAB or -XX:-UseTLAB"));
  EXPECT_THAT(refusal("-XX:+NewRatio"), HasSubstr("expected -XX:NewRatio=VALUE"));
  EXPECT_THAT(refusal("-XX:+UseSerialGC -XX:+UseParNewGC"), HasSubstr("different collectors"));
  EXPECT_THAT(refusal("-XX:+UseShenandoahGC"), HasSubstr("no such collector"));
  EXPECT_THAT(refusal("-XX:CMSTriggerInterval=5", kJdk7), HasSubstr("JDK 7 has no flag"));
  EXPECT_THAT(refusal("Xmx1g"), HasSubstr("not a JVM option"));
  EXPECT_THAT(refusal("-XX:"), HasSubstr("has a flag"));
}

TEST(Options, OnlyJdk7TakesATenuringThresholdAbove15) {
  EXPECT_EQ(flags_of("-XX:MaxTenuringThreshold=20", kJdk7).max_tenuring_threshold, 20U);
  EXPECT_THAT(refusal("-XX:MaxTenuringThreshold=20", kJdk8), HasSubstr("from 0 to 15"));
}

TEST(Options, UnknownFlagsCanBeDemotedToWarnings) {
  EXPECT_THAT(resolve("-XX:+Nonesuch -XX:+IgnoreUnrecognizedVMOptions").warnings, ElementsAre(HasSubstr("Nonesuch")));
}

TEST(FlagTable, EachRowHasItsOwnNameAndMemberAndReadsBackItsValue) {
  const Flags resolved = flags_of("-XX:+UseConcMarkSweepGC");
  for (const FlagSpec& flag : flag_table()) {
    EXPECT_EQ(find_flag(flag.name), &flag);
    EXPECT_EQ(&flag_of(flag.field), &flag);
    Flags copy;
    flag.set(copy, flag.text_in(resolved));
    EXPECT_EQ(flag.value_in(copy), flag.value_in(resolved)) << flag.name;
  }
}

TEST(FlagTable, NoCollectorReadsBothWeights) {
  const FlagSpec& policy_weight = flag_of(&Flags::adaptive_size_policy_weight);
  const FlagSpec& cms_factor = flag_of(&Flags::cms_exp_avg_factor);
  for (const std::string collector : {"Serial", "ParNew", "Parallel", "ConcMarkSweep"}) {
    const JvmSetup setup = resolve("-XX:+Use" + collector + "GC").setup;
    EXPECT_EQ(collector_reads(setup, cms_factor), collector == "ConcMarkSweep");
    EXPECT_NE(collector_reads(setup, policy_weight), collector_reads(setup, cms_factor));
  }
  EXPECT_THAT(resolve("-XX:+UseConcMarkSweepGC -XX:AdaptiveSizePolicyWeight=50").warnings,
              ElementsAre("the cms collector ignores AdaptiveSizePolicyWeight, which is read by: Serial, Parallel"));
}

TEST(JavaSize, ReadsWhatItWrites) {
  for (const std::string text : {"0", "1023", "1k", "1536k", "64m", "1025g", "2048t"}) {
    EXPECT_EQ(java_size(parse_java_size(text).value_or(Bytes{7})), text);
  }
}

}  // namespace
}  // namespace gcsim
