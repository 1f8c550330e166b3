#include "model/spaces/tlab.h"

#include <array>
#include <cmath>

#include <gmock/gmock.h>

#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

constexpr std::string_view kEdenOf8m = "-XX:+UseSerialGC -Xms32m -Xmx32m -Xmn10m";

enum class Stream : std::uint8_t { five_words, mixed };

// A thread's PrintTLAB line: desired KB, slow allocations, waste limit, share in 1/100000, refills, and the gc, slow
// and fast waste.
using Line = std::array<std::uint64_t, 8>;

Line line_of(Stream stream, TlabRefillPath path, const Jdk& jdk, std::size_t gc) {
  JvmConfig config = config_of(kEdenOf8m, jdk);
  config.tlab_refill = path;
  TestJvm jvm(config);
  for (std::uint32_t state = 1; jvm.collections.size() < gc;) {
    state = 1103515245 * state + 12345;
    const std::uint32_t r = (state >> 8U) & 0xffffU;
    jvm.drop(jvm.make(to_bytes(Words{stream == Stream::five_words ? 5 : 2 + (r % 97 == 0 ? r % 20000 : r % 200)})));
  }
  const ThreadTlabRecord& thread = jvm.collections.back().tlabs.threads.at(0);
  const TlabCounters& counters = thread.counters;
  return {thread.desired_size / kKiB,
          counters.slow_allocations,
          thread.refill_waste_limit.count,
          static_cast<std::uint64_t>(std::lround(thread.eden_share * 1e5)),
          counters.refills,
          counters.gc_waste.count,
          counters.slow_waste.count,
          counters.fast_waste.count};
}

TEST(Tlab, RefillsInTheRuntimeAsRealJvmsDid) {
  constexpr auto kPath = TlabRefillPath::runtime;
  EXPECT_EQ(line_of(Stream::five_words, kPath, kJdk7, 1), (Line{163, 0, 2616, 99998, 50, 0, 2368, 0}));
  EXPECT_EQ(line_of(Stream::five_words, kPath, kJdk8, 2), (Line{163, 0, 2616, 99985, 50, 0, 1208, 0}));
  EXPECT_EQ(line_of(Stream::mixed, kPath, kJdk8, 1), (Line{163, 22, 2648, 99998, 37, 84352, 20952, 0}));
  EXPECT_EQ(line_of(Stream::mixed, kPath, kJdk7, 2), (Line{142, 26, 2280, 86998, 38, 0, 18520, 0}));
  EXPECT_EQ(line_of(Stream::mixed, kPath, kJdk7, 3), (Line{130, 30, 2120, 79689, 40, 56728, 15880, 0}));
  EXPECT_EQ(line_of(Stream::mixed, kPath, kJdk8, 2), (Line{162, 28, 2600, 99287, 33, 0, 21304, 0}));
  EXPECT_EQ(line_of(Stream::mixed, kPath, kJdk8, 3), (Line{163, 22, 2608, 99507, 38, 0, 21712, 0}));
}

TEST(Tlab, RefillsInCompiledCodeAsRealJvmsDid) {
  constexpr auto kPath = TlabRefillPath::compiled;
  EXPECT_EQ(line_of(Stream::five_words, kPath, kJdk8, 1), (Line{163, 0, 2616, 99998, 53, 0, 96, 1632}));
  EXPECT_EQ(line_of(Stream::five_words, kPath, kJdk7, 2), (Line{168, 0, 2696, 102997, 51, 0, 88, 1184}));
  EXPECT_EQ(line_of(Stream::mixed, kPath, kJdk8, 1), (Line{163, 26, 2680, 99998, 35, 80744, 56, 24032}));
}

TEST(Tlab, ObjectsAndWasteAddUpToEden) {
  TestJvm jvm(kEdenOf8m);
  Bytes allocated;
  for (std::uint64_t i = 0; jvm.collections.empty(); ++i) {
    jvm.switch_to(ThreadId{i % 3});
    const Bytes size = to_bytes(Words{2 + i * i % 3000});
    jvm.drop(jvm.make(size));
    if (jvm.collections.empty()) allocated += size;
  }
  EXPECT_EQ(jvm.collections[0].eden_before, allocated + jvm.collections[0].tlabs.total.waste());
}

TEST(Tlab, ThreadsAreListedNewestFirstAndOneThatExitsTakesItsCountersWithIt) {
  TestJvm jvm(kEdenOf8m);
  for (const std::uint64_t thread : {7, 3, 9, 5}) {
    jvm.switch_to(ThreadId{thread});
    jvm.make(Bytes{16});
  }
  jvm.switch_to(ThreadId{7});
  jvm.exit_thread();
  jvm.switch_to(ThreadId::main);

  const TlabRecord tlabs = jvm.collect_fully().tlabs;
  const auto is_thread = [](std::uint64_t id) { return testing::Field(&ThreadTlabRecord::thread, ThreadId{id}); };
  EXPECT_THAT(tlabs.threads, testing::ElementsAre(is_thread(5), is_thread(9), is_thread(3)));
  EXPECT_EQ(tlabs.total.refills, 3U);
  EXPECT_EQ(tlabs.max.refills, 1U);
}

TEST(Tlab, AThreadThatStartsAmongOthersStartsSmaller) {
  TestJvm jvm(kEdenOf8m);
  for (std::uint64_t thread = 0; thread < 5; ++thread) {
    jvm.switch_to(ThreadId{thread});
    jvm.make(Bytes{16});
  }
  EXPECT_EQ(jvm.collect_fully().tlabs.threads.at(0).desired_size / kKiB, 163U);
  jvm.switch_to(ThreadId{5});
  jvm.make(Bytes{16});
  EXPECT_EQ(jvm.collect_fully().tlabs.threads.at(0).desired_size / kKiB, 54U);
}

}  // namespace
}  // namespace gcsim
