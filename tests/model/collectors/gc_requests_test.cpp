// Collections that something outside the heap asks for.

#include <string>

#include <gtest/gtest.h>

#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

constexpr std::uint64_t kOneMinute = 60'000'000'000;

struct AskedJvm : TestJvm {
  AskedJvm(const std::string& collector, GcRequest request)
      : TestJvm(collector + " -Xms32m -Xmx32m -XX:+DisableExplicitGC -XX:+VerifyAfterGC", nearest_jdk(11)) {
    make(kKiB);
    request_gc(request);
    work(kOneMinute);
  }

  [[nodiscard]] bool ended_with_full(GcCause cause) const {
    return !collections.empty() && collections.back().kind == CollectionKind::full && collections.back().cause == cause;
  }
};

TEST(DisableExplicitGC, StopsSystemGcButNotAForcedCollection) {
  for (const char* const collector :
       {"-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseConcMarkSweepGC", "-XX:+UseG1GC"}) {
    EXPECT_TRUE(AskedJvm(collector, GcRequest::system).collections.empty()) << collector;
    EXPECT_TRUE(AskedJvm(collector, GcRequest::forced).ended_with_full(GcCause::heap_inspection)) << collector;
  }
}

TEST(ClassMetadata, CausesAFullCollectionWhereThereAreNoCycles) {
  for (const char* const collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC"}) {
    EXPECT_TRUE(AskedJvm(collector, GcRequest::metadata).ended_with_full(GcCause::metadata_threshold)) << collector;
  }
}

TEST(ClassMetadata, StartsOneCycleUnderCmsAndG1) {
  for (const char* const collector : {"-XX:+UseConcMarkSweepGC", "-XX:+UseG1GC"}) {
    const AskedJvm jvm(collector, GcRequest::metadata);
    EXPECT_FALSE(jvm.ended_with_full(GcCause::metadata_threshold)) << collector;
    ASSERT_EQ(jvm.cycles.size(), 1U) << collector;
    EXPECT_EQ(jvm.cycles.front().reason.rule, rule::kStatedCause);
    EXPECT_EQ(jvm.cycles.front().outcome, CycleOutcome::completed);
  }
}

}  // namespace
}  // namespace gcsim
