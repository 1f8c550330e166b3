#include "model/config/options.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/config/jdks/flag_lives.h"
#include "model/config/other_flags.h"
#include "model/config/unmodelled_flags.h"

namespace gcsim {
namespace {

using Alias = std::pair<std::string_view, std::string_view>;

// Other spellings of what the table has.
constexpr std::array kOptionAliases{
    Alias{"-Xconcgc", "-XX:+UseConcMarkSweepGC"},
    Alias{"-Xnoconcgc", "-XX:-UseConcMarkSweepGC"},
    Alias{"-XX:+ExplicitGCInvokesConcurrentAndUnloadsClasses", "-XX:+ExplicitGCInvokesConcurrent"},
    Alias{"-Xnoincgc", "-XX:-UseConcMarkSweepGC"},
};
constexpr std::array kFlagAliases{
    Alias{"DefaultMaxRAMFraction", "MaxRAMFraction"},
    Alias{"ParallelCMSThreads", "ConcGCThreads"},
    Alias{"ParallelMarkingThreads", "ConcGCThreads"},
    Alias{"ParCMSPromoteBlocksToClaim", "CMSParPromoteBlocksToClaim"},
    Alias{"ParallelGCOldGenAllocBufferSize", "OldPLABSize"},
    Alias{"ParallelGCToSpaceAllocBufferSize", "YoungPLABSize"},
    Alias{"UseGCTimeLimit", "UseGCOverheadLimit"},
};

std::string_view unalias(std::string_view text, std::span<const Alias> aliases) {
  const auto found = std::ranges::find(aliases, text, &Alias::first);
  return found == aliases.end() ? text : found->second;
}

std::optional<std::string_view> after(std::string_view prefix, std::string_view text) {
  return text.starts_with(prefix) ? std::optional(text.substr(prefix.size())) : std::nullopt;
}

class OptionReader {
 public:
  OptionReader(Request& request, bool ignore_unknown)
      : jdk_(request.jdk), ignore_unknown_(ignore_unknown), request_(request) {}

  void read(std::string_view typed) {
    const std::string_view option = unalias(typed, kOptionAliases);
    request_.compilers.read(option);
    if (const auto sharing = after("-Xshare:", option)) request_.shares_classes = *sharing != "off";
    if (const auto setting = after("-XX:", option)) {
      read_setting(*setting);
    } else if (const auto max = after("-Xmx", option)) {
      give(&Flags::max_heap_size, *max);
    } else if (const auto initial = after("-Xms", option)) {
      give(&Flags::initial_heap_size, *initial);
      give(&Flags::min_heap_size, *initial);
    } else if (const auto young = after("-Xmn", option)) {
      give(&Flags::new_size, *young);
      give(&Flags::max_new_size, *young);
    } else if (const auto min_free = after("-Xminf", option)) {
      give_fraction(&Flags::min_heap_free_ratio, *min_free);
    } else if (const auto max_free = after("-Xmaxf", option)) {
      give_fraction(&Flags::max_heap_free_ratio, *max_free);
    } else if (option.starts_with("-mx") || option.starts_with("-ms")) {
      read(fmt::format("-X{}", option.substr(1)));
    } else if (option == "-Xlog" || option.starts_with("-Xlog:")) {
      request_.log_options.emplace_back(option);
    } else if (option == "-Xincgc") {
      read_setting("+UseConcMarkSweepGC");
      read_setting("+CMSIncrementalMode");
    } else if (!is_harmless_option(option)) {
      throw InputError("not a JVM option; expected one such as -Xmx64m, -XX:+UseSerialGC or -XX:NewRatio=3");
    }
  }

  void finish() const {
    if (missing_collectors_.empty()) return;
    const auto& [name, setting] = *missing_collectors_.rbegin();
    std::vector<std::string> others;
    for (const CollectorKind each : collectors())
      others.push_back(fmt::format("-XX:+{}", each->selecting_flags.front().name));
    throw UnmodelledCollectorError(fmt::format(
        "-XX:{:.200}: gcsim has no such collector as {}. To see how the program would fare under one that it has, "
        "leave out that collector's flags and give {} or {}",
        setting, missing_collector_of(name), fmt::join(others.begin(), others.end() - 1, ", "), others.back()));
  }

 private:
  void read_setting(std::string_view setting) {
    const bool has_sign = setting.starts_with('+') || setting.starts_with('-');
    const std::size_t equals = std::min(setting.find('='), setting.size());
    const std::string_view name = unalias(flag_name_in(setting), kFlagAliases);
    if (name == "Flags" || name == "VMOptionsFile")
      throw InputError("a file of options is not read from here; give it with --options-file");
    const FlagSpec* flag = find_flag(name);
    if (flag == nullptr) return read_other(name, setting);

    if (!life_of(name).works_in(jdk_.version)) {
      return reject_unknown(fmt::format("JDK {} has no flag {}", jdk_.version, name));
    }
    if (flag->type() != FlagType::boolean) {
      if (has_sign || equals == setting.size()) {
        throw InputError(fmt::format("expected -XX:{}=VALUE, with {}", name, flag->expected()));
      }
      give(flag->field, setting.substr(equals + 1));
    } else {
      if (!has_sign || equals != setting.size()) throw InputError(fmt::format("expected -XX:+{0} or -XX:-{0}", name));
      give(flag->field, setting.starts_with('+') ? "true" : "false");
    }
    follow_tenuring_setting(setting);
  }

