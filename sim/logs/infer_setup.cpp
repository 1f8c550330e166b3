#include "sim/logs/infer_setup.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/collectors/g1/g1_flags.h"
#include "model/config/heap_limits.h"
#include "model/config/jdks/flag_lives.h"
#include "model/config/jdks/jdks.h"
#include "model/config/options.h"
#include "model/config/resolve.h"
#include "model/jvm/hotspot_collectors.h"
#include "sim/logs/likeliest_setup.h"

namespace gcsim {
namespace {

using Options = std::vector<std::string>;

// Flags of other updates and vendors pass.
Options lenient(Options options) {
  options.emplace_back(kIgnoreUnknownOption);
  return options;
}

// Nothing if it is bad without the others, as one that a later option turns off may be.
std::optional<Request> read_alone(const Options& option, const Jdk& jdk) {
  try {
    return parse_options(option, jdk);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool sets_modelled_flag(const std::string& option, const Jdk& jdk) {
  const std::optional<Request> request = read_alone({option}, jdk);
  return request && !request->given_flags.empty();
}

bool is_unknown(const std::string& option, const Jdk& jdk) {
  return !read_alone({option}, jdk) && read_alone(lenient({option}), jdk);
}

// Where another JDK stands in, it need not know how the log was asked for, nor flags that it has dropped.
bool is_only_of_logs_jdk(const std::string& option, const LoggedRun& run, const Jdk& jdk) {
  if (run.version.latest >= run.dialect().earliest_profile) return false;
  const std::optional<Request> request = read_alone({option}, jdk);
  return (!request || !request->warnings.empty()) && read_alone({option}, nearest_jdk(run.version.latest));
}

// What a unified log's header says in other words.
Options options_behind(const LoggedHeader& header, const Jdk& jdk) {
  Options options;
  if (header.min_heap && header.min_heap < header.initial_heap) {
    options.push_back("-XX:InitialHeapSize=" + java_size(header.initial_heap.value_or(Bytes{})));
    if (flag_works_in("MinHeapSize", jdk.version)) options.push_back("-XX:MinHeapSize=" + java_size(*header.min_heap));
  } else if (header.initial_heap) {
    options.push_back("-Xms" + java_size(*header.initial_heap));
  }
  if (header.max_heap) options.push_back("-Xmx" + java_size(*header.max_heap));
  if (header.workers > 0U) options.push_back(fmt::format("-XX:ParallelGCThreads={}", *header.workers));

  // JDK 11 does not say that pointers are wide, but it then has no class space.
  const bool wide_classes = header.compressed_class_pointers == false;
  const bool follow_oops = jdk.startup.class_pointers_follow_oops;
  const bool wide_oops = !header.compressed_oops.value_or(!(follow_oops && wide_classes));
  if (wide_oops) options.emplace_back("-XX:-UseCompressedOops");
  if (wide_classes && !(follow_oops && wide_oops)) options.emplace_back("-XX:-UseCompressedClassPointers");
  if (header.compact_headers == true) options.emplace_back("-XX:+UseCompactObjectHeaders");
  return options;
}

Options header_options(const LoggedRun& run, const Jdk& jdk, std::vector<std::string>& caveats) {
  Options options;
  for (const std::string& option : run.options.empty() ? options_behind(run.header, jdk) : run.options) {
    if (is_only_of_logs_jdk(option, run, jdk)) continue;
    try {
      parse_options(lenient({option}), jdk);
      options.push_back(option);
    } catch (const InputError& error) {
      caveats.push_back(fmt::format("An option in the header of {} is left out: {}.", run.file, error.what()));
    }
  }
  try {
    // A header names any collector but a small machine's default, which is Serial.
    const CollectorKind named = resolve_jvm(lenient(options), jdk, {.processors = 1}).setup.collector;
    if (run.options.empty() || named == run.collector.value_or(named)) return options;
    caveats.push_back(fmt::format("The header of {} is of another collector than the log, and is left out.", run.file));
  } catch (const InputError& error) {
    caveats.push_back(fmt::format("The header of {} is left out: {}.", run.file, error.what()));
  }
  return {};
}

std::string usual_option_for(CollectorKind collector) {
  return fmt::format("-XX:+{}", collector->selecting_flags.front().name);
}

// Until the old generation is collected, a log does not say which of the two is behind DefNew or ParNew.
CollectorKind assume_old_generation(const LoggedRun& run, const Flags& asked, std::vector<std::string>& caveats) {
  if (asked.use_conc_mark_sweep_gc) return kCms;
  if (asked.use_par_new_gc || !run.par_new) return kSerial;
  caveats.push_back(fmt::format(
      "The log {} does not name the old generation; CMS is assumed, and -XX:+UseParNewGC would say Serial's.",
      run.file));
  return kCms;
}

// Those that select the log's collector, with the generations that the log names.
Options collector_options(const LoggedRun& run, const Request& asked, LoggedSetup& jvm) {
  if (!run.collector && std::ranges::none_of(run.collections, &LoggedCollection::has_sizes)) {
    if (!asked.collector_choices().empty()) return {};
    jvm.collector_is_known = !run.options.empty();
    return {usual_option_for(find_collector(asked.jdk.startup.client_collector).value())};
  }
  const CollectorKind collector = run.collector ? *run.collector : assume_old_generation(run, asked.flags, jvm.caveats);
  const bool names_young = std::ranges::any_of(
      run.collections, [](const LoggedCollection& each) { return each.is_young() && each.has_sizes(); });
  Options options{usual_option_for(collector)};
  switch (dialect_of(collector).par_new) {
    case ParNewUse::on_request:
      if (run.par_new) options = {"-XX:+UseParNewGC"};
      break;
    case ParNewUse::by_default:
      if (names_young && !run.par_new) options.emplace_back("-XX:-UseParNewGC");
      break;
    case ParNewUse::never:
      if (run.serial_old) options.emplace_back("-XX:-UseParallelOldGC");
  }
  return options;
}

Machine machine_of(const LoggedRun& run) {
  return {.processors = std::max(run.header.processors.value_or(Machine{}.processors), 1U),
          .memory = run.memory.value_or(Machine{}.memory)};
}

// Takes them out of `options`.
void name_unknown_flags(Options& options, const Jdk& jdk, std::vector<std::string>& caveats) {
  const auto unknown =
      std::stable_partition(options.begin(), options.end(), [&](const auto& each) { return !is_unknown(each, jdk); });
  if (unknown == options.end()) return;
  caveats.push_back(fmt::format("Flags that gcsim does not know are left out, and may have mattered: {:.200}.",
                                fmt::join(unknown, options.end(), " ")));
  options.erase(unknown, options.end());
}

// Options tell of the JVM that wrote the log, so one that the log contradicts was meant for something else.
void require_agreement(const LoggedRun& run, const Request& header, const Request& all) {
  const auto refuse = [&](std::string_view option, Bytes given, Bytes logged, std::string_view instead) {
    throw InputError(
        fmt::format("{0}: its JVM had {1}{2}, not {1}{3}. Options here describe the JVM that wrote the log; {4}",
                    run.file, option, java_size(logged), java_size(given), instead));
  };
  const Bytes region = run.header.region_size.value_or(Bytes{});
  const Bytes logged = header.flags.max_heap_size;
  const Bytes given = all.flags.max_heap_size;
  // The JVM rounds both sizes, and a header may cut a large heap to whole gigabytes.
  const Bytes rounding = logged >= 10 * kGiB ? kGiB : std::max(kHeapAlignment, region);
  if (header.gives(&Flags::max_heap_size) && excess(given, logged) + excess(logged, given) > rounding) {
    refuse("-Xmx", given, logged,
           fmt::format("`--set Xmx={}` tries another heap in `gcsim tune`, or in `gcsim run` with a fitted scenario",
                       java_size(given)));
  }
  const Bytes asked{kG1HeapRegionSize.value_in(all.flags)};
  if (run.unified && region > Bytes{} && asked >= kMiB && (asked >= region * 2 || asked * 2 <= region)) {
    refuse("-XX:G1HeapRegionSize=", asked, region, "only a real run can try another size of region");
  }
}

LoggedSetup setup_on(const Jdk& jdk, const LoggedRun& run, std::span<const std::string> user_options) {
  LoggedSetup jvm;
  // All flags of JDK 7 and 8 are known, so one that is not is a slip of the user's.
  if (!run.unified && !run.dialect().has_regions) parse_options(user_options, jdk);
  Options options = header_options(run, jdk, jvm.caveats);
  const Request header = parse_options(lenient(options), jdk);
  std::ranges::copy_if(user_options, std::back_inserter(options),
                       [&](const std::string& option) { return !is_only_of_logs_jdk(option, run, jdk); });
  name_unknown_flags(options, jdk, jvm.caveats);
  jvm.request = parse_options(lenient(options), jdk);
  const Request& request = jvm.request;
  require_agreement(run, header, request);
  if (request.flags.promotion_estimator != kHotSpotEstimator || !request.flags.estimator_parameters.empty()) {
    throw InputError(
        "the JVM that wrote a log had HotSpot's estimator; `gcsim log --estimators` gives its promotions to others");
  }
  Options selecting = collector_options(run, request, jvm);
  std::erase_if(selecting, [&](const std::string& option) { return std::ranges::count(options, option) > 0; });
  options.insert(options.end(), selecting.begin(), selecting.end());
  try {
    add_options(jvm.request, lenient(selecting));
    ResolvedJvm resolved = resolve_jvm(request, machine_of(run));
    jvm.setup = resolved.setup;
    std::ranges::move(resolved.caveats, std::back_inserter(jvm.caveats));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: the options do not suit this log: {}", run.file, error.what()));
  }
  std::ranges::copy_if(options, std::back_inserter(jvm.options),
                       [&](const std::string& option) { return sets_modelled_flag(option, jdk); });
  choose_likeliest_setup(run, jvm);
  return jvm;
}

}  // namespace

const Jdk& jdk_of(const LoggedRun& run) {
  if (const unsigned earliest = run.dialect().earliest_profile; run.version.latest < earliest)
    return nearest_jdk(earliest);
  if (run.unified) {
    const auto may_have_written = [&](const Jdk& jdk) { return run.version.has(jdk.version); };
    const auto newest = std::find_if(jdks().rbegin(), jdks().rend(), may_have_written);
    return newest != jdks().rend() ? *newest : nearest_jdk(run.version.earliest);
  }
  // Of the JDKs that write the classic format, only the last names causes unasked.
  const auto names_cause = [](const LoggedCollection& each) { return each.cause == GcCause::allocation_failure; };
  return nearest_jdk(std::ranges::any_of(run.collections, names_cause) ? run.version.latest : run.version.earliest);
}

LoggedSetup setup_of(const LoggedRun& run, std::span<const std::string> user_options) {
  LoggedSetup jvm = setup_on(jdk_of(run), run, user_options);
  // Where a log does not name its JDK, the rules that it follows may.
  const unsigned by_rules = jvm.rules ? jvm.rules->jdk : jvm.setup.jdk.version;
  if (!run.unified || by_rules == jvm.setup.jdk.version || !run.version.has(by_rules)) return jvm;
  return setup_on(nearest_jdk(by_rules), run, user_options);
}

}  // namespace gcsim
