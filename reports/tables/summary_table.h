#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "reports/measures/intervals.h"
#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

struct MeasureOfSetting {
  RunRow first_run;
  std::span<const std::string> axes{};
  std::string_view measure;
  Estimate value;
  std::optional<double> min{};
  std::optional<double> max{};
  Estimate difference;
};

// The columns of summary.csv other than the axes, which follow `collector`.
class SummaryTable : public Table<MeasureOfSetting> {
  using Row = MeasureOfSetting;

  template <Estimate Row::*Whole, std::optional<double> Estimate::*Part>
  static constexpr auto kPart = [](const Row& r) {
    const std::optional<double>& part = r.*Whole.*Part;
    return part ? std::optional{Rounded{*part}} : std::nullopt;
  };

 public:
  SummaryTable();

  // The whole table, to write.
  [[nodiscard]] Table<Row> with_axes(std::span<const std::string> axes) const;

  // clang-format off
  Count setting = add("setting", [](const Row& r) { return r.first_run[kRuns.setting]; },
      "As in `runs.csv`.");
  Of<std::string_view> collector = add("collector", [](const Row& r) { return r.first_run.get(kRuns.collector).name; },
      "As in `runs.csv`.");
  Of<std::string_view> measure = add("measure", kMember<&Row::measure>,
      "A column of `runs.csv`, or `out_of_memory`.");
  Count runs = add("runs", [](const Row& r) { return std::uint64_t{r.value.count}; },
      "Those that count towards it.");
  Of<Rounded> mean = add("mean", kPart<&Row::value, &Estimate::mean>,
      "For `locked_in` and `out_of_memory`, the share of runs from 0 to 1.");
  Of<Rounded> low = add("ci_low", kPart<&Row::value, &Estimate::low>,
      "The lower end of the mean's 95% confidence interval.");
  Of<Rounded> high = add("ci_high", kPart<&Row::value, &Estimate::high>,
      "Its upper end.");
  Of<Rounded> deviation = add("stddev", kPart<&Row::value, &Estimate::deviation>,
      "The sample's standard deviation.");
  Of<double> min = add("min", kMember<&Row::min>,
      "The least value.");
  Of<double> max = add("max", kMember<&Row::max>,
      "The greatest.");
  Count baseline_setting = add("baseline_setting", [](const Row& r) { return r.first_run[kRuns.baseline_setting]; },
      "The setting that it is compared with.");
  Count pairs = add("pairs", [](const Row& r) { return std::uint64_t{r.difference.count}; },
      "Replications in which both have a value.");
  Of<Rounded> difference = add("difference", kPart<&Row::difference, &Estimate::mean>,
      "The mean of this setting's value less the baseline's, pair by pair.");
  Of<Rounded> difference_low = add("difference_ci_low", kPart<&Row::difference, &Estimate::low>,
      "The lower end of its 95% confidence interval.");
  Of<Rounded> difference_high = add("difference_ci_high", kPart<&Row::difference, &Estimate::high>,
      "Its upper end.");
  // clang-format on
};

extern const SummaryTable kSummary;

void write_summary(const StudyInfo& study, RunRows runs, const TextSink& sink);

}  // namespace gcsim
