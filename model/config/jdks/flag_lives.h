#pragma once

// Which JDKs have a flag, and where its default or range is not the one that the flag table gives.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "model/config/jdks/jdk.h"

namespace gcsim {

enum class FlagState : std::uint8_t { not_yet, current, deprecated, ignored, removed };

// A locked flag must come after -XX:+UnlockDiagnosticVMOptions or -XX:+UnlockExperimentalVMOptions.
enum class FlagLock : std::uint8_t { none, diagnostic, experimental };

constexpr std::string_view key_to(FlagLock lock) {
  return lock == FlagLock::diagnostic ? "UnlockDiagnosticVMOptions" : "UnlockExperimentalVMOptions";
}

// The first JDK in which a flag is in each state.
struct FlagLife {
  unsigned since = JdkSpan::kOldest;
  unsigned deprecated = kNever;  // It works, with a warning.
  unsigned ignored = kNever;
  unsigned removed = kNever;
  FlagLock lock = FlagLock::none;

  static constexpr unsigned kNever = JdkSpan::kNoEnd + 1;

  [[nodiscard]] constexpr FlagState state_in(unsigned version) const {
    if (version < since) return FlagState::not_yet;
    if (version >= removed) return FlagState::removed;
    if (version >= ignored) return FlagState::ignored;
    return version >= deprecated ? FlagState::deprecated : FlagState::current;
  }
  [[nodiscard]] constexpr bool works_in(unsigned version) const {
    return state_in(version) == FlagState::current || state_in(version) == FlagState::deprecated;
  }
  // Where it works without a warning.
  [[nodiscard]] constexpr JdkSpan current() const { return {since, std::min({deprecated, ignored, removed}) - 1}; }
};

// Of a flag's lives in real_flags.h, the one that `version` falls in or after. Any other flag lives in every JDK.
FlagLife life_of(std::string_view flag, unsigned version = JdkSpan::kNoEnd);
inline bool flag_works_in(std::string_view flag, unsigned version) { return life_of(flag, version).works_in(version); }
// Sorted.
std::span<const std::string_view> real_flag_names();

inline constexpr JdkSpan kJdksWithCms{.last = 13};
inline constexpr JdkSpan kJdksWithPermanentGeneration{.last = 7};
inline constexpr JdkSpan kJdksWithMetaspace{.first = 8};
inline constexpr JdkSpan kJdksWithUnifiedLogging{.first = 9};

// How a modelled flag differs in some JDKs from its row of the flag table.
struct FlagDifference {
  std::string_view flag;
  JdkSpan jdks;
  std::string_view by_default{};
  std::optional<std::uint64_t> max{};
  std::optional<std::int64_t> min{};
};

std::span<const FlagDifference> flag_differences();

}  // namespace gcsim
