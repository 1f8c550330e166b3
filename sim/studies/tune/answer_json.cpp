#include "sim/studies/tune/answer_json.h"

#include <array>

#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include "reports/study/accuracy.h"
#include "sim/system/json/json_node.h"

namespace gcsim {
namespace {

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

// A cell is a number, a word or empty.
Json row_json(const TriedRun& run) {
  const std::vector<std::string> cells = absl::StrSplit(run.row, absl::ByAnyChar(",\n"));
  Json row = Json::object();
  for (std::size_t i = 0; const ColumnInfo& column : tried_runs_table().info().columns) {
    const std::string& cell = cells.at(i++);
    const Json number = Json::parse(cell, nullptr, /*allow_exceptions=*/false);
    row[column.name] = cell.empty() ? Json() : number.is_number() ? number : Json(cell);
  }
  for (const std::string& axis : tried_axes()) row.erase(axis);
  return row;
}

Json real_json(const RealRun& real) {
  Json json{{"exit_status", real.status}};
  for (const AnyMeasure& measure : kMeasures.all()) {
    if (!real.run || measure.in_log == InLog::never) continue;
    const std::optional<double> value = real.run->measures[measure.index];
    const bool is_whole = value && *value == std::floor(*value) && *value >= 0;
    json[measure.name] = is_whole ? Json(static_cast<std::uint64_t>(*value)) : or_null(value);
  }
  json["caveats"] = real.caveats;
  return json;
}

}  // namespace

std::string answer_json(const Tuning& tuning, const std::optional<Confirmation>& confirmation) {
  constexpr std::array kVerdicts{"improved", "keep", "out_of_reach"};
  Json changes = Json::array();
  for (const FlagChange& change : tuning.changes) {
    changes.push_back({{"change", change.what},
                       {"effect", change.effect},
                       {"without", or_null(change.without)},
                       {"price", change.price.empty() ? Json() : Json(change.price)}});
  }
  Json margin;
  if (tuning.margin) {
    margin = {{"more_alive_share", tuning.margin->share},
              {"alive_bytes", tuning.margin->alive.count},
              {"beyond", tuning.margin->beyond.empty() ? Json() : Json(tuning.margin->beyond)},
              {"headroom", or_null(only_if(tuning.goal.requires_times(), tuning.margin->headroom))}};
  }
  Json json{{"goal", tuning.goal.readable()},
            {"verdict", kVerdicts.at(static_cast<std::size_t>(tuning.verdict))},
            {"options", tuning.answer.options},
            {"baseline_options", tuning.given.options},
            {"changes", changes},
            {"margin", margin},
            {"predicted", row_json(tuning.answer.run)},
            {"baseline", row_json(tuning.given.run)},
            {"runs", tuning.runs},
            {"origin", origin_with_times(tuning.study)},
            {"caveats", tuning.study.caveats}};
  if (confirmation) {
    json["confirmed"] = {{"baseline", real_json(confirmation->given)},
                         {"tuned", real_json(confirmation->answer.value_or(confirmation->given))}};
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace gcsim
