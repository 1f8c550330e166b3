#include "model/config/options.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/config/jdks/flag_lives.h"
#include "model/config/other_flags.h"
#include "model/config/spellings.h"
#include "model/config/unmodelled_flags.h"

namespace gcsim {
namespace {

// On these, a simulation leaves out the other one's harmless flags, and -Xlog, where `java` would not start.
constexpr JdkSpan kForgivingJdks{.first = 7, .last = 8};

std::optional<std::string_view> after(std::string_view prefix, std::string_view text) {
  return text.starts_with(prefix) ? std::optional(text.substr(prefix.size())) : std::nullopt;
}

class OptionReader {
 public:
  explicit OptionReader(Request& request) : jdk_(request.jdk), request_(request) {}

  void read(std::string_view typed) {
    const std::optional<JdkSpan> having = jdks_with_option(typed);
    if (having && !having->has(jdk_.version)) {
      return reject(typed, absent_option_message(*having, jdk_), typed.starts_with("-Xlog"));
    }
    const std::string_view option = unaliased_option(typed);
    request_.compilers.read(option);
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
    } else if (option.starts_with("-Xshare:")) {
      request_.shares_classes = option != "-Xshare:off";
    } else if (option == "-Xincgc") {
      read_setting("+UseConcMarkSweepGC");
      read_setting("+CMSIncrementalMode");
    } else if (option.starts_with("-Xloggc:") && kJdksWithUnifiedLogging.has(jdk_.version)) {
      warn(option, fmt::format("JDK {} has deprecated it for -Xlog:gc:FILE", jdk_.version));
    } else if (!having) {
      throw InputError("not a JVM option; expected one such as -Xmx64m, -XX:+UseSerialGC or -XX:NewRatio=3");
    }
  }

  void finish() const {
    if (missing_collectors_.empty()) return;
    const auto& [name, setting] = *missing_collectors_.rbegin();
    std::vector<std::string> others;
    for (const CollectorKind each : collectors()) {
      if (each->jdks.has(jdk_.version)) others.push_back(fmt::format("-XX:+{}", each->selecting_flags.front().name));
    }
    throw UnmodelledCollectorError(fmt::format(
        "-XX:{:.200}: gcsim has no such collector as {}. To see how the program would fare under one that it has, "
        "leave out that collector's flags and give {} or {}",
        setting, missing_collector_of(name), fmt::join(others.begin(), others.end() - 1, ", "), others.back()));
  }

 private:
  void read_setting(std::string_view setting) {
    const std::string_view name = flag_name_in(setting);
    if (name == "Flags" || name == "VMOptionsFile")
      throw InputError("a file of options is not read from here; give it with --options-file");
    if (asks_for_missing_collector(name, setting) || !takes_effect(name, setting)) return;
    if (setting == "+ExplicitGCInvokesConcurrentAndUnloadsClasses") return read_setting("+ExplicitGCInvokesConcurrent");
    const std::string_view usual_name = unaliased_flag(name);
    const FlagSpec* const flag = find_flag(usual_name);
    if (flag == nullptr) return read_other(usual_name, setting);
    if (!std::holds_alternative<const OwnFlag*>(flag->field) || is_modelled_on(*flag, jdk_.version)) {
      read_modelled(*flag, setting);
    }
  }

  bool asks_for_missing_collector(std::string_view name, std::string_view setting) {
    if (missing_collector_of(name).empty()) return false;
    // A JDK that has the collector takes its flags under any other.
    if (!name.starts_with("Use") && is_real_flag(name) && flag_works_in(name, jdk_.version)) return false;
    missing_collectors_.erase(std::string(name));
    if (setting.starts_with('-')) return !is_real_flag(name);
    missing_collectors_.emplace(name, setting);
    return true;
  }

