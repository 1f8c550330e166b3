#pragma once

// Advice must not name a flag with which the run's JVM would not start.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

// Major versions, both ends included.
struct JdkSpan {
  static constexpr unsigned kOldest = 6;
  static constexpr unsigned kNoEnd = 1000;

  unsigned first = kOldest;
  unsigned last = kNoEnd;

  [[nodiscard]] constexpr bool covers(JdkSpan other) const { return first <= other.first && other.last <= last; }
};

inline constexpr JdkSpan kJdksWithCms{.last = 13};
inline constexpr JdkSpan kJdksWithPermanentGeneration{.last = 7};
inline constexpr JdkSpan kJdksWithMetaspace{.first = 8};

struct FlagLife {
  std::string_view flag;
  JdkSpan jdks;
};

// Every flag of HotSpot's that advice can name.
std::span<const FlagLife> advised_flags();

// Those of the sentences that name only flags that each of these JDKs has.
std::vector<std::string> fit_for(JdkSpan jdks, std::vector<std::string> sentences);

}  // namespace gcsim
