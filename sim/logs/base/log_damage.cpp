#include "sim/logs/base/log_damage.h"

#include <algorithm>

#include <fmt/format.h>

#include "reports/text/readable.h"

namespace gcsim {

void LogDamage::Tally::add(std::string name) {
  constexpr std::uint64_t kMostNamed = 3;
  if (++count <= kMostNamed) first.push_back(std::move(name));
}

std::string LogDamage::Tally::names() const {
  std::vector<std::string> items = first;
  if (count > first.size()) items.push_back(fmt::format("{} more", count - first.size()));
  return readable_list(items);
}

std::string LogDamage::text_of(const LinePlace& place) { return fmt::format("{}:{}", *place.file, place.line); }

void LogDamage::add_strange_line(const LinePlace& place, std::string_view line) {
  constexpr std::size_t kWidth = 60;
  std::string text(line.substr(0, kWidth));
  std::ranges::replace_if(
      text, [](char c) { return c < ' ' || c > '~'; }, '?');
  strange_.add(fmt::format("{} \"{}{}\"", text_of(place), text, line.size() > kWidth ? "..." : ""));
}

void LogDamage::add_estimate(const LinePlace& place, Bytes margin) {
  estimates_.add(text_of(place));
  largest_margin_ = std::max(largest_margin_, margin);
}

void LogDamage::add_gap(const LinePlace& before, const LinePlace& after) {
  gaps_.add(fmt::format("from {} to {}", text_of(before), text_of(after)));
}

std::vector<std::string> LogDamage::caveats() const {
  std::vector<std::string> caveats;
  const auto add = [&](const Tally& tally, std::string_view one, std::string_view many, std::string_view consequence) {
    if (tally.count == 0) return;
    caveats.push_back(fmt::format("The log has {} {} ({}), {}.", tally.count, tally.count == 1 ? one : many,
                                  tally.names(), consequence));
  };
  add(gaps_, "gap", "gaps", "and the collections that are missing there are not counted");
  add(cut_, "entry that is cut", "entries that are cut",
      "and the sizes and times that are missing there are not counted");
  add(cut_flags_, "list of flags that is cut", "lists of flags that are cut", "so the JVM may have had more options");
  add(totals_, "collection with only the heap's totals", "collections with only the heap's totals",
      "and what was promoted there is unknown: that takes -XX:+PrintGCDetails or, from JDK 9 on, -Xlog:gc*");
  add(estimates_, "young collection with a full one in the same pause",
      "young collections with a full one in the same pause",
      fmt::format("and this JDK logs the heap between the two only in megabytes, so what was promoted there is an "
                  "estimate, out by at most {} each time",
                  readable_bytes(largest_margin_)));
  if (hidden_promotions_ > 0) {
    caveats.push_back(fmt::format("Promoted bytes are estimated for {} of G1.", counted(hidden_promotions_, "pause")));
  }
  add(strange_, "line that was not understood", "lines that were not understood", "and such lines are left out");
  return caveats;
}

}  // namespace gcsim
