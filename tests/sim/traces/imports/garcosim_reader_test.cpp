#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/traces/trace_testing.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class GarCoSimTrace : public testing::Test {
  Workspace workspace_;
};

TEST_F(GarCoSimTrace, TakesAttributesInAnyOrderAndAMissingThreadFromTheLineBefore) {
  EXPECT_EQ(events_of("% comment\na T1 O1 C1 S128 N1 \n+ O1\n\nw O1 #0 F16 P1 T2\nr T1 O1 F8\n- O1\n"),
            "thread 1; alloc 1 128 1; thread 2; store 1 0 1; thread 1; drop 1; ");
  EXPECT_EQ(events_of("\xEF\xBB\xBF"
                      "A t0 o1 s16 n0\r\n+ t0 o1"),
            "alloc 1 16 0; ");
}

TEST_F(GarCoSimTrace, HoldsAnUnrootedObjectUntilItsThreadAllocatesAgainOrTheFileEnds) {
  EXPECT_EQ(events_of("a T0 O1 S16 N0\na T1 O2 S16 N0\na T0 O3 S16 N0\n"),
            "alloc 1 16 0; thread 1; alloc 2 16 0; thread 0; drop 1; alloc 3 16 0; drop 3; drop 2; ");
}

TEST_F(GarCoSimTrace, CountsRootsForEachThread) {
  const char* const text = "a T0 O1 S16 N0\n+ T0 O1\n+ T0 O1\n- T1 O1\n- T0 O1\n- T0 O1\n- T0 O1\n";
  EXPECT_EQ(events_of(text), "alloc 1 16 0; hold 1; thread 1; thread 0; drop 1; drop 1; ");
  EXPECT_THAT(warnings_of(text),
              ElementsAre("t: removals of a root that the thread does not have, ignored: 2, first on line 4"));
}

TEST_F(GarCoSimTrace, HoldsAStaticFieldsNewValueBeforeItDropsTheOld) {
  EXPECT_EQ(events_of("c C1 F8 O5\nc C1 F8 O5\nc C2 F8 O6\nc C1 F8 O0\n"), "hold 5; hold 5; drop 5; hold 6; drop 5; ");
}

TEST_F(GarCoSimTrace, EnlargesObjectsToWhatTheHeapCanHoldAndSaysSo) {
  const char* const text = "a T0 O1 S17 N0\n+ O1\na T0 O2 S16 N3\n+ O2\n";
  EXPECT_EQ(events_of(text), "alloc 1 24 0; alloc 2 32 3; ");
  EXPECT_THAT(warnings_of(text), ElementsAre(HasSubstr("by 23 bytes in all: 2, first on line 1")));
}

TEST_F(GarCoSimTrace, SaysWhereItIsWrong) {
  EXPECT_EQ(error_of("a T0 O1 S16 N0\na T0 O2 N0\n"), "t:2: expected the attribute S in an 'a' line");
  EXPECT_THAT(error_of("a T0 R1 O1 S16 N0\n"), HasSubstr("oldest layout"));
  EXPECT_THAT(error_of("a T0 P1 #0 O2 S16 N0\n"), HasSubstr("oldest layout"));
  EXPECT_THAT(error_of("+ T0 O1 O2\n"), HasSubstr("O only once"));
  EXPECT_THAT(error_of("+ T0 O1\nq T0\n"), StartsWith("t:2: expected an operation"));
  EXPECT_THAT(error_of("+ T0 O1\n+ T0 O-1\n"), HasSubstr("but found 'O-1'"));
}

}  // namespace
}  // namespace gcsim
