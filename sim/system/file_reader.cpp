#include "sim/system/file_reader.h"

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/base/input_error.h"
#include "sim/system/file_calls.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_read(const fs::path& path, int error) {
  const std::string message = cannot_be_read(path, error);
  if (error == EACCES || error == EISDIR || error == ENOENT) throw InputError(message);
  throw std::runtime_error(message);
}

}  // namespace

FileReader::FileReader(fs::path path) : path_(std::move(path)), file_(open_file(path_, O_RDONLY)) {
  struct stat status {};
  if (!file_.is_open() || fstat(file_.number(), &status) != 0) fail_to_read(path_, errno);
  size_ = static_cast<std::uint64_t>(status.st_size);
}

std::string_view FileReader::read(std::uint64_t offset, std::uint64_t size) {
  buffer_.resize(size);
  for (std::uint64_t done = 0; done < size;) {
    const ssize_t count = pread(file_.number(), &buffer_[done], size - done, static_cast<off_t>(offset + done));
    if (count == 0) throw std::runtime_error(path_.string() + ": cannot be read: it ends before its stated size");
    if (count < 0 && errno != EINTR) fail_to_read(path_, errno);
    done += std::max<ssize_t>(count, 0);
  }
  return buffer_;
}

std::string read_whole_file(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!status_known(status)) fail_to_read(path, error.value());
  if (!is_regular_file(status)) return "";
  FileReader file(path);
  return std::string(file.read(0, file.size()));
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator first(folder, error);
  if (error && error.value() != ENOENT && error.value() != ENOTDIR) fail_to_read(folder, error.value());
  return {first, fs::directory_iterator{}};
}

}  // namespace gcsim
