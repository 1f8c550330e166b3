#include "reports/suite/suite_table.h"

#include <algorithm>

#include <fmt/format.h>

#include "reports/suite/ratio.h"

namespace gcsim {
namespace {

struct RatioOfSetting {
  const SuiteSetting* setting;
  std::span<const std::string> axes;
  std::string_view baseline;
  std::string_view measure;
  Ratio ratio;
};

// A ratio goes through the host's logarithm, whose last bits must not reach a result.
std::optional<std::string> ratio_cell(std::optional<double> ratio) {
  return ratio ? std::optional{fmt::format("{:.10g}", *ratio)} : std::nullopt;
}

class SuiteTable : public Table<RatioOfSetting> {
  using Row = RatioOfSetting;

  template <std::optional<double> Estimate::*Part>
  static constexpr auto kGeomean = [](const Row& r) { return ratio_cell(r.ratio.geomean.*Part); };
  template <std::optional<CaseRatio> Ratio::*End>
  static constexpr auto kRatioAt =
      [](const Row& r) { return r.ratio.*End ? ratio_cell((r.ratio.*End)->ratio) : std::nullopt; };
  template <std::optional<CaseRatio> Ratio::*End>
  static constexpr auto kCaseAt = [](const Row& r) { return r.ratio.*End ? (r.ratio.*End)->where->name() : ""; };

 public:
  explicit SuiteTable(std::span<const std::string> axes)
      : Table(kSuiteFile,
              "A study of [several workloads](suites.md) has a row for each measure and each setting of the axes other "
              "than `workload` and `heap_factor`. [Statistics](statistics.md#ratios-across-workloads) defines the "
              "ratios.") {
    const auto write = [](std::string& line, const Row& r, std::size_t nth) {
      line += r.setting->first.axis(r.axes[nth]);
    };
    for (std::size_t i = 0; i < axes.size(); ++i) insert(i, {axes[i], "As in `runs.csv`."}, write, i);
    // clang-format off
    add("measure", kMember<&Row::measure>, "A column of `runs.csv`.");
    add("geomean_ratio", kGeomean<&Estimate::mean>, "The geometric mean of its ratios to the baseline.");
    add("ci_low", kGeomean<&Estimate::low>, "The lower end of that mean's 95% confidence interval.");
    add("ci_high", kGeomean<&Estimate::high>, "Its upper end.");
    add("workloads", [](const Row& r) { return std::uint64_t{r.ratio.geomean.count}; }, "Those that have a ratio.");
    add("min_ratio", kRatioAt<&Ratio::least>, "The least ratio of one workload in one heap.");
    add("min_case", kCaseAt<&Ratio::least>, "That workload and heap.");
    add("max_ratio", kRatioAt<&Ratio::greatest>, "The greatest.");
    add("max_case", kCaseAt<&Ratio::greatest>, "Its workload and heap.");
    add("pairs", [](const Row& r) { return std::uint64_t{r.ratio.pairs}; },
        "Runs that completed, as did their baseline's.");
    add("pairs_with_zero", [](const Row& r) { return std::uint64_t{r.ratio.pairs_with_zero}; },
        "Those in which either value is 0, and which so have no ratio.");
    add("total", [](const Row& r) { return Rounded{r.ratio.total}; },
        "The sum of the measure over `pairs`, zeros included, in its own unit.");
    add("baseline_total", [](const Row& r) { return Rounded{r.ratio.baseline_total}; }, "The baseline's.");
    add("out_of_memory", [](const Row& r) { return std::uint64_t{r.setting->out_of_memory()}; },
        "Runs of this setting that did not complete.");
    add("baseline_out_of_memory", [](const Row& r) { return std::uint64_t{r.setting->out_of_memory(&RunPair::baseline)}; },
        "The baseline's.");
    add("baseline", kMember<&Row::baseline>, "Its values of the axes.");
    // clang-format on
  }
};

}  // namespace

TableInfo suite_columns(std::span<const std::string> axes) { return SuiteTable(axes).info(); }

void write_suite(const Suite& suite, const TextSink& sink) {
  const SuiteTable table(suite.axes);
  sink(table.info().header());
  for (const SuiteSetting& setting : suite.settings) {
    std::string baseline;
    for (const std::string& axis : suite.axes)
      baseline +=
          fmt::format("{}{}={}", baseline.empty() ? "" : "; ", axis, suite.settings[setting.baseline].first.axis(axis));
    std::string text;
    for (const AnyMeasure& measure : kMeasures.all()) {
      const RatioOfSetting row{&setting, suite.axes, baseline, measure.name, ratio_of(setting.cases, measure)};
      if (row.ratio.pairs > 0 || setting.first.has(measure)) table.append_row(text, "", row);
    }
    sink(text);
  }
}

}  // namespace gcsim
