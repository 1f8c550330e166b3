#include "sim/scenario/scenario.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "model/base/ids.h"
#include "model/base/limits.h"
#include "reports/tables/table_names.h"
#include "reports/text/readable.h"
#include "sim/scenario/limits.h"
#include "sim/workloads/generator.h"
#include "sim/workloads/vocabulary.h"

namespace gcsim {
namespace {

using json::optional;
using json::required;
using Options = std::vector<std::string>;

// At blanks, but not at those between quotes: -XX:OnOutOfMemoryError="kill -9 %p" is one option.
Options split_options(const std::string& text) {
  Options options(1);
  char open_quote = 0;
  for (const char c : text) {
    if (c == open_quote || (open_quote == 0 && (c == '"' || c == '\''))) {
      open_quote = open_quote == 0 ? c : '\0';
    } else if (open_quote == 0 && absl::ascii_isspace(c)) {
      options.emplace_back();
    } else {
      options.back() += c;
    }
  }
  if (open_quote != 0) throw InputError("a quotation mark is not closed");
  std::erase(options, "");
  return options;
}

// An item is one option, as it is for java, unless it is plainly several.
Options join_options(const Options& items) {
  Options options;
  for (const std::string& item : items) {
    const Options words = absl::StrSplit(item, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
    if (std::ranges::all_of(words, [](const std::string& word) { return word.starts_with('-'); })) {
      options.insert(options.end(), words.begin(), words.end());
    } else {
      options.push_back(item);
    }
  }
  return options;
}

json::Type<Machine> machine_type() {
  return json::object<Machine>(
      "machine", "The machine that the simulated JVM believes it runs on. It decides the JVM's defaults.",
      {optional("processors", &Machine::processors, json::whole_number<unsigned>(1, limits::kProcessors),
                "Decides the default collector and the number of GC workers."),
       optional("memory", &Machine::memory, json::size(16 * kMiB), "Decides the default heap size.")});
}

json::Type<WorkloadSource> trace_type() {
  std::vector<std::pair<std::string, TraceFormat>> formats;
  formats.reserve(kTraceFormatNames.size());
  for (const std::string_view name : kTraceFormatNames) formats.emplace_back(name, parse_trace_format(name));
  return json::object<WorkloadSource>(
      "trace", "A recorded program.",
      {required("trace", &WorkloadSource::trace, json::text(),
                "The file, relative to the scenario's; or a bundled one, such as `bundled:carts`."),
       optional("format", &WorkloadSource::format, json::choice(formats), "Needed only if the content is ambiguous.")});
}

json::Type<WorkloadSource> workload_type() {
  // It is checked now and read again for each pass: a sweep would otherwise hold kilobytes of histograms per setting.
  const auto generator = [](const json::Node& node) {
    const TraceInfo head = info_of(*generated_workload_type().read(node));
    return WorkloadSource{
        .generate = [node](std::uint64_t seed) { return generate(generated_workload_type().read(node), seed); },
        .description = node.spelling(),
        .head = head};
  };
  // ScenarioFile puts the workload in the place of its name, unless this scenario has itself been named so.
  const auto refuse = [](const std::string& /*name*/) -> WorkloadSource {
    throw InputError("a scenario that another one names must describe its workload, or give its `trace`");
  };
  return json::one_of<WorkloadSource>(
      "", "", {trace_type(), {generated_workload_type().form, generator}, json::convert(json::text(), refuse)});
}

json::Type<Comparison> comparison_type() {
  using Weight = std::optional<unsigned>;
  const auto weight = json::one_of<Weight>(
      "", "", {json::as<Weight>(json::whole_number<unsigned>(0, 100)), json::choice<Weight>({{"default", Weight{}}})});
  return json::object<Comparison>(
      "compare", "What `gcsim compare` varies, unless its options say otherwise.",
      {optional("weights", &Comparison::weights, json::list(weight, 1),
                "The first is the baseline. `default` is each collector's own.", "[10, 50, 90]"),
       optional("collectors", &Comparison::collectors, json::list(collector_type(), 1),
                "Each runs under its own weight flag. Without this, all that keep a promotion average do, and G1 if "
                "the scenario asks for it."),
       optional("jdks", &Comparison::jdks, json::list(jdk_type(), 1),
                "To put [side by side](jdks.md), in place of the scenario's own.")});
}

// ScenarioFile puts a file's content in the place of its name, so one that gets here is the value of an axis.
json::Type<CostChoice> costs_or_file_type() {
  const auto refuse = [](const std::string& /*file*/) -> CostChoice {
    throw InputError("an axis takes objects, not files");
  };
  return json::one_of<CostChoice>("", "", {costs_type(), json::convert(json::text(), refuse)});
}

json::Type<std::vector<std::string>> tables_type() {
  std::vector<std::pair<std::string, std::string>> names;
  names.reserve(kDetailTables.size());
  for (const Detail detail : kDetailTables) names.emplace_back(name_of(detail), name_of(detail));
  return json::list(json::choice(names));
}

}  // namespace

json::Type<Options> jvm_options_type() {
  return json::one_of<Options>(
      "", "", {json::convert(json::list(json::text()), join_options), json::convert(json::text(), split_options)});
}

json::Type<unsigned> jdk_type() { return json::whole_number<unsigned>(JdkSpan::kOldest, kLatestJdkVersion); }

json::Type<CollectorKind> collector_type() {
  std::vector<std::pair<std::string, CollectorKind>> names;
  names.reserve(collectors().size());
  for (const CollectorKind kind : collectors()) names.emplace_back(kind->name, kind);
  return json::choice(names);
}

const json::Type<Scenario>& scenario_type() {
  static const auto type = json::object<Scenario>(
      "scenario", "A program, a JVM to run it on, and what to vary.",
      {optional("version", &Scenario::version, json::whole_number<unsigned>(1, kScenarioVersion), "Of this format."),
       optional("$schema", &Scenario::schema, json::text(), "For editors: a file that `gcsim schema` wrote."),
       optional("name", &Scenario::name, json::text(), "Names the results. The default is the file's name."),
       optional("description", &Scenario::description, json::text(), "Shown in the report."),
       optional("caveats", &Scenario::caveats, json::list(json::text()),
                "Sentences on where this scenario departs from the real program or JVM. Every result repeats them."),
       optional("jdk", &Scenario::jdk_version, jdk_type(),
                "Whose rules and defaults hold. A recording that names its JDK makes that the default."),
       optional("machine", &Scenario::machine, machine_type(),
                "Never the host's. A recording that knows its processors makes them the default."),
       optional("flags", &Scenario::flags, jvm_options_type(),
                "JVM options, as `java` spells them. A later one overrides an earlier one."),
       optional(
           "allow_unmodelled", &Scenario::allow_unmodelled, json::boolean(),
           "Runs, with a caveat, where a flag that is not modelled would be refused. `--allow-unmodelled` sets it."),
       optional("collector", &Scenario::collector, collector_type(), "Replaces the collector that `flags` choose."),
       required(
           "workload", &Scenario::workload, workload_type(),
           "The program, or [the name](suites.md#naming-workloads) of a trace or a scenario that has it. A scenario "
           "that sweeps the workload may leave it out."),
       optional("seed", &Scenario::seed, json::whole_number(0, std::numeric_limits<std::int64_t>::max()),
                "Of a generated workload's first replication. Each further one takes the next."),
       optional("replications", &Scenario::replications, json::whole_number<unsigned>(1, limits::kRuns),
                "Runs of each setting. Every setting gets the same seeds."),
       optional("sweep", &Scenario::sweep, sweep_type(),
                "Axes, which are crossed. Each is named after a flag, a dotted path into the scenario, or `options`; "
                "names joined by commas move together."),
       optional("baseline", &Scenario::baseline, json::dictionary(json::anything("a value of that axis")),
                "Each setting is compared with the one that has these values and is otherwise the same. The default "
                "is the first setting, or for `compare` the first weight."),
       optional("compare", &Scenario::compare, comparison_type(), "Read by `gcsim compare` alone."),
       optional("heap_factor", &Scenario::heap_factor, json::number(0.1, 1000),
                "Sets -Xms and -Xmx to this multiple of the minimum heap."),
       optional("min_heap", &Scenario::min_heap, json::size(kMiB),
                "What `heap_factor` multiplies. The default is to search, as `gcsim minheap` does."),
       optional("costs", &Scenario::costs, costs_or_file_type(),
                "Changes the [costs](times.md). A string names a JSON file that holds the changes, relative to the "
                "scenario's."),
       optional(
           "tlab_refill", &Scenario::tlab_refill,
           json::choice<TlabRefillPath>({{"runtime", TlabRefillPath::runtime}, {"compiled", TlabRefillPath::compiled}}),
           "The code that handles a TLAB miss. Only the client compiler's path leaves fast waste."),
       optional("measure_dead_promotions", &Scenario::measure_dead_promotions, json::boolean(),
                "Fills `promoted_dead_bytes` and `died_after_promotion_bytes`, at the price of two walks of the whole "
                "heap at each young collection."),
       optional("finalizer_time", &Scenario::finalizer_time, json::duration(),
                "What the [finalizer thread](workloads.md#finalizers-and-soft-references) takes for one object."),
       optional("tables", &Scenario::tables, tables_type(),
                "The detailed tables to keep. The default depends on the number of runs, and leaves out `regions`.")});
  return type;
}

}  // namespace gcsim
