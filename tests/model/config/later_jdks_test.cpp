// How JDK 11 to 25 start. The figures were read off 11.0.30, 17.0.18, 21.0.10 and 25.0.2.

#include <cstdint>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/config/jdks/jdk25.h"
#include "model/jvm/hotspot_collectors.h"
#include "tests/model/config/option_lines.h"

namespace gcsim {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Reading {
  std::string options;
  std::vector<unsigned> jdks;
  std::vector<std::uint64_t> figures;
};

ResolvedJvm serial(const std::string& line, const Jdk& jdk) { return resolve("-XX:+UseSerialGC " + line, jdk); }
Flags parallel_flags(const std::string& line, const Jdk& jdk) { return flags_of("-XX:+UseParallelGC " + line, jdk); }

TEST(LaterJdks, GiveTheCapacitiesOfRealJvms) {
  // In K: eden, a survivor space and old at the start; young and old at most; young and old at least.
  const std::vector<Reading> readings{
      {"-XX:+UseSerialGC -Xms8m -Xmx8m -Xmn4m", {11}, {2880, 320, 4672, 3520, 4672, 3520, 64}},
      {"-XX:+UseSerialGC -Xms8m -Xmx8m -Xmn4m", {17, 21}, {2880, 320, 4672, 3520, 4672, 3520, 4672}},
      {"-XX:+UseSerialGC -Xms8m -Xmx8m -Xmn4m", {25}, {3328, 384, 4096, 4096, 4096, 4096, 4096}},
      {"-XX:+UseSerialGC -Xms64m -Xmx64m -XX:NewSize=8m", {11}, {6656, 768, 57344, 8192, 57344, 8192, 64}},
      {"-XX:+UseSerialGC -Xms64m -Xmx64m -XX:NewSize=8m", {17, 21, 25}, {6656, 768, 57344, 8192, 57344, 8192, 57344}},
      {"-XX:+UseSerialGC -Xms16m -Xmx64m -Xmn32m", {11, 17, 21, 25}, {13120, 1600, 64, 32768, 32768, 16320, 64}},
      {"-XX:+UseSerialGC -Xms58m -Xmx98m", {11}, {15936, 1920, 39616, 33408, 66944, 192, 64}},
      {"-XX:+UseSerialGC -Xms58m -Xmx98m", {17, 21}, {15936, 1920, 39616, 33408, 66944, 192, 39616}},
      {"-XX:+UseSerialGC -Xms58m -Xmx98m", {25}, {15936, 1920, 39616, 33408, 66944, 19776, 39616}},
      {"-XX:+UseSerialGC -Xms62m -Xmx64m -XX:NewSize=20416k -XX:MaxNewSize=20480k",
       {11},
       {16448, 1984, 43072, 20480, 45056, 20416, 64}},
      {"-XX:+UseSerialGC -Xms62m -Xmx64m -XX:NewSize=20416k -XX:MaxNewSize=20480k",
       {17},
       {16384, 2016, 43072, 20480, 45056, 20416, 43072}},
      {"-XX:+UseSerialGC -Xms62m -Xmx64m -XX:NewSize=20416k -XX:MaxNewSize=20480k",
       {21, 25},
       {16320, 2048, 43072, 20480, 45056, 20416, 43072}},
      {"-XX:+UseParallelGC -Xms58m -Xmx98m", {11}, {15360, 2048, 39936, 33280, 67072, 1536, 512}},
      {"-XX:+UseParallelGC -Xms58m -Xmx98m", {17, 21}, {15360, 2048, 39936, 33280, 67072, 1536, 39936}},
      {"-XX:+UseParallelGC -Xms58m -Xmx98m", {25}, {15360, 2048, 39936, 33280, 67072, 19456, 39936}},
      {"-XX:+UseParallelGC -Xms512m -Xmx1g -XX:MaxNewSize=1g",
       {11, 17, 21},
       {393728, 65024, 512, 1048064, 512, 1536, 512}},
      {"-XX:+UseParallelGC -Xms512m -Xmx1g -XX:MaxNewSize=1g", {25}, {393728, 65024, 512, 1048064, 512, 174592, 512}},
      {"-XX:+UseParallelGC -Xms64m -Xmx128m -XX:OldSize=24m",
       {11, 17, 21},
       {30720, 5120, 24576, 43520, 87552, 1536, 24576}},
      {"-XX:+UseParallelGC -Xms128m -Xmx128m -XX:MinSurvivorRatio=12",
       {11},
       {33280, 5120, 87552, 43520, 87552, 43520, 512}},
      {"-XX:+UseParallelGC -Xms128m -Xmx128m -XX:MinSurvivorRatio=12",
       {17, 21},
       {33280, 5120, 87552, 43520, 87552, 43520, 87552}},
      {"-XX:+UseParallelGC -Xms128m -Xmx128m -XX:MinSurvivorRatio=12",
       {25},
       {36352, 3584, 87552, 43520, 87552, 43520, 87552}},
      {"-XX:+UseConcMarkSweepGC -Xms768m -Xmx1g", {11}, {136320, 17024, 616064, 170368, 878208, 192, 64}},
  };
  for (const auto& [options, versions, kib] : readings) {
    for (const unsigned version : versions) {
      const HeapGeometry heap = resolve("-XX:ParallelGCThreads=2 " + options, nearest_jdk(version)).setup.geometry;
      EXPECT_THAT(kib,
                  ElementsAre(heap.initial_eden() / kKiB, heap.initial_survivor / kKiB, heap.old.initial / kKiB,
                              heap.young.max / kKiB, heap.old.max / kKiB, heap.young.min / kKiB, heap.old.min / kKiB))
          << options << " on JDK " << version;
    }
  }
}

TEST(Layouts, AreThoseOfRealJvmsAndNeedNoCaveat) {
  // An instance's header, an array's, and a pointer.
  const std::vector<Reading> readings{
      {"-Xmx64m", {7, 8, 11, 17, 21, 25}, {12, 16, 4}},
      {"-Xmx32g", {7, 8, 11}, {16, 24, 8}},
      {"-Xmx32g", {17, 21, 25}, {12, 16, 8}},
      {"-Xmx32766m", {7}, {16, 24, 8}},
      {"-Xmx32766m", {8, 11, 17, 21, 25}, {12, 16, 4}},
      {"-Xmx32767m", {7, 8, 11}, {16, 24, 8}},
      {"-Xmx32767m", {17, 21, 25}, {12, 16, 8}},
      {"-XX:-UseCompressedOops", {7, 8, 11}, {16, 24, 8}},
      {"-XX:-UseCompressedOops", {17, 21, 25}, {12, 16, 8}},
      {"-XX:-UseCompressedClassPointers", {8, 11, 17, 21}, {16, 24, 4}},
      {"-XX:-UseCompressedClassPointers", {25}, {16, 20, 4}},
      {"-XX:+UseCompactObjectHeaders", {25}, {8, 12, 4}},
      {"-XX:+UseCompactObjectHeaders -Xmx32g", {25}, {8, 12, 8}},
      {"-XX:+UseCompactObjectHeaders -XX:-UseCompressedClassPointers", {25}, {16, 20, 4}},
      {"-XX:MaxRAM=256g -Xms64m", {7, 8, 11}, {12, 16, 4}},
      {"-XX:MaxRAM=256g -Xms64m", {17, 21, 25}, {12, 16, 8}},
  };
  for (const auto& [options, versions, bytes] : readings) {
    for (const unsigned version : versions) {
      const ResolvedJvm jvm = serial(options, nearest_jdk(version));
      const ObjectLayout& layout = jvm.setup.layout;
      EXPECT_THAT(bytes, ElementsAre(layout.instance_header.count, layout.array_header.count, layout.slot.count))
          << options << " on JDK " << version;
      EXPECT_THAT(jvm.caveats, IsEmpty());
    }
  }
}

TEST(LaterJdks, LetTheDefaultHeapOutgrowCompressedPointersFrom17IfARamFlagIsGiven) {
  EXPECT_EQ(parallel_flags("-XX:MaxRAM=256g", kJdk11).max_heap_size, Bytes{32210157568});
  EXPECT_EQ(parallel_flags("-XX:MaxRAM=256g", kJdk17).max_heap_size, 64 * kGiB);
  EXPECT_EQ(parallel_flags("-XX:MaxRAM=256g -XX:+UseCompressedOops", kJdk17).max_heap_size, Bytes{32210157568});
  EXPECT_EQ(resolve("-XX:+UseSerialGC", kJdk17, {8, 256 * kGiB}).setup.flags.max_heap_size, Bytes{32210157568});
}

TEST(LaterJdks, ChooseG1OnAServerAndSerialElsewhere) {
  EXPECT_EQ(resolve("", kJdk11, {2, 2 * kGiB}).setup.collector, kG1);
  EXPECT_THAT(refusal("-XX:-UseG1GC", kJdk17), HasSubstr("no other is chosen"));
  EXPECT_THROW(resolve("-XX:+UseZGC", kJdk21), UnmodelledCollectorError);
  EXPECT_EQ(resolve("", kJdk25, {1, 2 * kGiB}).setup.collector, kSerial);
  EXPECT_TRUE(flags_of("-XX:ActiveProcessorCount=1", kJdk11).use_serial_gc);
  EXPECT_FALSE(flags_of("-XX:ActiveProcessorCount=1", kJdk8).use_serial_gc);
  EXPECT_EQ(resolve("-XX:MaxRAM=8g", kJdk25, {2, kGiB}).setup.collector, kSerial);
  EXPECT_THAT(refusal("-XX:ActiveProcessorCount=1 -XX:-UseSerialGC", kJdk17), HasSubstr("no other is chosen"));
  EXPECT_EQ(serial("-XX:ZCollectionInterval=5", kJdk21).setup.collector, kSerial);
}

TEST(LaterJdks, ChangeSomeOfParallelsDefaults) {
  EXPECT_FALSE(parallel_flags("", kJdk11).parallel_ref_proc_enabled);
  EXPECT_TRUE(parallel_flags("", kJdk17).parallel_ref_proc_enabled);
  EXPECT_FALSE(parallel_flags("-XX:ParallelGCThreads=1", kJdk17).parallel_ref_proc_enabled);
  EXPECT_EQ(parallel_flags("", kJdk21).mark_sweep_dead_ratio, 1U);
  EXPECT_EQ(parallel_flags("", kJdk25).mark_sweep_dead_ratio, 5U);
  EXPECT_TRUE(parallel_flags("", kJdk21).scavenge_before_full_gc);
  EXPECT_FALSE(serial("", kJdk21).setup.flags.scavenge_before_full_gc);
}

TEST(LaterJdks, BehaveAsIfALostFlagHadItsLastingValue) {
  EXPECT_FALSE(parallel_flags("", kJdk25).scavenge_before_full_gc);
  EXPECT_FALSE(parallel_flags("-XX:+FastTLABRefill", kJdk11).fast_tlab_refill);
  EXPECT_EQ(resolve("-XX:+UseParallelGC", kJdk17).setup.variant().pairing, "PSYoungGen over ParOldGen");
  EXPECT_EQ(resolve("-XX:+UseConcMarkSweepGC", kJdk11).setup.variant().pairing, "ParNew over CMS");
  EXPECT_EQ(flags_of("-XX:+UseConcMarkSweepGC -XX:OldPLABSize=40", kJdk11).cms_par_promote_blocks_to_claim, 40U);
}

TEST(LaterJdks, TakeAlwaysAndNeverTenureForThresholds) {
  EXPECT_EQ(parallel_flags("-XX:+NeverTenure", kJdk11).max_tenuring_threshold, 16U);
  EXPECT_EQ(parallel_flags("-XX:+AlwaysTenure", kJdk11).max_tenuring_threshold, 0U);
  EXPECT_TRUE(parallel_flags("-XX:MaxTenuringThreshold=0", kJdk11).always_tenure);
  EXPECT_FALSE(parallel_flags("-XX:+NeverTenure -XX:MaxTenuringThreshold=5", kJdk11).never_tenure);
}

TEST(LaterJdks, HaveNoC2UnderSomeOptionsFrom17) {
  for (const std::string options : {"-Xint", "-XX:TieredStopAtLevel=3", "-XX:CompilationMode=quick-only",
                                    "-XX:-TieredCompilation -XX:TieredStopAtLevel=0"}) {
    EXPECT_FALSE(serial(options, kJdk17).setup.may_use_c2) << options;
  }
  for (const std::string options :
       {"-Xint -Xmixed", "-XX:-UseCompiler", "-XX:-TieredCompilation -XX:TieredStopAtLevel=1"}) {
    EXPECT_TRUE(serial(options, kJdk17).setup.may_use_c2) << options;
  }
  EXPECT_TRUE(serial("-Xint", kJdk11).setup.may_use_c2);
}

TEST(LaterJdks, RefuseValuesThatDisagree) {
  EXPECT_THAT(refusal("-XX:+UseSerialGC -XX:TLABSize=1k", kJdk11), HasSubstr("below MinTLABSize"));
  EXPECT_THAT(refusal("-XX:+UseSerialGC -XX:MinTLABSize=512", kJdk11), HasSubstr("at least the 576 bytes"));
  EXPECT_THAT(refusal("-XX:+UseSerialGC -XX:MaxHeapFreeRatio=33", kJdk11), HasSubstr("must not be above"));
  EXPECT_EQ(refusal("-XX:+UseParallelGC -XX:MaxHeapFreeRatio=33", kJdk11), "accepted");
  EXPECT_THAT(refusal("-XX:+UseSerialGC -Xmx4m -XX:SurvivorRatio=65", kJdk11), HasSubstr("at most 64"));
  EXPECT_THAT(refusal("-XX:+UseParallelGC -XX:MinSurvivorRatio=2", kJdk11), HasSubstr("from 3 to"));
  EXPECT_THAT(refusal("-XX:+UseParallelGC -XX:MinTLABSize=10000", kJdk17), HasSubstr("at least 1252 words"));
  EXPECT_EQ(parallel_flags("-XX:MinTLABSize=10000", kJdk21).old_plab_size, Words{1252});
}

TEST(FlagLives, TheOldLoggingFlagsAreDeprecatedOnlyWhenTheyAreOn) {
  EXPECT_THAT(serial("-XX:+PrintGCDetails", kJdk11).warnings, ElementsAre(HasSubstr("JDK 11 has deprecated")));
  EXPECT_THAT(serial("-XX:-PrintGCDetails -XX:-PrintGC", kJdk11).warnings, IsEmpty());
}

TEST(FlagLives, AFlagIsDeprecatedThenIgnoredThenRefused) {
  EXPECT_THAT(serial("-XX:-UseBiasedLocking", kJdk11).warnings, IsEmpty());
  EXPECT_THAT(serial("-XX:-UseBiasedLocking", kJdk17).warnings, ElementsAre(HasSubstr("JDK 17 has deprecated")));
  EXPECT_THAT(serial("-XX:RefDiscoveryPolicy=1", kJdk21).warnings, ElementsAre(HasSubstr("JDK 21 ignores")));
  EXPECT_EQ(serial("-XX:RefDiscoveryPolicy=1", kJdk21).setup.flags.ref_discovery_policy, 0U);
  EXPECT_THAT(refusal("-XX:OldSize=8m", kJdk25),
              HasSubstr("JDK 25 no longer has OldSize; JDK 7, 8, 11, 17 and 21 have it"));
}

TEST(FlagLives, ARefusalSaysWhereElseToLook) {
  EXPECT_THAT(refusal("-XX:+UseCompactObjectHeaders", kJdk21), HasSubstr("JDK 25 has it"));
  EXPECT_THAT(refusal("-XX:+CompactStrings", kJdk8), AllOf(HasSubstr("JDK 8 has no flag"), HasSubstr("JDK 11, 17")));
  EXPECT_THAT(refusal("-XX:+PrintTenuringDistribution", kJdk11), HasSubstr("give -Xlog:gc+age=trace"));
  EXPECT_THAT(refusal("-Xincgc", kJdk11), HasSubstr("JDK 7 and 8 have it"));
}

TEST(FlagLives, AnAliasHasALifeOfItsOwn) {
  EXPECT_EQ(flags_of("-XX:+UseConcMarkSweepGC -XX:ParallelCMSThreads=3", kJdk8).conc_gc_threads, 3U);
  EXPECT_THAT(refusal("-XX:+UseConcMarkSweepGC -XX:ParallelCMSThreads=3", kJdk11), HasSubstr("no longer has"));
}

TEST(FlagLives, ASimulationOfJdk7Or8LeavesOutAHarmlessOptionThatItLacks) {
  const ResolvedJvm jvm = resolve("-Xlog:gc -XX:MaxMetaspaceSize=1g", kJdk7);
  EXPECT_THAT(jvm.warnings, ElementsAre(HasSubstr("left out"), HasSubstr("left out")));
  EXPECT_THAT(jvm.setup.log_options, IsEmpty());
  EXPECT_THAT(serial("-Xlog:gc -Xlog:gc+age=trace", kJdk11).setup.log_options,
              ElementsAre("-Xlog:gc", "-Xlog:gc+age=trace"));
}

}  // namespace
}  // namespace gcsim
