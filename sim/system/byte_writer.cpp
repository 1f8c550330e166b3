#include "sim/system/byte_writer.h"

#include <stdexcept>

#include <archive.h>
#include <archive_entry.h>
#include <zstd.h>

namespace gcsim {
namespace {

int add_filter(archive* writer, Compression compression) {
  switch (compression) {
    case Compression::none:
    case Compression::zstd: break;
    case Compression::gzip:
      archive_write_add_filter_gzip(writer);
      return archive_write_set_options(writer, "gzip:!timestamp");  // The same events give the same bytes.
    case Compression::xz:
      archive_write_add_filter_xz(writer);
      // The usual level, 6, makes a trace a fifth smaller and takes up to 20 times as long. Any number of threads above
      // 1 gives the same bytes.
      return archive_write_set_options(writer, "xz:compression-level=1,xz:threads=4");
  }
  return ARCHIVE_OK;
}

}  // namespace

ByteWriter::ByteWriter(const std::filesystem::path& path, Compression compression, OutputFile::Appears appears)
    : file_(path, appears), archive_(archive_write_new(), archive_write_free) {
  if (compression == Compression::zstd) {
    zstd_ = {ZSTD_createCCtx(), ZSTD_freeCCtx};
    if (!zstd_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_checksumFlag, 1);
  }
  check(add_filter(archive_.get(), compression));
  check(archive_write_set_format_raw(archive_.get()));
  check(archive_write_set_bytes_per_block(archive_.get(), 0));
  check(archive_write_open_fd(archive_.get(), file_.descriptor()));
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry{archive_entry_new(), archive_entry_free};
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  check(archive_write_header(archive_.get(), entry.get()));
}

void ByteWriter::write(std::string_view bytes) { zstd_ ? compress(bytes, /*is_last=*/false) : pass_on(bytes); }

void ByteWriter::compress(std::string_view bytes, bool is_last) {
  ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
  packed_.resize(ZSTD_CStreamOutSize());
  for (std::size_t unwritten = 1; is_last ? unwritten > 0 : in.pos < in.size;) {
    ZSTD_outBuffer out{packed_.data(), packed_.size(), 0};
    unwritten = ZSTD_compressStream2(zstd_.get(), &out, &in, is_last ? ZSTD_e_end : ZSTD_e_continue);
    if (ZSTD_isError(unwritten) != 0) throw std::runtime_error(ZSTD_getErrorName(unwritten));
    pass_on({packed_.data(), out.pos});
  }
}

void ByteWriter::pass_on(std::string_view bytes) {
  if (!bytes.empty()) check(archive_write_data(archive_.get(), bytes.data(), bytes.size()));
}

void ByteWriter::complete() {
  if (zstd_) compress({}, /*is_last=*/true);
  check(archive_write_close(archive_.get()));
  file_.complete();
}

void ByteWriter::check(std::int64_t archive_status) const {
  if (archive_status < ARCHIVE_OK) file_.fail(archive_errno(archive_.get()));
}

}  // namespace gcsim
