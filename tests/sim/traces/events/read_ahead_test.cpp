#include "sim/traces/events/read_ahead.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/input_error.h"
#include "tests/sim/traces/trace_testing.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::StartsWith;
using testing::ThrowsMessage;

class ReadAhead : public testing::Test {
  Workspace workspace_;
};

std::string drops(int count) {
  std::string text = "gctrace 1\n";
  for (int id = 1; id <= count; ++id) text += "drop " + std::to_string(id) + "\n";
  return text;
}

TEST_F(ReadAhead, GivesTheSameEventsAndPlacesAndThenTheError) {
  write_file("t", drops(150'000) + "oops\n");
  const auto source = read_ahead(open_trace("t"));
  std::uint64_t read = 0;
  const auto read_to_end = [&] {
    for (auto batch = source->next_batch(); !batch.empty(); batch = source->next_batch()) {
      for (const std::size_t i : {std::size_t{0}, batch.size() / 2, batch.size() - 1}) {
        EXPECT_EQ(batch[i].subject, read + i + 1);
        EXPECT_EQ(source->locate(i), "t:" + std::to_string(read + i + 2));
      }
      read += batch.size();
    }
  };
  EXPECT_THAT(read_to_end, ThrowsMessage<InputError>(StartsWith("t:150002: expected an event")));
  EXPECT_EQ(read, 150'000);
}

TEST_F(ReadAhead, MayBeLeftHalfway) {
  write_file("t", drops(150'000));
  const auto source = read_ahead(open_trace("t"));
  EXPECT_EQ(source->next_batch().front().subject, 1);
  EXPECT_LT(source->progress().value(), 0.5);
}

}  // namespace
}  // namespace gcsim
