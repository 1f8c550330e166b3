#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

class ByteSource;

// A window that slides over the content of a file or pipe, unpacked if it is compressed with gzip, zstd, xz or zip.
// A file that cannot be read, and an archive that is cut or damaged, are InputErrors.
class ByteReader {
 public:
  // This many bytes before and after the window may be loaded, so that decoders can work in whole words and vectors.
  static constexpr std::size_t kMargin = 128;

  explicit ByteReader(const std::filesystem::path& path);
  ByteReader(ByteReader&&) noexcept;
  ~ByteReader();

  // Reads each file that a zip file holds, or else the one at `path`.
  static void for_each_file(const std::filesystem::path& path, const std::function<void(ByteReader&)>& visit);

  [[nodiscard]] const std::string& name() const { return name_; }

  // What has been read and not yet consumed. Its bytes stay in place until the window next grows.
  [[nodiscard]] std::string_view window() const { return {buffer_.data() + begin_, end_ - begin_}; }
  void consume(std::size_t size) { begin_ += size; }

  // Makes the window longer, or returns false at the end of the content.
  bool grow();
  // Makes the window at least `size` long, or returns false if the content ends before that.
  bool grow_to(std::size_t size);
  // For the start of a text: skips a byte-order mark, and decodes UTF-16 if the mark says so.
  void begin_text();
  // Adds a byte that the content lacks at its end.
  void append(char byte);

  // The share of the file that has been read. A pipe cannot tell.
  [[nodiscard]] std::optional<double> progress() const;

 private:
  ByteReader(std::unique_ptr<ByteSource> content, std::string name);

  void make_room(std::size_t size);

  std::string name_;
  std::unique_ptr<ByteSource> content_;
  std::vector<char> buffer_;
  std::size_t begin_ = kMargin;
  std::size_t end_ = kMargin;
};

}  // namespace gcsim
