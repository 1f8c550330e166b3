#pragma once

#include <filesystem>
#include <future>
#include <mutex>
#include <optional>
#include <thread>

#include "reports/tables/run_recorder.h"
#include "sim/studies/results/claim.h"
#include "sim/studies/results/finished_results.h"
#include "sim/studies/results/journal.h"
#include "sim/studies/results/manifest.h"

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
  // Fills in what the manifest says of gcsim and of the inputs' content.
  ResultsFolder(Manifest manifest, Destination destination);
  // A study that fails before any run has finished leaves the folder as it found it.
  ~ResultsFolder() override;

  // Those of this shard that have not been done before, in order.
  [[nodiscard]] std::vector<std::uint64_t> runs_to_do();
  // So that a folder that cannot be used is reported before hours of work.
  void open_if_ready();
  // Opens it now.
  const std::filesystem::path& path();
  // Opens it, and leaves its runs to other processes.
  const std::filesystem::path& hand_over();
  // From now on it stays even if this command fails, because other processes count on it.
  void keep();

  void begin(std::uint64_t run) override;
  void append(std::uint64_t run, Detail file, std::string_view text) override;
  void finish(std::uint64_t run, std::string_view row_of_runs) override;
  void add_caveat(std::string_view warning) override;

  // Once every run of this shard is done. Throws unless they are on the disk.
  void close();
  // Once every run is done. Closes it first.
  [[nodiscard]] FinishedResults results();

 private:
  [[nodiscard]] bool may_hold_earlier_work() const;
  // Opens the folder. Null if its study has been finished, perhaps by another process since this one began.
  JournalWriter* journal();
  void open();

  Manifest manifest_;
  Destination destination_;
  std::future<std::vector<InputFile>> digested_;

  std::recursive_mutex mutex_;
  std::exception_ptr failure_;
  std::filesystem::path path_;
  bool created_folder_ = false;
  std::optional<Claim> claim_;
  std::optional<JournalWriter> journal_;
  std::jthread digester_;  // Last, so that it has ended before the rest is destroyed.
};

}  // namespace gcsim
