#include "sim/results/results_folder.h"

#include <algorithm>
#include <set>

#include <absl/strings/ascii.h>
#include <fcntl.h>
#include <fmt/format.h>

#include "model/input_error.h"
#include "sim/results/digest.h"
#include "sim/version.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDefaultParent = "results";
// A folder's HASH is this many digits for the settings, and as many for the settings and the inputs' content together.
constexpr std::size_t kHalfName = 6;

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool is_empty_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) && fs::is_empty(path, ignored);
}

void refuse_foreign_file(const fs::path& path) {
  if (is_there(path)) {
    throw InputError(path.string() +
                     ": gcsim did not write this, and will not replace it; move it, or choose another folder");
  }
}

std::vector<std::string> own_files(const Manifest& manifest) {
  std::vector<std::string> files = manifest.result_files();
  files.insert(files.end(), manifest.other_files.begin(), manifest.other_files.end());
  return files;
}

// A folder goes only if nothing of the user's is left in it, and otherwise stays gcsim's to write in.
std::vector<std::string> remove_study(const fs::path& folder, const Manifest& manifest) {
  for (const Shard& shard : shards_in(folder)) {
    if (!LockedFile(shard.journal_in(folder), O_WRONLY).try_lock()) {
      throw InputError(folder.string() + ": another gcsim is at work in this folder");
    }
  }
  for (const Shard& shard : shards_in(folder)) fs::remove(shard.journal_in(folder));
  std::vector<std::string> files = own_files(manifest);
  std::ranges::sort(files, std::greater{});  // A folder comes after its files.
  std::erase_if(files, [&](const std::string& file) {
    std::error_code not_empty;
    fs::remove(folder / file, not_empty);
    return !is_there(folder / file);
  });
  return files;
}

bool can_resume(const fs::path& folder, const Manifest& found, const Manifest& wanted, bool overwrite) {
  if (!found.finished)
    return found.hash == wanted.hash;  // Even with --overwrite, which every shard may have been given.
  const auto present = [&](const std::string& file) { return is_there(folder / file); };
  return found.hash == wanted.hash && !overwrite && std::ranges::all_of(found.result_files(), present);
}

// Makes the folder that of `manifest`'s study. Returns whether it was already.
bool claim(const fs::path& folder, Manifest& manifest, bool overwrite) {
  const FolderLock lock(folder);
  const std::optional<Manifest> found = read_manifest(folder);
  const bool identified =
      std::ranges::all_of(manifest.inputs, [](const InputFile& input) { return input.sha256.has_value(); });
  if (found && identified && can_resume(folder, *found, manifest, overwrite)) {
    manifest = *found;
    return true;
  }
  if (!overwrite && !is_empty_folder(folder) && !(found && identified && found->hash == manifest.hash)) {
    throw InputError(fmt::format(
        "{}: holds {}; choose another folder with -o, or give --overwrite to replace gcsim's own files there",
        folder.string(), found ? "the results of another study" : "other files"));
  }
  if (!found) refuse_foreign_file(folder / kManifestFile);
  const std::vector<std::string> replaceable = found ? own_files(*found) : std::vector<std::string>{};
  for (const std::string& file : manifest.result_files()) {
    if (std::ranges::count(replaceable, file) == 0) refuse_foreign_file(folder / file);
  }
  if (found) manifest.other_files = remove_study(folder, *found);
  write_manifest(folder, manifest);
  return false;
}

}  // namespace

ResultsFolder::ResultsFolder(Manifest manifest, Destination destination)
    : manifest_(std::move(manifest)), destination_(std::move(destination)) {
  manifest_.gcsim_version = version();
  settings_hash_ = manifest_.settings_hash();
  std::packaged_task digest([inputs = manifest_.inputs](const std::stop_token& stop) mutable {
    for (InputFile& input : inputs) input.sha256 = sha256_of_file(input.path, stop);
    return inputs;
  });
  digested_ = digest.get_future();
  digester_ = std::jthread(std::move(digest));
}

ResultsFolder::~ResultsFolder() {
  if (!opened_ || holds_work_ || std::uncaught_exceptions() == 0 || destination_.shard.count > 1) return;
  std::error_code ignored;
  for (const fs::path& ours : {destination_.shard.journal_in(path_), path_ / kShardsFolder, path_ / kManifestFile}) {
    fs::remove(ours, ignored);
  }
  if (created_folder_) fs::remove(path_, ignored);
}

