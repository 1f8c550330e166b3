#pragma once

// For what gcsim has stored itself. A failure to read throws, so it is never taken for the end of a file, or for an
// empty folder.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/system/descriptor.h"

namespace gcsim {

class FileReader {
 public:
  explicit FileReader(std::filesystem::path path);

  // When it was opened.
  [[nodiscard]] std::uint64_t size() const { return size_; }
  // These bytes must lie within that size. They are valid until the next call.
  std::string_view read(std::uint64_t offset, std::uint64_t size);

 private:
  std::filesystem::path path_;
  Descriptor file_;
  std::uint64_t size_ = 0;
  std::string buffer_;
};

// Empty if there is no regular file of that name.
std::string read_whole_file(const std::filesystem::path& path);

// None if there is no such folder.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

}  // namespace gcsim
