#include "sim/studies/results/journal.h"

#include <algorithm>
#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "model/base/input_error.h"
#include "sim/studies/results/manifest.h"
#include "sim/system/drafts.h"
#include "sim/system/file_calls.h"
#include "sim/system/file_reader.h"
#include "sim/traces/binary/binary_format.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

// After a first line, a journal is a series of these, each followed by `size` bytes of text.
struct RecordHead {
  static constexpr std::uint32_t kBegin = 100;
  static constexpr std::uint32_t kFinish = 101;
  static constexpr std::uint32_t kCaveat = 102;  // Of no run.

  std::uint32_t run = 0;
  std::uint32_t kind = 0;  // A Detail, or one of the above.
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;

  [[nodiscard]] std::uint64_t checksum_with(std::string_view text) const {
    return gctb::checksum(text, std::uint64_t{kind} << 32 | run);
  }
};

std::string first_line(const std::string& study_hash) { return fmt::format("gcsim-journal 1 {}\n", study_hash); }

// No two shards have the same.
std::uint64_t number_of(const Shard& shard) { return shard.count * shard.count + shard.index; }

}  // namespace

std::string Shard::name() const { return fmt::format("{}/{}", index, count); }

fs::path Shard::journal_in(const fs::path& folder) const {
  return folder / kShardsFolder / fmt::format("{}-of-{}.journal", index, count);
}

std::vector<Shard> shards_in(const fs::path& folder) {
  std::vector<Shard> shards;
  for (const fs::path& entry : entries_of(folder / kShardsFolder)) {
    Shard shard;
    const int read = std::sscanf(entry.filename().c_str(), "%9" SCNu64 "-of-%9" SCNu64, &shard.index, &shard.count);
    if (read == 2 && shard.index >= 1 && shard.index <= shard.count && entry == shard.journal_in(folder)) {
      shards.push_back(shard);
    }
  }
  std::ranges::sort(shards);
  return shards;
}

void remove_journals(const fs::path& folder) {
  std::error_code stays;
  for (const Shard& shard : shards_in(folder)) fs::remove(shard.journal_in(folder), stays);
  remove_drafts(folder / kShardsFolder);
  rmdir((folder / kShardsFolder).c_str());
}

JournalIndex index_journal(const fs::path& path, const std::string& study_hash) {
  FileReader file(path);
  const std::string expected = first_line(study_hash);
  std::string_view text = file.read(0, std::min<std::uint64_t>(expected.size(), file.size()));
  if (!expected.starts_with(text)) {
    throw InputError(
        path.string() +
        ": this shard belongs to another study, or its start is damaged; remove it, and run the shard again");
  }
  if (text != expected) return {};

  JournalIndex index{.sound_bytes = text.size()};
  std::map<std::uint64_t, StoredRun> unfinished;
  for (RecordHead head; file.size() - index.sound_bytes >= sizeof head;) {
    std::memcpy(&head, file.read(index.sound_bytes, sizeof head).data(), sizeof head);
    const JournalExtent extent{index.sound_bytes + sizeof head, head.size};
    if (extent.size > file.size() - extent.offset) break;
    text = file.read(extent.offset, extent.size);
    if (head.checksum != head.checksum_with(text)) break;
    index.sound_bytes = extent.offset + extent.size;
    StoredRun& run = unfinished[head.run];
    if (head.kind == RecordHead::kBegin) {
      run = {};
    } else if (head.kind == RecordHead::kFinish) {
      run.row = extent;
      index.runs[head.run] = std::move(unfinished.extract(head.run).mapped());
    } else if (head.kind == RecordHead::kCaveat) {
      index.caveats.emplace(text);
    } else {
      run.details.emplace_back(static_cast<Detail>(head.kind), extent);
    }
  }
  return index;
}

JournalWriter::JournalWriter(const FolderLock& lock, const Shard& shard, const std::string& study_hash)
    : path_(shard.journal_in(lock.folder())), shard_lock_(lock.take_part(number_of(shard))) {
  if (!shard_lock_.is_open()) throw InputError(path_.string() + ": another gcsim is at work on these runs");
  make_folder(path_.parent_path());
  file_ = open_file(path_, O_WRONLY | O_CREAT | O_APPEND);
  if (!file_.is_open()) fail_to_write(path_, errno);
  const std::uint64_t sound_bytes = index_journal(path_, study_hash).sound_bytes;
  if (sound_bytes < fs::file_size(path_)) fs::resize_file(path_, sound_bytes);
  if (sound_bytes == 0) write_all(file_, first_line(study_hash), path_);
}

void JournalWriter::begin(std::uint64_t run) { add_record(run, RecordHead::kBegin, ""); }

void JournalWriter::append(std::uint64_t run, Detail file, std::string_view text) {
  add_record(run, static_cast<std::uint32_t>(file), text);
}

void JournalWriter::finish(std::uint64_t run, std::string_view row_of_runs) {
  add_record(run, RecordHead::kFinish, row_of_runs);
  if (is_time_to_save()) save_to_disk(file_, path_);
}

void JournalWriter::add_caveat(std::string_view warning) { add_record(0, RecordHead::kCaveat, warning); }

void JournalWriter::close() {
  if (!file_.is_open()) return;
  save_to_disk(file_, path_);
  if (!file_.close()) fail_to_write(path_, errno);
}

// To wait for the disk after each of many short runs would take longer than the runs do.
bool JournalWriter::is_time_to_save() {
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now - last_saved_ < std::chrono::seconds{1}) return false;
  last_saved_ = now;
  return true;
}

void JournalWriter::add_record(std::uint64_t run, std::uint32_t kind, std::string_view text) {
  RecordHead head{.run = static_cast<std::uint32_t>(run), .kind = kind, .size = text.size()};
  head.checksum = head.checksum_with(text);
  const std::scoped_lock lock(mutex_);
  write_all(file_, {reinterpret_cast<const char*>(&head), sizeof head}, path_);
  write_all(file_, text, path_);
}

}  // namespace gcsim
