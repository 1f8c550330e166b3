#include "sim/system/json/json_types.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

struct Step {
  Bytes size = kKiB;
  std::optional<Duration> wait;
  unsigned count = 1;
  std::vector<Step> steps;
};

const json::Type<Step>& step_type() {
  static const auto type = json::one_of<Step>(
      "step", "A step.",
      {json::convert(json::size(), [](Bytes size) { return Step{.size = size}; }),
       json::object<Step>("allocation", "Allocates.",
                          {json::required("size", &Step::size, json::size(), "Of each."),
                           json::optional("wait", &Step::wait, json::duration(), "After each."),
                           json::optional("count", &Step::count, json::whole_number<unsigned>(1, 5000), "How many.")}),
       json::object<Step>("group", "Nests.",
                          {json::required("steps", &Step::steps, json::list(json::deferred(step_type), 1), "Its.")})});
  return type;
}

Step read(std::string_view text) { return step_type().read(json::Node::parse(text, "a.json")); }

std::string error_of(std::string_view text) {
  try {
    read(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(JsonTypes, ReadNestedValuesWithCommentsAndAByteOrderMark) {
  const Step step =
      read("\xEF\xBB\xBF// two\r\n{\"steps\": [\"2k\", {\"count\": 1e3, \"size\": 8, \"wait\": \"2ms\"}]}");
  ASSERT_EQ(step.steps.size(), 2);
  EXPECT_EQ(step.steps[0].size, 2 * kKiB);
  EXPECT_EQ(step.steps[0].wait, std::nullopt);
  EXPECT_EQ(step.steps[1].count, 1000);
  EXPECT_EQ(step.steps[1].wait, 2ms);
}

TEST(JsonTypes, TakeANumberInQuotes) { EXPECT_EQ(read(R"({"size": 8, "count": "12"})").count, 12); }

TEST(JsonTypes, NameTheFileTheKeyAndWhatWasExpected) {
  EXPECT_EQ(error_of(R"({"steps": [1, {"size": 8, "count": 0}]})"),
            "a.json:1: steps.1.count: expected a whole number from 1 to 5000, not 0");
  EXPECT_EQ(error_of(R"({"size": 8, "Cuont": 2})"), "a.json:1: Cuont: unknown key; did you mean count?");
  EXPECT_EQ(error_of(R"({"sise": 8})"), "a.json:1: sise: unknown key; did you mean size?");
  EXPECT_EQ(error_of(R"({"count": 8})"), "a.json: expected one of the keys size, steps");
  EXPECT_EQ(error_of("[]"), "a.json: expected a size or an object, not []");
  EXPECT_THAT(error_of(R"({"size": 8, "wait": 20})"), HasSubstr("a.json:1: wait: expected a time with its unit"));
}

TEST(JsonTypes, RejectBrokenRepeatedAndBottomlessText) {
  EXPECT_THAT(error_of("{\n\"size\": 8,\n}"), HasSubstr("a.json: parse error at line 3"));
  EXPECT_THAT(error_of(R"({"size": 8, "size": 9})"), HasSubstr("\"size\" is given twice"));
  EXPECT_THAT(error_of(std::string(100'000, '[')), HasSubstr("nested more than 100 deep"));
}

TEST(Quantities, AreReadAsPeopleWriteThem) {
  EXPECT_EQ(parse_size("1.5g"), 1536 * kMiB);
  EXPECT_EQ(parse_size(" 64 MiB"), 64 * kMiB);
  EXPECT_EQ(parse_size("4096"), 4 * kKiB);
  EXPECT_EQ(to_duration(parse_time("0.1s")), 100ms);
  EXPECT_EQ(to_duration(parse_time("3µs")), 3us);
  EXPECT_EQ(spell(Duration{1500us}), "1500us");
  EXPECT_EQ(spell(1536 * kMiB), "1536m");
}

TEST(Quantities, AreRefusedWhenAmbiguousOrTooLarge) {
  for (const char* size : {"", "m", "1,5m", "1.2.3m", "-1", "17179869184g"}) EXPECT_THROW(parse_size(size), InputError);
  for (const char* time : {"20", "5m", "1e3s"}) EXPECT_THROW(parse_time(time), InputError);
}

}  // namespace
}  // namespace gcsim
