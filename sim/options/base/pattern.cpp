#include "sim/options/base/pattern.h"

#include <re2/re2.h>

namespace gcsim {
namespace {

std::optional<Pattern::Groups> match(const RE2& pattern, std::string_view text, RE2::Anchor anchor) {
  std::vector<re2::StringPiece> pieces(1 + pattern.NumberOfCapturingGroups());
  if (!pattern.Match({text.data(), text.size()}, 0, text.size(), anchor, pieces.data(),
                     static_cast<int>(pieces.size()))) {
    return std::nullopt;
  }
  Pattern::Groups groups;
  for (const re2::StringPiece& piece : pieces) groups.emplace_back(piece.data(), piece.size());
  return groups;
}

}  // namespace

Pattern::Pattern(const char* expression) : compiled_(std::make_unique<RE2>(expression, RE2::Latin1)) {}

Pattern::~Pattern() = default;

bool Pattern::matches(std::string_view text) const {
  return RE2::FullMatch(re2::StringPiece(text.data(), text.size()), *compiled_);
}

std::optional<Pattern::Groups> Pattern::whole(std::string_view text) const {
  return match(*compiled_, text, RE2::ANCHOR_BOTH);
}

std::optional<Pattern::Groups> Pattern::front(std::string_view text) const {
  return match(*compiled_, text, RE2::ANCHOR_START);
}

std::optional<Pattern::Groups> Pattern::find(std::string_view text) const {
  return match(*compiled_, text, RE2::UNANCHORED);
}

std::optional<Pattern::Groups> Pattern::take_next(std::string_view& text) const {
  std::optional<Groups> groups = find(text);
  if (groups) text.remove_prefix(groups->front().data() + groups->front().size() - text.data());
  return groups;
}

}  // namespace gcsim
