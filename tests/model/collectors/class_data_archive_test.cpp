// Where a JVM puts the objects of its class-data archive. The cases are those of real JVMs.

#include <string>

#include <gtest/gtest.h>

#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

constexpr Bytes kArchiveSize = 1100 * kKiB;

struct JvmWithArchive : TestJvm {
  JvmWithArchive(unsigned version, const std::string& options)
      : TestJvm("-Xms32m -Xmx32m -Xmn10m -XX:+VerifyBeforeGC -XX:+VerifyAfterGC " + options, nearest_jdk(version)) {
    load_archive(3, kArchiveSize);
  }

  Bytes old_used() { return runtime().heap->usage().old.used; }
};

TEST(TheClassDataArchive, LiesInTheOldGenerationOnlyWhereTheJvmLoadsIt) {
  for (const std::string collector : {"-XX:+UseSerialGC ", "-XX:+UseParallelGC "}) {
    const auto loads = [&](unsigned version, const std::string& options) {
      JvmWithArchive jvm(version, collector + options);
      return jvm.is_old(jvm.make(kKiB));
    };
    EXPECT_FALSE(loads(17, ""));
    EXPECT_TRUE(loads(21, ""));
    EXPECT_FALSE(loads(21, "-Xshare:off"));
    EXPECT_TRUE(loads(21, "-Xshare:off -Xshare:auto"));
    EXPECT_FALSE(loads(21, "-XX:-UseCompressedOops"));
    EXPECT_TRUE(loads(25, "-XX:-UseCompressedOops"));
    EXPECT_FALSE(loads(25, "-XX:-UseCompressedClassPointers"));
  }
}

TEST(TheClassDataArchive, EndsAtTheFirstCollection) {
  for (const std::string collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseG1GC"}) {
    JvmWithArchive jvm(21, collector);
    EXPECT_TRUE(jvm.is_old(jvm.make(kKiB)));
    jvm.collect_fully();
    EXPECT_FALSE(jvm.is_old(jvm.make(kKiB)));
    jvm.collect_fully();
  }
}

TEST(TheClassDataArchive, MakesParallelsOldGenerationGrowButNotSerials) {
  const std::string small_old = " -Xms8m -Xmx64m -Xmn7m";
  EXPECT_EQ(JvmWithArchive(25, "-XX:+UseSerialGC" + small_old).old_used(), Bytes{});
  EXPECT_EQ(JvmWithArchive(25, "-XX:+UseParallelGC" + small_old).old_used(), kArchiveSize);
}

TEST(TheClassDataArchive, IsNeitherPromotedNorPretenuredButKeepsYoungObjectsAlive) {
  JvmWithArchive jvm(21, "-XX:+UseSerialGC");
  const ObjectId first = jvm.make(kKiB, 2);
  const ObjectId second = jvm.make_in(first, 0, kKiB);
  EXPECT_TRUE(jvm.is_old(jvm.make(kKiB)));
  const ObjectId programs = jvm.make_in(first, 1, kKiB);
  const CollectionRecord young = jvm.fill_eden();
  EXPECT_EQ(young.pretenured, Bytes{});
  EXPECT_EQ(jvm.old_used(), kArchiveSize);
  EXPECT_TRUE(jvm.has(programs) && !jvm.is_old(programs));
  jvm.collect_fully();
  EXPECT_TRUE(jvm.is_old(second));
}

TEST(TheClassDataArchive, SpillsIntoEdenIfItsObjectsAreLargerThanTheyWereRecorded) {
  JvmWithArchive jvm(25, "-XX:+UseSerialGC");
  EXPECT_TRUE(jvm.is_old(jvm.make(kMiB)));
  EXPECT_FALSE(jvm.is_old(jvm.make(kMiB)));
  EXPECT_FALSE(jvm.is_old(jvm.make(kKiB)));
}

}  // namespace
}  // namespace gcsim
