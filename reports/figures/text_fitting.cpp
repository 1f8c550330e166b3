#include "reports/figures/text_fitting.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

namespace gcsim {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

// Where the word begins in which the first and the last of these sorted names part, if that is not far back.
std::size_t start_of_difference(const std::set<std::string_view>& names) {
  constexpr std::size_t kLongestLead = 6;
  const std::string_view first = *names.begin();
  const auto common = static_cast<std::size_t>(std::ranges::mismatch(first, *names.rbegin()).in1 - first.begin());
  std::size_t start = first.substr(0, common).find_last_of(" /._-:=") + 1;
  if (common - start > kLongestLead) start = common;
  while (start > 0 && start < first.size() && continues_character(first[start])) --start;
  return start;
}

}  // namespace

double text_width(std::string_view text) {
  constexpr std::string_view kNarrow = " .,:;'()fijlrtI-/";
  double ems = 0;
  for (const char c : text) {
    const bool is_wide = (c >= 'A' && c <= 'Z') || c == 'm' || c == 'w' || c == '%';
    ems += kNarrow.find(c) != std::string_view::npos ? 0.3 : is_wide ? 0.78 : continues_character(c) ? 0.2 : 0.56;
  }
  return ems * kFontSize;
}

std::string shortened(std::string_view text, double width) {
  if (text_width(text) <= width) return std::string(text);
  for (auto kept = std::min(text.size() / 2, static_cast<std::size_t>(width));; --kept) {
    std::size_t head = kept;
    std::size_t tail = text.size() - kept;
    while (head > 0 && continues_character(text[head])) --head;
    while (tail < text.size() && continues_character(text[tail])) ++tail;
    std::string result = fmt::format("{}...{}", text.substr(0, head), text.substr(tail));
    if (kept == 0 || text_width(result) <= width) return result;
  }
}

std::vector<std::string> shortened_apart(std::span<const std::string> names, double width) {
  std::map<std::string, std::set<std::string_view>> alike;
  for (const std::string& name : names) alike[shortened(name, width)].insert(name);
  std::map<std::string_view, std::string> texts;
  std::map<std::string, std::size_t> uses;
  for (const auto& [usual, group] : alike) {
    const std::size_t start = group.size() == 1 ? 0 : start_of_difference(group);
    for (const std::string_view name : group) {
      const std::string text = start == 0 ? usual : shortened(fmt::format("...{}", name.substr(start)), width);
      const std::size_t use = ++uses[text];
      texts[name] = use == 1 ? text : shortened(fmt::format("{} ({})", text, use), width);
    }
  }
  std::vector<std::string> result;
  result.reserve(names.size());
  for (const std::string& name : names) result.push_back(texts[name]);
  return result;
}

std::vector<std::string> lines_of(std::string_view text, double width, std::size_t most_lines) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::size_t end = lines.size() + 1 == most_lines ? text.size() : std::min(text.find(' '), text.size());
    while (end < text.size()) {
      const std::size_t next = std::min(text.find(' ', end + 1), text.size());
      if (text_width(text.substr(0, next)) > width) break;
      end = next;
    }
    lines.push_back(shortened(text.substr(0, end), width));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

}  // namespace gcsim
