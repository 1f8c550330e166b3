#pragma once

#include <filesystem>

namespace gcsim {

// An open file or folder, on which this process may hold the lock that other gcsim processes respect.
class LockedFile {
 public:
  // A failure to open it is an InputError.
  LockedFile(const std::filesystem::path& path, int open_flags);
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;
  ~LockedFile();

  // Where the file system has no locks, both go ahead without one.
  void lock() const;
  [[nodiscard]] bool try_lock() const;

  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

// Held while a results folder's manifest is read and then changed.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);

 private:
  LockedFile folder_;
};

}  // namespace gcsim
