#pragma once

// The locks of a results folder are bytes of one empty file in it. NFS cannot lock a folder, and on CIFS nobody else
// can read a file that is locked.

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "sim/system/descriptor.h"

namespace gcsim {

inline constexpr std::string_view kLockFile = ".gcsim-lock";

// Held while anything in a results folder is changed, but for the ends of its journals. A function that takes one
// needs it held. A failure to lock throws.
class FolderLock {
 public:
  // Waits for any other holder. A folder that this process cannot write needs no lock, and gets none.
  explicit FolderLock(std::filesystem::path folder);
  FolderLock(FolderLock&&) = default;
  ~FolderLock();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  // Says that the part of the study with this number, from 1, is being worked on until the result is closed. That is
  // not open if another has said so first.
  [[nodiscard]] Descriptor take_part(std::uint64_t number) const;
  // In any process.
  [[nodiscard]] bool is_any_part_taken() const;

 private:
  [[nodiscard]] std::filesystem::path file() const { return folder_ / kLockFile; }
  [[nodiscard]] Descriptor open() const;

  std::filesystem::path folder_;
  bool results_had_no_file_ = false;
  Descriptor descriptor_;
};

}  // namespace gcsim
