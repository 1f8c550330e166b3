#include "model/config/other_flags.h"

#include <algorithm>
#include <array>
#include <vector>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/nearest_name.h"
#include "model/base/words.h"
#include "model/config/flag_table.h"
#include "model/config/jdks/flag_lives.h"
#include "model/config/other_flag_names.h"
#include "model/config/unmodelled_flags.h"

namespace gcsim {
namespace {

using Names = std::vector<std::string_view>;

constexpr auto kHarmlessOptions = std::to_array<std::string_view>({"-server",
                                                                   "-client",
                                                                   "-d64",
                                                                   "-showversion",
                                                                   "-esa",
                                                                   "-dsa",
                                                                   "-enablesystemassertions",
                                                                   "-disablesystemassertions",
                                                                   "-noverify",
                                                                   "-Xint",
                                                                   "-Xcomp",
                                                                   "-Xmixed",
                                                                   "-Xbatch",
                                                                   "-Xdebug",
                                                                   "-Xnoagent",
                                                                   "-Xnoclassgc",
                                                                   "-Xrs",
                                                                   "-Xprof",
                                                                   "-Xfuture",
                                                                   "-Xdiag",
                                                                   "-ea",
                                                                   "-da"});
constexpr auto kHarmlessPrefixes = std::to_array<std::string_view>({"-D",
                                                                    "-verbose",
                                                                    "-ea:",
                                                                    "-da:",
                                                                    "-enableassertions",
                                                                    "-disableassertions",
                                                                    "-agentlib:",
                                                                    "-agentpath:",
                                                                    "-javaagent:",
                                                                    "-splash:",
                                                                    "-Xss",
                                                                    "-Xoss",
                                                                    "-Xlog",
                                                                    "-Xshare:",
                                                                    "-Xverify",
                                                                    "-Xcheck:",
                                                                    "-Xbootclasspath",
                                                                    "-Xrun",
                                                                    "-XshowSettings",
                                                                    "-Xmaxjitcodesize"});

template <const std::string_view& kText>
const Names& names_in() {
  static const Names names = split_words(kText);
  return names;
}

}  // namespace

std::string_view flag_name_in(std::string_view setting) {
  if (setting.starts_with('+') || setting.starts_with('-')) setting.remove_prefix(1);
  return setting.substr(0, setting.find('='));
}

std::string_view missing_collector_of(std::string_view name) {
  // JDK 8 has G1's other flags, and they are harmless under its other collectors.
  if (name == "UseG1GC") return "G1";
  if (name == "UseZGC" || (name.size() > 1 && name[0] == 'Z' && absl::ascii_isupper(name[1]))) return "ZGC";
  if (name == "UseShenandoahGC" || name.starts_with("Shenandoah")) return "Shenandoah";
  return name == "UseEpsilonGC" || name.starts_with("Epsilon") ? "Epsilon" : "";
}

OtherFlag classify_other_flag(std::string_view name, const Jdk& jdk) {
  const auto is_in = [&](const Names& names) { return std::ranges::count(names, name) > 0; };
  if (!missing_collector_of(name).empty()) return OtherFlag::missing_collector;
  if (find_unmodelled_flag(name) != nullptr) return OtherFlag::unmodelled;
  if (is_in(names_in<kHarmlessFlagNames>())) return OtherFlag::harmless;
  if (life_of(name).state_in(jdk.version) == FlagState::ignored) return OtherFlag::obsolete;
  return is_in(names_in<kLaterFlagNames>()) ? OtherFlag::later : OtherFlag::unknown;
}

bool is_harmless_option(std::string_view option) {
  return std::ranges::count(kHarmlessOptions, option) > 0 ||
         std::ranges::any_of(kHarmlessPrefixes, [&](std::string_view prefix) { return option.starts_with(prefix); });
}

std::string unknown_flag_message(std::string_view name) {
  if (const FlagLife life = life_of(name); life.state_in(kDefaultJdk.version) == FlagState::removed) {
    return fmt::format("JDK {} no longer has {}", life.removed, name);
  }
  Names known;
  for (const FlagSpec& flag : flag_table()) known.push_back(flag.name);
  for (const UnmodelledFlag& flag : unmodelled_flags()) known.push_back(flag.name);
  std::ranges::copy(names_in<kHarmlessFlagNames>(), std::back_inserter(known));
  return fmt::format("neither JDK {} has a flag {:.200}{}", fmt::join(jdk_versions(), " nor JDK "), name,
                     suggest_name(name, known));
}

}  // namespace gcsim
