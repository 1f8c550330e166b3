#include "sim/system/output_file.h"

#include <cerrno>
#include <cstdio>
#include <string>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

#include "model/base/input_error.h"
#include "sim/system/drafts.h"

namespace gcsim {

namespace fs = std::filesystem;

namespace {

bool is_standard_output(const fs::path& path) {
  std::error_code absent;
  return fs::equivalent(path, "/dev/stdout", absent);
}

}  // namespace

OutputFile::OutputFile(fs::path path, Appears appears) : name_(std::move(path)) {
  std::error_code error;
  const fs::file_status status = fs::status(name_, error);
  if (!status_known(status)) fail(error.value());
  if (is_regular_file(status) && is_standard_output(name_)) {
    descriptor_ = Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));  // The shell may have opened it to append.
  } else if (exists(status) && !is_regular_file(status)) {
    descriptor_ = open_file(name_, O_WRONLY);
  } else if (appears == Appears::at_once) {
    descriptor_ = open_file(behind_links(name_), O_WRONLY | O_CREAT | O_EXCL);
  } else if (!exists(status) || access(name_.c_str(), W_OK) == 0) {
    open_draft();
  }
  if (!descriptor_.is_open()) fail(errno);
}

OutputFile::~OutputFile() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

// A file without a name goes with its process, however that ends. NFS has no such files.
void OutputFile::open_draft() {
  target_ = behind_links(name_);
  if (!target_.has_filename()) fail(ENOENT);
  draft_ = new_draft_in(target_.has_parent_path() ? target_.parent_path() : ".");
  descriptor_ = open_file(draft_.parent_path(), O_WRONLY | O_TMPFILE);
  is_nameless_ = descriptor_.is_open();
  if (!is_nameless_) descriptor_ = open_file(draft_, O_WRONLY | O_CREAT | O_EXCL);
}

void OutputFile::overwrite(std::uint64_t offset, std::string_view bytes) const {
  if (pwrite(descriptor(), bytes.data(), bytes.size(), static_cast<off_t>(offset)) < 0 && errno != ESPIPE) fail(errno);
}

void OutputFile::appear() {
  name_draft();
  publish_draft();
}

void OutputFile::complete() {
  name_draft();
  if (!descriptor_.close()) fail(errno);  // Only now does NFS say that its disk is full.
  publish_draft();
}

void OutputFile::name_draft() {
  if (!std::exchange(is_nameless_, false)) return;
  const std::string self = "/proc/self/fd/" + std::to_string(descriptor());
  if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail(errno);
}

void OutputFile::publish_draft() {
  if (!draft_.empty()) replace_file(target_, draft_);
  draft_.clear();
}

void write_whole_file(const fs::path& path, std::string_view content) {
  OutputFile file(path);
  file.write(content);
  file.complete();
}

void replace_file(const fs::path& older, const fs::path& newer) {
  std::error_code ignored;
  if (const fs::file_status status = fs::status(older, ignored); exists(status)) {
    save_to_disk(newer);
    fs::permissions(newer, status.permissions(), ignored);
  }
  if (std::rename(newer.c_str(), older.c_str()) != 0) fail_to_write(older, errno);
}

fs::path set_aside(const fs::path& file) {
  fs::path name = file;
  for (int number = 1; is_there(name); ++number) {
    name.replace_filename("earlier-" + std::to_string(number) + '-' + file.filename().string());
  }
  if (std::rename(file.c_str(), name.c_str()) != 0) fail_to_write(name, errno);
  return name;
}

bool would_replace_content(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent) && !fs::is_empty(path) && !is_standard_output(path) &&
         access(path.c_str(), W_OK) == 0;
}

fs::path behind_links(fs::path path) {
  constexpr int kMostLinks = 40;  // As Linux has it.
  std::error_code absent;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, absent); ++links) {
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

void refuse_to_replace_input(const fs::path& input, const fs::path& output) {
  if (std::error_code absent; fs::equivalent(input, output, absent)) {
    throw InputError(output.string() + ": this is the input itself, which would be lost; choose another output");
  }
}

}  // namespace gcsim
