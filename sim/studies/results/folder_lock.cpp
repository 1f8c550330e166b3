#include "sim/studies/results/folder_lock.h"

#include <cerrno>
#include <exception>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "model/base/input_error.h"
#include "sim/studies/results/manifest.h"
#include "sim/system/file_calls.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

// Byte 0 stands for the folder, and each other byte for the part of that number. A length of 0 has no end.
struct flock bytes(std::uint64_t first, off_t length) {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = static_cast<off_t>(first), .l_len = length, .l_pid = 0};
}

[[noreturn]] void fail_to_lock(const fs::path& folder, int error) {
  throw std::runtime_error(
      fmt::format("{}: cannot be locked: {}; use a folder on a file system that has locks, such as a local disk",
                  folder.string(), std::generic_category().message(error)));
}

// The holder before may have removed the file.
bool still_has_name(const Descriptor& file, const fs::path& name) {
  struct stat opened {};
  struct stat named {};
  if (fstat(file.number(), &opened) == 0 && stat(name.c_str(), &named) == 0) return opened.st_ino == named.st_ino;
  if (errno != ENOENT && errno != ESTALE) fail_to_lock(name.parent_path(), errno);
  return false;
}

bool has_manifest(const fs::path& folder) { return is_there(manifest_in(folder)); }

}  // namespace

FolderLock::FolderLock(fs::path folder) : folder_(std::move(folder)) {
  if (!open_file(folder_, O_RDONLY | O_DIRECTORY).is_open()) {
    throw InputError(folder_.string() + ": expected a results folder: " + std::generic_category().message(errno));
  }
  if (access(folder_.c_str(), W_OK) != 0 && (errno == EACCES || errno == EROFS)) return;
  results_had_no_file_ = has_manifest(folder_) && !is_there(file());
  do {
    descriptor_ = open();
    for (struct flock whole = bytes(0, 1); fcntl(descriptor_.number(), F_OFD_SETLKW, &whole) != 0;) {
      if (errno != EINTR) fail_to_lock(folder_, errno);
    }
  } while (!still_has_name(descriptor_, file()));
  open_file(folder_, O_RDONLY | O_DIRECTORY);  // NFS then looks again at the names that it has cached.
}

// The file stays with the results, because NFS is slow to tell other hosts that it has gone. But a command that fails
// leaves the folder as it found it.
FolderLock::~FolderLock() {
  if (!descriptor_.is_open()) return;
  const bool has_failed = results_had_no_file_ && std::uncaught_exceptions() > 0;
  try {
    if ((has_failed || !has_manifest(folder_)) && !is_any_part_taken()) unlink(file().c_str());
  } catch (const std::exception&) {
    // It does no harm by staying.
  }
}

Descriptor FolderLock::take_part(std::uint64_t number) const {
  Descriptor holder = open();
  if (struct flock part = bytes(number, 1); fcntl(holder.number(), F_OFD_SETLK, &part) == 0) return holder;
  if (errno != EAGAIN && errno != EACCES) fail_to_lock(folder_, errno);
  return Descriptor();
}

bool FolderLock::is_any_part_taken() const {
  const Descriptor asker = open();
  struct flock parts = bytes(1, 0);
  if (fcntl(asker.number(), F_OFD_GETLK, &parts) != 0) fail_to_lock(folder_, errno);
  return parts.l_type != F_UNLCK;
}

Descriptor FolderLock::open() const {
  Descriptor opened = open_file(file(), O_RDWR | O_CREAT | O_NOFOLLOW);
  if (!opened.is_open()) fail_to_write(file(), errno);
  return opened;
}

}  // namespace gcsim
