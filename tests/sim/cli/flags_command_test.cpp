#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/java_size.h"
#include "model/config/flag_readers.h"
#include "model/config/jdks/flag_lives.h"
#include "model/config/unmodelled_flags.h"
#include "tests/sim/cli/run_gcsim.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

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
      const std::string on_7 = !life_of(flag.name).works_in(kJdk7.version) ? "absent" : default_text(flag, kJdk7);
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
  constexpr std::string_view kMark = "<!-- The rest is generated from model/config/flag_table.cpp. -->\n";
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

}  // namespace
}  // namespace gcsim
