#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gcsim {

inline constexpr std::size_t kMaxOperands = 4;
// Stands for a value that a real log does not show.
inline constexpr std::uint64_t kUnknownOperand = ~std::uint64_t{0};

// A value that a rule compares. Rules list it, and readers ask for it, by the one constant that declares it.
struct Operand {
  constexpr Operand() = default;
  explicit constexpr Operand(std::string_view name_with_unit) : name(name_with_unit) {}

  friend constexpr bool operator==(Operand, Operand) = default;

  std::string_view name;  // In the column `reason_operands`.
};

// A rule by which a collection or a concurrent cycle starts. A collector declares its own in its folder.
struct RuleInfo {
  std::string_view name;  // In the column `reason`.
  std::string_view meaning;
  std::array<Operand, kMaxOperands> operands;  // Those not used are nameless.

  // kMaxOperands if the rule does not compare it.
  [[nodiscard]] constexpr std::size_t index_of(Operand which) const {
    return static_cast<std::size_t>(std::find(operands.begin(), operands.end(), which) - operands.begin());
  }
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

// Those that the rules of several collectors compare.
namespace operand {

inline constexpr Operand kRequest{"request_bytes"};
inline constexpr Operand kEdenFree{"eden_free_bytes"};
inline constexpr Operand kOldUsed{"old_used_bytes"};
inline constexpr Operand kPaddedAvgPromoted{"padded_avg_promoted_bytes"};
inline constexpr Operand kYoungUsed{"young_used_bytes"};
inline constexpr Operand kOldAvailable{"old_available_bytes"};
inline constexpr Operand kThreshold{"threshold_bytes"};
inline constexpr Operand kOldCapacity{"old_capacity_bytes"};

}  // namespace operand

// Those that every collector has.
namespace rule {

inline constexpr RuleInfo kEdenFull{
    "eden_full", "An object did not fit what was left of eden.", {operand::kRequest, operand::kEdenFree}};
inline constexpr RuleInfo kSystemGc{"system_gc", "The program called System.gc().", {}};
inline constexpr RuleInfo kStatedCause{"stated_cause",
                                       "A real log or the trace names the cause, which is in the column `cause`. For a "
                                       "simulated cycle it is class metadata.",
                                       {}};

}  // namespace rule

inline constexpr auto kCommonRules = std::to_array<Rule>({rule::kEdenFull, rule::kSystemGc, rule::kStatedCause});

// Why something happened: the rule that fired, and the values that it compared, in the order of `RuleInfo::operands`.
struct Reason {
  Rule rule = rule::kEdenFull;
  std::array<std::uint64_t, kMaxOperands> operands{};

  // These throw unless the rule compares it.
  [[nodiscard]] std::uint64_t at(Operand which) const { return operands.at(rule->index_of(which)); }
  [[nodiscard]] std::uint64_t& at(Operand which) { return operands.at(rule->index_of(which)); }

  friend bool operator==(const Reason&, const Reason&) = default;
};

}  // namespace gcsim
