#include "sim/options/parse/choices.h"

#include <algorithm>

#include <fmt/format.h>

#include "sim/options/base/diagnostics.h"

namespace gcsim {
namespace {

bool holds(const LineRange& range, std::uint64_t line) { return range.first <= line && line <= range.last; }

}  // namespace

Choices::Choices(std::string file, std::span<const Take> takes, bool is_only_file)
    : file_(std::move(file)), is_only_file_(is_only_file) {
  std::ranges::copy_if(takes, std::back_inserter(takes_),
                       [&](const Take& take) { return take.file == file_ || take.file.empty(); });
  used_.resize(takes_.size());
}

std::optional<std::size_t> Choices::among(std::span<const LineRange> alternatives) {
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; i < takes_.size(); ++i) {
    std::vector<std::size_t> holders;
    for (std::size_t each = 0; each < alternatives.size(); ++each) {
      if (holds(alternatives[each], takes_[i].line)) holders.push_back(each);
    }
    // The ordinal may be meant for a branch inside this one.
    if (holders.empty() || (holders.size() > 1 && takes_[i].ordinal > holders.size())) continue;
    const std::size_t index = holders[holders.size() == 1 ? 0 : takes_[i].ordinal - 1];
    if (chosen.value_or(index) != index) {
      Place{file_, takes_[i].line}.fail("--take names this line and another that rules it out; expected one of them");
    }
    chosen = index;
    used_[i] = true;
  }
  return chosen;
}

std::string Choices::how_to_choose(std::span<const LineRange> alternatives) const {
  constexpr std::size_t kMostShown = 6;
  std::string text;
  for (std::size_t i = 0; i < std::min(alternatives.size(), kMostShown); ++i) {
    const std::uint64_t line = alternatives[i].first;
    const auto before =
        std::ranges::count_if(alternatives.first(i), [&](const LineRange& each) { return holds(each, line); });
    text += fmt::format("{}--take {}{}{}",
                        i == 0                         ? ""
                        : i + 1 == alternatives.size() ? " or "
                                                       : ", ",
                        is_only_file_ ? "" : file_ + ':', line, before == 0 ? "" : fmt::format(".{}", before + 1));
  }
  return alternatives.size() > kMostShown ? text + " and so on" : text;
}

void Choices::check_all_used() const {
  for (std::size_t i = 0; i < takes_.size(); ++i) {
    if (used_[i]) continue;
    Place{file_, takes_[i].line}.fail(
        "--take finds nothing to choose here; expected a line of a branch, a container, a java command or a variable");
  }
}

}  // namespace gcsim
