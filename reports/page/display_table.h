#pragma once

// A table for people, which the page and the LaTeX both show. Any text in it may be a user's.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/measures/intervals.h"

namespace gcsim {

struct DisplayCell {
  std::string text;
  std::string margin{};  // Half the width of a confidence interval, to follow a plus-minus sign.
};

struct NumberHeading {
  std::string_view text;
  double unit = 1;
  bool only_if_any = false;  // A column of zeros is left out.
};

struct DisplayTable {
  std::string_view name;
  std::string_view title;
  std::string caption;
  std::string_view source;  // The CSV file that has every row.
  std::vector<std::string> headings{};
  std::size_t label_columns = 0;  // The first ones. They hold words, and the others numbers.
  std::vector<std::vector<DisplayCell>> rows{};
  std::string origin{};  // For where it stands without its report.

  // Each takes a value for each row. Labels come first.
  void add_labels(std::string heading, std::span<const std::string> values);
  // A column that has no value is left out.
  void add_numbers(const NumberHeading& heading, std::span<const Estimate> values);
  void add_remarks(std::string_view heading, std::span<const std::string> remarks);

  [[nodiscard]] bool has_numbers() const { return headings.size() > label_columns; }
  // What to say when showing no more than so many rows. Empty if that is all.
  [[nodiscard]] std::string note_on_cut(std::size_t most_rows) const;
};

}  // namespace gcsim
