#include "sim/results/merge.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include <fmt/format.h>

#include "model/input_error.h"
#include "reports/tables/derived_tables.h"
#include "sim/results/journal.h"
#include "sim/traces/byte_writer.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

// It has its name only once it is complete.
class ResultFile {
 public:
  explicit ResultFile(const fs::path& path) : file_(path, Compression::none, ByteWriter::Appears::when_complete) {}

  [[nodiscard]] TextSink sink() {
    return [this](std::string_view text) { write(text); };
  }
  void write(std::string_view text) { file_.write(text); }
  void complete() { file_.complete(); }

 private:
  ByteWriter file_;
};

struct FoundRun {
  Shard shard;
  StoredRun stored;
};

using FoundRuns = std::map<std::uint64_t, FoundRun>;

[[noreturn]] void report_missing(const fs::path& folder, const Manifest& manifest, const FoundRuns& found) {
  constexpr std::size_t kMostNamed = 20;
  const std::vector<Shard> present = shards_in(folder);
  const std::uint64_t count = present.empty() ? 1 : std::ranges::max(present, {}, &Shard::count).count;
  const std::string head = fmt::format("{}: {} of {} runs are done", folder.string(), found.size(), manifest.runs);
  if (count == 1) throw InputError(head + "; repeat the command that started the study, to resume it");

  std::set<Shard> lacking;
  for (std::uint64_t run = 1; run <= manifest.runs; ++run) {
    if (!found.contains(run)) lacking.insert({(run - 1) % count + 1, count});
  }
  std::vector<std::string> problems;
  for (const Shard& shard : lacking) {
    const bool is_there = std::ranges::count(present, shard) > 0;
    problems.push_back(fmt::format("shard {} is {}", shard.name(), is_there ? "unfinished or damaged" : "missing"));
  }
  if (problems.size() > kMostNamed) {
    problems.resize(kMostNamed);
    problems.push_back(fmt::format("and {} more", lacking.size() - kMostNamed));
  }
  throw InputError(fmt::format("{}: {}", head, fmt::join(problems, ", ")));
}

FoundRuns find_runs(const fs::path& folder, const Manifest& manifest) {
  FoundRuns found;
  for (const Shard& shard : shards_in(folder)) {
    for (auto& [run, stored] : index_journal(shard.journal_in(folder), manifest.hash).runs) {
      found.emplace(run, FoundRun{shard, std::move(stored)});
    }
  }
  if (found.size() < manifest.runs) report_missing(folder, manifest, found);
  return found;
}

void write_stored_files(const fs::path& folder, const Manifest& manifest, const FoundRuns& found) {
  const StudyTables tables(manifest.study.axes, manifest.details);
  ResultFile runs(folder / kRunsFile);
  runs.write(tables.runs.table.info().header());
  std::map<Detail, ResultFile> details;
  for (const Detail detail : manifest.details) {
    ResultFile& file = details.emplace(detail, folder / file_name_of(detail)).first->second;
    if (detail != Detail::gc_log) file.write("run," + tables.details.info(detail).header());
  }

  std::string text;
  for (const auto& [number, run] : found) {
    const fs::path path = run.shard.journal_in(folder);
    std::ifstream journal(path, std::ios::binary);
    const auto read = [&](JournalExtent extent) -> std::string_view {
      text.resize(extent.size);
      if (journal.seekg(static_cast<std::streamoff>(extent.offset)).read(text.data(), std::ssize(text))) return text;
      throw std::runtime_error(path.string() + ": cannot be read");
    };
    runs.write(read(run.stored.row));
    for (const auto& [detail, extent] : run.stored.details) details.at(detail).write(read(extent));
  }
  for (auto& [detail, file] : details) file.complete();
  runs.complete();
}

void write_derived_tables(const fs::path& folder, const StudyInfo& study) {
  const CsvTable runs(folder / kRunsFile);
  ResultFile summary(folder / kSummaryFile);
  write_summary(study, runs, summary.sink());
  summary.complete();
  if (study.weights.empty()) return;
  ResultFile averages(folder / kAveragesFile);
  ResultFile scores(folder / kOpenLoopFile);
  write_open_loop(study, runs, folder / file_name_of(Detail::collections), averages.sink(), scores.sink());
  averages.complete();
  scores.complete();
}

}  // namespace

Manifest merge_results(const fs::path& folder) {
  if (Manifest manifest = read_results(folder); manifest.finished) return manifest;
  const FolderLock lock(folder);
  Manifest manifest = read_results(folder);  // Another process may have merged while this one waited.
  if (manifest.finished) return manifest;
  write_stored_files(folder, manifest, find_runs(folder, manifest));
  write_derived_tables(folder, manifest.study);
  manifest.finished = true;
  write_manifest(folder, manifest);
  for (const Shard& shard : shards_in(folder)) fs::remove(shard.journal_in(folder));
  std::error_code not_empty;
  fs::remove(folder / kShardsFolder, not_empty);
  return manifest;
}

}  // namespace gcsim
