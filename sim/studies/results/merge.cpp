#include "sim/studies/results/merge.h"

#include <algorithm>
#include <chrono>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "reports/study/accuracy.h"
#include "sim/studies/results/claim.h"
#include "sim/studies/results/contents.h"
#include "sim/studies/results/journal.h"
#include "sim/studies/results/own_files.h"
#include "sim/system/digest.h"
#include "sim/system/drafts.h"
#include "sim/system/file_reader.h"
#include "sim/system/output_file.h"
#include "sim/system/version.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

struct FoundRun {
  Shard shard;
  StoredRun stored;
};

using FoundRuns = std::map<std::uint64_t, FoundRun>;

// "shard 2/4 is missing". Empty for a study that is not split.
std::string lacking_shards(const fs::path& folder, const Manifest& manifest, const FoundRuns& found) {
  constexpr std::size_t kMostNamed = 20;
  const std::vector<Shard> present = shards_in(folder);
  const std::uint64_t count = present.empty() ? 1 : std::ranges::max(present, {}, &Shard::count).count;
  if (count == 1) return "";
  std::set<Shard> lacking;
  for (std::uint64_t run = 1; run <= manifest.runs; ++run) {
    if (!found.contains(run)) lacking.insert(Shard::of_run(run, count));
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
  return fmt::to_string(fmt::join(problems, ", "));
}

[[noreturn]] void report_missing(const fs::path& folder, const Manifest& manifest, const FoundRuns& found) {
  const std::string head = fmt::format("{}: {} of {} runs are done", folder.string(), found.size(), manifest.runs);
  if (const std::string shards = lacking_shards(folder, manifest, found); !shards.empty()) {
    throw InputError(head + ": " + shards);
  }
  throw InputError(fmt::format(
      "{}; repeat the command that started the study{}{}", head,
      manifest.source == source_digest() ? ", to resume it" : " with --overwrite, since other code began it",
      is_waiting(folder) ? ", or remove " + (folder / kShardsFolder).string() + " to keep the earlier results" : ""));
}

// Adds their caveats to the study's.
FoundRuns find_runs(const fs::path& folder, Manifest& manifest) {
  FoundRuns found;
  for (const Shard& shard : shards_in(folder)) {
    JournalIndex index = index_journal(shard.journal_in(folder), manifest.hash);
    for (auto& [run, stored] : index.runs) found.emplace(run, FoundRun{shard, std::move(stored)});
    add_caveats(manifest.study, std::vector(index.caveats.begin(), index.caveats.end()));
  }
  return found;
}

void write_stored_files(const fs::path& folder, const Manifest& manifest, const FoundRuns& found,
                        const fs::path& destination) {
  std::map<std::string, std::string> headers = manifest.headers.empty() ? table_headers(manifest) : manifest.headers;
  OutputFile runs(destination / kRunsFile);
  runs.write(headers[std::string(kRunsFile)]);
  std::map<Detail, OutputFile> details;
  for (const Detail detail : manifest.details) {
    details.emplace(detail, destination / file_name_of(detail)).first->second.write(headers[file_name_of(detail)]);
  }

  for (const auto& [number, run] : found) {
    FileReader journal(run.shard.journal_in(folder));
    const auto read = [&](JournalExtent extent) { return journal.read(extent.offset, extent.size); };
    runs.write(read(run.stored.row));
    for (const auto& [detail, extent] : run.stored.details) details.at(detail).write(read(extent));
  }
  for (auto& [detail, file] : details) file.complete();
  runs.complete();
}

// A study of less than a second is quicker to repeat after a failure of the machine than to wait for the disk each
// time.
bool is_worth_saving(const fs::path& folder) {
  return fs::file_time_type::clock::now() - fs::last_write_time(manifest_in(folder)) > std::chrono::seconds{1};
}

void add_caveat_of_missing_runs(const fs::path& folder, Manifest& manifest, const FoundRuns& found) {
  const std::string shards = lacking_shards(folder, manifest, found);
  const std::string caveat = fmt::format(
      "Only {} of {} runs are shown, because the study is unfinished{} and only the gcsim that began it can resume it.",
      found.size(), manifest.runs, shards.empty() ? "" : " (" + shards + ")");
  add_caveats(manifest.study, {&caveat, 1});
}

Manifest merge_finished_runs(const FolderLock& lock, Manifest manifest, const FoundRuns& found) {
  const fs::path& folder = lock.folder();
  const fs::path place = place_of_tables(folder);
  if (!place.empty()) reserve_files(lock, in_folder(place, manifest.result_files()));
  make_folder(folder / place);
  write_stored_files(folder, manifest, found, folder / place);
  write_derived_tables(manifest.study, folder / place);
  add_caveat_of_missing_runs(folder, manifest, found);
  return manifest;
}

}  // namespace

fs::path place_of_tables(const fs::path& folder) { return is_waiting(folder) ? "unfinished" : ""; }

std::map<std::string, std::string> table_headers(const Manifest& manifest) {
  const StudyTables tables(manifest.study.axes, manifest.details);
  std::map<std::string, std::string> headers{{std::string(kRunsFile), tables.runs.info().header()}};
  for (const Detail detail : manifest.details) {
    if (detail != Detail::gc_log) headers[file_name_of(detail)] = "run," + tables.details.info(detail).header();
  }
  return headers;
}

Manifest with_caveats_of_journals(const fs::path& folder, Manifest unfinished) {
  const FoundRuns found = find_runs(folder, unfinished);
  if (found.size() < unfinished.runs) add_caveat_of_missing_runs(folder, unfinished, found);
  return unfinished;
}

Manifest merge_journals(const FolderLock& lock, const Manifest& unfinished) {
  const fs::path& folder = lock.folder();
  if (unfinished.source == source_digest() && unfinished.study_hash() != unfinished.hash) {
    throw InputError(manifest_in(folder).string() + ": damaged; repeat the command that started the study, to mend it");
  }
  Manifest merged = unfinished;
  const FoundRuns found = find_runs(folder, merged);
  if (found.size() < merged.runs) {
    if (found.empty() || merged.source == source_digest()) report_missing(folder, merged, found);
    return merge_finished_runs(lock, std::move(merged), found);
  }
  const bool must_outlast_journals = is_worth_saving(folder);
  remove_drafts(folder);
  replace_earlier_results(lock);

  Manifest manifest = read_results(folder);
  manifest.study = merged.study;
  write_stored_files(folder, manifest, found, folder);
  write_derived_tables(manifest.study, folder);
  for (const std::string& file : manifest.result_files()) {
    manifest.checksums[file] = checksum_of_text(folder / file);
    if (must_outlast_journals) save_to_disk(folder / file);
  }
  manifest.finished = true;
  const fs::path draft = new_draft_in(folder);  // Writing over the older manifest would always wait for the disk.
  write_manifest(draft, manifest);
  if (must_outlast_journals) save_to_disk(draft);
  fs::rename(draft, folder / kManifestFile);
  if (must_outlast_journals) save_to_disk(folder);
  return manifest;
}

}  // namespace gcsim
