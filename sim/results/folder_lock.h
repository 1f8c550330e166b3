#pragma once

#include <filesystem>

#include "reports/descriptor.h"

namespace gcsim {

// Held while anything in a results folder is changed, but for the ends of its journals. A function that takes one
// needs it held.
class FolderLock {
 public:
  // Waits for any other holder.
  explicit FolderLock(std::filesystem::path folder);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
  Descriptor descriptor_;
};

}  // namespace gcsim
