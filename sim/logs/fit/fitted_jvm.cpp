#include "sim/logs/fit/fitted_jvm.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>

#include "model/flags/flag_readers.h"
#include "model/flags/heap_sizing.h"
#include "model/flags/java_size.h"
#include "model/flags/options.h"
#include "model/flags/resolve.h"
#include "model/input_error.h"

namespace gcsim {
namespace {

using Options = std::vector<std::string>;

struct YoungShape {
  Bytes size;
  Bytes survivor;
};

// The log's capacity is that of eden and one survivor space, and eden is full when the fullest collection starts.
// That one may have had objects allocated in the survivor space too, which holds at least what survived.
YoungShape young_shape(const LoggedRun& run, Bytes capacity, Bytes alignment) {
  Bytes eden;
  Bytes survivors;
  for (std::size_t i = 0; i < run.collections.size(); ++i) {
    const LoggedCollection& before = run.collections[i == 0 ? 0 : i - 1];
    if (before.young.capacity != capacity || (i == 0 && !run.begins_at_jvm_start())) continue;
    if (before.is_completed_young()) survivors = std::max(survivors, before.young.after);
    // A full collection logs the capacity as it was before resizing.
    if (!before.is_young() && run.collections[i].young.capacity != capacity) continue;
    eden = std::max(eden, excess(run.collections[i].young.before, i == 0 ? Bytes{} : before.young.after));
  }
  const Bytes survivor = eden < capacity / 2 ? capacity / 9 : excess(capacity + 2 * kKiB, eden);
  const Bytes aligned = std::max({align_down(survivor, alignment), align_up(survivors, alignment), alignment});
  return {capacity + aligned, aligned};
}

Options guess_sizes(const LoggedRun& run, const LoggedSetup& logged) {
  const bool parallel = logged.setup.collector == CollectorKind::parallel;
  const Bytes alignment = parallel ? kParallelAlignment : kSpaceAlignment;
  const HeapGeometry& seen = logged.setup.geometry;
  const YoungShape first = young_shape(run, seen.young.initial, alignment);
  const YoungShape largest = young_shape(run, seen.young.max, alignment);
  Options options{"-Xms" + java_size(first.size + seen.old.initial), "-Xmx" + java_size(largest.size + seen.old.max)};
  const bool fixed = std::ranges::all_of(
      run.collections, [&](const LoggedCollection& each) { return each.young.capacity == seen.young.max; });
  if (fixed) {
    options.push_back("-Xmn" + java_size(first.size));
    if (parallel) options.emplace_back("-XX:-UseAdaptiveSizePolicy");
  } else {
    options.insert(options.end(),
                   {"-XX:NewSize=" + java_size(first.size), "-XX:MaxNewSize=" + java_size(largest.size)});
  }
  const Bytes by_default = parallel ? parallel_survivor_size(first.size, Flags{}.initial_survivor_ratio)
                                    : serial_survivor_size(first.size, Flags{}.survivor_ratio);
  if (first.survivor != by_default && (fixed || !parallel)) {
    options.push_back(fmt::format("-XX:SurvivorRatio={}", std::max<std::uint64_t>(first.size / first.survivor, 3) - 2));
  }
  return options;
}

// Workers keep the processors about as busy as there are of them.
std::optional<unsigned> guess_workers(const LoggedRun& run) {
  Duration cpu{};
  Duration paused{};
  for (const LoggedCollection& each : run.collections) {
    if (!each.is_young()) continue;
    cpu += each.cpu;
    paused += each.length;
  }
  if (cpu == Duration{} || paused == Duration{}) return std::nullopt;
  return static_cast<unsigned>(std::clamp(std::ceil(to_seconds(cpu) / to_seconds(paused) - 0.1), 1.0, 64.0));
}

bool starts_alike(const Options& options, const JvmSetup& wanted) {
  try {
    const JvmSetup setup = resolve_jvm(options, wanted.jdk, wanted.machine).setup;
    return std::ranges::all_of(flag_table(), [&](const FlagSpec& flag) {
      return flag.name.starts_with("Print") || flag.value_in(setup.flags) == flag.value_in(wanted.flags);
    });
  } catch (const InputError&) {
    return false;
  }
}

// A header also lists what the JVM chose for itself. Given as options, those would hold when a user varies the rest.
void drop_redundant(Options& options, const JvmSetup& setup) {
  for (std::size_t i = options.size(); i-- > 0;) {
    Options fewer = options;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    const bool fixes_heap =
        options[i].starts_with("-Xms") && setup.flags.initial_heap_size == setup.flags.max_heap_size;
    const bool is_landmark = fixes_heap || options[i].starts_with("-Xmx") || options[i].starts_with("-Xmn") ||
                             (options[i].starts_with("-XX:+Use") && options[i].ends_with("GC"));
    if (!is_landmark && starts_alike(fewer, setup)) options = std::move(fewer);
  }
}

// As people write them. A header does not tell -Xms from InitialHeapSize, but it is -Xms that they give.
Options with_short_sizes(const Options& options, const Jdk& jdk) {
  const Request request = parse_options(options, jdk);
  const Flags& flags = request.flags;
  Options sizes;
  if (request.gives(&Flags::initial_heap_size)) sizes.push_back("-Xms" + java_size(flags.initial_heap_size));
  if (request.gives(&Flags::max_heap_size)) sizes.push_back("-Xmx" + java_size(flags.max_heap_size));
  if (flags.new_size == flags.max_new_size) {
    sizes.push_back("-Xmn" + java_size(flags.new_size));
  } else {
    if (request.gives(&Flags::new_size)) sizes.push_back("-XX:NewSize=" + java_size(flags.new_size));
    if (request.gives(&Flags::max_new_size)) sizes.push_back("-XX:MaxNewSize=" + java_size(flags.max_new_size));
  }
  const std::set<std::string_view> said = parse_options(sizes, jdk).given_flags;
  std::ranges::copy_if(options, std::back_inserter(sizes), [&](const std::string& option) {
    return !std::ranges::includes(said, flags_set_by(option, jdk));
  });
  return sizes;
}

}  // namespace

FittedJvm fit_jvm(const LoggedRun& run, const LoggedSetup& logged) {
  const Jdk& jdk = logged.setup.jdk;
  const Request stated = parse_options(logged.options, jdk);
  FittedJvm jvm{.sizes_are_guessed = !stated.gives(&Flags::max_heap_size)};
  if (jvm.sizes_are_guessed) jvm.options = guess_sizes(run, logged);
  if (run.max_tenuring_threshold)
    jvm.options.push_back(fmt::format("-XX:MaxTenuringThreshold={}", std::min(*run.max_tenuring_threshold, kMaxAge)));
  jvm.options.insert(jvm.options.end(), logged.options.begin(), logged.options.end());

  Machine machine = logged.setup.machine;
  jvm.workers_are_guessed =
      collector_reads(logged.setup, flag_of(&Flags::parallel_gc_threads)) && !stated.gives(&Flags::parallel_gc_threads);
  if (jvm.workers_are_guessed) machine.processors = guess_workers(run).value_or(machine.processors);
  // CMS sizes its young generation by its workers, so a wrong guess of them must not.
  if (!jvm.sizes_are_guessed && !logged.heap_is_stated && !stated.gives(&Flags::max_new_size)) {
    jvm.options.push_back("-XX:MaxNewSize=" +
                          java_size(young_shape(run, logged.setup.geometry.young.max, kSpaceAlignment).size));
  }

  jvm.options = with_short_sizes(jvm.options, jdk);
  drop_redundant(jvm.options, resolve_jvm(jvm.options, jdk, machine).setup);
  jvm.setup = resolve_jvm(jvm.options, jdk, machine).setup;
  return jvm;
}

}  // namespace gcsim
