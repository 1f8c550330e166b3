#include "sim/results/locked_file.h"

#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "model/input_error.h"

namespace gcsim {

LockedFile::LockedFile(const std::filesystem::path& path, int open_flags)
    : descriptor_(open(path.c_str(), open_flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) throw InputError(path.string() + ": " + std::strerror(errno));
}

LockedFile::~LockedFile() { close(descriptor_); }

void LockedFile::lock() const { flock(descriptor_, LOCK_EX); }

bool LockedFile::try_lock() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

FolderLock::FolderLock(const std::filesystem::path& folder) : folder_(folder, O_RDONLY | O_DIRECTORY) {
  folder_.lock();
}

}  // namespace gcsim
