#pragma once

// The stages between a file and its content. Each throws an InputError that starts with `name` unless it can use all of
// what it is given.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gcsim {

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Returns how many bytes it has read, which is 0 only at the end. `out` must have room for a character.
  virtual std::size_t read(std::span<char> out) = 0;
  // The share of the file that has been read. A pipe cannot tell.
  [[nodiscard]] virtual std::optional<double> progress() const = 0;
};

// A file or a pipe, as it is.
std::unique_ptr<ByteSource> open_bytes(const std::filesystem::path& path);

// Undoes gzip, zstd and xz, and opens a zip file that holds one file. Anything else passes unchanged.
std::unique_ptr<ByteSource> unpack(std::unique_ptr<ByteSource> packed, const std::string& name);

// The same, but a zip file may hold any number. Each is named "ZIP:FILE", and is there only until `visit` returns.
void unpack_each(std::unique_ptr<ByteSource> packed, const std::string& name,
                 const std::function<void(std::unique_ptr<ByteSource>, const std::string& name)>& visit);

// To UTF-8. `start` has been read from `rest` already, and begins with the byte-order mark.
std::unique_ptr<ByteSource> decode_utf16(std::string_view start, std::unique_ptr<ByteSource> rest,
                                         const std::string& name);

}  // namespace gcsim
