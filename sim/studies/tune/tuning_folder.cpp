#include "sim/studies/tune/tuning_folder.h"

#include <array>
#include <cerrno>

#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "sim/studies/results/claim.h"
#include "sim/studies/results/draw.h"
#include "sim/studies/results/folder_name.h"
#include "sim/studies/results/own_files.h"
#include "sim/studies/tune/trade_figure.h"
#include "sim/system/digest.h"
#include "sim/system/drafts.h"
#include "sim/system/file_calls.h"
#include "sim/system/file_reader.h"
#include "sim/system/output_file.h"
#include "sim/system/version.h"

namespace gcsim {
namespace {

constexpr std::string_view kTuningFormat = "gcsim-tuning";
constexpr std::string_view kJournalFile = "journal.jsonl";
constexpr std::string_view kAnswerFile = "tune.json";
constexpr std::string_view kFiguresFolder = "figures";

std::vector<std::filesystem::path> files_of_tuning(const std::filesystem::path& folder) {
  std::vector files{folder / kJournalFile, folder / kAnswerFile, folder / kBothSettingsFile, folder / kRunsFile};
  for (const std::string_view ending : kFigureEndings) {
    files.push_back(folder / kFiguresFolder / fmt::format("{}.{}", kTradeFigure, ending));
  }
  files.push_back(folder / kManifestFile);
  return files;
}

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json task_json(const TuningTask& task) {
  Json required = Json::array();
  for (const Requirement& each : task.goal.requirements) {
    required.push_back(fmt::format("{}{}{}", each.column.name(), each.is_floor ? ">=" : "<=", each.limit));
  }
  return {{"minimize", task.goal.minimized.name()},
          {"require", required},
          {"headroom", task.goal.headroom},
          {"vary", task.varied},
          {"budget", task.budget ? Json(*task.budget) : Json()}};
}

Json manifest_json(const std::filesystem::path& folder) {
  return Json::parse(read_whole_file(folder / kManifestFile), nullptr, /*allow_exceptions=*/false);
}

bool says(const Json& manifest, const char* key, std::string_view value) {
  return manifest.contains(key) && manifest[key] == value;
}

}  // namespace

bool holds_search(const std::filesystem::path& folder) {
  std::error_code ignored;
  return is_regular_file(folder / kManifestFile, ignored) && says(manifest_json(folder), "format", kTuningFormat);
}

TuningFolder::TuningFolder(const std::optional<std::string>& path, bool overwrite, ScenarioFile scenario,
                           const TuningTask& task, const std::vector<std::string>& command)
    : scenario_(std::move(scenario)) {
  const Scenario read = scenario_.read();
  Json inputs = Json::array();
  if (read.workload.is_file()) {
    inputs.push_back({{"path", read.workload.trace}, {"sha256", sha256_of_file(read.workload.trace, {}).value_or("")}});
  }
  Json manifest{{"format", kTuningFormat},   {"version", version()},
                {"source", source_digest()}, {"scenario", scenario_.resolved().value()},
                {"inputs", inputs},          {"task", task_json(task)}};
  manifest["hash"] = hash_ = sha256(json_text(manifest, -1));
  manifest["command"] = command;
  manifest_ = json_text(manifest, -1);
  constexpr std::size_t kHashInName = 12;
  path_ = path.value_or(fmt::format("results/{}-{}", slug_of(read.name), hash_.substr(0, kHashInName)));
  make_folder(path_);
  lock_.emplace(path_);
  claim(overwrite);
  for (const std::filesystem::path& folder : {path_, path_ / kFiguresFolder}) remove_drafts(folder);
  open_journal();
}

void TuningFolder::claim(bool overwrite) {
  const Json found = manifest_json(path_);
  const bool is_tuning = says(found, "format", kTuningFormat);
  if (is_tuning && says(found, "hash", hash_) && !overwrite) return;
  if (!overwrite && !holds_nothing(path_)) {
    throw InputError(fmt::format("{}: this folder holds {}; choose another, or give --overwrite", path_.string(),
                                 is_tuning ? "another search" : "other files"));
  }
  for (const std::filesystem::path& file : files_of_tuning(path_)) {
    if (!is_tuning) refuse_foreign_file(file);
    std::filesystem::remove(file);
  }
  write_manifest({});
}

void TuningFolder::write_manifest(const std::vector<std::string>& caveats) const {
  Json manifest = Json::parse(manifest_);
  manifest["caveats"] = caveats;
  write_whole_file(path_ / kManifestFile, json_text(manifest, 2));
}

// A line that a kill has cut short, or that is damaged, only costs its run.
void TuningFolder::open_journal() {
  const std::filesystem::path file = path_ / kJournalFile;
  const std::string text = read_whole_file(file);
  for (const std::string& line : std::vector<std::string>(absl::StrSplit(text, '\n', absl::SkipEmpty()))) {
    const Json signed_entry = Json::parse(line, nullptr, /*allow_exceptions=*/false);
    if (!signed_entry.is_array() || signed_entry.size() != 2) continue;
    const Json& entry = signed_entry[0];
    if (signed_entry[1] != sha256(hash_ + json_text(entry, -1))) continue;
    TriedRun& run = known_[entry["run"]] = {.end = entry["end"],
                                            .heap = {entry["heap"]},
                                            .alive = {entry["alive"]},
                                            .row = entry["row"],
                                            .caveats = entry["caveats"]};
    for (const Json& value : entry["measures"]) {
      run.measures.push_back(value.is_null() ? std::nullopt : std::optional(value.get<double>()));
    }
  }
  journal_ = open_file(file, O_WRONLY | O_CREAT | O_APPEND);
  if (!journal_.is_open()) fail_to_write(file, errno);
  if (!text.empty() && !text.ends_with('\n')) write_all(journal_, "\n", file);
}

std::optional<TriedRun> TuningFolder::recall(std::uint64_t number) const {
  const auto found = known_.find(number);
  return found == known_.end() ? std::nullopt : std::optional(found->second);
}

void TuningFolder::remember(std::uint64_t number, const TriedRun& run) {
  Json measures = Json::array();
  for (const std::optional<double>& value : run.measures) measures.push_back(value ? Json(*value) : Json());
  const Json entry{{"run", number},        {"end", run.end}, {"heap", run.heap.count}, {"alive", run.alive.count},
                   {"measures", measures}, {"row", run.row}, {"caveats", run.caveats}};
  write_all(journal_, json_text(Json::array({entry, sha256(hash_ + json_text(entry, -1))}), -1), path_ / kJournalFile);
}

void TuningFolder::write_answer(const Tuning& tuning, const TriedRuns& runs, const std::string& json) const {
  Json both = scenario_.resolved().value();
  for (const char* const key : {"collector", "heap_factor", "min_heap"}) both.erase(key);
  both["flags"] = tuning.given.options;
  if (tuning.changes_flags()) both["sweep"] = {{"flags", Json::array({tuning.given.options, tuning.answer.options})}};
  if (const WorkloadSource& workload = runs.scenario().workload; workload.is_file()) {
    both["workload"]["trace"] = std::filesystem::relative(workload.trace, path_);
  }
  write_whole_file(path_ / kBothSettingsFile, json_text(both, 2));
  write_whole_file(path_ / kRunsFile, runs.table());
  write_whole_file(path_ / kAnswerFile, json);
  write_manifest(tuning.study.caveats);
}

std::optional<std::string> TuningFolder::draw(const Tuning& tuning) const {
  return draw_figures(std::array{trade_figure(tuning)}, path_ / kFiguresFolder);
}

std::filesystem::path TuningFolder::figure() const {
  return path_ / kFiguresFolder / fmt::format("{}.svg", kTradeFigure);
}

}  // namespace gcsim
