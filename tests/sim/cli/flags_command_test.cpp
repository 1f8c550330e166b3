#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/flags/flag_readers.h"
#include "model/flags/java_size.h"
#include "model/flags/unmodelled_flags.h"
#include "sim/logs/options_file.h"
#include "tests/sim/cli/run_gcsim.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string default_text(const FlagSpec& flag, const Jdk& jdk) {
  const Flags flags = default_flags(jdk);
  const FlagValue value = flag.value_in(flags);
  if (value == FlagValue{kUnlimited}) return "none";
  return flag.type() == FlagType::bytes ? java_size({std::get<std::uint64_t>(value)}) : flag.text_in(flags);
}

std::string flag_tables() {
  std::string text;
  for (const FlagGroup& group : flag_groups()) {
    text += fmt::format("\n### {}\n\n| flag | default | takes | read by | meaning |\n| --- | --- | --- | --- | --- |\n",
                        group.title);
    for (const FlagSpec& flag : group.flags) {
      const std::string on_7 = flag.since_jdk > kJdk7.version ? "absent" : default_text(flag, kJdk7);
      const std::string on_8 = default_text(flag, kJdk8);
      text += fmt::format(
          "| `{}` | {}{} | {} | {} | {} |\n", flag.name, on_8, on_7 == on_8 ? "" : " (JDK 7: " + on_7 + ")",
          flag.type() == FlagType::boolean ? "+ or -" : flag.expected(), describe_parts(flag.readers), flag.help);
    }
  }
  text += "\n| estimator | what it keeps room for |\n| --- | --- |\n";
  for (const EstimatorSpec& each : estimators()) text += fmt::format("| `{}` | {} |\n", each.name, each.help);
  text += "\n### Real, but not modelled\n\n| what gcsim assumes | read by | at another value |\n| --- | --- | --- |\n";
  for (const UnmodelledFlag& flag : unmodelled_flags()) {
    text += fmt::format("| `{}` | {} | {} |\n", flag.assumed, describe_parts(flag.readers),
                        flag.changes_counts ? "refused" : "a caveat");
  }
  return text;
}

TEST(FlagReference, IsCurrent) {
  constexpr std::string_view kMark = "<!-- The rest is generated from model/flags/flag_table.cpp. -->\n";
  const std::string page = read_file(source_path("docs/flags.md"));
  expect_generated_file_is_current("docs/flags.md", page.substr(0, page.find(kMark)).append(kMark) + flag_tables());
}

TEST(FlagsCommand, ShowsSizesAndWhereEachValueCameFrom) {
  EXPECT_THAT(run_gcsim({"flags", "--processors", "2", "-XX:+UseConcMarkSweepGC", "-Xms2g", "-Xmx2g",
                         "-XX:AdaptiveSizePolicyWeight=90"})
                  .out,
              AllOf(HasSubstr("cms (ParNew over CMS)"), ContainsRegex("eden +136320K"),
                    ContainsRegex("MaxTenuringThreshold +6  ergonomics"), ContainsRegex("CMSExpAvgFactor +50  default"),
                    ContainsRegex("AdaptiveSizePolicyWeight +90  user; this collector ignores it")));
}

TEST(FlagsCommand, PrintsJson) {
  EXPECT_THAT(run_gcsim({"flags", "--json", "--jdk", "7", "-Xms64m", "-Xmx64m"}).out,
              AllOf(HasSubstr(R"("collector": "parallel")"), HasSubstr(R"("eden_capacity_bytes": 17301504)"),
                    HasSubstr(R"("ParallelGCThreads": 8)"), HasSubstr(R"("MaxHeapSize": "user")")));
}

class OptionsFile : public ::testing::Test {
 protected:
  static std::vector<std::string> options_in(std::string_view text) {
    write_file("options", text);
    return read_options_file("options", kJdk8).options;
  }

 private:
  Workspace workspace_;
};

