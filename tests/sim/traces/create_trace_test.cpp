#include "sim/traces/create_trace.h"

#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/traces/binary/binary_format.h"
#include "tests/sim/cli/run_gcsim.h"
#include "tests/sim/traces/trace_testing.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class WrittenTrace : public testing::Test {
  Workspace workspace_;
};

// Numbers of every width, near the newest id and far from it, and runs of events that repeat.
std::vector<Event> random_events(std::size_t count) {
  std::mt19937_64 random{count};
  std::uint64_t newest = 0;
  const auto number = [&] { return random() >> random() % 64; };
  const auto id = [&] {
    return random() % 2 == 0 ? newest - random() % 3 : random() % 2 == 0 ? newest + number() : number();
  };
  std::vector<Event> events;
  while (events.size() < count) {
    Event event{id(), id(), static_cast<std::uint32_t>(number()), static_cast<EventKind>(random() % 12)};
    if (events.size() % 5000 < 4000) event = {newest + 1, 16 + random() % 300 * 8, 0, EventKind::alloc};
    if (event.kind == EventKind::ref) event.detail %= 4;
    if (event.kind == EventKind::gc) event.detail = 0;
    if (event.kind == EventKind::alloc) newest = event.subject;
    events.push_back(event);
  }
  return events;
}

std::string written(const std::string& name, const std::vector<Event>& events, const TraceInfo& info = {}) {
  const auto writer = create_trace(name, info);
  writer->write(events);
  writer->finish(false);
  return read_file(name);
}

// A file of these blocks, each with its type in front, and with the right checksums.
std::string file_of(const std::vector<std::string>& blocks) {
  std::string file{gctb::bytes_of(gctb::FileHeader{.version = 1})};
  std::uint64_t checksum = 0;
  for (const std::string& block : blocks) {
    const auto size = static_cast<std::uint32_t>(block.size());
    checksum = gctb::checksum(block, checksum);
    file.append(gctb::bytes_of(gctb::BlockHeader{size, ~size, checksum})).append(block);
  }
  return file;
}

std::string block_of(const gctb::EventTemplate& only, std::string_view code_and_literals) {
  return std::string{"E"}
      .append(gctb::bytes_of(gctb::EventsHeader{1, 1, 0}))
      .append(gctb::bytes_of(only))
      .append(code_and_literals);
}

