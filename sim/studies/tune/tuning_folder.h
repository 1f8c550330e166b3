#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/scenario_file.h"
#include "sim/studies/results/folder_lock.h"
#include "sim/studies/tune/tuning.h"

namespace gcsim {

// The scenario with the given and the tuned flags, which a search writes with its answer.
inline constexpr std::string_view kBothSettingsFile = "scenario.json";

// Whether this is the folder of a search, finished or not.
bool holds_search(const std::filesystem::path& folder);

// Where one search keeps its runs as they end, and then its answer.
class TuningFolder final : public RunMemory {
 public:
  // Without a path it is results/NAME-HASH. One that holds the same search is resumed, and one that holds anything
  // else is an InputError unless `overwrite` is set. This waits for another process that has the folder.
  TuningFolder(const std::optional<std::string>& path, bool overwrite, ScenarioFile scenario, const TuningTask& task,
               const std::vector<std::string>& command);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::size_t runs_done() const { return known_.size(); }

  [[nodiscard]] std::optional<TriedRun> recall(std::uint64_t number) const override;
  void remember(std::uint64_t number, const TriedRun& run) override;

  void write_answer(const Tuning& tuning, const TriedRuns& runs, const std::string& json) const;
  // Returns a warning if it could not be drawn.
  [[nodiscard]] std::optional<std::string> draw(const Tuning& tuning) const;
  [[nodiscard]] std::filesystem::path figure() const;

 private:
  void claim(bool overwrite);
  void open_journal();
  void write_manifest(const std::vector<std::string>& caveats) const;

  ScenarioFile scenario_;
  std::string manifest_;
  std::string hash_;
  std::filesystem::path path_;
  std::optional<FolderLock> lock_;
  Descriptor journal_;
  std::map<std::uint64_t, TriedRun> known_;
};

}  // namespace gcsim
