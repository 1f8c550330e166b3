// What happens to a results folder that is replaced, shared, edited or damaged.

#include "sim/studies/results/results_folder.h"

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/input_error.h"
#include "sim/studies/sweep/execution.h"
#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Strings = std::vector<std::string>;

std::string refusal(Strings arguments) {
  const CommandResult result = run_gcsim(std::move(arguments));
  EXPECT_EQ(result.status, 2) << result.err;
  return result.err;
}

void edit(const fs::path& file, const std::string& from, const std::string& to) {
  const std::string text = read_file(file);
  ASSERT_THAT(text, HasSubstr(from));
  write_file(file, absl::StrReplaceAll(text, {{from, to}}));
}

class FinishedFolder : public testing::Test {
 protected:
  FinishedFolder() {
    write_burst_trace();
    write_scenario();
    printed = succeed({"run", "s.json", "-o", "out"}).out;
    tables = tables_in("out");
  }

  static Plan plan() { return make_plan(ScenarioFile::load("s.json")); }

  Workspace workspace;
  std::string printed;
  std::map<std::string, std::string> tables;
};

TEST_F(FinishedFolder, OutlastsAnOverwritingStudyThatFails) {
  write_file("burst.gctrace", read_file("burst.gctrace") + "drop 999999\n");
  refusal({"run", "s.json", "-o", "out", "--overwrite"});
  EXPECT_EQ(tables_in("out"), tables);
  EXPECT_EQ(succeed({"report", "out"}).out, printed);
}

TEST_F(FinishedFolder, StaysUntilTheLastShardOfItsSuccessorIsMerged) {
  write_scenario(R"("sweep": {"PromotedPadding": [0, 1]})");
  succeed({"run", "s.json", "-o", "out", "--overwrite", "--shard", "1/2"});
  EXPECT_THAT(refusal({"report", "out"}), HasSubstr("shard 2/2 is missing"));
  succeed({"run", "s.json", "-o", "out", "--overwrite", "--shard", "2/2"});
  EXPECT_EQ(tables_in("out"), tables);
  succeed({"report", "out"});
  succeed({"run", "s.json", "-o", "fresh"});
  EXPECT_EQ(tables_in("out"), tables_in("fresh"));
}

TEST_F(FinishedFolder, IsNotReplacedByAStudyThatReadsIt) {
  EXPECT_THAT(refusal({"log", "out/gc.log", "-o", "out", "--overwrite"}), HasSubstr("the input itself"));
  EXPECT_EQ(tables_in("out"), tables);
}

TEST_F(FinishedFolder, IsNotTakenForTheResultsOfOtherCode) {
  Manifest manifest = read_results("out");
  manifest.source = "before an edit";
  manifest.hash = manifest.study_hash();
  write_manifest("out/manifest.json", manifest);
  EXPECT_THAT(refusal({"run", "s.json", "-o", "out"}), HasSubstr("a gcsim with other code"));
  EXPECT_EQ(succeed({"report", "out"}).out, printed);
}

TEST_F(FinishedFolder, WithATableCutOrRoundedIsRefusedByNameAndLeftAlone) {
  const std::string& whole = tables.at("collections.csv");
  for (const std::string& changed :
       {whole.substr(0, whole.rfind('\n', whole.size() / 2) + 1), absl::StrReplaceAll(whole, {{"6291456", "6.29E+06"}}),
        absl::StrReplaceAll(whole, {{",", ";"}}), std::string()}) {
    write_file("out/collections.csv", changed);
    for (const Strings& command :
         {Strings{"report", "out"}, Strings{"explain", "out", "--gc", "1"}, Strings{"run", "s.json", "-o", "out"}}) {
      EXPECT_THAT(refusal(command), HasSubstr("collections.csv: this file has been cut short or changed"));
    }
    EXPECT_EQ(read_file("out/collections.csv"), changed);
  }
  fs::remove("out/ages.csv");
  EXPECT_THAT(refusal({"run", "s.json", "-o", "out"}), HasSubstr("collections.csv"));
  succeed({"run", "s.json", "-o", "out", "--overwrite"});
  EXPECT_EQ(tables_in("out"), tables);
}

TEST_F(FinishedFolder, SavedOnWindowsSaysTheSame) {
  const std::string explained = run_gcsim({"explain", "out", "--gc", "2"}).out;
  for (const fs::path& file : fs::directory_iterator("out")) {
    write_file(file, "\xEF\xBB\xBF" + absl::StrReplaceAll(read_file(file) + '\n', {{"\n", "\r\n"}}));
  }
  EXPECT_EQ(succeed({"report", "out"}).out, printed);
  EXPECT_EQ(run_gcsim({"explain", "out", "--gc", "2"}).out, explained);
}

