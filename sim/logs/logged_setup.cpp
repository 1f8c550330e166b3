#include "sim/logs/logged_setup.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/flags/heap_sizing.h"
#include "model/flags/options.h"
#include "model/flags/resolve.h"
#include "model/input_error.h"
#include "sim/logs/log_replay.h"

namespace gcsim {
namespace {

bool sets_modelled_flag(const std::string& option, const Jdk& jdk) {
  const std::vector<std::string> alone{option, std::string(kIgnoreUnknownOption)};
  return !parse_options(alone, jdk).given_flags.empty();
}

// The header may be that of any vendor's JVM, so flags that gcsim does not know pass in silence.
std::vector<std::string> header_options(const LoggedRun& run, const Jdk& jdk, std::vector<std::string>& warnings) {
  std::vector<std::string> options;
  for (const std::string& option : run.options) {
    try {
      if (sets_modelled_flag(option, jdk)) options.push_back(option);
    } catch (const InputError& error) {
      warnings.push_back(fmt::format("{}: left out of the header: {}", run.file, error.what()));
    }
  }
  try {
    // A header names any collector but a small machine's default, which is Serial.
    const CollectorKind named = resolve_jvm(options, jdk, {.processors = 1}).setup.collector;
    if (options.empty() || named == run.collector.value_or(named)) return options;
    warnings.push_back(run.file + ": the header is of another collector than the log, and is left out");
  } catch (const InputError& error) {
    warnings.push_back(fmt::format("{}: the header is left out: {}", run.file, error.what()));
  }
  return {};
}

std::vector<std::string> collector_options(const LoggedRun& run, const Flags& asked,
                                           std::vector<std::string>& warnings) {
  // Until the old generation is collected, a log does not name it.
  const bool either_old = !asked.use_conc_mark_sweep_gc && !asked.use_par_new_gc && run.par_new;
  if (!run.collector && either_old) {
    warnings.push_back(
        run.file +
        ": the log does not name the old generation; CMS is assumed, and -XX:+UseParNewGC would say Serial's");
  }
  switch (
      run.collector.value_or(asked.use_conc_mark_sweep_gc || either_old ? CollectorKind::cms : CollectorKind::serial)) {
    case CollectorKind::serial: return {run.par_new ? "-XX:+UseParNewGC" : "-XX:+UseSerialGC"};
    case CollectorKind::parallel:
      if (run.serial_old) return {"-XX:+UseParallelGC", "-XX:-UseParallelOldGC"};
      return {"-XX:+UseParallelGC"};
    case CollectorKind::cms: break;
  }
  const bool any_young = std::ranges::any_of(run.collections, &LoggedCollection::is_young);
  if (any_young && !run.par_new) return {"-XX:+UseConcMarkSweepGC", "-XX:-UseParNewGC"};
  return {"-XX:+UseConcMarkSweepGC"};
}

Bytes largest_capacity(const LoggedRun& run, OccupancyChange LoggedCollection::*generation) {
  Bytes largest;
  for (const LoggedCollection& each : run.collections) largest = std::max(largest, (each.*generation).capacity);
  return largest;
}

// A young collection that ran shows that the old generation could have grown by what the JVM expected to promote.
class LeastOldLimit final : public Listener {
 public:
  void on_collection(const CollectionRecord& collection) override {
    if (collection.attempt)
      limit = std::max(limit, collection.old_before + std::min(expected_, collection.attempt->young_used));
    expected_ = collection.padded_avg_promoted;
  }

  Bytes limit;

 private:
  Bytes expected_;
};

// An old generation that grew, and never refused or failed a promotion, need not have reached its limit.
bool may_grow_further(const LoggedRun& run, const JvmSetup& setup) {
  return setup.collector != CollectorKind::parallel && setup.geometry.old.initial < setup.geometry.old.max &&
         std::ranges::none_of(run.collections, [](const LoggedCollection& each) {
           return each.young_step == YoungStep::refused || each.promotion_failed;
         });
}

}  // namespace

const Jdk& jdk_of(const LoggedRun& run) {
  if (run.unified) return kJdk8;
  // JDK 8 is the first to name causes unasked.
  const bool names_causes = std::ranges::any_of(
      run.collections, [](const LoggedCollection& each) { return each.cause == GcCause::allocation_failure; });
  return run.jdk.value_or(names_causes ? kJdk8.version : kJdk7.version) >= kJdk8.version ? kJdk8 : kJdk7;
}

LoggedSetup setup_of(const LoggedRun& run, std::span<const std::string> user_options) {
  const Jdk& jdk = jdk_of(run);
  LoggedSetup result;
  std::vector<std::string>& options = result.options = header_options(run, jdk, result.warnings);
  options.insert(options.end(), user_options.begin(), user_options.end());
  const Request request = parse_options(options, jdk);
  if (request.flags.promotion_estimator != kHotSpotEstimator || !request.flags.estimator_parameters.empty()) {
    throw InputError(
        "the JVM that wrote a log had HotSpot's estimator; `gcsim log --estimators` gives its promotions to others");
  }
  std::erase_if(options, [&](const std::string& option) { return !sets_modelled_flag(option, jdk); });
  for (const std::string& option : collector_options(run, request.flags, result.warnings)) {
    if (std::ranges::count(options, option) == 0) options.push_back(option);
  }
  try {
    const ResolvedJvm jvm = resolve_jvm(options, jdk, {.memory = run.memory.value_or(Machine{}.memory)});
    result.setup = jvm.setup;
    result.warnings.insert(result.warnings.end(), request.warnings.begin(), request.warnings.end());
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: the options do not suit this log: {}", run.file, error.what()));
  }

  HeapGeometry& heap = result.setup.geometry;
  const Bytes old_seen = largest_capacity(run, &LoggedCollection::old);
  // Under CMS, the young generation's default size depends on processors that the log does not count.
  const bool young_is_known = result.setup.collector != CollectorKind::cms || request.gives(&Flags::max_new_size) ||
                              request.gives(&Flags::new_ratio) || request.gives(&Flags::parallel_gc_threads);
  result.heap_is_stated = request.gives(&Flags::max_heap_size) && young_is_known && old_seen <= heap.old.max;
  if (!result.heap_is_stated) {
    const LoggedCollection& first = run.collections.front();
    heap.young = {first.young.capacity, first.young.capacity, largest_capacity(run, &LoggedCollection::young)};
    heap.old = {first.old.capacity, first.old.capacity, old_seen};
    if (may_grow_further(run, result.setup)) {
      LeastOldLimit least;
      replay_log(run, result.setup, least);
      heap.old.max = std::max(old_seen, align_up(least.limit, kSpaceAlignment));
    }
  }
  return result;
}

}  // namespace gcsim
