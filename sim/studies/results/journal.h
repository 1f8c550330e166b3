#pragma once

// Runs finish in any order, in several processes, and may be cut off. So each process appends what its runs produce to
// a journal of its own, and the tables are put together from the journals at the end.

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "reports/tables/run_recorder.h"
#include "sim/studies/results/folder_lock.h"
#include "sim/system/descriptor.h"

namespace gcsim {

// One of `count` parts of a study, from 1. A study that is not split is shard 1 of 1.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  static Shard of_run(std::uint64_t run, std::uint64_t count) { return {(run - 1) % count + 1, count}; }

  [[nodiscard]] bool owns(std::uint64_t run) const { return of_run(run, count).index == index; }
  [[nodiscard]] std::string name() const;  // "2/4"
  [[nodiscard]] std::filesystem::path journal_in(const std::filesystem::path& folder) const;

  friend auto operator<=>(const Shard&, const Shard&) = default;
};

// Those whose journals are in the results folder, in order.
std::vector<Shard> shards_in(const std::filesystem::path& folder);
// With their folder, if it holds nothing else. Those that cannot be removed stay.
void remove_journals(const std::filesystem::path& folder);

struct JournalExtent {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

// Where a journal has the text of a run that finished.
struct StoredRun {
  JournalExtent row;
  std::vector<std::pair<Detail, JournalExtent>> details;
};

struct JournalIndex {
  std::map<std::uint64_t, StoredRun> runs;
  std::set<std::string> caveats;
  std::uint64_t sound_bytes = 0;  // What follows was cut off or damaged.
};

// A journal of another study is an InputError that names it. A failure to read throws too.
JournalIndex index_journal(const std::filesystem::path& path, const std::string& study_hash);

class JournalWriter final : public RunStore {
 public:
  // Goes on after the sound part of what the file holds. Another process at work on it is an InputError.
  JournalWriter(const FolderLock& lock, const Shard& shard, const std::string& study_hash);

  void begin(std::uint64_t run) override;
  void append(std::uint64_t run, Detail file, std::string_view text) override;
  void finish(std::uint64_t run, std::string_view row_of_runs) override;
  void add_caveat(std::string_view warning) override;

  // Only if this returns are the runs sure to be on the disk. The shard stays taken.
  void close();

 private:
  void add_record(std::uint64_t run, std::uint32_t kind, std::string_view text);
  bool is_time_to_save();

  std::filesystem::path path_;
  Descriptor shard_lock_;
  Descriptor file_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point last_saved_ = std::chrono::steady_clock::now();
};

}  // namespace gcsim
