#include "sim/system/file_calls.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "model/base/input_error.h"

namespace gcsim {

Descriptor open_file(const std::filesystem::path& path, int flags) {
  return Descriptor(open(path.c_str(), flags | O_CLOEXEC, 0666));
}

bool make_folder(const std::filesystem::path& path) {
  std::error_code error;
  const bool is_new = std::filesystem::create_directories(path, error);
  if (error) fail_to_write(path, error.value());
  return is_new;
}

bool is_there(const std::filesystem::path& path) {
  std::error_code ignored;
  return exists(std::filesystem::symlink_status(path, ignored));
}

void write_all(const Descriptor& file, std::string_view bytes, const std::filesystem::path& name) {
  while (!bytes.empty()) {
    const ssize_t written = write(file.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to_write(name, errno);
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

std::string cannot_be_read(const std::filesystem::path& path, int error) {
  return path.string() + ": cannot be read: " + std::generic_category().message(error);
}

void fail_to_write(const std::filesystem::path& path, int error) {
  constexpr std::array kFaultsOfPaths{EACCES, EEXIST, EINVAL, EISDIR, ELOOP, ENAMETOOLONG, ENOENT, ENOTDIR, EROFS};
  const std::string message = path.string() + ": cannot be written: " + std::generic_category().message(error);
  if (std::ranges::count(kFaultsOfPaths, error) > 0) throw InputError(message);
  throw std::runtime_error(message);
}

void save_to_disk(const std::filesystem::path& path) {
  const Descriptor file = open_file(path, O_RDONLY);
  if (!file.is_open()) fail_to_write(path, errno);
  save_to_disk(file, path);
}

void save_to_disk(const Descriptor& file, const std::filesystem::path& name) {
  // EINVAL: this file system makes no such promise.
  if (fsync(file.number()) != 0 && errno != EINVAL) fail_to_write(name, errno);
}

}  // namespace gcsim
