#include "model/config/other_flags.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/nearest_name.h"
#include "model/config/flag_table.h"
#include "model/config/jdks/flag_lives.h"
#include "model/config/spellings.h"
#include "model/config/unmodelled_flags.h"

namespace gcsim {
namespace {

// What unified logging has in place of the flags that old scripts most often bring along.
constexpr auto kLogSuccessors = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"PrintAdaptiveSizePolicy", "-Xlog:gc+ergo=trace"},
    {"PrintGCApplicationStoppedTime", "-Xlog:safepoint"},
    {"PrintGCCause", "-Xlog:gc"},
    {"PrintGCDateStamps", "-Xlog:gc*::time"},
    {"PrintGCTimeStamps", "-Xlog:gc*"},
    {"PrintHeapAtGC", "-Xlog:gc+heap=debug"},
    {"PrintReferenceGC", "-Xlog:gc+phases+ref=debug"},
    {"PrintTLAB", "-Xlog:gc+tlab=trace"},
    {"PrintTenuringDistribution", "-Xlog:gc+age=trace"},
});

template <class Test>
std::string which_have_it(Test has_it) {
  std::vector<unsigned> versions = jdk_versions();
  std::erase_if(versions, [&](unsigned version) { return !has_it(version); });
  if (versions.empty()) return "";
  if (versions.size() == 1) return fmt::format("; JDK {} has it", versions.front());
  return fmt::format("; JDK {} and {} have it", fmt::join(versions.begin(), versions.end() - 1, ", "), versions.back());
}

}  // namespace

std::string_view flag_name_in(std::string_view setting) {
  if (setting.starts_with('+') || setting.starts_with('-')) setting.remove_prefix(1);
  return setting.substr(0, setting.find('='));
}

std::string_view missing_collector_of(std::string_view name) {
  if (name == "UseZGC" || (name.size() > 1 && name[0] == 'Z' && absl::ascii_isupper(name[1]))) return "ZGC";
  if (name == "UseShenandoahGC" || name.starts_with("Shenandoah")) return "Shenandoah";
  return name == "UseEpsilonGC" || name.starts_with("Epsilon") ? "Epsilon" : "";
}

bool is_real_flag(std::string_view name) { return std::ranges::binary_search(real_flag_names(), name); }

bool is_harmless_flag(std::string_view name) {
  return is_real_flag(name) && find_flag(name) == nullptr && find_unmodelled_flag(name) == nullptr &&
         missing_collector_of(name).empty() && unaliased_flag(name) == name;
}

std::string unknown_flag_message(std::string_view name, const Jdk& jdk) {
  std::vector<std::string_view> known(real_flag_names().begin(), real_flag_names().end());
  for (const FlagSpec& flag : flag_table()) {
    if (!is_real_flag(flag.name)) known.push_back(flag.name);
  }
  std::erase_if(known, [&](std::string_view each) { return !flag_works_in(each, jdk.version); });
  return fmt::format("no JDK that gcsim models has a flag {:.200}{}", name, suggest_name(name, known));
}

std::string absent_flag_message(std::string_view name, const Jdk& jdk) {
  const bool is_gone = life_of(name, jdk.version).state_in(jdk.version) == FlagState::removed;
  std::string message = fmt::format("JDK {} {} {}{}", jdk.version, is_gone ? "no longer has" : "has no flag", name,
                                    which_have_it([&](unsigned each) { return flag_works_in(name, each); }));
  for (const auto& [flag, successor] : kLogSuccessors) {
    if (flag == name && is_gone) message += fmt::format(". Here, give {}", successor);
  }
  return message;
}

std::string absent_option_message(JdkSpan having, const Jdk& jdk) {
  return fmt::format("JDK {} has no such option{}", jdk.version,
                     which_have_it([&](unsigned each) { return having.has(each); }));
}

}  // namespace gcsim
