#pragma once

#include <atomic>
#include <filesystem>
#include <future>
#include <mutex>
#include <optional>
#include <span>
#include <thread>

#include "reports/run_recorder.h"
#include "sim/results/journal.h"
#include "sim/results/manifest.h"

namespace gcsim {

struct Destination {
  std::optional<std::string> folder;  // Otherwise results/NAME-HASH.
  bool overwrite = false;
  Shard shard;
};

// The folder of a study that is under way.
//
// Which study it is depends on the inputs' digests, and those of a large trace take as long as a run. So they are
// found on another thread, and the folder is not opened until it is needed, unless it may hold earlier work.
class ResultsFolder final : public RunStore {
 public:
  // Fills in the manifest's version, digests and hash.
  ResultsFolder(Manifest manifest, Destination destination);
  // A study that fails before any run has finished leaves nothing behind.
  ~ResultsFolder() override;

  // Those of this shard that have not been done before, in order.
  [[nodiscard]] std::vector<std::uint64_t> runs_to_do();
  // So that a folder that cannot be used is reported before hours of work.
  void open_if_ready();
  // Opens it now.
  const std::filesystem::path& path();

  void begin(std::uint64_t run) override;
  void append(std::uint64_t run, Detail file, std::string_view text) override;
  void finish(std::uint64_t run, std::string_view row_of_runs) override;

 private:
  [[nodiscard]] std::string default_name(std::string_view hash) const;
  [[nodiscard]] bool may_hold_earlier_work() const;
  void open();
  JournalWriter& journal();

  Manifest manifest_;
  Destination destination_;
  std::string settings_hash_;
  std::future<std::vector<InputFile>> digested_;

  std::recursive_mutex mutex_;
  std::exception_ptr failure_;
  bool opened_ = false;
  bool created_folder_ = false;
  std::atomic<bool> holds_work_ = false;
  std::filesystem::path path_;
  std::optional<JournalWriter> journal_;
  std::jthread digester_;  // Last, so that it has ended before the rest is destroyed.
};

// A name that is safe for a file or a job, from a user's text.
std::string slug_of(std::string_view name);

// Enters files or folders in the manifest as gcsim's own, before they are written. One that is there already, and is
// not gcsim's, is an InputError.
void reserve_files(const std::filesystem::path& folder, std::span<const std::string> names);

// Keeps warnings about the inputs in the manifest, so that they stay with the results.
void add_caveats(const std::filesystem::path& folder, std::span<const std::string> warnings);

}  // namespace gcsim