std::vector<std::uint64_t> ResultsFolder::runs_to_do() {
  std::set<std::uint64_t> done;
  if (may_hold_earlier_work()) {
    open();
    if (manifest_.finished) return {};
    journal();
    for (const Shard& shard : shards_in(path_)) {
      if (destination_.shard.count > 1 && shard != destination_.shard) continue;
      for (const auto& [run, stored] : index_journal(shard.journal_in(path_), manifest_.hash).runs) done.insert(run);
    }
    holds_work_ = !done.empty() || shards_in(path_).size() > 1;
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
  open();
  return path_;
}

void ResultsFolder::begin(std::uint64_t run) { journal().begin(run); }

void ResultsFolder::append(std::uint64_t run, Detail file, std::string_view text) { journal().append(run, file, text); }

void ResultsFolder::finish(std::uint64_t run, std::string_view row_of_runs) {
  journal().finish(run, row_of_runs);
  holds_work_ = true;
}

std::string ResultsFolder::default_name(std::string_view hash) const {
  return fmt::format("{}-{}{}", slug_of(manifest_.study.name), settings_hash_.substr(0, kHalfName),
                     hash.substr(0, kHalfName));
}

bool ResultsFolder::may_hold_earlier_work() const {
  const auto may_hold = [&](const fs::path& folder) {
    if (!destination_.overwrite || destination_.shard.count > 1) return is_there(folder) && !is_empty_folder(folder);
    const std::optional<Manifest> found = read_manifest(folder);
    return found && !found->finished;
  };
  if (destination_.folder) return may_hold(*destination_.folder);
  std::error_code no_such_folder;
  return std::ranges::any_of(fs::directory_iterator(kDefaultParent, no_such_folder), [&](const fs::path& folder) {
    return folder.filename().string().starts_with(default_name("")) && may_hold(folder);
  });
}

void ResultsFolder::open() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  if (opened_) return;
  try {
    manifest_.inputs = digested_.get();
    std::string identity = settings_hash_;
    for (const InputFile& input : manifest_.inputs) identity += input.sha256.value_or("-");
    manifest_.hash = sha256(identity);
    path_ = destination_.folder.value_or(fs::path(kDefaultParent) / default_name(manifest_.hash));
    std::error_code error;
    created_folder_ = fs::create_directories(path_, error);
    if (error) throw InputError(fmt::format("{}: cannot be a results folder: {}", path_.string(), error.message()));
    holds_work_ = claim(path_, manifest_, destination_.overwrite);
    opened_ = true;
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
}

JournalWriter& ResultsFolder::journal() {
  const std::scoped_lock lock(mutex_);
  open();
  if (journal_) return *journal_;
  fs::create_directory(path_ / kShardsFolder);
  return journal_.emplace(destination_.shard.journal_in(path_), manifest_.hash);
}

std::string slug_of(std::string_view name) {
  constexpr std::size_t kLongest = 60;
  std::string slug;
  for (const char c : name.substr(0, kLongest)) {
    if (absl::ascii_isalnum(c) || c == '_') {
      slug += c;
    } else if (!slug.empty() && !slug.ends_with('-')) {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? "study" : slug;
}

void reserve_files(const fs::path& folder, std::span<const std::string> names) {
  const FolderLock lock(folder);
  Manifest manifest = read_results(folder);
  const std::vector<std::string> before = manifest.other_files;
  const auto is_ours = [&](const std::string& name) { return std::ranges::count(before, name) > 0; };
  for (const std::string& name : names) {
    if (is_ours(name)) continue;
    if (!is_ours(fs::path(name).parent_path())) refuse_foreign_file(folder / name);
    manifest.other_files.push_back(name);
  }
  if (manifest.other_files != before) write_manifest(folder, manifest);
}

void add_caveats(const fs::path& folder, std::span<const std::string> warnings) {
  if (warnings.empty()) return;
  const FolderLock lock(folder);
  Manifest manifest = read_results(folder);
  std::set<std::string> all(warnings.begin(), warnings.end());
  all.insert(manifest.study.caveats.begin(), manifest.study.caveats.end());
  manifest.study.caveats.assign(all.begin(), all.end());
  write_manifest(folder, manifest);
}

}  // namespace gcsim
