#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gcsim {

inline constexpr std::size_t kMaxOperands = 4;
// Stands for a value that a real log does not show.
inline constexpr std::uint64_t kUnknownOperand = ~std::uint64_t{0};

// A rule by which a collection or a concurrent cycle starts. A collector declares its own in its folder.
struct RuleInfo {
  std::string_view name;  // In the column `reason`.
  std::string_view meaning;
  std::array<std::string_view, kMaxOperands> operands;  // Those not used are empty.
};

// Names a rule, and leads to what is known of it.
class Rule {
 public:
  constexpr Rule(const RuleInfo& info) : info_(&info) {}
  Rule(RuleInfo&&) = delete;

  constexpr const RuleInfo* operator->() const { return info_; }
  friend constexpr bool operator==(Rule a, Rule b) { return a->name == b->name; }

 private:
  const RuleInfo* info_;
};

// Those that every collector has.
namespace rule {

inline constexpr RuleInfo kEdenFull{
    "eden_full", "An object did not fit what was left of eden.", {"request_bytes", "eden_free_bytes"}};
inline constexpr RuleInfo kSystemGc{"system_gc", "The program called System.gc().", {}};

}  // namespace rule

inline constexpr auto kCommonRules = std::to_array<Rule>({rule::kEdenFull, rule::kSystemGc});

// Why something happened: the rule that fired, and the values that it compared, in the order of `RuleInfo::operands`.
struct Reason {
  Rule rule = rule::kEdenFull;
  std::array<std::uint64_t, kMaxOperands> operands{};

  friend bool operator==(const Reason&, const Reason&) = default;
};

}  // namespace gcsim
