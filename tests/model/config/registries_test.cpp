#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "model/base/input_error.h"
#include "model/config/flag_table.h"
#include "model/config/jdks/flag_lives.h"
#include "model/config/jdks/jdk17.h"
#include "model/config/jdks/jdks.h"
#include "model/config/resolve.h"

namespace gcsim {
namespace {

TEST(Registries, EveryCollectorRuleAndFlagIsFoundByANameOfItsOwn) {
  for (const CollectorKind collector : collectors()) EXPECT_EQ(find_collector(collector->name), collector);
  for (const FlagSpec& flag : flag_table()) EXPECT_EQ(find_flag(flag.name), &flag) << flag.name;
  for (const CollectorKind collector : collectors()) {
    for (const Rule rule : collector->rules) EXPECT_EQ(find_rule(rule->name).value()->meaning, rule->meaning);
  }
}

TEST(Registries, ACollectorIsSelectedByBooleanFlagsAndHasBothOrNeitherOfAWeightAndAPolicy) {
  for (const CollectorKind collector : collectors()) {
    SCOPED_TRACE(std::string(collector->name));
    ASSERT_FALSE(collector->selecting_flags.empty());
    for (const SelectingFlag& selecting : collector->selecting_flags) {
      ASSERT_NE(find_flag(selecting.name), nullptr);
      EXPECT_EQ(find_flag(selecting.name)->type(), FlagType::boolean);
    }
    EXPECT_EQ(collector->promotion_weight == nullptr, collector->promotion_policy == nullptr);
  }
}

TEST(Registries, JdksAreInOrderAndTheirClientCollectorsAreRegistered) {
  EXPECT_TRUE(std::ranges::is_sorted(jdks(), {}, &Jdk::version));
  for (const Jdk& jdk : jdks()) {
    EXPECT_TRUE(find_collector(jdk.startup.client_collector)) << jdk.version;
  }
}

TEST(Registries, AJdkWithoutAProfileGetsTheNearestOfItsKindAndACaveat) {
  for (const auto& [version, nearest] :
       std::vector<std::pair<unsigned, unsigned>>{{6, 7}, {9, 11}, {13, 11}, {14, 17}, {22, 21}, {24, 25}, {26, 25}}) {
    EXPECT_EQ(nearest_jdk(version).version, nearest);
    EXPECT_TRUE(stand_in_caveat(version));
    EXPECT_FALSE(stand_in_caveat(nearest));
  }
}

TEST(Registries, AJdkRefusesACollectorThatItLacks) {
  const std::vector<std::string> options{"-XX:+UseConcMarkSweepGC"};
  EXPECT_NO_THROW(resolve_jvm(options, kJdk11));
  EXPECT_THROW(resolve_jvm(options, kJdk17), InputError);
}

TEST(Request, GoesOnIgnoringUnknownFlagsInOptionsThatAreAddedLater) {
  Request request = parse_options(std::array{std::string(kIgnoreUnknownOption)}, kJdk7);
  add_options(request, std::array{std::string("-XX:MaxRAMPercentage=50")});
  EXPECT_EQ(request.warnings.size(), 1U);
}

TEST(FlagLife, GoesThroughItsStatesInOrder) {
  constexpr FlagLife kLife{.since = 8, .deprecated = 11, .ignored = 14, .removed = 15};
  EXPECT_EQ(kLife.state_in(7), FlagState::not_yet);
  EXPECT_EQ(kLife.state_in(10), FlagState::current);
  EXPECT_EQ(kLife.state_in(13), FlagState::deprecated);
  EXPECT_EQ(kLife.state_in(14), FlagState::ignored);
  EXPECT_EQ(kLife.state_in(15), FlagState::removed);
  EXPECT_TRUE(kLife.works_in(13));
  EXPECT_EQ(kLife.current().last, 10U);
}

}  // namespace
}  // namespace gcsim
