#include "sim/scenario/sweep.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reports/tables/csv.h"
#include "sim/scenario/limits.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

using json::Kind;
using json::Node;
using Values = std::vector<AxisValue>;

struct Range {
  std::optional<Node> from;
  std::optional<Node> to;
  std::optional<Node> step;
  std::optional<double> factor;
};

// How the ends of a range become numbers, and its values become JSON again.
struct Scale {
  double (*read)(const Node&);
  Node (*write)(const Node& place, double);
};

constexpr Scale kNumbers{
    [](const Node& node) { return json::number(-0x1p53, 0x1p53).read(node); },
    [](const Node& place, double value) {
      // To 12 digits, so that 0.1 + 0.2 is 0.3.
      return place.holding(value == std::floor(value) ? fmt::format("{:.0f}", value) : fmt::format("{:.12g}", value));
    }};
constexpr Scale kSizes{[](const Node& node) { return static_cast<double>(json::size().read(node).count); },
                       [](const Node& place, double value) {
                         return place.holding(spell(Bytes{static_cast<std::uint64_t>(std::llround(value))}));
                       }};
constexpr Scale kTimes{
    [](const Node& node) { return static_cast<double>(json::fine_duration({1ULL << 62}).read(node).count); },
    [](const Node& place, double value) {
      return place.holding(spell(Picoseconds{static_cast<std::uint64_t>(std::llround(value))}));
    }};

const Scale& scale_of(const Node& end) {
  if (end.kind() != Kind::text) return kNumbers;
  try {
    parse_time(end.spelling());
    return kTimes;
  } catch (const InputError&) {
    return kSizes;
  }
}

// A workload that was given by a name keeps that.
AxisValue labelled_by_itself(const Node& value) {
  const bool is_program = value.kind() == Kind::object && value.member("workload");
  return {value, (is_program ? value.member("name") : std::nullopt).value_or(value).spelling()};
}

Values expand(const Range& range) {
  const Scale& scale = scale_of(range.to->kind() == Kind::text ? *range.to : *range.from);
  if (range.step && range.factor) throw InputError("expected a step or a factor, not both");
  if (!range.step && !range.factor && &scale != &kNumbers) throw InputError("sizes and times need a step or a factor");
  const double from = scale.read(*range.from);
  const double to = scale.read(*range.to);
  const double step = range.step ? scale.read(*range.step) : 1;
  if (to < from) range.to->fail_expecting("a value that is not below `from`");
  if (step <= 0) range.step->fail_expecting("a step above 0");
  if (range.factor && from <= 0) range.from->fail_expecting("a value above 0, for the factor to multiply");

  const double end = to + 1e-9 * (range.factor ? to : step);  // `to` is included in spite of rounding.
  Values values;
  for (double value = from; value <= end;) {
    if (values.size() == limits::kRuns || (!range.factor && (to - from) / step >= limits::kRuns)) {
      throw InputError(fmt::format("too many values; the limit of a study is {} runs", limits::kRuns));
    }
    const Node node = scale.write(*range.from, value);
    values.push_back({node, node.spelling()});
    value = range.factor ? value * *range.factor : from + step * static_cast<double>(values.size());
  }
  return values;
}

json::Type<Values> values_type() {
  const auto end = json::anything("a number, a size or a time");
  const auto range = json::object<Range>(
      "range", "The values of an axis, from one end to the other.",
      {json::required("from", &Range::from, end, "The first value."),
       json::required("to", &Range::to, end, "No value is above this one, which is included."),
       json::optional("step", &Range::step, end, "What is added each time.", "1"),
       json::optional("factor", &Range::factor, json::number(1.001, 1e6), "Multiplies each time, instead of a step.")});
  const auto listed = [](const std::vector<Node>& nodes) {
    Values values;
    for (const Node& node : nodes) values.push_back(labelled_by_itself(node));
    return values;
  };
  const auto labelled = [](const std::vector<std::pair<std::string, Node>>& members) {
    Values values;
    for (const auto& [label, node] : members) values.push_back({node, label});
    if (values.empty()) throw InputError("expected at least one value");
    return values;
  };
  const auto value = json::anything("a value");
  return json::one_of<Values>("", "",
                              {json::convert(json::list(value, 1), listed), json::convert(range, expand),
                               json::convert(json::dictionary(value), labelled)});
}

