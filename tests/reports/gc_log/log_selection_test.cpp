#include "reports/gc_log/log_selection.h"

#include <vector>

#include <gtest/gtest.h>

namespace gcsim {
namespace {

LogLevel level_of_ages(const std::vector<std::string>& options) { return selected_level(options, "gc,age"); }

TEST(LogSelection, TakesExactlyTheNamedTagsUnlessAStarAllowsMore) {
  EXPECT_EQ(level_of_ages({"-Xlog:age+gc=trace"}), LogLevel::trace);
  EXPECT_EQ(level_of_ages({"-Xlog:gc=trace"}), LogLevel::info);
  EXPECT_EQ(level_of_ages({"-Xlog:gc*=debug:file=gc.log:time"}), LogLevel::debug);
  EXPECT_EQ(level_of_ages({"-Xlog:gc+tlab*=debug"}), LogLevel::info);
  EXPECT_EQ(level_of_ages({"-Xlog:All=Trace"}), LogLevel::trace);
  EXPECT_EQ(level_of_ages({"-Xlog"}), LogLevel::info);
}

TEST(LogSelection, LetsALaterSelectionOverrideAnEarlierOneForTheSameOutputAlone) {
  EXPECT_EQ(level_of_ages({"-Xlog:gc*=trace,gc+age=off"}), LogLevel::info);
  EXPECT_EQ(level_of_ages({"-Xlog:gc+age=trace", "-Xlog:gc*:stdout"}), LogLevel::info);
  EXPECT_EQ(level_of_ages({"-Xlog:gc+age=trace:file=ages.log", "-Xlog:gc*"}), LogLevel::trace);
  EXPECT_EQ(level_of_ages({"-Xlog:gc+age=trace:file=ages.log", "-Xlog:disable"}), LogLevel::info);
}

}  // namespace
}  // namespace gcsim