  // The three flags that say when to promote override each other.
  void follow_tenuring_setting(std::string_view setting) {
    if (setting == "+AlwaysTenure") give(&Flags::never_tenure, "false");
    if (setting == "+NeverTenure") give(&Flags::always_tenure, "false");
    if (!jdk_.startup.links_tenuring_flags) return;
    if (setting == "+AlwaysTenure") give(&Flags::max_tenuring_threshold, "0");
    if (setting == "+NeverTenure") give(&Flags::max_tenuring_threshold, std::to_string(kNeverTenure));
    if (setting.starts_with("MaxTenuringThreshold=")) {
      request_.flags.never_tenure = false;
      request_.flags.always_tenure = request_.flags.max_tenuring_threshold == 0;
    }
  }

  void read_other(std::string_view name, std::string_view setting) {
    const auto keep_if = [&](bool matters, std::map<std::string, std::string>& settings) {
      settings.erase(std::string(name));
      if (matters) settings.emplace(name, setting);
    };
    switch (classify_other_flag(name, jdk_)) {
      case OtherFlag::harmless: return;
      case OtherFlag::unmodelled: return keep_if(setting != find_unmodelled_flag(name)->assumed, request_.unmodelled);
      case OtherFlag::obsolete:
        return request_.warnings.push_back(
            fmt::format("-XX:{:.200}: JDK {} ignores {}, which it no longer supports", setting, jdk_.version, name));
      case OtherFlag::later:
        if (ignore_unknown_) return;
        return request_.caveats.push_back(
            fmt::format("JDK {} would not start with -XX:{:.200}, which is a flag of later JDKs and is left out.",
                        jdk_.version, setting));
      case OtherFlag::missing_collector: return keep_if(!setting.starts_with('-'), missing_collectors_);
      case OtherFlag::unknown: return reject_unknown(unknown_flag_message(name));
    }
  }

  void reject_unknown(const std::string& message) {
    if (!ignore_unknown_) throw InputError(message);
    request_.warnings.push_back(message);
  }

  void give(FlagField field, std::string_view text) {
    FlagSpec flag = flag_of(field);
    for (const FlagDifference& each : flag_differences()) {
      if (each.flag == flag.name && each.jdks.has(jdk_.version)) flag.range.max = each.max.value_or(flag.range.max);
    }
    flag.set(request_.flags, text);
    request_.given_flags.insert(flag.name);
  }

  void give_fraction(FlagField percentage, std::string_view text) {
    double fraction = -1;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), fraction);
    const bool in_range = fraction >= 0 && fraction <= 1;
    if (end != text.data() + text.size() || !in_range) throw InputError("expected a fraction from 0 to 1");
    give(percentage, std::to_string(static_cast<int>(fraction * 100)));
  }

  const Jdk& jdk_;
  bool ignore_unknown_;
  Request& request_;
  std::map<std::string, std::string> missing_collectors_;  // A later option can still turn them off.
};

}  // namespace

// A JVM settles this before it reads the other options.
bool ignores_unknown_flags(std::span<const std::string> options, bool so_far) {
  bool ignores = so_far;
  for (const std::string& option : options) {
    if (option == kIgnoreUnknownOption) ignores = true;
    if (option == "-XX:-IgnoreUnrecognizedVMOptions") ignores = false;
  }
  return ignores;
}

std::vector<CollectorChoice> Request::collector_choices() const {
  std::vector<CollectorChoice> choices;
  for (const CollectorKind collector : collectors()) {
    const auto on = std::ranges::find_if(collector->selecting_flags, [&](const SelectingFlag& each) {
      return std::get<bool>(find_flag(each.name)->value_in(flags));
    });
    if (on != collector->selecting_flags.end()) choices.push_back({on->alone_selects.value_or(collector), on->name});
  }
  return choices;
}

Request parse_options(std::span<const std::string> options, const Jdk& jdk) {
  Request request{.jdk = jdk, .flags = default_flags(jdk)};
  add_options(request, options);
  return request;
}

void add_options(Request& request, std::span<const std::string> options) {
  if (options.size() > limits::kJvmOptions) {
    throw InputError(fmt::format("{} JVM options; the limit is {}", options.size(), limits::kJvmOptions));
  }
  request.ignores_unknown = ignores_unknown_flags(options, request.ignores_unknown);
  OptionReader reader(request, request.ignores_unknown);
  for (const std::string& option : options) {
    try {
      reader.read(option);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{:.200}: {}", option, error.what()));
    }
  }
  reader.finish();
}

std::set<std::string_view> flags_set_by(const std::string& option, const Jdk& jdk) {
  return parse_options({&option, 1}, jdk).given_flags;
}

}  // namespace gcsim
