#include <sstream>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::ContainsRegex;

std::vector<std::string> code_spans_in(const std::string& line) {
  std::vector<std::string> spans;
  std::istringstream text(line);
  for (std::string prose, code; std::getline(text, prose, '`') && std::getline(text, code, '`');) spans.push_back(code);
  return spans;
}

TEST(ThePageOfHotSpotsClasses, NamesFilesClassesAndTestsThatExist) {
  std::istringstream page(read_file(source_path("docs/hotspot-classes.md")));
  std::string tests;
  unsigned rows = 0;
  for (std::string line; std::getline(page, line);) {
    SCOPED_TRACE(line);
    const std::vector<std::string> spans = code_spans_in(line);
    if (line.starts_with("Tests: ")) tests = read_file(source_path(spans.at(0)));
    if (!line.starts_with('|') || spans.empty()) continue;
    ASSERT_EQ(spans.size(), 3U);
    EXPECT_THAT(read_file(source_path(spans[1])), ContainsRegex(fmt::format("(class|using) {0} | {0}\\(", spans[0])));
    std::string test = spans[2];
    EXPECT_THAT(tests, ContainsRegex(fmt::format("TEST(_F)?\\({}\\)", test.replace(test.find('.'), 1, ", "))));
    ++rows;
  }
  EXPECT_GT(rows, 0U);
}

}  // namespace
}  // namespace gcsim
