#include "sim/studies/tune/option_lists.h"

#include <algorithm>
#include <array>
#include <iterator>

#include <fmt/format.h>

#include "model/base/java_size.h"
#include "model/base/lists.h"
#include "model/config/options.h"
#include "model/config/other_flags.h"
#include "reports/text/shell_words.h"

namespace gcsim {

std::set<std::string_view> flags_in(const std::string& option, const Jdk& jdk) try {
  return flags_set_by(option, jdk);
} catch (const InputError&) {
  return {};  // Another option of the list undoes or excuses it.
}

OptionList without_flags(OptionList options, const std::set<std::string_view>& flags, const Jdk& jdk) {
  std::erase_if(options, [&](const std::string& option) {
    return std::ranges::any_of(flags_in(option, jdk), [&](std::string_view flag) { return flags.contains(flag); });
  });
  return options;
}

OptionList with_options(OptionList options, std::span<const std::string> added, const Jdk& jdk) {
  for (const std::string& option : added) {
    const std::set<std::string_view> flags = flags_in(option, jdk);
    const auto first = std::ranges::find_if(
        options, [&](const std::string& each) { return without_flags({each}, flags, jdk).empty(); });
    const OptionList rest = without_flags({first, options.end()}, flags, jdk);
    options.erase(first, options.end());
    options.push_back(option);
    options.insert(options.end(), rest.begin(), rest.end());
  }
  return options;
}

OptionList with_heap(OptionList options, Bytes heap, const Jdk& jdk) {
  return with_options(std::move(options), std::array{"-Xms" + java_size(heap), "-Xmx" + java_size(heap)}, jdk);
}

OptionList with_collector(OptionList options, CollectorKind collector, const Jdk& jdk) {
  std::set<std::string_view> others;
  for (const CollectorKind each : collectors()) {
    if (each == collector) continue;
    for (const SelectingFlag& flag : each->selecting_flags) others.insert(flag.name);
  }
  const std::string_view own = collector->selecting_flags.front().name;
  others.insert(own);
  options = without_flags(std::move(options), others, jdk);
  options.insert(options.begin(), fmt::format("-XX:+{}", own));
  return options;
}

OptionList as_java_takes(const OptionList& options, const Jdk& jdk) {
  constexpr std::string_view kFlagPrefix = "-XX:";
  OptionList taken;
  for (const std::string& option : options) {
    Request alone;
    try {
      alone = parse_options({&option, 1}, jdk);
    } catch (const InputError&) {
      // As in `flags_in`.
    }
    if (!alone.left_out.empty()) continue;
    if (!alone.formalities.empty()) {
      const FlagLock lock =
          life_of(flag_name_in(std::string_view(option).substr(kFlagPrefix.size())), jdk.version).lock;
      const std::string key = fmt::format("-XX:+{}", key_to(lock));
      if (lock != FlagLock::none) add_once(taken, key);
    }
    taken.push_back(option);
  }
  return taken;
}

OptionList not_among(const OptionList& options, const OptionList& others) {
  OptionList missing;
  std::ranges::copy_if(options, std::back_inserter(missing),
                       [&](const std::string& option) { return std::ranges::count(others, option) == 0; });
  return missing;
}

std::string describe_change(const OptionList& before, const OptionList& after) {
  std::string added = shell_command(not_among(after, before));
  const std::string removed = shell_command(not_among(before, after));
  if (removed.empty()) return added;
  return added.empty() ? "Leave out " + removed : fmt::format("{} in place of {}", added, removed);
}

}  // namespace gcsim
