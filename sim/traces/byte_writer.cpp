#include "sim/traces/byte_writer.h"

#include <archive.h>
#include <archive_entry.h>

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

}  // namespace

ByteWriter::ByteWriter(const std::filesystem::path& path, Compression compression, OutputFile::Appears appears)
    : file_(path, appears), archive_(archive_write_new(), archive_write_free) {
  check(add_filter(archive_.get(), compression));
  check(archive_write_set_format_raw(archive_.get()));
  check(archive_write_set_bytes_per_block(archive_.get(), 0));
  check(archive_write_open_fd(archive_.get(), file_.descriptor()));
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry{archive_entry_new(), archive_entry_free};
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  check(archive_write_header(archive_.get(), entry.get()));
}

void ByteWriter::write(std::string_view bytes) {
  check(archive_write_data(archive_.get(), bytes.data(), bytes.size()));
}

void ByteWriter::complete() {
  check(archive_write_close(archive_.get()));
  file_.complete();
}

void ByteWriter::check(std::int64_t archive_status) const {
  if (archive_status < ARCHIVE_OK) file_.fail(archive_errno(archive_.get()));
}

}  // namespace gcsim
