#include "sim/studies/excerpt/excerpt.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "model/base/input_error.h"
#include "model/base/lists.h"
#include "reports/study/accuracy.h"
#include "reports/text/readable.h"
#include "sim/system/json/json_node.h"

namespace gcsim {
namespace {

constexpr std::string_view kSelectionNote = "These are only the runs with";

std::deque<SourceStudy> open_sources(const ExcerptRequest& request, const Destination& destination) {
  std::deque<SourceStudy> sources;
  for (const std::string& folder : request.folders) {
    const SourceStudy& source = sources.emplace_back(folder);
    const Manifest& first = sources.front().manifest;
    if (source.manifest.study.kind != first.study.kind) {
      throw InputError(fmt::format("{}: these are results of `{}`; expected `{}`, as in {}", folder,
                                   name_of(source.manifest.study.kind), name_of(first.study.kind),
                                   request.folders.front()));
    }
    std::error_code is_absent;
    if (destination.folder && std::filesystem::equivalent(*destination.folder, folder, is_absent))
      throw InputError(folder + ": the runs are taken from here, so -o must name another folder");
  }
  return sources;
}

// A release of 0.1.0's is not known, and then none is named.
void name_jdks(StudyInfo& study, std::span<const TakenRun> runs) {
  std::map<unsigned, std::string> releases;
  for (const TakenRun& run : runs) {
    const StudyInfo& own = run.source->manifest.study;
    for (std::size_t i = 0; i < own.jdks.size(); ++i) {
      if (run.row[kRuns.jdk].value_or(own.jdks[i]) == own.jdks[i])
        releases.try_emplace(own.jdks[i], i < own.releases.size() ? own.releases[i] : "");
    }
  }
  for (const auto& [jdk, release] : releases) {
    study.jdks.push_back(jdk);
    study.releases.push_back(release);
  }
  if (std::ranges::count(study.releases, "") > 0) study.releases.clear();
}

// All caveats stay, since nothing says which runs each is about.
StudyInfo joined_study(const std::deque<SourceStudy>& sources, const Arrangement& arrangement) {
  const StudyInfo& first = sources.front().manifest.study;
  StudyInfo study{.kind = first.kind, .description = first.description, .axes = arrangement.axes};
  std::vector<std::string> names;
  for (const SourceStudy& source : sources) {
    const StudyInfo& own = source.manifest.study;
    add_once(names, own.name);
    if (own.description != study.description) study.description.clear();
    add_missing(study.weights, own.weights);
    add_missing(study.layouts, own.layouts);
    for (const std::string& note : own.notes) {
      if (sources.size() == 1 || !note.starts_with(kSelectionNote)) add_note(study, note);
    }
    add_missing(study.causes_of_variation, own.causes_of_variation);
    add_missing(study.estimators, own.estimators);
    add_caveats(study, own.caveats);
    for (const CostSource costs : own.cost_sources) add_cost_source(study, costs);
    study.keeps_averages = study.keeps_averages && own.keeps_averages;
  }
  study.name = readable_list(names);
  name_jdks(study, arrangement.runs);
  return study;
}

Manifest manifest_of(const ExcerptRequest& request, const std::deque<SourceStudy>& sources,
                     const Arrangement& arrangement) {
  Manifest manifest{.study = joined_study(sources, arrangement),
                    .command = request.command,
                    .runs = arrangement.runs.size(),
                    .details = sources.front().manifest.details};
  Json scenario{{kExcerptKey, Json::array()}, {"where", Json::array()}};
  for (const SourceStudy& source : sources) {
    scenario[kExcerptKey].push_back(Json::parse(source.manifest.scenario));
    manifest.inputs.push_back({source.folder / kRunsFile});
    std::erase_if(manifest.details, [&](Detail table) {
      return table == Detail::gc_log || std::ranges::count(source.manifest.details, table) == 0;
    });
  }
  if (all_agree(sources, &SourceStudy::workload_identity))
    scenario[kWorkloadIdentityKey] = sources.front().workload_identity();
  if (all_agree(sources, &SourceStudy::jvm_identity)) scenario[kJvmIdentityKey] = sources.front().jvm_identity();
  for (const RunCondition& condition : request.conditions) {
    const std::string text = fmt::format("{}={}", condition.column, fmt::join(condition.values, ","));
    scenario["where"].push_back(text);
    add_note(manifest.study, fmt::format("{} {}.", kSelectionNote, text));
  }
  manifest.scenario = scenario.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::set<std::uint64_t> seeds;
  for (const TakenRun& run : arrangement.runs) seeds.insert(run.row.get(kRuns.seed));
  manifest.seeds.assign(seeds.begin(), seeds.end());
  return manifest;
}

// Where a file has each of today's columns. One of release 0.1.0 lacks some.
std::vector<std::optional<std::size_t>> places_in(const CsvFile& file, const TableInfo& table) {
  std::vector<std::optional<std::size_t>> places;
  for (const ColumnInfo& column : table.columns)
    places.push_back(file.find(column.name) ? file.find(column.name) : file.find(column.stand_in));
  return places;
}

// Reads one study's tables from start to end, so its runs must come in their old order.
class RunCopier {
 public:
  RunCopier(const StudyTables& tables, std::span<const std::string> axes, RunStore& store)
      : tables_(tables), axes_(axes), store_(store) {}

