#pragma once

#include <map>
#include <regex>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <gtest/gtest.h>

namespace gcsim {

// What is left of some logs once their figures are masked.
struct LogWording {
  std::set<std::string> lines;
  std::set<std::pair<std::string, std::string>>
      neighbours;  // Among the lines that have one collection's number, or none.

  // Of the levels debug and trace, or else of info.
  void add(const std::string& log, bool details = false) {
    static const std::regex decorated(R"(\[[^\]]*\]\[(\w+) *\]\[([\w,]+) *\] (GC\(\d+\) )?(.*))");
    static const std::regex figure(R"( *(0x[0-9a-f]+|\d[\d.]*(ms)?|skipped))");
    static const std::regex build(R"(Version: \S+)");
    // A trace has no classes, and so no archive of them and no addresses for them.
    static const std::regex of_classes("(CDS|Compressed class|Narrow klass|Encoding Range|Klass|Protection zone).*");
    std::map<std::string, std::string> last_by_number;
    for (const std::string& line : std::vector<std::string>(absl::StrSplit(log, '\n', absl::SkipEmpty()))) {
      std::smatch parts;
      ASSERT_TRUE(std::regex_match(line, parts, decorated)) << line;
      if ((parts.str(1) != "info") != details || std::regex_match(parts.str(4), of_classes)) continue;
      if (details && parts.str(2) == "gc") continue;  // These were selected for other tests.
      const std::string masked =
          fmt::format("{} {} {}{}", parts.str(1), parts.str(2), parts[3].matched ? "GC " : "",
                      std::regex_replace(std::regex_replace(parts.str(4), build, "Version"), figure, "#"));
      lines.insert(masked);
      neighbours.emplace(std::exchange(last_by_number[parts.str(3)], masked), masked);
    }
  }
};

}  // namespace gcsim
