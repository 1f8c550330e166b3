#include "sim/results/folder_lock.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include <fcntl.h>

#include "model/input_error.h"
#include "sim/files/file_calls.h"

namespace gcsim {

FolderLock::FolderLock(std::filesystem::path folder)
    : folder_(std::move(folder)), descriptor_(open_file(folder_, O_RDONLY | O_DIRECTORY)) {
  if (!descriptor_.is_open()) {
    throw InputError(folder_.string() + ": expected a results folder: " + std::generic_category().message(errno));
  }
  lock(descriptor_);
}

}  // namespace gcsim
