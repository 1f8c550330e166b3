#include "reports/explain/advised_changes.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "model/base/java_size.h"
#include "model/config/flag_table.h"
#include "model/config/heap_limits.h"

namespace gcsim::remedy {
namespace {

// What is added, in halves of the heap.
constexpr std::array<std::uint64_t, 3> kHalvesMore{1, 2, 6};

std::vector<std::string_view> young_sizes() { return {"NewSize", "MaxNewSize", "NewRatio"}; }

// `young_for` gives the young generation's size from its present one and what the heap gains.
Remedy heap_with(Bytes (*young_for)(Bytes young, Bytes gained)) {
  return [young_for](const JvmSetup& jvm) {
    const Bytes heap = jvm.geometry.max_heap();
    const bool is_fixed = jvm.flags.initial_heap_size >= heap;
    std::vector<AdvisedChange> steps;
    for (const std::uint64_t halves : kHalvesMore) {
      const Bytes more = align_up(heap * halves / 2, kHeapAlignment);
      std::vector<std::string>& options = steps.emplace_back().options;
      if (is_fixed) options.push_back("-Xms" + java_size(heap + more));
      options.push_back("-Xmx" + java_size(heap + more));
      if (young_for == nullptr) continue;
      options.push_back((is_fixed ? "-Xmn" : "-XX:MaxNewSize=") + java_size(young_for(jvm.geometry.young.max, more)));
    }
    return steps;
  };
}

}  // namespace

Remedy options(std::string options, std::vector<std::string_view> left_out) {
  AdvisedChange change{.left_out = std::move(left_out)};
  std::istringstream words(std::move(options));
  for (std::string word; words >> word;) change.options.push_back(word);
  return [change](const JvmSetup& /*jvm*/) { return std::vector{change}; };
}

Remedy with_options(Remedy remedy, std::string option) {
  return [remedy = std::move(remedy), option = std::move(option)](const JvmSetup& jvm) {
    std::vector<AdvisedChange> steps = remedy(jvm);
    for (AdvisedChange& step : steps) step.options.push_back(option);
    return steps;
  };
}

Remedy scaled(std::string_view flag, std::vector<double> factors) {
  return [&spec = *find_flag(flag), factors = std::move(factors)](const JvmSetup& jvm) {
    const double now = std::stod(spec.text_in(jvm.flags));
    std::vector<AdvisedChange> steps;
    for (const double factor : factors) {
      const double value = std::clamp(factor * now, factor > 0 ? 1.0 : 0.0, static_cast<double>(spec.range.max));
      const auto whole = static_cast<std::uint64_t>(std::min(value, 1e18));
      steps.push_back(
          {{spec.option(spec.type() == FlagType::bytes ? java_size(Bytes{whole}) : std::to_string(whole))}});
    }
    return steps;
  };
}

Remedy larger_heap() { return heap_with(nullptr); }

Remedy larger_old_generation() {
  return heap_with([](Bytes young, Bytes /*gained*/) { return young; });
}

Remedy larger_young_generation() {
  return heap_with([](Bytes young, Bytes gained) { return young + gained; });
}

Remedy smaller_young_generation() {
  return [](const JvmSetup& jvm) {
    std::vector<AdvisedChange> steps;
    for (const std::uint64_t parts : {2, 4, 8}) {
      const Bytes size = align_up(jvm.geometry.young.max / parts, 256 * kKiB);
      const bool has_regions = jvm.collector->has_regions;
      steps.push_back({{(has_regions ? "-XX:MaxNewSize=" : "-Xmn") + java_size(size)}, young_sizes()});
    }
    return steps;
  };
}

Remedy young_generation_of(std::string size) { return options("-Xmn" + std::move(size), young_sizes()); }

Remedy unsized_young_generation() { return options("", young_sizes()); }

Remedy committed_heap() {
  return
      [](const JvmSetup& jvm) { return std::vector<AdvisedChange>{{{"-Xms" + java_size(jvm.geometry.max_heap())}}}; };
}

Remedy sooner_clearing() { return scaled("SoftRefLRUPolicyMSPerMB", {0.1, 0}); }

}  // namespace gcsim::remedy
