#pragma once

// What is still being written goes by a hidden name, beside the place where it will be.

#include <filesystem>

namespace gcsim {

// A name in that folder that nobody else uses, on any host.
std::filesystem::path new_draft_in(const std::filesystem::path& folder);
bool is_draft(const std::filesystem::path& path);
// Those that killed processes have left. The caller must know that nobody is at work on one.
void remove_drafts(const std::filesystem::path& folder);

// For files that another program writes, or that belong together. It vanishes with all that was not published.
class DraftFolder {
 public:
  // Makes `destination` too.
  explicit DraftFolder(std::filesystem::path destination);
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;
  ~DraftFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::filesystem::path& destination() const { return destination_; }

  // Moves each file to the same place in the destination, those in folders before those beside the folders.
  void publish() const;

 private:
  std::filesystem::path destination_;
  std::filesystem::path path_;
};

}  // namespace gcsim
