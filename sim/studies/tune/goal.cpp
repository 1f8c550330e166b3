#include "sim/studies/tune/goal.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/nearest_name.h"
#include "reports/tables/runs_table.h"
#include "reports/text/readable.h"
#include "reports/text/to_number.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

std::string_view without_blanks(std::string_view text) {
  const auto stripped = absl::StripAsciiWhitespace({text.data(), text.size()});
  return {stripped.data(), stripped.size()};
}

std::optional<double> plain_number(std::string_view text) {
  const std::optional<double> number = to_number<double>(text);
  return number && std::isfinite(*number) && *number >= 0 ? number : std::nullopt;
}

}  // namespace

std::vector<GoalColumn> GoalColumn::all() {
  std::vector<GoalColumn> columns{heap()};
  for (const AnyMeasure& measure : kMeasures.all()) columns.emplace_back(measure);
  return columns;
}

GoalColumn GoalColumn::named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const GoalColumn column : all()) {
    if (column.name() == name) return column;
    names.emplace_back(column.name());
  }
  throw InputError(
      fmt::format("expected a measure, such as {}, not \"{:.100}\"{}", kUsualGoals, name, suggest_name(name, names)));
}

const std::string& GoalColumn::name() const { return is_heap() ? kRuns.name_of(kRuns.max_heap) : measure_->name; }

std::string_view GoalColumn::meaning() const {
  return is_heap() ? kRuns.info().columns[kRuns.max_heap.index].meaning : measure_->meaning;
}

std::string GoalColumn::title() const {
  const Measures& m = kMeasures;
  const std::array<std::pair<GoalColumn, const char*>, 8> titles{{
      {heap(), "heap size"},
      {GoalColumn(m.pause_total), "total pause time"},
      {GoalColumn(m.pause_max), "longest pause"},
      {GoalColumn(m.gc_percent), "share of time paused"},
      {GoalColumn(m.elapsed), "elapsed time"},
      {GoalColumn(m.promoted), "promoted data"},
      {GoalColumn(m.promotion_failures), "failed promotions"},
      {GoalColumn(m.evacuation_failures), "failed evacuations"},
  }};
  for (const auto& [column, words] : titles) {
    if (column == *this) return words;
  }
  return absl::StrReplaceAll(name(), {{"_ns", ""}, {"_percent", ""}, {"_", " "}});
}

std::string GoalColumn::subject() const { return (holds<std::uint64_t>() ? "the number of " : "the ") + title(); }

bool GoalColumn::is_better_high() const { return holds<Percent>() && measure_ != &kMeasures.gc_percent.any(); }

double GoalColumn::of(const TriedRun& run) const {
  return is_heap() ? as_number(run.heap) : run.measures.at(measure_->index).value_or(is_better_high() ? 100 : 0);
}

double GoalColumn::of(const TriedRun& run, double pause_factor) const {
  const double value = of(run);
  if (!is_timed()) return value;
  if (measure_ == &kMeasures.elapsed.any()) {
    return value + (pause_factor - 1) * GoalColumn(kMeasures.pause_total).of(run);
  }
  return is_better_high() ? value - (pause_factor - 1) * (100 - value) : pause_factor * value;
}

std::string GoalColumn::readable(double value) const {
  if (holds<Duration>()) return readable_time(value);
  if (holds<Percent>()) return fmt::format("{:.4g}%", value);
  return holds<Bytes>() ? readable_size(value) : readable_number(value);
}

double GoalColumn::parse(std::string_view text) const {
  if (holds<Percent>() && text.ends_with('%')) text.remove_suffix(1);
  if (const std::optional<double> number = plain_number(text); number && (!holds<Percent>() || *number <= 100)) {
    constexpr double kShortestMeant = 10'000;
    if (holds<Duration>() && *number > 0 && *number < kShortestMeant)
      throw InputError(fmt::format("a time without a unit is in nanoseconds; did you mean {}ms?", text));
    return *number;
  }
  if (holds<Duration>()) return as_number(to_duration(parse_time(text)));
  if (holds<Bytes>()) return as_number(parse_size(text));
  throw InputError(fmt::format("expected {} for {}, not \"{:.100}\"",
                               holds<Percent>() ? "a percentage from 0 to 100" : "a number", name(), text));
}

Requirement Requirement::parse(std::string_view text) {
  const std::size_t sign = std::min(text.find("<="), text.find(">="));
  if (sign == std::string_view::npos) {
    throw InputError(
        fmt::format("expected COLUMN<=VALUE or COLUMN>=VALUE, {}, such as 'pause_max_ns<=20ms'; not \"{:.100}\"",
                    text.find_first_of("<>=") == std::string_view::npos ? "in quotes" : "with both signs", text));
  }
  const GoalColumn column = GoalColumn::named(without_blanks(text.substr(0, sign)));
  return {column, column.parse(without_blanks(text.substr(sign + 2))), text[sign] == '>'};
}

double Requirement::strain(const TriedRun& run, double pause_factor) const {
  // So that a limit of 0 has a ratio too.
  const auto ratio = [](double more, double less) { return (more + 1e-3) / (less + 1e-3); };
  const double value = column.of(run, is_floor == column.is_better_high() ? pause_factor : 1);
  if (!is_floor) return ratio(value, limit);
  return column.is_better_high() ? ratio(100 - value, 100 - limit) : ratio(limit, value);
}

std::string Requirement::readable() const {
  return fmt::format("{} at {} or {}", column.subject(), column.readable(limit), is_floor ? "more" : "less");
}

bool TuningGoal::names_heap() const {
  return minimized.is_heap() || std::ranges::any_of(requirements, &GoalColumn::is_heap, &Requirement::column);
}

bool TuningGoal::requires_times() const {
  return std::ranges::any_of(requirements, &GoalColumn::is_timed, &Requirement::column);
}

bool TuningGoal::is_met_by(const TriedRun& run) const { return run.completed() && failed_by(run) == nullptr; }

const Requirement* TuningGoal::failed_by(const TriedRun& run) const {
  const auto found = std::ranges::find_if(requirements, [&](const Requirement& each) { return !each.is_met_by(run); });
  return found == requirements.end() ? nullptr : &*found;
}

std::string TuningGoal::readable() const {
  std::vector<std::string> required(requirements.size());
  std::ranges::transform(requirements, required.begin(), &Requirement::readable);
  return fmt::format("minimize {}{}", minimized.subject(), required.empty() ? "" : ", with " + readable_list(required));
}

GoalColumn column_to_minimize(std::string_view name) {
  const GoalColumn column = GoalColumn::named(name);
  if (column.is_better_high()) {
    throw InputError(fmt::format("more {0} is better; minimize gc_percent, or give --require '{0}>=VALUE'", name));
  }
  return column;
}

}  // namespace gcsim
