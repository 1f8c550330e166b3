#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace gcsim {

// A regular expression over bytes, so that it needs to know no encoding.
class Pattern {
 public:
  // The match, and then each group, as parts of the text that was searched.
  using Groups = std::vector<std::string_view>;

  explicit Pattern(const char* expression);
  ~Pattern();

  [[nodiscard]] bool matches(std::string_view text) const;
  [[nodiscard]] std::optional<Groups> whole(std::string_view text) const;
  [[nodiscard]] std::optional<Groups> front(std::string_view text) const;
  [[nodiscard]] std::optional<Groups> find(std::string_view text) const;
  // Finds the first match, and takes all up to its end off `text`.
  std::optional<Groups> take_next(std::string_view& text) const;

 private:
  std::unique_ptr<re2::RE2> compiled_;
};

}  // namespace gcsim
