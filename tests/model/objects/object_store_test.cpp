#include "model/objects/object_store.h"

#include <functional>
#include <limits>
#include <random>

#include <gmock/gmock.h>

#include "model/base/input_error.h"
#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view kSmallHeap = "-XX:+UseSerialGC -Xms8m -Xmx8m -Xmn1m";

// Each object gets a size of its own, by which it is recognised.
void expect_objects_are_found(const std::function<std::uint64_t(std::uint64_t)>& id_of) {
  TestJvm jvm(kSmallHeap);
  std::mt19937_64 random(1);
  std::vector<std::pair<ObjectId, Words>> kept(500);
  for (std::uint64_t i = 0; i < 60'000; ++i) {
    const std::pair object{ObjectId{id_of(i)}, Words{5 + i % 61}};
    jvm.allocate(object.first, to_bytes(object.second), i % 7);
    if (i >= kept.size() && random() % 4 != 0) {
      jvm.drop(object.first);
      continue;
    }
    auto& place = kept[i < kept.size() ? i : random() % kept.size()];
    if (i >= kept.size()) {
      ASSERT_EQ(jvm.object(place.first).size(), place.second);
      jvm.drop(place.first);
    }
    place = object;
  }
  EXPECT_EQ(jvm.runtime().objects.roots().size(), kept.size());
}

TEST(ObjectStore, FindsObjectsWhateverTheOrderOfTheirIds) {
  constexpr std::uint64_t kLargest = std::numeric_limits<std::uint64_t>::max();
  expect_objects_are_found([](std::uint64_t i) { return i + 1; });
  expect_objects_are_found([](std::uint64_t i) { return 64 * i + 1000; });
  expect_objects_are_found([](std::uint64_t i) { return kLargest - i; });
  expect_objects_are_found([](std::uint64_t i) { return kLargest - 59'999 + i; });
  expect_objects_are_found([](std::uint64_t i) { return (i / 10 % 3) * 1'000'000 + i / 30 * 10 + i % 10 + 1; });
  expect_objects_are_found([](std::uint64_t i) { return (i + 1) * 0x9E3779B97F4A7C15; });
}

TEST(ObjectStore, ReusesTheRowsOfReclaimedObjects) {
  TestJvm jvm(kSmallHeap);
  const ObjectId table = jvm.make_array(1000);
  for (std::uint32_t i = 0; i < 200'000; ++i) jvm.make_in(table, i % 1000, Bytes{400}, 8);
  EXPECT_LT(jvm.runtime().objects.dense_count(), 30'000U);
}

TEST(Events, ThatNoProgramCouldMakeAreRefusedWithWhatWasExpected) {
  TestJvm jvm(kSmallHeap);
  const ObjectId array = jvm.make_array(2);
  const ObjectId weak = jvm.make_reference(ReferenceKind::weak, array);
  const ObjectId gone = jvm.make(Bytes{16});
  jvm.drop(gone);
  const auto says = [](const char* words) { return ThrowsMessage<InputError>(HasSubstr(words)); };

  EXPECT_THAT([&] { jvm.drop(gone); }, says("object 3 is not held"));
  jvm.system_gc();
  EXPECT_THAT([&] { jvm.hold(gone); }, says("object 3 has been reclaimed"));
  EXPECT_THAT([&] { jvm.store(array, 0, ObjectId{99}); }, says("object 99 is not in the heap"));
  EXPECT_THAT([&] { jvm.drop(ObjectId::null); }, says("object 0 is not in the heap"));
  EXPECT_THAT([&] { jvm.allocate(array, Bytes{16}, 0); }, says("object 1 is allocated twice"));
  EXPECT_THAT([&] { jvm.allocate(ObjectId::null, Bytes{16}, 0); }, says("expected an id from 1"));
  EXPECT_THAT([&] { jvm.store(array, 2, array); }, says("no slot 2; expected 0 to 1"));
  EXPECT_THAT([&] { jvm.store(weak, 0, array); }, says("has no slots"));
  EXPECT_THAT([&] { jvm.get(array); }, says("is no reference"));
  EXPECT_THAT([&] { jvm.make(Bytes{20}); }, says("multiple of 8"));
  EXPECT_THAT([&] { jvm.make(Bytes{24}, 3); }, says("at least 28"));
  EXPECT_THAT([&] { jvm.make(17 * kGiB); }, says("larger than any Java object"));
  EXPECT_THAT([&] { jvm.work(std::numeric_limits<std::uint64_t>::max()); }, says("at most 10 years"));
}

}  // namespace
}  // namespace gcsim
