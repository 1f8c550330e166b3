#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/input_error.h"
#include "tests/sim/traces/trace_testing.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

class TextTrace : public testing::Test {
  Workspace workspace_;
};

TEST_F(TextTrace, HasEveryKindOfEvent) {
  EXPECT_EQ(
      events_of("gctrace 1\nthread 3\nalloc 1 4016 1000 # a table\nref 2 phantom 1\nstore 1 999 2\nhold 1\nget 2\n"
                "clear 2\njniweak 1\ndrop 18446744073709551615\nwork 10\ngc\nexit\n"),
      "thread 3; alloc 1 4016 1000; ref 2 phantom 1; store 1 999 2; hold 1; get 2; clear 2; jniweak 1; "
      "drop 18446744073709551615; work 10; gc; exit; ");
}

TEST_F(TextTrace, OfVersion2GivesShapesInPlaceOfSizes) {
  EXPECT_EQ(events_of("GCTRACE 2\r\nInstance 1 2 12\r\narray 2 1000 0 # a table\r\nref 3 weak 1\r\n"),
            "instance 1 2 12; array 2 1000 0; ref 3 weak 1; ");
  EXPECT_THAT(error_of("gctrace 2\nalloc 1 16 0\n"), HasSubstr("'alloc', which only 'gctrace 1' has"));
  EXPECT_THAT(error_of("gctrace 1\narray 1 0 16\n"), HasSubstr("'array', which needs 'gctrace 2'"));
  EXPECT_THAT(error_of("gctrace 2\narray 1 0\n"), StartsWith("t:2: in 'array ID POINTERS BYTES': expected BYTES"));
}

TEST_F(TextTrace, OfVersion2MayGiveTheFieldsThatAReferencesSubclassAdds) {
  EXPECT_EQ(events_of("gctrace 2\nref 3 weak 1 2 4\nref 4 weak 1 1 8\nref 5 weak 1\n"),
            "ref 3 weak 1 2 4; ref 4 weak 1 1 8; ref 5 weak 1; ");
  EXPECT_THAT(error_of("gctrace 2\nref 3 weak 1 2\n"), HasSubstr("[POINTERS BYTES]': expected BYTES"));
  EXPECT_THAT(error_of("gctrace 2\nref 3 weak 1 255 0\nref 4 weak 1 256 0\n"), StartsWith("t:3:"));
  EXPECT_THAT(error_of("gctrace 1\nref 3 weak 1 2 4\n"), HasSubstr("expected the end of the line"));
}

TEST_F(TextTrace, OfVersion2MayGiveTheCauseOfACollection) {
  EXPECT_EQ(events_of("gctrace 2\ngc Metadata\ngc\ngc forced\ngc metadata\n"),
            "gc metadata; gc; gc forced; gc metadata; ");
  EXPECT_THAT(error_of("gctrace 2\ngc now\n"), HasSubstr("metadata or forced; but found 'now'"));
  EXPECT_THAT(error_of("gctrace 1\ngc forced\n"), HasSubstr("in 'gctrace 2'"));
}

TEST_F(TextTrace, NamesItsJdkOnlyInVersion2) {
  write_file("t", "gctrace 2\n#@ jdk 21\n");
  EXPECT_EQ(open_trace("t")->info().jdk, 21);
  write_file("t", "gctrace 1\n#@ jdk Zulu 21\n");
  EXPECT_EQ(open_trace("t")->info(), (TraceInfo{.notes = {{"jdk", "Zulu 21"}}}));
  EXPECT_THAT(error_of("gctrace 2\n#@ jdk Zulu\n"), StartsWith("t:2: expected"));
  EXPECT_EQ(error_of("gctrace 2\ngc\n#@ jdk 21\n"), "t:3: expected this entry before the first event");
}

