#include "model/tracing/verifier.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/collectors/generational/generational_heap.h"
#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view kSmallHeap = "-XX:+UseSerialGC -Xms8m -Xmx8m -Xmn1m";

class Verifier : public testing::Test {
 protected:
  Verifier() {
    jvm.system_gc();
    child = jvm.make_in(parent, 0, Bytes{64});
    jvm.fill_eden();
  }
  void verify() { verify_heap(jvm.runtime()); }
  void expect_fault(const char* words) {
    EXPECT_THAT([this] { verify(); }, ThrowsMessage<HeapCorrupted>(HasSubstr(words)));
  }

  TestJvm jvm{kSmallHeap};
  GenerationalHeap& heap = dynamic_cast<GenerationalHeap&>(*jvm.runtime().heap);
  ObjectId parent = jvm.make_array(2);
  ObjectId neighbour = jvm.make_array(2);
  ObjectId child{};
};

TEST_F(Verifier, PassesASoundHeap) { EXPECT_NO_THROW(verify()); }

TEST_F(Verifier, FindsAReachableObjectThatWasReclaimed) {
  heap.objects.release(jvm.oop_of(child));
  expect_fault("points at one that was reclaimed");
}

TEST_F(Verifier, FindsAHeldObjectThatWasReclaimed) {
  heap.objects.release(jvm.oop_of(neighbour));
  expect_fault("is a root, but was reclaimed");
}

TEST_F(Verifier, FindsALostCard) {
  heap.cards.clean_all();
  expect_fault("from a clean card");
}

TEST_F(Verifier, FindsObjectsThatOverlap) {
  heap.objects[jvm.oop_of(neighbour)].move_to(Address{1});
  expect_fault("overlaps");
}

TEST_F(Verifier, FindsAnObjectOutsideItsSpace) {
  heap.from.clear();
  expect_fault("is in no young space");
}

}  // namespace
}  // namespace gcsim
