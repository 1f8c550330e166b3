#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/stats/estimator.h"

namespace gcsim {

struct OwnFlag;

// Where a flag's value is kept.
using FlagField =
    std::variant<bool Flags::*, unsigned Flags::*, std::uint64_t Flags::*, std::int64_t Flags::*, double Flags::*,
                 Bytes Flags::*, Words Flags::*, std::string_view Flags::*, const EstimatorParameter*, const OwnFlag*>;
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
inline constexpr CollectorParts kG1 = 1U << 8;
inline constexpr CollectorParts kOwn = 1U << 9;  // Of a collector that is made of none of these.
inline constexpr CollectorParts kAll = (1U << 10) - 1;
inline constexpr CollectorParts kWithPromotionAverage = kAll & ~kG1;
}  // namespace part

// A flag that a collector declares in its own folder, in place of a member of `Flags` and a row of the table.
struct OwnFlag {
  std::string_view name;
  FlagType type;  // A boolean, a whole number or bytes.
  std::uint64_t by_default = 0;
  FlagRange range{};
  std::string_view help;

  [[nodiscard]] std::uint64_t value_in(const Flags& flags) const;
  [[nodiscard]] bool is_on_in(const Flags& flags) const { return value_in(flags) != 0; }
  void set_in(Flags& flags, std::uint64_t value) const { flags.own_flags[name] = value; }
};

// One modelled flag. The JDKs that have it, and any that give it another default or range, are in jdks/flag_lives.cpp.
struct FlagSpec {
  std::string_view name;
  FlagField field;  // JDK 8's default is the member's initialiser.
  FlagRange range;
  CollectorParts readers = part::kAll;
  std::string_view help;

  [[nodiscard]] FlagType type() const;
  // Whether it chooses an estimator, or is one's parameter. No JVM has those.
  [[nodiscard]] bool is_for_estimators() const;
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

enum class FlagOrigin : std::uint8_t {
  by_default,
  user,
  ergonomics,  // Chosen by the JVM, or given by the user and then adjusted.
};

constexpr std::string_view name_of(FlagOrigin origin) {
  return origin == FlagOrigin::by_default ? "default" : origin == FlagOrigin::user ? "user" : "ergonomics";
}

}  // namespace gcsim