  void copy(const TakenRun& run) {
    store_.begin(run.label.run);
    for (const Detail detail : tables_.kept) copy_rows(run, detail);
    store_.finish(run.label.run, row_of(run));
  }

 private:
  CsvFile rows_of(const TakenRun& run, const std::string& file) {
    const std::filesystem::path path = run.source->folder / file;
    return CsvFile(path, {.run = run.row.run(), .bookmark = &bookmarks_[path]});
  }

  void copy_rows(const TakenRun& run, Detail detail) {
    const CsvFile file = rows_of(run, file_name_of(detail));
    const auto places = places_in(file, tables_.details.info(detail));
    std::string text;
    for (std::size_t row = 0; row < file.rows(); ++row) {
      text += std::to_string(run.label.run);
      for (const std::optional<std::size_t> place : places) (text += ',') += place ? file.text(row, *place) : "";
      text += '\n';
      if (text.size() >= kMiB.count || row + 1 == file.rows())
        store_.append(run.label.run, detail, std::exchange(text, {}));
    }
  }

  std::string row_of(const TakenRun& run) {
    std::map<std::string, std::string> renewed{
        {kRuns.name_of(kRuns.run), std::to_string(run.label.run)},
        {kRuns.name_of(kRuns.setting), std::to_string(run.label.setting)},
        {kRuns.name_of(kRuns.baseline_setting), std::to_string(run.label.baseline_setting)}};
    for (std::size_t i = 0; i < axes_.size(); ++i) renewed[axes_[i]] = run.label.axis_values[i];
    const CsvFile file = rows_of(run, std::string(kRunsFile));
    const TableInfo& table = tables_.runs.info();
    std::vector<std::string_view> cells;
    for (const std::optional<std::size_t> place : places_in(file, table)) {
      const auto found = renewed.find(table.columns[cells.size()].name);
      cells.push_back(found != renewed.end() ? found->second : place ? file.text(0, *place) : std::string_view());
    }
    return fmt::format("{}\n", fmt::join(cells, ","));
  }

  const StudyTables& tables_;
  std::span<const std::string> axes_;
  RunStore& store_;
  std::map<std::filesystem::path, CsvBookmark> bookmarks_;
};

}  // namespace

FinishedResults write_excerpt(const ExcerptRequest& request, const Destination& destination) {
  const std::deque<SourceStudy> sources = open_sources(request, destination);
  const Arrangement arrangement = arrange_runs(sources, request.conditions);
  const Manifest manifest = manifest_of(request, sources, arrangement);
  ResultsFolder folder(manifest, destination);
  std::vector<std::uint64_t> runs = folder.runs_to_do();
  std::ranges::stable_sort(runs, {}, [&](std::uint64_t run) { return arrangement.runs[run - 1].row.run(); });
  const StudyTables tables(arrangement.axes, manifest.details);
  RunCopier copier(tables, arrangement.axes, folder);
  for (const std::uint64_t run : runs) copier.copy(arrangement.runs[run - 1]);
  return folder.results();
}

}  // namespace gcsim
