#include "reports/gc_log/log_selection.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

namespace gcsim {
namespace {

std::vector<std::string> parts_of(const std::string& text, char separator) { return absl::StrSplit(text, separator); }

// `wanted` is such as "gc+age", "gc*" or "all".
bool selects(std::string wanted, const std::set<std::string>& tags) {
  if (wanted == "all") return true;
  const bool allows_more = wanted.ends_with('*');
  if (allows_more) wanted.pop_back();
  const std::set<std::string> named = absl::StrSplit(wanted, '+');
  return allows_more ? std::ranges::includes(tags, named) : tags == named;
}

LogLevel level_named(std::string_view name) {
  if (name == "trace") return LogLevel::trace;
  return name == "debug" ? LogLevel::debug : LogLevel::info;
}

}  // namespace

LogLevel selected_level(std::span<const std::string> options, std::string_view tags) {
  const std::set<std::string> tag_set = absl::StrSplit(std::string(tags), ',');
  std::map<std::string, LogLevel> by_output;  // For one output, the last selection that fits counts.
  for (const std::string& option : options) {
    std::vector<std::string> fields = parts_of(option, ':');
    fields.resize(3);
    const std::string what = absl::AsciiStrToLower(fields[1]);
    if (what == "disable") by_output.clear();
    for (const std::string& selection : parts_of(what, ',')) {
      std::vector<std::string> sides = parts_of(selection, '=');
      sides.resize(2);
      if (selects(sides[0], tag_set)) by_output[fields[2].empty() ? "stdout" : fields[2]] = level_named(sides[1]);
    }
  }
  LogLevel most = LogLevel::info;
  for (const auto& [output, level] : by_output) most = std::max(most, level);
  return most;
}

}  // namespace gcsim
