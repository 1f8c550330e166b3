#include <string>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "sim/scenario/scenario_file.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

class RecordedMachine : public testing::Test {
 protected:
  RecordedMachine() { write_file("t.gctrace", "gctrace 2\n#@ processors 3\n#@ touch_page_ps 1000\nclasses 5\n"); }

  static ScenarioFile scenario_with(const std::string& keys) {
    return ScenarioFile::parse(R"({"workload": {"trace": "t.gctrace"})" + keys + "}", "s.json");
  }

  static Picoseconds page_cost_with(const std::string& keys) {
    const Scenario scenario = scenario_with(keys).read();
    return scenario.costs.table_for({}, scenario.workload.head).touch_page;
  }

 private:
  Workspace workspace_;
};

TEST_F(RecordedMachine, GivesAScenarioItsProcessorsUnlessThatNamesItsOwn) {
  EXPECT_EQ(scenario_with(R"(, "machine": {"memory": "1g"})").read().machine.processors, 3U);
  EXPECT_EQ(scenario_with(R"(, "machine": {"processors": 5})").read().machine.processors, 5U);
  EXPECT_EQ(scenario_with("").resolved().value().at("machine").at("processors"), 3);
}

TEST_F(RecordedMachine, GivesTheCostOfAPageUnlessTheCostsAreOfAMachine) {
  EXPECT_EQ(page_cost_with(""), default_costs({}, {.touch_page{1000}}).touch_page);
  EXPECT_EQ(page_cost_with(R"(, "costs": {"source": "machine"})"), default_costs({}).touch_page);
  EXPECT_EQ(page_cost_with(R"(, "costs": {"touch_page": "7ps", "factors": {"paging": 2}})"), Picoseconds{7});
}

}  // namespace
}  // namespace gcsim
