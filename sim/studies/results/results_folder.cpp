#include "sim/studies/results/results_folder.h"

#include <algorithm>
#include <set>

#include "model/base/input_error.h"
#include "sim/studies/results/folder_name.h"
#include "sim/studies/results/merge.h"
#include "sim/system/digest.h"
#include "sim/system/file_calls.h"
#include "sim/system/version.h"

namespace gcsim {

namespace fs = std::filesystem;

ResultsFolder::ResultsFolder(Manifest manifest, Destination destination)
    : manifest_(std::move(manifest)), destination_(std::move(destination)) {
  manifest_.gcsim_version = version();
  manifest_.source = source_digest();
  manifest_.headers = table_headers(manifest_);
  std::packaged_task digest([inputs = manifest_.inputs](const std::stop_token& stop) mutable {
    for (InputFile& input : inputs) input.sha256 = sha256_of_file(input.path, stop);
    return inputs;
  });
  digested_ = digest.get_future();
  digester_ = std::jthread(std::move(digest));
}

ResultsFolder::~ResultsFolder() {
  if (std::uncaught_exceptions() == 0) return;
  journal_.reset();
  try {
    if (claim_ == Claim::begun) withdraw_claim(FolderLock(path_), manifest_.hash);
    if (created_folder_) fs::remove(path_);
  } catch (const std::exception&) {
    // The folder holds something, which stays; the failure that is on its way is the one to report.
  }
}

std::vector<std::uint64_t> ResultsFolder::runs_to_do() {
  std::set<std::uint64_t> done;
  if (may_hold_earlier_work()) {
    if (journal() == nullptr) return {};
    for (const Shard& shard : shards_in(path_)) {
      if (destination_.shard.count > 1 && shard != destination_.shard) continue;
      for (const auto& [run, stored] : index_journal(shard.journal_in(path_), manifest_.hash).runs) done.insert(run);
    }
  }
  std::vector<std::uint64_t> runs;
  for (std::uint64_t run = 1; run <= manifest_.runs; ++run) {
    if (destination_.shard.owns(run) && !done.contains(run)) runs.push_back(run);
  }
  return runs;
}

void ResultsFolder::open_if_ready() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (lock && digested_.valid() && digested_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) journal();
}

const fs::path& ResultsFolder::path() {
  journal();
  return path_;
}

const fs::path& ResultsFolder::hand_over() {
  journal();
  journal_.reset();
  return path_;
}

void ResultsFolder::keep() {
  claim_.reset();
  created_folder_ = false;
}

void ResultsFolder::begin(std::uint64_t run) {
  if (JournalWriter* const writer = journal()) writer->begin(run);
}

void ResultsFolder::append(std::uint64_t run, Detail file, std::string_view text) {
  if (JournalWriter* const writer = journal()) writer->append(run, file, text);
}

void ResultsFolder::finish(std::uint64_t run, std::string_view row_of_runs) {
  if (JournalWriter* const writer = journal()) writer->finish(run, row_of_runs);
}

void ResultsFolder::add_caveat(std::string_view warning) {
  if (JournalWriter* const writer = journal()) writer->add_caveat(warning);
}

void ResultsFolder::close() {
  if (JournalWriter* const writer = journal()) writer->close();
}

FinishedResults ResultsFolder::results() {
  close();
  FolderLock lock(path_);
  if (read_results(path_).hash != manifest_.hash) {
    throw InputError(path_.string() + ": another gcsim has taken this folder for another study");
  }
  return FinishedResults(std::move(lock));
}

bool ResultsFolder::may_hold_earlier_work() const {
  const auto may_hold = [&](const fs::path& folder) {
    if (!destination_.overwrite || destination_.shard.count > 1) return !holds_nothing(folder);
    const std::optional<Manifest> found = read_manifest(folder);
    return found && !found->finished;
  };
  if (destination_.folder) return may_hold(*destination_.folder);
  return std::ranges::any_of(possible_default_folders(manifest_), may_hold);
}

JournalWriter* ResultsFolder::journal() {
  const std::scoped_lock lock(mutex_);
  try {
    if (digested_.valid()) open();
  } catch (...) {
    failure_ = std::current_exception();
  }
  if (failure_) std::rethrow_exception(failure_);
  return journal_ ? &*journal_ : nullptr;
}

// The shard is taken before the folder is let go, so there is no moment at which the study looks abandoned.
void ResultsFolder::open() {
  manifest_.inputs = digested_.get();
  manifest_.hash = manifest_.study_hash();
  path_ = destination_.folder.value_or(default_folder(manifest_));
  created_folder_ = make_folder(path_);
  const FolderLock lock(path_);
  claim_ = claim_folder(lock, manifest_, destination_.overwrite);
  if (claim_ == Claim::finished) return;
  journal_.emplace(lock, destination_.shard, manifest_.hash);
  if (destination_.shard.count == 1) return;
  // A shard's runs wait for their merge, and are of no use without these.
  for (const fs::path& needed : {manifest_in(path_), path_ / kShardsFolder, path_}) save_to_disk(needed);
}

}  // namespace gcsim
