#include "sim/studies/results/report.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reports/figures/study_figures.h"
#include "reports/page/html.h"
#include "reports/page/latex.h"
#include "reports/study/accuracy.h"
#include "reports/tables/settings.h"
#include "reports/tables/table_names.h"
#include "reports/text/readable.h"
#include "reports/text/shell_words.h"
#include "sim/options/option_files.h"
#include "sim/studies/results/contents.h"
#include "sim/studies/results/draw.h"
#include "sim/studies/results/manifest.h"
#include "sim/system/file_reader.h"
#include "sim/system/json/json_node.h"
#include "sim/system/text_file.h"

namespace gcsim {
namespace {

constexpr std::string_view kLatexDocument = "report";

std::string latex_file(std::string_view name) { return fmt::format("{}/{}.tex", kLatexFolder, name); }

std::string figure_file(std::string_view name, std::string_view ending) {
  return fmt::format("{}/{}.{}", kFiguresFolder, name, ending);
}

std::vector<std::string> files_in(const StudyInfo& study, const std::filesystem::path& folder) {
  std::vector<std::string> files{std::string(kManifestFile), std::string(kRunsFile), std::string(kSummaryFile)};
  std::ranges::move(added_tables(study), std::back_inserter(files));
  for (const Detail table : kDetailTables) files.push_back(file_name_of(table));
  files.push_back(file_name_of(Detail::gc_log));
  std::erase_if(files, [&](const std::string& file) { return !std::filesystem::exists(folder / file); });
  files.push_back(latex_file(kLatexDocument));
  return files;
}

// A log has all the tables that it can fill.
std::string absent_figures(const StudyInfo& study, const std::filesystem::path& folder) {
  std::vector<std::string> tables = tables_of_run_figures();
  std::erase_if(tables, [&](const std::string& table) { return std::filesystem::exists(folder / table); });
  if (tables.empty() || study.kind == StudyKind::log) return "";
  return fmt::format(
      "No figure is drawn from {}, which this study did not keep. The scenario's key \"tables\" asks for more.",
      readable_list(tables));
}

// What was run, as far as the runs have it in common. Any sentence ends in a blank.
std::string experiment_of(const StudyInfo& study, RunRows runs, const std::string& scenario_text) {
  if (study.kind == StudyKind::log || runs.empty()) return "";
  const Json scenario = Json::parse(scenario_text);
  const auto common = [&](const std::string& key, const std::string& path) {
    const bool is_swept =
        std::ranges::any_of(study.axes, [&](const std::string& axis) { return axis.starts_with(key); });
    const Json::json_pointer place(path);
    return !is_swept && scenario.contains(place) ? scenario.at(place) : Json();
  };
  std::string text = counted(runs.size(), "run");
  if (const std::size_t seeds = settings_in(runs).front().runs.size(); runs.size() > 1)
    text += fmt::format(", with {} for each setting", counted(seeds, "seed"));
  const auto heap = [](const RunRow& run) { return run.number_or_zero(kRuns.max_heap); };
  const auto [least, most] = std::ranges::minmax(runs, {}, heap);
  if (heap(least) > 0)
    text += fmt::format(", in a heap limited to {}{}",
                        heap(least) < heap(most) ? readable_size(heap(least)) + " to " : "", readable_size(heap(most)));
  if (const Json processors = common("machine", "/machine/processors"); processors.is_number_unsigned())
    text += ", on " + counted(processors.get<std::uint64_t>(), "processor");
  std::string options;
  const bool sweeps_collector = std::ranges::count(study.axes, collector_axis()) > 0;
  for (const Json& flag : common("flags", "/flags")) {
    const std::string option = flag.is_string() ? flag.get<std::string>() : "";
    if (!option.empty() && !(sweeps_collector && turns_on_collector(option))) options += ' ' + option;
  }
  return text + (options.empty() ? ". " : fmt::format(". The scenario's JVM options are{}. ", options));
}

}  // namespace

std::optional<std::string> write_report(const StudyInfo& study, const std::filesystem::path& folder,
                                        const std::filesystem::path& destination, const ReportOptions& options) {
  const StoredRuns runs(folder);
  const StudyContents shown(study, runs.rows(), folder);
  const std::vector<Figure> figures = shown.figures(options.runs);
  const bool draws_runs = !shown.has_only_ratios() || !options.runs.empty();
  ReportContents contents{.title = study.name,
                          .description = study.description,
                          .source = experiment_of(study, runs.rows(), options.scenario) + origin_with_times(study),
                          .caveats = study.caveats,
                          .findings = shown.findings(),
                          .accuracy = study_accuracy(study),
                          .tables = shown.tables(),
                          .absent_figures = draws_runs ? absent_figures(study, folder) : "",
                          .files = files_in(study, folder),
                          .version = options.version,
                          .command = shell_command(options.command)};

  if (const auto warning = draw_figures(figures, destination / kFiguresFolder)) {
    contents.warning = *warning + "\n`gcsim report DIR` tries again, from the tables.";
  }
  for (const Figure& figure : figures) {
    std::string svg = read_whole_file(destination / figure_file(figure.name, "svg"));
    if (svg.empty() || !std::filesystem::exists(destination / figure_file(figure.name, "pdf"))) continue;
    contents.figures.push_back({figure.name, figure.title, figure.caption, std::move(svg)});
  }
  std::filesystem::create_directories(destination / kLatexFolder);
  for (const DisplayTable& table : contents.tables)
    write_text_file(destination / latex_file(table.name), latex_tabular(table));
  write_text_file(destination / latex_file(kLatexDocument), latex_document(contents));
  write_text_file(destination / kPageFile, html_page(contents));
  return contents.warning;
}

std::vector<std::string> report_files() {
  std::vector<std::string> files{std::string(kPageFile), std::string(kFiguresFolder), std::string(kLatexFolder),
                                 latex_file(kLatexDocument)};
  for (const std::string& table : study_table_names()) files.push_back(latex_file(table));
  for (const std::string& figure : study_figure_names()) {
    for (const std::string_view ending : kFigureEndings) files.push_back(figure_file(figure, ending));
  }
  return files;
}

}  // namespace gcsim
