#include "sim/studies/results/manifest.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reports/promotion/open_loop.h"
#include "reports/study/accuracy.h"
#include "reports/study/layout_name.h"
#include "reports/suite/suite_table.h"
#include "sim/scenario/jvm_options.h"
#include "sim/scenario/scenario_file.h"
#include "sim/studies/results/contents.h"
#include "sim/system/digest.h"
#include "sim/system/file_reader.h"
#include "sim/system/json/json_node.h"
#include "sim/system/output_file.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFormat = "gcsim-results";
constexpr unsigned kFormatVersion = 1;

// A file's name need not be UTF-8.
std::string text_of(const Json& value) { return value.dump(2, ' ', false, Json::error_handler_t::replace); }

// A manifest may come from someone else, and what it lists can be deleted.
bool stays_inside(const fs::path& path) { return path.is_relative() && std::ranges::count(path, fs::path("..")) == 0; }

// Release 0.1.0 has them only in the scenario, and not at all for a log.
std::vector<unsigned> jdks_in(const Json& manifest) {
  if (manifest.contains("jdks")) return manifest["jdks"];
  const Json& scenario = manifest.at("scenario");
  if (!scenario.contains("jdk")) return {};
  const bool swept = std::ranges::count(manifest.at("axes"), Json("jdk")) > 0;
  return swept ? std::vector{7U, 8U} : std::vector<unsigned>{scenario["jdk"]};
}

// Release 0.1.0 kept no caveat for a flag that it did not model, and it had only the default layout.
std::vector<std::string> caveats_of_flags(const std::string& scenario_text) try {
  Scenario scenario = ScenarioFile::parse(scenario_text, std::string(kManifestFile)).read();
  scenario.allow_unmodelled = true;
  ConfiguredJvm jvm = configure(scenario, request_of(scenario));
  if (jvm.config.layout != ObjectLayout{}) {
    jvm.caveats.push_back(
        fmt::format("These options give {}, which release 0.1.0 did not model, so a real JVM would "
                    "have other counts and sizes.",
                    name_of(jvm.config.layout)));
  }
  return jvm.caveats;
} catch (const InputError&) {
  return {};  // It is a log's, or its flags start a JVM only with those of its sweep.
}

Json names_of_cost_sources(const StudyInfo& study) {
  Json names = Json::array();
  for (const CostSource source : study.cost_sources) names.push_back(name_of(source));
  return names;
}

void add_cost_sources(StudyInfo& study, const Json& json) {
  // Release 0.1.0 had no other costs than its own.
  const std::vector<std::string> sources =
      json.value("costs", study.kind == StudyKind::log ? Json::array() : Json{name_of(CostSource::first_release)});
  for (std::size_t i = 0; i < kCostSources.size(); ++i) {
    if (std::ranges::count(sources, kCostSources[i].name) > 0) add_cost_source(study, static_cast<CostSource>(i));
  }
}

bool lists_file(const Json& json, std::string_view name) {
  return std::ranges::count(json.at("files").get<std::vector<std::string>>(), name) > 0;
}

StudyInfo study_in(const Json& json) {
  const auto list_if_any = [&](const char* key) { return json.value(key, std::vector<std::string>{}); };
  StudyInfo study{.name = json.at("name"),
                  .description = json.at("description"),
                  .axes = json.at("axes"),
                  .weights = json.at("weights"),
                  .causes_of_variation = json.at("causes_of_variation"),
                  .estimators = list_if_any("estimators")};
  for (const StudyKind kind : {StudyKind::compare, StudyKind::log}) {
    if (json.at("kind") == name_of(kind)) study.kind = kind;
  }
  add_caveats(study, json.at("caveats").get<std::vector<std::string>>());
  if (!json.contains("jdks")) add_caveats(study, caveats_of_flags(text_of(json.at("scenario"))));
  for (const unsigned version : jdks_in(json)) add_jdk(study, version);
  study.jdk_ranges = list_if_any("jdk_ranges");
  study.releases = list_if_any("releases");
  study.layouts = list_if_any("layouts");
  add_cost_sources(study, json);
  study.notes = list_if_any("notes");
  study.keeps_averages = lists_file(json, kAveragesFile);
  study.keeps_suite = lists_file(json, kSuiteFile);
  return study;
}

