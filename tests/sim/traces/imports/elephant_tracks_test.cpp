#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/traces/trace_testing.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::StartsWith;

class ElephantTrace : public testing::Test {
  Workspace workspace_;
};

TEST_F(ElephantTrace, OfVersion1IsHexadecimalAndGivesEachFieldOfATypeASlot) {
  EXPECT_EQ(
      events_of("# a comment\r\nM 1 0 a0\r\nN a 18 LNode; 1 0 a0\r\nA 0xb 40 [LNode; 1 c a0\r\nI c 20 [I 0 4 0\r\n"
                "U 0 a b 1f a0\r\nU 0 b c a b0\r\nU 0 a a 7 a0\r\nU 0 0 a 3 a0\r\nR a a0\r\nC 1 2 3 4 5\r\nD a a0\r\n"),
      "alloc 1 24 2; alloc 2 64 12; alloc 3 32 0; store 1 1 2; thread 1; store 2 10 3; thread 0; store 1 0 1; drop "
      "1; ");
}

TEST_F(ElephantTrace, OfVersion1FindsSlotsByTheirOldValueWhenStoresNameNoField) {
  EXPECT_EQ(events_of("A 1 18 LPair; 9\nA 2 10 LLeaf; 9\nA 3 10 LLeaf; 9\n"
                      "U 0 1 2 9\nU 0 1 3 9\nU 2 1 0 9\nU 3 1 2 9\nU 0 1 2 9\nD 1\n"),
            "alloc 1 24 2; alloc 2 16 0; alloc 3 16 0; store 1 0 2; store 1 1 3; store 1 0 0; store 1 1 2; store 1 0 "
            "2; drop 1; ");
}

TEST_F(ElephantTrace, CountsWhatNamesAnObjectThatIsDeadOrUnknown) {
  const char* const text = "N 1 18 LA; 0 0 9\nN 2 18 LA; 0 0 9\nD 2 9\nU 0 1 2 5 9\nU 0 2 1 5 9\nU 0 7 1 5 9\nD 2 9\n";
  EXPECT_EQ(events_of(text), "alloc 1 24 1; alloc 2 24 1; drop 2; store 1 0 0; ");
  EXPECT_THAT(
      warnings_of(text),
      IsSupersetOf({"t: stores into an object that is dead or was never allocated, left out: 2, first on line 5",
                    "t: stores of an object that is dead or was never allocated, taken as null: 1, first on line 4",
                    "t: deaths of an object that is dead or was never allocated, left out: 1, first on line 7"}));
}

TEST_F(ElephantTrace, OfVersion2HasItsEarlyStoresMovedAndItsJoinedRecordsSplit) {
  const char* const text =
      "N 2000000001 24 5 1 0 77\nE 85 77U 2000000002 38 2000000001 77\n\nN 2000000002 24 6 1 0 77\nN 2000000002 24 6 1 "
      "0 77\n"
      "U 2000000009 38 0 77\n";
  EXPECT_EQ(events_of(text), "alloc 1 24 0; alloc 2 24 1; store 2 0 1; alloc 3 24 1; ");
  EXPECT_THAT(warnings_of(text), IsSupersetOf({HasSubstr("no deaths"), HasSubstr("split: 1, first on line 2"),
                                               HasSubstr("moved after it: 1"), HasSubstr("taken as new objects: 1"),
                                               HasSubstr("left out: 1, first on line 6")}));
}

TEST_F(ElephantTrace, OfVersion3HasDeathsAtItsEndMovedToTheirTicks) {
  const char* const text =
      "N 11 16 5 1 0 7\nM 1 0 7\nA 12 32 6 1 4 7\nU 12 11 2 7\nE 1 7\nN 13 16 5 1 0 7\nM 1 0 7\nN 14 16 5 1 0 7\n"
      "D 13 7 2\nD 12 7 2\n";
  EXPECT_EQ(events_of(text), "alloc 1 16 0; alloc 2 32 3; store 2 2 1; drop 2; alloc 3 16 0; drop 3; alloc 4 16 0; ");
  EXPECT_THAT(warnings_of(text), Contains(HasSubstr("moved to it: 2, first on line 9")));
}

TEST_F(ElephantTrace, AsksForItsVersionOnlyWhenItsStoresLeaveADoubt) {
  const char* const text = "A 1 32 5 1 4 7\nU 1 0 3 7\n";
  EXPECT_THAT(error_of(text), HasSubstr("--format et2 or --format et3"));
  EXPECT_EQ(events_of(text, TraceFormat::et2), "alloc 1 32 1; store 1 0 0; ");
  EXPECT_EQ(events_of(text, TraceFormat::et3), "alloc 1 32 4; store 1 3 0; ");
  EXPECT_EQ(events_of("A 1 32 5 1 4 7\nU 1 1 3 7\n"), "alloc 1 32 4; store 1 3 1; ");
}

TEST_F(ElephantTrace, SaysWhereItIsWrong) {
  EXPECT_EQ(error_of("N 1 18 LA; 0 0 9\n\nU 1 2\n"), "t:3: expected 5 or 4 fields after U, as the format et1 has");
  EXPECT_THAT(error_of("N 1 18 LA; 0 0 9\nD zz 9\n"), StartsWith("t:2: expected a hexadecimal number"));
  EXPECT_THAT(error_of("N 1 18 LA; 0 0 9\nQ 1\n"), StartsWith("t:2: expected the letter of a record"));
  EXPECT_THAT(error_of("N 0 18 LA; 0 0 9\n"), HasSubstr("0 is null"));
  EXPECT_THAT(error_of("U 0 1 2 3 9\nU 0 1 2 9\n"), StartsWith("t:2: expected U with as many fields"));
}

}  // namespace
}  // namespace gcsim
