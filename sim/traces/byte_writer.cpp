#include "sim/traces/byte_writer.h"

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "model/input_error.h"

namespace gcsim {
namespace {

int add_filter(archive* writer, Compression compression) {
  switch (compression) {
    case Compression::none: break;
    case Compression::gzip:
      archive_write_add_filter_gzip(writer);
      return archive_write_set_options(writer, "gzip:!timestamp");  // The same events give the same bytes.
    case Compression::zstd: return archive_write_add_filter_zstd(writer);
    case Compression::xz: return archive_write_add_filter_xz(writer);
  }
  return ARCHIVE_OK;
}

std::string cannot_write(std::string_view name, int error) {
  return fmt::format("{}: cannot be written: {}", name, std::generic_category().message(error));
}

}  // namespace

ByteWriter::File::~File() {
  if (descriptor >= 0) close(descriptor);
  if (!temporary.empty()) unlink(temporary.c_str());
}

ByteWriter::ByteWriter(const std::filesystem::path& path, Compression compression, Appears appears)
    : name_(path.string()), target_(path), archive_(archive_write_new(), archive_write_free) {
  std::error_code absent;
  const std::filesystem::file_status status = std::filesystem::status(path, absent);
  if (appears == Appears::when_complete && (!exists(status) || is_regular_file(status))) {
    if (exists(status)) target_ = std::filesystem::canonical(path);  // A symbolic link stays one.
    file_.temporary = fmt::format("{}.{}.tmp", target_.string(), getpid());
  }
  const std::filesystem::path& written = file_.temporary.empty() ? target_ : file_.temporary;
  file_.descriptor = open(written.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file_.descriptor < 0) throw InputError(cannot_write(name_, errno));

  check(add_filter(archive_.get(), compression));
  check(archive_write_set_format_raw(archive_.get()));
  check(archive_write_set_bytes_per_block(archive_.get(), 0));
  check(archive_write_open_fd(archive_.get(), file_.descriptor));
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry{archive_entry_new(), archive_entry_free};
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  check(archive_write_header(archive_.get(), entry.get()));
}

void ByteWriter::write(std::string_view bytes) {
  check(archive_write_data(archive_.get(), bytes.data(), bytes.size()));
}

void ByteWriter::overwrite(std::uint64_t offset, std::string_view bytes) {
  if (pwrite(file_.descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset)) < 0 && errno != ESPIPE)
    fail(errno);
}

void ByteWriter::complete() {
  check(archive_write_close(archive_.get()));
  if (close(std::exchange(file_.descriptor, -1)) != 0) fail(errno);
  if (!file_.temporary.empty() && rename(file_.temporary.c_str(), target_.c_str()) != 0) fail(errno);
  file_.temporary.clear();
}

void ByteWriter::fail(int error) const { throw std::runtime_error(cannot_write(name_, error)); }

void ByteWriter::check(std::int64_t archive_status) const {
  if (archive_status < ARCHIVE_OK) fail(archive_errno(archive_.get()));
}

}  // namespace gcsim
