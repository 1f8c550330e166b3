#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/jvm/hotspot_collectors.h"
#include "sim/scenario/examples.h"
#include "sim/scenario/scenario_file.h"
#include "sim/scenario/schema.h"
#include "tests/sim/cli/run_gcsim.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Scenario with(const std::string& keys) {
  return ScenarioFile::parse(R"({"workload": {"trace": "t.gctrace"}, )" + keys + "}", "in/a.json").read();
}

std::string error_with(const std::string& keys) {
  try {
    with(keys);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::vector<std::string> labels_of(const std::string& axis) {
  const Scenario scenario = with(R"("sweep": {"x": )" + axis + "}");
  std::vector<std::string> labels;
  for (const auto& point : scenario.sweep.at(0).points) labels.push_back(point.at(0).label);
  return labels;
}

TEST(Scenario, TakesItsNameAndItsTracesFolderFromItsFile) {
  const Scenario scenario = with(R"("costs": {"copy_byte": "0.25ns"})");
  EXPECT_EQ(scenario.name, "a");
  EXPECT_EQ(scenario.workload.trace, "in/t.gctrace");
  EXPECT_EQ(scenario.costs.table_for({}).copy_byte.count, 250);
  EXPECT_EQ(scenario.costs.table_for({}).copy_object, default_costs({}).copy_object);
}

TEST(Scenario, TakesFlagsAsAListOrOneString) {
  const auto expected = ElementsAre("-Xmx1g", "-Xmn1m", "-Dx=a b");
  EXPECT_THAT(with(R"("flags": " -Xmx1g\n-Xmn1m -Dx='a b'")").flags, expected);
  EXPECT_THAT(with(R"("flags": ["-Xmx1g -Xmn1m", "-Dx=a b"])").flags, expected);
}

TEST(Scenario, SuggestsTheNearestKeyAtAnyDepth) {
  EXPECT_EQ(error_with(R"("machine": {"procesors": 2})"),
            "in/a.json:1: machine.procesors: unknown key; did you mean processors?");
  EXPECT_THAT(error_with(R"("sweep": {"x": {"form": 1, "to": 2}})"), HasSubstr("sweep.x.form: unknown key; did you"));
}

TEST(Scenario, NamesWhatAnEditorHasDoneToIt) {
  EXPECT_THAT(error_with("\n\u201Cseed\u201D: 1"), HasSubstr("a.json:2: this line has typographic quotes"));
  EXPECT_THAT(error_with("\"seed\":\u00A0"
                         "1"),
              HasSubstr("a.json:1: this line has no-break spaces"));
  EXPECT_THAT(error_with(std::string("\"seed\": 1}\n\0{", 13)),
              HasSubstr("a.json:2: expected text, but here is a zero"));
  EXPECT_EQ(with("\"description\": \"\u201Cx\u201D\"").description, "\u201Cx\u201D");
}

TEST(Scenario, SendsALogOrATraceToWhereItBelongs) {
  const Workspace workspace;
  write_file("t", "gctrace 1\nalloc 1 16 0\n");
  EXPECT_THAT(run_gcsim({"run", "t"}).err, HasSubstr("t: this is a trace"));
  EXPECT_THAT(run_gcsim({"run", source_path("docs/examples/archive.log")}).err,
              HasSubstr("this is a GC log: use `gcsim log`"));
}

TEST(Scenario, NamesTheLineOfABadValue) {
  EXPECT_THAT(error_with("\n\"seed\": 1\n, /* \n */ \"jdk\": 5\n"), HasSubstr("a.json:4: jdk: "));
  EXPECT_THAT(error_with("\r\n\"sweep\": {\"a\": [1],\r\n\"a.0\": [1,\r\n1]}"), HasSubstr("a.json:4: sweep.a.0.1: "));
  EXPECT_THAT(error_with("\n\"machine\": [\n]"), HasSubstr("a.json:2: machine: "));
}

TEST(Scenario, KeepsItsLinesThroughAnOverrideButGivesNoneToTheNewValue) {
  const auto error_after_setting = [](const std::string& key) -> std::string {
    ScenarioFile file = ScenarioFile::parse("{\"jdk\": 8,\n\"seed\": -1, \"workload\": {\"trace\": \"t\"}}", "a.json");
    file.set(key, file.root().holding(key == "jdk" ? "7" : "-2"));
    try {
      static_cast<void>(file.read());
    } catch (const InputError& error) {
      return error.what();
    }
    return "no error";
  };
  EXPECT_THAT(error_after_setting("jdk"), HasSubstr("a.json:2: seed: "));
  EXPECT_THAT(error_after_setting("seed"), HasSubstr("a.json: seed: "));
}

TEST(Scenario, RefusesLabelsThatTheTablesCouldNotTellApart) {
  EXPECT_THAT(error_with(R"("sweep": {"options": {"a,b": "-Xmn1m", "a;b": "-Xmn2m"}})"), HasSubstr("has a;b twice"));
}

TEST(Scenario, TakesAWordWhateverItsCaseAndTheBlanksAroundIt) {
  EXPECT_EQ(with(R"("collector": " CMS ")").collector, kCms);
}

TEST(Scenario, NamesTheLineOfARepeatedKey) {
  EXPECT_EQ(error_with("\n\"seed\": 1,\n\"seed\": 2\n"), "in/a.json:3: the key \"seed\" is given twice in one object");
}

TEST(Scenario, RefusesAZeroThatWouldCutANameShort) {
  EXPECT_EQ(error_with(R"("costs": "a.json\u0000b")"), R"(in/a.json:1: expected text without the character \u0000)");
}

TEST(Scenario, OfALaterVersionAsksForALaterProgram) {
  EXPECT_THAT(error_with(R"("version": 2, "novelty": 1)"), HasSubstr("a later one is needed"));
}

TEST(Sweep, RangesIncludeTheirEnd) {
  EXPECT_THAT(labels_of(R"({"from": -1, "to": 2})"), ElementsAre("-1", "0", "1", "2"));
  EXPECT_THAT(labels_of(R"({"from": 0.1, "to": 0.3, "step": 0.1})"), ElementsAre("0.1", "0.2", "0.3"));
  EXPECT_THAT(labels_of(R"({"from": "512m", "to": "2g", "factor": 2})"), ElementsAre("512m", "1g", "2g"));
  EXPECT_THAT(labels_of(R"({"from": 0, "to": "1ms", "step": "500us"})"), ElementsAre("0", "500us", "1ms"));
}

TEST(Sweep, OfAbsurdSizeIsRefusedWithTheLimit) {
  EXPECT_THAT(error_with(R"("sweep": {"x": {"from": 0, "to": 1e15}})"), HasSubstr("limit of a study is 100000 runs"));
  EXPECT_THAT(error_with(R"("sweep": {"x": {"from": 0, "to": 999}, "y": {"from": 0, "to": 999}})"),
              HasSubstr("limit of a study is 100000 runs"));
}

TEST(Sweep, RejectsAxesThatCannotBeMeant) {
  EXPECT_THAT(error_with(R"("sweep": {"x": []})"), HasSubstr("sweep.x: expected a list of at least 1"));
  EXPECT_THAT(error_with(R"("sweep": {"x": [1, 1]})"), HasSubstr("the axis has 1 twice"));
  EXPECT_THAT(error_with(R"("sweep": {"x": {"from": 2, "to": 1}})"), HasSubstr("sweep.x.to: expected"));
  EXPECT_THAT(error_with(R"("sweep": {"x": {"from": 1, "to": 2, "step": 0}})"), HasSubstr("a step above 0"));
  EXPECT_THAT(error_with(R"("sweep": {"x, y": [[1, 2], [3]]})"), HasSubstr("expected a list of 2 values"));
}

TEST(Examples, AreTheFilesOfTheScenariosFolder) {
  const CommandResult list = run_gcsim({"examples"});
  EXPECT_EQ(list.status, 0);
  for (const Example& example : examples()) {
    const std::string name(example.name);
    EXPECT_THAT(list.out, HasSubstr(name));
    EXPECT_EQ(run_gcsim({"examples", name}).out, read_file(source_path("scenarios/" + name + ".json")));
  }
  EXPECT_EQ(run_gcsim({"examples", "no-such"}).status, 2);
}

TEST(ScenarioKeysPage, IsCurrent) {
  expect_generated_file_is_current("docs/scenario-keys.md", scenario_reference_page());
}

TEST(Scenario, AddsTheCommandLinesOptionsToFlagsThatShareAnAxis) {
  ScenarioFile file = ScenarioFile::parse(
      R"({"workload": {"trace": "t.gctrace"}, "sweep": {"seed,flags": [[1, "-Xmx8m"]]}})", "a.json");
  file.append_options(std::vector<std::string>{"-Xmn1m"});
  EXPECT_EQ(file.read().sweep.at(0).points.at(0).at(1).value.spelling(), R"(["-Xmx8m","-Xmn1m"])");
}

}  // namespace
}  // namespace gcsim