TEST_F(FinishedFolder, WithItsManifestCutIsCalledDamagedAndLeftAlone) {
  fs::resize_file("out/manifest.json", 200);
  for (const Strings& command : {Strings{"report", "out"}, Strings{"explain", "out", "--gc", "1"},
                                 Strings{"run", "s.json", "-o", "out", "--overwrite"}}) {
    EXPECT_THAT(refusal(command), HasSubstr("manifest.json: damaged"));
  }
  EXPECT_EQ(tables_in("out"), tables);
}

using UnfinishedFolder = FinishedFolder;

TEST_F(UnfinishedFolder, WithAnEditedManifestIsNotMergedButIsMendedByItsCommand) {
  succeed({"run", "s.json", "-o", "part", "--shard", "1/1"});
  edit("part/manifest.json", R"("runs": 1)", R"("runs": 5)");
  EXPECT_THAT(refusal({"report", "part"}), HasSubstr("manifest.json: damaged"));
  EXPECT_THAT(succeed({"run", "s.json", "-o", "part"}).err, HasSubstr("1 of 1 runs are done"));
  EXPECT_EQ(tables_in("part"), tables);
}

TEST_F(UnfinishedFolder, HasItsCaveatsInTheJournalThatIsCopiedToAnother) {
  write_file("burst.gctrace", read_file("burst.gctrace") + "#@ partial\n");
  succeed({"run", "s.json", "-o", "here", "--shard", "2/2"});
  succeed({"run", "s.json", "-o", "there", "--shard", "1/2"});
  fs::copy("there/shards", "here/shards");
  EXPECT_THAT(succeed({"report", "here"}).out, HasSubstr("partial"));
}

TEST_F(UnfinishedFolder, EndsWithTheCaveatsOfItsPlanAndOfItsRunsEachPrintedOnce) {
  write_file("burst.gctrace", read_file("burst.gctrace") + "#@ partial\n");
  write_scenario(R"("caveats": ["A guess."], "sweep": {"PromotedPadding": [0, 1]})");
  const auto expect_both_once = [](const std::string& text) {
    for (const char* const words : {"A guess.\n", "is partial"}) {
      EXPECT_THAT(text, HasSubstr(words));
      EXPECT_EQ(text.find(words), text.rfind(words)) << text;
    }
  };
  EXPECT_THAT(succeed({"run", "s.json", "--dry-run"}).err, HasSubstr("A guess."));
  expect_both_once(succeed({"run", "s.json", "-o", "part", "--shard", "1/2"}).err);
  for (const Strings& command : {Strings{"run", "s.json", "-o", "part"}, Strings{"report", "part"}}) {
    const CommandResult result = succeed(command);
    expect_both_once(result.out + result.err);
    EXPECT_THAT(result.out, AllOf(HasSubstr("JDK 8"), HasSubstr("A guess."), HasSubstr("is partial")));
  }
  EXPECT_THAT(read_results("part").study.caveats, testing::Each(testing::EndsWith(".")));
}

TEST_F(UnfinishedFolder, IsLeftToTheProcessThatOpenedIt) {
  ResultsFolder first(plan().manifest, {.folder = "busy"});
  first.path();
  const std::string manifest = read_file("busy/manifest.json");
  EXPECT_THAT(refusal({"run", "s.json", "-o", "busy"}), HasSubstr("another"));
  EXPECT_THAT(refusal({"run", "s.json", "-Xmn3m", "-o", "busy", "--overwrite"}), HasSubstr("another gcsim is at work"));
  EXPECT_EQ(read_file("busy/manifest.json"), manifest);
}

TEST_F(UnfinishedFolder, TakesNoRunOfATraceThatHasChangedMeanwhile) {
  const Plan planned = plan();
  ResultsFolder folder(planned.manifest, {.folder = "new"});
  fs::last_write_time("burst.gctrace", fs::last_write_time("burst.gctrace") + std::chrono::seconds{2});
  const std::vector<std::uint64_t> runs = folder.runs_to_do();
  Engine engine(1);
  EXPECT_THAT([&] { execute(planned, runs, engine, folder, [](double /*done*/) {}); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("burst.gctrace"), HasSubstr("has changed"))));
}

}  // namespace
}  // namespace gcsim
