#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/config/jvm_setup.h"
#include "model/stats/estimator.h"

namespace gcsim {

using FlagField =
    std::variant<bool Flags::*, unsigned Flags::*, std::uint64_t Flags::*, std::int64_t Flags::*, double Flags::*,
                 Bytes Flags::*, Words Flags::*, std::string_view Flags::*, const EstimatorParameter*>;
using FlagValue = std::variant<bool, std::uint64_t, std::int64_t, double, std::string_view>;

enum class FlagType : std::uint8_t { boolean, whole_number, decimal, bytes, words, estimator };

// Both ends are allowed. Only a number has a range.
struct FlagRange {
  std::int64_t min = 0;
  std::uint64_t max = 0;
};

// A set of the parts that collectors are put together from.
using CollectorParts = unsigned;
namespace part {
inline constexpr CollectorParts kDefNew = 1U << 0;
inline constexpr CollectorParts kParNew = 1U << 1;
inline constexpr CollectorParts kScavenge = 1U << 2;  // Parallel's young collector.
inline constexpr CollectorParts kTenured = 1U << 3;
inline constexpr CollectorParts kMarkSweep = 1U << 4;  // Parallel's old collector under -XX:-UseParallelOldGC.
inline constexpr CollectorParts kParallelOld = 1U << 5;
inline constexpr CollectorParts kCms = 1U << 6;
inline constexpr CollectorParts kSizePolicy = 1U << 7;  // Parallel's, under -XX:+UseAdaptiveSizePolicy.
inline constexpr CollectorParts kAll = (1U << 8) - 1;
}  // namespace part

// One modelled flag. Parsing, help, the schema and the reference page all come from these rows.
struct FlagSpec {
  std::string_view name;
  FlagField field;  // JDK 8's default is the member's initialiser.
  FlagRange range;
  CollectorParts readers = part::kAll;
  std::string_view help;
  unsigned since_jdk = 7;

  [[nodiscard]] FlagType type() const;
  // Whether it is gcsim's, and no JVM's.
  [[nodiscard]] bool is_own() const;
  [[nodiscard]] FlagValue value_in(const Flags& flags) const;
  // "true" or "false", a name, or the number in full.
  [[nodiscard]] std::string text_in(const Flags& flags) const;
  // What may be given, such as "a whole number from 0 to 15".
  [[nodiscard]] std::string expected() const;
  // Reads what text_in writes, and the suffixes k, m, g and t. Throws InputError.
  void set(Flags& flags, std::string_view text) const;
  // The option that gives the flag this value, such as "-XX:+UseTLAB" for "true" or "-XX:NewRatio=3" for "3".
  [[nodiscard]] std::string option(std::string_view text) const;
};

struct FlagGroup {
  std::string_view title;
  std::span<const FlagSpec> flags;
};

std::span<const FlagGroup> hotspot_flag_groups();
// Those, and the group of estimator_flags.h.
std::span<const FlagGroup> flag_groups();
// Every group's flags, in order.
std::span<const FlagSpec> flag_table();
// Null if gcsim models no such flag.
const FlagSpec* find_flag(std::string_view name);
const FlagSpec& flag_of(FlagField field);

// The values that a JDK starts from, before options and ergonomics.
Flags default_flags(const Jdk& jdk);

}  // namespace gcsim
