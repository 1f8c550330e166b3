#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/logs/base/log_entry.h"

namespace gcsim {

// Counts what logs lack, and keeps the first few of each kind to be named.
class LogDamage {
 public:
  void add_strange_line(const LinePlace& place, std::string_view line);
  void add_cut_entry(const LinePlace& place) { cut_.add(text_of(place)); }
  void add_totals(const LinePlace& place) { totals_.add(text_of(place)); }
  void add_estimate(const LinePlace& place, Bytes margin);
  void add_hidden_promotion() { ++hidden_promotions_; }
  void add_gap(const LinePlace& before, const LinePlace& after);
  void add_cut_flags(const std::string& file) { cut_flags_.add(file); }

  [[nodiscard]] std::vector<std::string> caveats() const;

 private:
  struct Tally {
    std::uint64_t count = 0;
    std::vector<std::string> first;

    void add(std::string name);
    [[nodiscard]] std::string names() const;
  };

  static std::string text_of(const LinePlace& place);

  Tally strange_, cut_, totals_, estimates_, gaps_, cut_flags_;
  std::uint64_t hidden_promotions_ = 0;
  Bytes largest_margin_;
};

}  // namespace gcsim