  // Treats the flag as the JDK does at this point of the flag's life.
  bool takes_effect(std::string_view name, std::string_view setting) {
    const std::string option = fmt::format("-XX:{}", setting);
    if (!is_real_flag(name) && find_flag(name) == nullptr) {
      reject(option, unknown_flag_message(name, jdk_), false);
      return false;
    }
    const FlagLife life = life_of(name, jdk_.version);
    switch (life.state_in(jdk_.version)) {
      case FlagState::not_yet:
      case FlagState::removed: {
        const bool is_forgiven = flag_works_in(name, kForgivingJdks.first) || flag_works_in(name, kForgivingJdks.last);
        reject(option, absent_flag_message(name, jdk_), find_flag(name) == nullptr && is_forgiven);
        return false;
      }
      case FlagState::ignored:
        warn(option, fmt::format("JDK {} ignores {}, which it no longer supports", jdk_.version, name));
        return false;
      case FlagState::deprecated:
        // A JVM warns of these two only when it turns them into -Xlog.
        if (setting != "-PrintGC" && setting != "-PrintGCDetails") {
          warn(option, fmt::format("JDK {} has deprecated {}", jdk_.version, name));
        }
        break;
      case FlagState::current: break;
    }
    if (life.lock != FlagLock::none && name != key_to(life.lock) && !request_.open_locks.contains(life.lock)) {
      request_.formalities.push_back(
          fmt::format("{:.200}: JDK {} needs -XX:+{} before it", option, jdk_.version, key_to(life.lock)));
    }
    return true;
  }

  void read_modelled(const FlagSpec& flag, std::string_view setting) {
    const std::string_view name = flag.name;
    const bool has_sign = setting.starts_with('+') || setting.starts_with('-');
    const std::size_t equals = std::min(setting.find('='), setting.size());
    if (setting == "AllocatePrefetchDistance=-1") {  // That leaves it to the processor.
      request_.flags.allocate_prefetch_distance = Flags{}.allocate_prefetch_distance;
      return;
    }
    if (flag.type() != FlagType::boolean) {
      if (has_sign || equals == setting.size()) {
        throw InputError(fmt::format("expected -XX:{}=VALUE, with {}", name, flag.expected()));
      }
      give(flag.field, setting.substr(equals + 1));
      if (flag.type() == FlagType::decimal && is_real_flag(name) && !jdk_.startup.checks_constraints &&
          setting.find('.') == std::string_view::npos) {
        request_.formalities.push_back(fmt::format("-XX:{:.200}: JDK {} needs a decimal point", setting, jdk_.version));
      }
    } else {
      if (!has_sign || equals != setting.size()) throw InputError(fmt::format("expected -XX:+{0} or -XX:-{0}", name));
      give(flag.field, setting.starts_with('+') ? "true" : "false");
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
    for (const FlagLock lock : {FlagLock::diagnostic, FlagLock::experimental}) {
      if (name == key_to(lock) && setting.starts_with('+')) request_.open_locks.insert(lock);
      if (name == key_to(lock) && setting.starts_with('-')) request_.open_locks.erase(lock);
    }
    const UnmodelledFlag* const flag = find_unmodelled_flag(name);
    if (flag == nullptr) return;
    request_.unmodelled.erase(std::string(name));
    if (setting != flag->assumed) request_.unmodelled.emplace(name, setting);
  }

  void warn(std::string_view option, const std::string& message) {
    request_.warnings.push_back(fmt::format("{:.200}: {}", option, message));
  }

  void reject(std::string_view option, const std::string& message, bool is_harmless) {
    if (request_.ignores_unknown) return warn(option, message);
    if (!is_harmless || !kForgivingJdks.has(jdk_.version)) throw InputError(message);
    request_.left_out.push_back(fmt::format("{:.200}: {}", option, message));
  }

  void give(FlagField field, std::string_view text) {
    FlagSpec flag = flag_of(field);
    for (const FlagDifference& each : flag_differences()) {
      if (each.flag != flag.name || !each.jdks.has(jdk_.version)) continue;
      flag.range = {each.min.value_or(flag.range.min), each.max.value_or(flag.range.max)};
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
  OptionReader reader(request);
  for (const std::string& option : options) {
    try {
      reader.read(option);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{:.200}: {}", option, error.what()));
    }
  }
  reader.finish();
}

const Jdk& jdk_that_reads(std::span<const std::string> options, const Jdk& preferred) {
  const auto reads = [&](const Jdk& jdk) {
    try {
      parse_options(options, jdk);
      return true;
    } catch (const InputError&) {
      return false;
    }
  };
  if (reads(preferred)) return preferred;
  const auto found = std::ranges::find_if(jdks(), reads);
  return found == jdks().end() ? preferred : *found;
}

std::set<std::string_view> flags_set_by(const std::string& option, const Jdk& jdk) {
  return parse_options({&option, 1}, jdk).given_flags;
}

}  // namespace gcsim
