#include "model/events/listener_group.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gcsim {
namespace {

struct MockListener : Listener {
  MOCK_METHOD(void, on_pause, (const PauseRecord&), (override));
};

TEST(ListenerGroup, TellsItsMembersInTheOrderInWhichTheyJoined) {
  MockListener first;
  MockListener second;
  const testing::InSequence in_order;
  EXPECT_CALL(first, on_pause);
  EXPECT_CALL(second, on_pause);
  ListenerGroup group;
  group.add(first);
  group.add(second);
  group.on_pause({});
}

}  // namespace
}  // namespace gcsim