Manifest from_json(const Json& json) {
  Manifest manifest{.study = study_in(json),
                    .gcsim_version = json.at("version"),
                    .source = json.value("source", ""),
                    .command = json.at("command"),
                    .scenario = text_of(json.at("scenario")),
                    .seeds = json.at("seeds"),
                    .runs = json.at("runs"),
                    .hash = json.at("hash"),
                    .finished = json.at("finished"),
                    .headers = json.value("headers", Json::object()),
                    .checksums = json.value("checksums", Json::object()),
                    .other_files = json.at("other_files")};
  for (const Json& input : json.at("inputs")) {
    const Json& digest = input.at("sha256");
    manifest.inputs.push_back(
        {input.at("path"), digest.is_null() ? std::nullopt : std::optional{digest.get<std::string>()}});
  }
  for (std::size_t i = 0; i < kDetailCount; ++i) {
    const auto detail = static_cast<Detail>(i);
    if (lists_file(json, file_name_of(detail))) manifest.details.push_back(detail);
  }
  std::erase_if(manifest.other_files, [](const std::string& file) { return !stays_inside(file); });
  return manifest;
}

}  // namespace

bool Manifest::is_excerpt() const { return Json::parse(scenario).contains(kExcerptKey); }

std::vector<std::string> Manifest::result_files() const {
  std::vector<std::string> files{std::string(kRunsFile), std::string(kSummaryFile)};
  for (const Detail detail : details) files.push_back(file_name_of(detail));
  std::ranges::move(added_tables(study), std::back_inserter(files));
  return files;
}

std::vector<std::string> Manifest::all_files() const {
  std::vector<std::string> files = result_files();
  files.insert(files.end(), other_files.begin(), other_files.end());
  return files;
}

std::string Manifest::settings_hash() const {
  Json settings = Json::parse(scenario);
  // A trace counts by its content, wherever it lies.
  if (settings.contains("workload") && settings["workload"].contains("trace")) settings["workload"].erase("trace");
  if (!study.estimators.empty()) settings["estimators"] = study.estimators;
  return sha256(
      text_of({gcsim_version, name_of(study.kind), study.name, study.weights, runs, result_files(), settings}));
}

std::string Manifest::study_hash() const {
  std::string identity = settings_hash();
  for (const InputFile& input : inputs) identity += input.sha256.value_or("-");
  return sha256(identity + source);
}

bool is_waiting(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_regular_file(folder / kShardsFolder / kManifestFile, ignored);
}

fs::path manifest_in(const fs::path& folder) {
  return (is_waiting(folder) ? folder / kShardsFolder : folder) / kManifestFile;
}

std::optional<Manifest> read_manifest_file(const fs::path& file) {
  const std::string text = read_whole_file(file);
  if (text.find(kFormat) == std::string::npos) return std::nullopt;
  try {
    const Json json = Json::parse(text);
    if (!json.contains("format") || json["format"] != kFormat) return std::nullopt;
    if (json.at("format_version") > kFormatVersion)
      throw InputError(file.string() + ": a later release of gcsim wrote it");
    return from_json(json);
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{}: damaged; restore it, or repeat the study in another folder: {:.200}",
                                 file.string(), error.what()));
  }
}

std::optional<Manifest> read_manifest(const fs::path& folder) { return read_manifest_file(manifest_in(folder)); }

Manifest read_results(const fs::path& folder) {
  if (std::optional<Manifest> manifest = read_manifest(folder)) return std::move(*manifest);
  throw InputError(fmt::format("{}: expected a results folder, with gcsim's {} in it", folder.string(), kManifestFile));
}

void write_manifest(const fs::path& file, const Manifest& manifest) {
  Json inputs = Json::array();
  for (const InputFile& input : manifest.inputs) {
    inputs.push_back({{"path", input.path}, {"sha256", input.sha256 ? Json(*input.sha256) : Json()}});
  }
  const Json json{
      {"format", kFormat},
      {"format_version", kFormatVersion},
      {"version", manifest.gcsim_version},
      {"source", manifest.source},
      {"finished", manifest.finished},
      {"hash", manifest.hash},
      {"kind", name_of(manifest.study.kind)},
      {"name", manifest.study.name},
      {"description", manifest.study.description},
      {"command", manifest.command},
      {"scenario", Json::parse(manifest.scenario)},
      {"seeds", manifest.seeds},
      {"inputs", inputs},
      {"runs", manifest.runs},
      {"axes", manifest.study.axes},
      {"weights", manifest.study.weights},
      {"estimators", manifest.study.estimators},
      {"jdks", manifest.study.jdks},
      {"jdk_ranges", manifest.study.jdk_ranges},
      {"releases", manifest.study.releases},
      {"layouts", manifest.study.layouts},
      {"costs", names_of_cost_sources(manifest.study)},
      {"notes", manifest.study.notes},
      {"caveats", manifest.study.caveats},
      {"causes_of_variation", manifest.study.causes_of_variation},
      {"files", manifest.result_files()},
      {manifest.finished ? "checksums" : "headers", manifest.finished ? manifest.checksums : manifest.headers},
      {"other_files", manifest.other_files}};
  write_whole_file(file, text_of(json) + '\n');
}

}  // namespace gcsim
