#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "sim/system/output_file.h"

struct archive;
struct ZSTD_CCtx_s;

namespace gcsim {

enum class Compression : std::uint8_t { none, gzip, zstd, xz };

// An OutputFile that may be compressed.
class ByteWriter {
 public:
  ByteWriter(const std::filesystem::path& path, Compression compression, OutputFile::Appears appears);

  void write(std::string_view bytes);
  // These two are for an uncompressed file alone.
  void overwrite(std::uint64_t offset, std::string_view bytes) { file_.overwrite(offset, bytes); }
  void appear() { file_.appear(); }
  void complete();

 private:
  void compress(std::string_view bytes, bool is_last);
  void pass_on(std::string_view bytes);
  void check(std::int64_t archive_status) const;

  OutputFile file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  // libarchive would write zstd without a checksum, so that a flipped bit could pass for another trace.
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> zstd_{nullptr, nullptr};
  std::string packed_;
};

}  // namespace gcsim