Axis read_axis(const json::Type<Values>& type, const std::string& key, const Node& node) {
  // Elsewhere a misspelt range would pass for labels.
  const bool takes_labels = key == "options" || key == "flags" || key == "workload";
  if (node.kind() == Kind::object && !takes_labels) json::check_keys(*type.form->parts[1], node);

  Axis axis{node, axis_names(key), {}};
  std::set<std::string> seen;
  for (AxisValue& value : type.read(node)) {
    // Reports tell settings apart by their cells, in which "a,b" is "a;b".
    if (const auto [cell, is_new] = seen.insert(as_cell_text(value.label)); !is_new) {
      value.value.fail(fmt::format("the axis has {:.60} twice, as the tables would spell it", *cell));
    }
    std::vector<AxisValue>& point = axis.points.emplace_back();
    if (axis.names.size() == 1) {
      point.push_back(std::move(value));
      continue;
    }
    if (value.value.kind() != Kind::list || value.value.items().size() != axis.names.size()) {
      value.value.fail_expecting(fmt::format("a list of {} values, one for each name", axis.names.size()));
    }
    for (const Node& item : value.value.items()) point.push_back(labelled_by_itself(item));
  }
  return axis;
}

std::vector<std::pair<std::string, Node>> unchecked_axes(const Node& scenario) {
  const std::optional<Node> sweep = scenario.member("sweep");
  if (!sweep || sweep->kind() != Kind::object) return {};
  return sweep->members();
}

}  // namespace

std::vector<std::string> axis_names(const std::string& key) {
  std::vector<std::string> names = absl::StrSplit(key, ',');
  for (std::string& name : names) absl::StripAsciiWhitespace(&name);
  return names;
}

bool is_swept(const Node& scenario, std::string_view name) {
  return std::ranges::any_of(unchecked_axes(scenario),
                             [&](const auto& axis) { return std::ranges::count(axis_names(axis.first), name) > 0; });
}

std::vector<std::pair<Node, Json*>> swept_values(const Node& scenario, std::string_view name, Json& copy) {
  std::vector<std::pair<Node, Json*>> found;
  for (const auto& [key, axis] : unchecked_axes(scenario)) {
    const std::vector<std::string> names = axis_names(key);
    const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (place == names.size()) continue;
    Json& values = copy["sweep"][key];
    if (axis.kind() == Kind::object && names.size() == 1) {
      for (const auto& [label, value] : axis.members()) found.emplace_back(value, &values[label]);
    }
    if (axis.kind() != Kind::list) continue;
    for (std::size_t i = 0; const Node& point : axis.items()) {
      Json& copied = values[i++];
      if (names.size() == 1) found.emplace_back(point, &copied);
      if (names.size() > 1 && copied.is_array() && copied.size() > place)
        found.emplace_back(point.items()[place], &copied[place]);
    }
  }
  return found;
}

json::Type<std::vector<Axis>> sweep_type() {
  const json::Type<Values> values = values_type();
  return {json::dictionary(values).form, [values](const Node& node) {
            std::vector<Axis> axes;
            double settings = 1;
            std::size_t names = 0;
            for (const auto& [key, each] : node.members()) {
              names += axis_names(key).size();
              if (names > limits::kAxes) node.fail(fmt::format("expected at most {} axes", limits::kAxes));
              axes.push_back(read_axis(values, key, each));
              settings *= static_cast<double>(axes.back().points.size());
              if (settings > limits::kRuns) {
                node.fail(
                    fmt::format("at least {:.0f} settings; the limit of a study is {} runs", settings, limits::kRuns));
              }
            }
            return axes;
          }};
}

}  // namespace gcsim