TEST_F(WrittenTrace, OfVersion2KeepsItsShapesAndItsJdkInBothFormats) {
  const TraceInfo info{
      .version = TraceVersion::shapes, .jdk = 25, .archive = ArchivedObjects{20, kKiB}, .guessed_shapes = true};
  std::vector<Event> events = random_events(30'000);
  for (Event& event : events) {
    if (event.kind == EventKind::alloc) event.kind = event.operand % 16 == 0 ? EventKind::instance : EventKind::array;
    if (event.kind == EventKind::ref) event.detail |= static_cast<std::uint32_t>(event.subject) << 8;
    if (event.kind == EventKind::gc) event.detail = static_cast<std::uint32_t>(event.subject % kGcRequests.size());
  }
  for (const char* const name : {"a.gctrace", "a.gctb"}) {
    written(name, events, info);
    const auto source = open_trace(name);
    EXPECT_EQ(source->info(), info);
    EXPECT_TRUE(spell(read_all(*source)) == spell(events)) << name;
  }
}

TEST_F(WrittenTrace, IsDamagedIfItHasAnEventOfTheOtherVersion) {
  EXPECT_THAT(error_of(written("a.gctb", {{1, 8, 0, EventKind::array}})), testing::HasSubstr("a known kind of event"));
  EXPECT_THAT(error_of(written("a.gctb", {{1, 16, 0, EventKind::alloc}}, {.version = TraceVersion::shapes})),
              testing::HasSubstr("a known kind of event"));
  EXPECT_THAT(error_of(written("a.gctb", {{2, 1, 257, EventKind::ref}})), testing::HasSubstr("kind of reference"));
}

TEST_F(WrittenTrace, ReadsBackTheSameInEveryFormat) {
  const TraceInfo info{
      .death_granularity = Bytes{65536}, .lifetimes_only = true, .notes = {{"command", "java -cp C:\\new 'é'\n#x"}}};
  for (const auto& [name, count] : {std::pair{"a.gctrace", 30'000},
                                    {"a.gctb", 30'001},
                                    {"a.gctb", 0},
                                    {"a.GCTRACE.gz", 99},
                                    {"a.gctb.zst", 5000},
                                    {"a.gctb.xz", 99}}) {
    const std::vector<Event> events = random_events(count);
    EXPECT_TRUE(events_of(written(name, events, info)) == spell(events)) << name;
    EXPECT_EQ(open_trace(name)->info(), info) << name;
  }
}

TEST_F(WrittenTrace, TakesAByteForAnEventThatKeepsComing) {
  std::vector<Event> events;
  for (std::uint64_t id = 1000; events.size() < 100'000; ++id) {
    events.push_back({id, 16 + id % 7 * 8, 0, EventKind::alloc});
    events.push_back({.subject = id - 1, .kind = EventKind::drop});
  }
  const std::string file = written("a.gctb", events);
  EXPECT_LT(file.size(), 200'000);
  EXPECT_TRUE(events_of(file) == spell(events));

  const auto source = open_trace("a.gctb");
  const std::size_t first_batch = source->next_batch().size();
  source->next_batch();
  EXPECT_EQ(source->locate(0), "a.gctb: event " + std::to_string(first_batch + 1));
}

TEST_F(WrittenTrace, CompressesItsPagesIfItHasManyBytesForEachObject) {
  std::vector<Event> events;
  for (std::uint64_t id = 1'000'000; events.size() < 200'000; ++id) {
    events.push_back({id, 64, 8, EventKind::alloc});
    for (std::uint32_t slot = 0; slot < 8; ++slot)
      events.push_back({id, 1 + (8 * id + slot) % 500, slot, EventKind::store});
    events.push_back({.subject = id, .kind = EventKind::drop});
  }
  const std::string file = written("a.gctb", events);
  EXPECT_LT(file.size(), 3 * events.size() / 2);  // A store has a code and at least two bytes of literals.
  EXPECT_TRUE(events_of(file) == spell(events));
}

TEST_F(WrittenTrace, IsRefusedIfCutAnywhereOrDamagedAnywhere) {
  const std::string file = written("a.gctb", random_events(4));
  for (std::size_t at = 0; at < file.size(); ++at) {
    EXPECT_THAT(error_of(file.substr(0, at)),
                at < 5 ? testing::Matcher<std::string>{StartsWith("t:")} : HasSubstr("cut short"));
    std::string damaged = file;
    damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
    EXPECT_THAT(error_of(damaged), StartsWith("t:")) << at;
  }
  EXPECT_THAT(error_of(file + file), HasSubstr("nothing after the end"));
}

TEST_F(WrittenTrace, IsRefusedIfItsCompressedFormIsCut) {
  for (const char* name : {"a.gctrace.gz", "a.gctrace.zst", "a.gctrace.xz"}) {
    const std::string file = written(name, random_events(1000));
    EXPECT_THAT(error_of(file.substr(0, file.size() - 3)), HasSubstr("cut short or damaged")) << name;
  }
  std::string wrong_crc = read_file("a.gctrace.gz");
  wrong_crc[wrong_crc.size() - 6] ^= 1;
  EXPECT_THAT(error_of(wrong_crc), HasSubstr("cut short or damaged"));
}

TEST_F(WrittenTrace, IsRefusedIfABlockBreaksTheRulesThoughItsChecksumIsRight) {
  using namespace std::string_view_literals;
  const gctb::EventTemplate drop{.kind = EventKind::drop, .subject_form = {2}, .subject = 5};
  const auto error_in = [](const std::string& block) { return error_of(file_of({"I", block, "Z"})); };
  EXPECT_EQ(events_of(file_of({"I", block_of(drop, "\0\1\1"sv), "Z"})), "drop 262; ");
  EXPECT_THAT(error_in(block_of(drop, "\1\1\1"sv)), HasSubstr("one of its block's templates"));
  EXPECT_THAT(error_in(block_of(drop, "\0\1"sv)), HasSubstr("as many literals"));
  EXPECT_THAT(error_in(block_of(drop, "\0\1\1\1"sv)), HasSubstr("no more literals"));
  EXPECT_THAT(error_in(block_of(drop, "")), HasSubstr("as long as its counts"));
  EXPECT_THAT(error_in(block_of({.kind = EventKind{12}}, "\0"sv)), HasSubstr("kind of event"));
  EXPECT_THAT(error_in(block_of({.operand_form = {9}}, "\0"sv)), HasSubstr("fit their fields"));
  EXPECT_THAT(error_in(block_of({.kind = EventKind::ref, .detail_form = {1}}, "\0\4"sv)),
              HasSubstr("kind of reference"));
  EXPECT_THAT(error_in("Q"), HasSubstr("type of block"));
}

TEST_F(WrittenTrace, OfARecordingThatStopsIsPartialUpToItsLastWholeBlock) {
  const auto writer = create_recording("app", {});
  for (const std::uint64_t ns : {1, 2}) {
    writer->write(std::vector<Event>{{.subject = ns, .kind = EventKind::work}});
    writer->flush();
  }
  const std::string live = read_file("app");
  EXPECT_EQ(events_of(live), "work 1; work 2; ");
  EXPECT_EQ(events_of(live.substr(0, live.size() - 1)), "work 1; ");
  EXPECT_THAT(warnings_of(live), ElementsAre(HasSubstr("partial")));

  write_file("cut", live);
  ASSERT_EQ(run_gcsim({"trace", "convert", "cut", "a.gctrace"}).status, 0);
  EXPECT_THAT(run_gcsim({"trace", "convert", "a.gctrace", "a.gctb"}).err, HasSubstr("partial"));
  EXPECT_THAT(warnings_of(read_file("a.gctb")), ElementsAre(HasSubstr("partial")));

  writer->finish(false);
  EXPECT_THAT(warnings_of(read_file("app")), ElementsAre());
  EXPECT_THAT(error_of(read_file("app").substr(0, live.size())), HasSubstr("cut short after 2 events"));
}

TEST_F(WrittenTrace, OfARecordingThatIsRestatedSaysSoAtItsStartAndKeepsItsEvents) {
  const auto writer = create_recording("app", {.death_granularity = Bytes{8}});
  std::string expected;
  for (const std::uint64_t step : {16, 1024}) {
    writer->write(std::vector<Event>{{.subject = step, .kind = EventKind::work}});
    writer->flush();
    writer->restate({.death_granularity = Bytes{step}});
    expected += "work " + std::to_string(step) + "; ";
    EXPECT_EQ(info_of_trace("app").value().death_granularity, Bytes{step});
    EXPECT_EQ(events_of(read_file("app")), expected);
  }
  writer->finish(false);
  EXPECT_THAT(warnings_of(read_file("app")), ElementsAre());
}

TEST_F(WrittenTrace, ConvertsBothWaysWithoutLoss) {
  const std::string text = written("a.gctrace", random_events(9000), {.death_granularity = Bytes{8}});
  EXPECT_EQ(run_gcsim({"trace", "convert", "a.gctrace", "b.gctb"}).out, "Wrote 9000 events to b.gctb\n");
  ASSERT_EQ(run_gcsim({"trace", "convert", "b.gctb", "./b.gctb"}).status, 2);
  ASSERT_EQ(run_gcsim({"trace", "convert", "b.gctb", "c.gctrace"}).status, 0);
  EXPECT_TRUE(read_file("c.gctrace") == text);
}

TEST_F(WrittenTrace, ReplacesNothingAndLeavesNothingAfterAnError) {
  write_file("bad", "gctrace 1\ngc\noops\n");
  write_file("out/old.gctb", "precious");
  EXPECT_EQ(run_gcsim({"trace", "convert", "bad", "out/old.gctb"}).status, 2);
  EXPECT_THAT(run_gcsim({"trace", "convert", "bad", "out/new.txt"}).err, HasSubstr("ends in .gctrace (text) or .gctb"));
  EXPECT_THAT(run_gcsim({"trace", "convert", "bad", "absent/a.gctb"}).err,
              HasSubstr("absent/a.gctb: cannot be written"));
  EXPECT_EQ(read_file("out/old.gctb"), "precious");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator{"out"}, {}), 1);
}

}  // namespace
}  // namespace gcsim