TEST_F(TextTrace, ReadsTheSameHoweverItWasSavedOrTyped) {
  for (const char* text :
       {"gctrace 1\r\nalloc 1 16 0\r\nref 2 weak 1\r\n", "\xEF\xBB\xBFgctrace 1\nalloc 1 16 0\nref 2 weak 1",
        "GCTRACE 1\nAlloc 1 16 0\nREF 2 Weak 1\n",
        "\n# A title\n\n gctrace\t1 #\n\n\talloc  1\t16 0 \n\n#\nref 2 weak 1#x\n\n"}) {
    EXPECT_EQ(events_of(text), "alloc 1 16 0; ref 2 weak 1; ") << text;
  }
}

TEST_F(TextTrace, SaysWhereItIsWrongAndWhatWasExpected) {
  EXPECT_THAT(error_of(""), StartsWith("t:1: expected 'gctrace 1'"));
  EXPECT_THAT(error_of("# x\nMy trace\ngctrace 1\n"), StartsWith("t:2: expected 'gctrace 1'"));
  EXPECT_EQ(error_of("gctrace 3\n"), "t:1: this text trace is of version 3; this gcsim reads versions 1 and 2");
  EXPECT_THAT(error_of("gctrace 1\ngc\n\nfree 1\n"), StartsWith("t:4: expected an event (alloc, drop,"));
  EXPECT_THAT(error_of("gctrace 1\nalloc 1 16\n"), StartsWith("t:2: in 'alloc ID BYTES SLOTS': expected SLOTS"));
  EXPECT_THAT(error_of("gctrace 1\ndrop 1 2\n"), HasSubstr("expected the end of the line, but found '2'"));
  EXPECT_THAT(error_of("gctrace 1\ndrop -1\n"), HasSubstr("but found '-1'"));
  EXPECT_THAT(error_of("gctrace 1\nref 2 strong 1\n"), HasSubstr("soft, weak, final or phantom"));
  EXPECT_THAT(error_of("gctrace 1\n# x\rgc\r"), StartsWith("t:2: a line ends in a lone CR"));
  EXPECT_THAT(error_of(std::string("g\0c\0t\0", 6)), HasSubstr("UTF-16 without a byte-order mark"));
  EXPECT_THAT(error_of("gctrace 1\n" + std::string(2 << 20, 'x')), StartsWith("t:2: this line is longer"));
  EXPECT_THAT([] { open_trace("absent"); }, ThrowsMessage<InputError>(StartsWith("absent: cannot be read")));
  EXPECT_THAT([] { open_trace("."); }, ThrowsMessage<InputError>(StartsWith(".: cannot be read")));
}

TEST_F(TextTrace, ChecksALineThatLooksLikeAnEarlierOne) {
  EXPECT_THAT(error_of("gctrace 1\ndrop 12\ndrop 1x\n"), StartsWith("t:3:"));
  EXPECT_THAT(error_of("gctrace 1\ndrop 12\ndrip 12\n"), StartsWith("t:3:"));
  EXPECT_THAT(error_of("gctrace 1\nstore 1 4294967295 1\nstore 1 4294967296 1\n"), StartsWith("t:3:"));
  EXPECT_THAT(error_of("gctrace 1\ndrop 18446744073709551615\ndrop 18446744073709551616\n"), StartsWith("t:3:"));
}

TEST_F(TextTrace, SaysWhatItIsInCommentsAfterItsFirstLine) {
  write_file("t",
             "gctrace 1\n#@ death_granularity_bytes 4096\n#@ Lifetimes_Only\r\n#@ jvm OpenJDK 17\ngc\n#@ partial\n");
  const auto source = open_trace("t");
  EXPECT_EQ(source->info(),
            (TraceInfo{.death_granularity = Bytes{4096}, .lifetimes_only = true, .notes = {{"jvm", "OpenJDK 17"}}}));
  read_all(*source);
  EXPECT_TRUE(source->info().partial);
  EXPECT_THAT(source->warnings(), ElementsAre(HasSubstr("partial"), HasSubstr("lifetimes only")));

  EXPECT_THAT(error_of("gctrace 1\n\n#@ death_granularity_bytes lots\n"), StartsWith("t:3: expected"));
  EXPECT_EQ(error_of("gctrace 1\ngc\n#@ lifetimes_only\n"), "t:3: expected this entry before the first event");
}

}  // namespace
}  // namespace gcsim
