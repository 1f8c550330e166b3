#include "sim/studies/results/claim.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/study/accuracy.h"
#include "sim/studies/results/journal.h"
#include "sim/studies/results/own_files.h"
#include "sim/system/drafts.h"
#include "sim/system/file_calls.h"
#include "sim/system/file_reader.h"
#include "sim/system/output_file.h"
#include "sim/system/version.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

// A pipe has no digest, and so is like no other input.
bool is_same_study(const Manifest& found, const Manifest& wanted) {
  return found.hash == wanted.hash &&
         std::ranges::all_of(wanted.inputs, [](const InputFile& input) { return input.sha256.has_value(); });
}

[[noreturn]] void refuse_folder(const fs::path& folder, const std::optional<Manifest>& found) {
  std::string_view content = "other files";
  if (found && found->source == source_digest()) {
    content = found->finished ? "the results of another study" : "another study, which is unfinished";
  } else if (found) {
    content = found->finished ? "a study from a gcsim with other code, whose results may differ"
                              : "a study that a gcsim with other code left unfinished, whose finished runs `gcsim "
                                "report` shows";
  }
  throw InputError(
      fmt::format("{}: holds {}; choose another folder with -o, or give --overwrite to replace gcsim's own files there",
                  folder.string(), content));
}

void require_nothing_in_the_way(const FolderLock& lock, const Manifest& wanted) {
  const fs::path& folder = lock.folder();
  if (lock.is_any_part_taken()) throw InputError(folder.string() + ": another gcsim is at work in this folder");
  const std::vector<std::string> own = own_files(lock);
  if (own.empty()) refuse_foreign_file(manifest_in(folder));
  for (const std::string& file : wanted.result_files()) {
    if (std::ranges::count(own, file) == 0) refuse_foreign_file(folder / file);
  }
  for (const InputFile& input : wanted.inputs) {
    for (const std::string& file : own) refuse_to_replace_input(input.path, folder / file);
  }
}

std::vector<std::string> without(std::vector<std::string> files, const std::vector<std::string>& others) {
  std::erase_if(files, [&](const std::string& file) { return std::ranges::count(others, file) > 0; });
  return files;
}

// Leaves the manifest. Returns the folders that are left too.
std::vector<std::string> remove_unfinished(const FolderLock& lock, const Manifest& unfinished) {
  remove_journals(lock.folder());
  if (!is_waiting(lock.folder())) return remove_own_files(lock, unfinished.all_files());
  const std::optional<Manifest> earlier = read_manifest_file(lock.folder() / kManifestFile);
  return remove_own_files(lock, without(unfinished.other_files, earlier.value_or(Manifest{}).other_files));
}

// The same study can be asked for in a way that has more to it than its hash tells, such as another options file.
void share_caveats(const fs::path& folder, Manifest& found, Manifest& wanted) {
  const std::size_t known = found.study.caveats.size();
  add_caveats(found.study, wanted.study.caveats);
  wanted.study.caveats = found.study.caveats;
  if (found.study.caveats.size() > known) write_manifest(manifest_in(folder), found);
}

}  // namespace

Claim claim_folder(const FolderLock& lock, Manifest wanted, bool overwrite) {
  const fs::path& folder = lock.folder();
  std::optional<Manifest> found = read_manifest(folder);
  // An unfinished one goes on even with --overwrite, which every shard may have been given.
  const bool goes_on = found && is_same_study(*found, wanted) && !(found->finished && overwrite);
  if (goes_on) {
    wanted.other_files = found->other_files;
    share_caveats(folder, *found, wanted);
  }
  if (goes_on && !found->finished) {
    if (found->study_hash() != found->hash) write_manifest(manifest_in(folder), wanted);  // It has been edited.
    return Claim::resumed;
  }
  if (goes_on) {
    const std::vector<std::string> files = found->result_files();
    if (std::ranges::all_of(files, [&](const std::string& file) { return exists(folder / file); }))
      return Claim::finished;
    require_unchanged(folder, *found, files);
  } else if (!overwrite && !holds_nothing(folder)) {
    refuse_folder(folder, found);
  }

  require_nothing_in_the_way(lock, wanted);
  if (found && found->finished) {
    remove_journals(folder);
    make_folder(folder / kShardsFolder);
    write_manifest(folder / kShardsFolder / kManifestFile, wanted);
  } else {
    if (found) wanted.other_files = remove_unfinished(lock, *found);
    write_manifest(manifest_in(folder), wanted);
  }
  return Claim::begun;
}

void replace_earlier_results(const FolderLock& lock) {
  const fs::path& folder = lock.folder();
  if (!is_waiting(folder)) return;
  Manifest waiting = read_results(folder);
  std::vector<std::string> earlier = without(own_files(lock), waiting.other_files);
  std::ranges::copy(remove_own_files(lock, std::move(earlier)), std::back_inserter(waiting.other_files));
  write_manifest(manifest_in(folder), waiting);
  fs::rename(manifest_in(folder), folder / kManifestFile);
}

void withdraw_claim(const FolderLock& lock, const std::string& hash) {
  const fs::path& folder = lock.folder();
  const std::optional<Manifest> found = read_manifest(folder);
  if (!found || found->finished || found->hash != hash || lock.is_any_part_taken()) return;
  const auto has_runs = [&](const Shard& shard) { return !index_journal(shard.journal_in(folder), hash).runs.empty(); };
  if (std::ranges::any_of(shards_in(folder), has_runs)) return;
  remove_unfinished(lock, *found);
  fs::remove(manifest_in(folder));
  remove_journals(folder);
}

bool holds_nothing(const fs::path& folder) {
  return std::ranges::all_of(entries_of(folder),
                             [](const fs::path& entry) { return is_draft(entry) || entry.filename() == kLockFile; });
}

}  // namespace gcsim
