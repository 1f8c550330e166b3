#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

struct archive;

namespace gcsim {

enum class Compression : std::uint8_t { none, gzip, zstd, xz };

// Writes a file with no buffer of its own. A path that cannot be created is an InputError, and a later failure a
// std::runtime_error.
class ByteWriter {
 public:
  enum class Appears : std::uint8_t {
    when_complete,  // Until then an older file of that name is untouched, and it stays so after a failure.
    at_once,
  };

  ByteWriter(const std::filesystem::path& path, Compression compression, Appears appears);

  void write(std::string_view bytes);
  // Changes bytes of an uncompressed file. A pipe keeps those that it was given.
  void overwrite(std::uint64_t offset, std::string_view bytes);
  void complete();

 private:
  struct File {
    File() = default;
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    int descriptor = -1;
    std::filesystem::path temporary;  // Empty if the target itself is written.
  };

  [[noreturn]] void fail(int error) const;
  void check(std::int64_t archive_status) const;

  std::string name_;
  std::filesystem::path target_;
  File file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace gcsim
