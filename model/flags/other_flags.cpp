#include "model/flags/other_flags.h"

#include <algorithm>
#include <array>
#include <vector>

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "model/flags/flag_table.h"
#include "model/flags/other_flag_names.h"
#include "model/nearest_name.h"

namespace gcsim {
namespace {

using Names = std::vector<std::string_view>;

constexpr auto kMissingCollectors =
    std::to_array<std::string_view>({"UseG1GC", "UseZGC", "UseShenandoahGC", "UseEpsilonGC"});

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

Names split_words(std::string_view text) {
  Names words;
  for (const auto word :
       absl::StrSplit(absl::string_view(text.data(), text.size()), absl::ByAnyChar(" \n"), absl::SkipEmpty())) {
    words.emplace_back(word.data(), word.size());
  }
  return words;
}

const Names& unmodelled_settings() {
  static const Names settings = split_words(kUnmodelledFlagSettings);
  return settings;
}

const Names& harmless_names() {
  static const Names names = split_words(kHarmlessFlagNames);
  return names;
}

}  // namespace

std::string_view flag_name_in(std::string_view setting) {
  if (setting.starts_with('+') || setting.starts_with('-')) setting.remove_prefix(1);
  return setting.substr(0, setting.find('='));
}

OtherFlag classify_other_flag(std::string_view setting) {
  const std::string_view name = flag_name_in(setting);
  if (std::ranges::count(kMissingCollectors, name) > 0) {
    return setting.starts_with('-') ? OtherFlag::harmless : OtherFlag::missing_collector;
  }
  if (const auto assumed = std::ranges::find(unmodelled_settings(), name, flag_name_in);
      assumed != unmodelled_settings().end()) {
    return *assumed == setting ? OtherFlag::harmless : OtherFlag::unmodelled;
  }
  return std::ranges::count(harmless_names(), name) > 0 ? OtherFlag::harmless : OtherFlag::unknown;
}

std::vector<std::string_view> unmodelled_flag_names() {
  Names names = unmodelled_settings();
  std::ranges::transform(names, names.begin(), flag_name_in);
  return names;
}

bool is_harmless_option(std::string_view option) {
  return std::ranges::count(kHarmlessOptions, option) > 0 ||
         std::ranges::any_of(kHarmlessPrefixes, [&](std::string_view prefix) { return option.starts_with(prefix); });
}

std::string unknown_flag_message(std::string_view name) {
  Names known;
  for (const FlagSpec& flag : flag_table()) known.push_back(flag.name);
  for (const Names& others : {unmodelled_flag_names(), harmless_names()}) {
    known.insert(known.end(), others.begin(), others.end());
  }
  return fmt::format("neither JDK 7 nor JDK 8 has a flag {:.200}{}", name, suggest_name(name, known));
}

}  // namespace gcsim