TEST_F(OptionsFile, GivesTheSameOptionsWhateverTheWrapping) {
  for (const std::string_view text : {
           "\xEF\xBB\xBF# sizes\r\n-Xms1g\r\n\r\n#-Xmx9g\r\n-Xmx2g\r\n",
           "-Xms1g\r# -Xmx9g\r-Xmx2g\r",
           "8:-Xms1g\n7:-Xms7g\n8-13:-Xmx2g\n9-:-XX:+UseG1GC\n",
           "export A='-Xms1g' # -Xms9g\nA=\"$A -Dname='x -Xmx9g' \\\n  -Xmx2g\"\n",
           "OPTS=${OPTS:--Xms1g}\ncase $OPTS in *\"-Xmx\"*) ;; *) OPTS+=(-Xmx2g) ;; esac\necho \"try -Xmx9g\"\n",
           "@echo off\r\nREM set X=-Xms9g\r\n:: -Xms9g\r\nset \"X=%X% -Xms1g\" ^\r\n -Xmx2g\r\n",
           "FROM openjdk:8\nRUN curl -XGET x\nCMD [\"java\",\"-Xms1g\", \"-Xmx2g\",\"-jar\",\"a.jar\",\"-Xmx9g\"]\n",
           "env:\n  - name: HEAP\n    value: \"-Xms1g\"\nargs:\n  - -Xmx2g\n",
           "environment:\n  - ES_JAVA_OPTS=-Xms1g -Xmx2g\n",
           "args: [-Xms1g, -Xmx2g]\n",
           "[Service]\n;Environment=-Xms9g\nEnvironment=\"OPTS=-Xms1g -Xmx2g\"\n",
           "<!-- <arg>-Xms9g</arg>\n<arg>-Xms9g</arg> --><arg>-Xms1g</arg><option value=\"-Xmx2g\"/>\n",
           "wrapper.java.additional.1=-Xms1g\nwrapper.java.additional.2=-Xmx2g",
           "app 41 6.6 /usr/bin/java -Xms1g -cp Lib.jar:x $MORE -Xmx2g org.example.Main -Xmx9g\n",
           "java -jar -Xms1g \\\n -Dp=\"a b\" -Xmx2g app.jar \\\n -Xmx9g\n",
           "sbt -J-Xms1g -J-Xmx2g\n",
           "OPTS=\u201c\u2013Xms1g\u00a0\u2013Xmx2g\u201d\n",
       }) {
    EXPECT_THAT(options_in(text), ElementsAre("-Xms1g", "-Xmx2g")) << text;
  }
}

TEST_F(OptionsFile, MayHaveZerosBetweenItsWords) {
  using namespace std::string_view_literals;
  EXPECT_THAT(options_in("java\0-Xms1g\0-Xmx2g\0Main\0-Xmx9g\0"sv), ElementsAre("-Xms1g", "-Xmx2g"));
}

TEST_F(OptionsFile, WhatFollowsTheJarIsTheProgramsAndGetsAWarning) {
  EXPECT_THAT(options_in("java -jar app.jar -Xmx1g\n"), IsEmpty());
  EXPECT_THAT(read_options_file("options", kJdk8).warnings, ElementsAre(HasSubstr("-Xmx1g comes after app.jar")));
}

TEST_F(OptionsFile, ComesBeforeTheCommandLine) {
  write_file("options", "CommandLine flags: -XX:MaxHeapSize=1073741824 -XX:OnError=kill -9 %p -XX:NewRatio=3 \n");
  EXPECT_THAT(run_gcsim({"flags", "-Xmx2g", "--options-file", "options"}).out,
              AllOf(ContainsRegex("MaxHeapSize +2g"), ContainsRegex("NewRatio +3  user")));
}

TEST_F(OptionsFile, ABadOptionIsAnErrorWithItsLine) {
  write_file("options", "# heap\nOPTS=\"-Xmx${HEAP}m\"\n");
  const CommandResult result = run_gcsim({"flags", "--options-file", "options"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, AllOf(HasSubstr("options:2: -Xmx${HEAP}m: expected a size"), HasSubstr("not expanded")));
}

TEST_F(OptionsFile, OneWithNoOptionIsAnError) {
  write_file("options", "# -Xmx1g\n");
  EXPECT_THAT(run_gcsim({"flags", "--options-file", "options"}).err, HasSubstr("found no JVM option"));
}

TEST(OptionSamples, GiveTheSizesOfARealJdk8) {
  const std::filesystem::path samples = source_path("../shared/formats/samples/jvm-options");
  if (!std::filesystem::exists(samples)) GTEST_SKIP() << samples << " is not there";
  const auto flags = [&](const char* name) { return run_gcsim({"flags", "--options-file", samples / name}); };
  const auto has_sizes = [](int eden, int survivor, int old) {
    return ContainsRegex(fmt::format("eden +{}K\n +each survivor +{}K\nold generation +{}K", eden, survivor, old));
  };
  EXPECT_THAT(flags("search-node.jvm.options").out, has_sizes(545344, 68096, 1415616));
  EXPECT_THAT(flags("column-store.jvm.options").out, has_sizes(655360, 81920, 7569408));
  EXPECT_THAT(flags("container-footprint.env").out, has_sizes(65536, 10752, 175104));
  EXPECT_THAT(flags("log-header-parallel.txt").out, has_sizes(1441792, 240128, 3845120));
  EXPECT_THAT(flags("region-server-env.txt").out, has_sizes(104960, 13056, 4063232));
  EXPECT_THAT(flags("windows-setenv.txt").out, has_sizes(131584, 21504, 512));
  EXPECT_THAT(flags("ps-line.txt").err, HasSubstr("MaxTenuringThreshold=20: expected a whole number from 0 to 15"));
}

}  // namespace
}  // namespace gcsim
