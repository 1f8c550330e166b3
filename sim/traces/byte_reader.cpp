#include "sim/traces/byte_reader.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <span>
#include <system_error>
#include <utility>

#include <archive.h>
#include <fmt/core.h>
#include <zlib.h>

#include "model/input_error.h"
#include "reports/text_file.h"
#include "sim/limits.h"

namespace gcsim {
namespace {

// Small enough that the bytes are still in the processor's cache when they are decoded. That is as quick as mapping
// the file, keeps memory flat, and is safe if the file shrinks.
constexpr std::size_t kReadSize = std::size_t{128} << 10;

// The first characters of every input are ASCII, so a wider encoding shows in a mark or in a zero beside them.
bool is_wide_text(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return true;
  return start.size() >= 4 && (start[0] == 0) != (start[1] == 0) && (start[2] == 0) == (start[0] == 0) &&
         (start[3] == 0) == (start[1] == 0);
}

}  // namespace

// zlib reads the file and libarchive reads zlib. Each passes on unchanged what it does not unpack. libarchive could
// unpack gzip too, but would not check its CRC.
class ByteReader::Content {
 public:
  explicit Content(const std::filesystem::path& path) : name_(path.string()), file_(gzopen(path.c_str(), "rbe")) {
    if (!file_) fail_to_read();
    std::error_code not_a_file;
    if (const auto size = std::filesystem::file_size(path, not_a_file); !not_a_file) file_size_ = size;

    archive_read_support_filter_xz(archive_.get());
    archive_read_support_filter_zstd(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
    archive_entry* entry = nullptr;
    if (archive_read_open(archive_.get(), this, nullptr, feed_archive, nullptr) != ARCHIVE_OK) fail();
    // Each layer can multiply the size by thousands.
    if (archive_filter_count(archive_.get()) - gzdirect(file_.get()) > limits::kCompressionLayers) {
      throw InputError(fmt::format("{}: compressed more than {} times over", name_, limits::kCompressionLayers));
    }
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status < ARCHIVE_OK) fail();
    ended_ = status == ARCHIVE_EOF;
  }

  // Returns how many bytes it has read, which is 0 only at the end.
  std::size_t read(std::span<char> out) {
    if (ended_) return 0;
    // Once it has passed on all that it looked at, a libarchive with nothing to unpack would only add a copy.
    const bool direct = archive_filter_count(archive_.get()) == 1 && delivered_ == fed_;
    const auto size = direct ? read_file(out) : archive_read_data(archive_.get(), out.data(), wanted(out));
    if (size < 0) fail();
    delivered_ += static_cast<std::uint64_t>(size);
    ended_ = size == 0;
    return static_cast<std::size_t>(size);
  }

  [[nodiscard]] std::optional<double> progress() const {
    if (file_size_ == 0) return std::nullopt;
    return std::min(1.0, static_cast<double>(gzoffset(file_.get())) / static_cast<double>(file_size_));
  }

 private:
  struct Close {
    void operator()(gzFile file) const { gzclose(file); }
    void operator()(archive* reader) const { archive_read_free(reader); }
  };

  [[nodiscard]] std::size_t wanted(std::span<char> out) const {
    return archive_filter_count(archive_.get()) == 1 ? std::min<std::size_t>(out.size(), fed_ - delivered_)
                                                     : out.size();
  }

  la_ssize_t read_file(std::span<char> out) {
    const int size = gzread(file_.get(), out.data(), static_cast<unsigned>(out.size()));
    if (size > 0) fed_ += static_cast<std::uint64_t>(size);
    return size == 0 && zlib_status() != Z_OK ? -1 : size;  // A cut shows only in the status.
  }

  static la_ssize_t feed_archive(archive* /*reader*/, void* self, const void** block) {
    auto& content = *static_cast<Content*>(self);
    *block = content.packed_.data();
    return content.read_file(content.packed_);
  }

  [[nodiscard]] int zlib_status() const {
    int status = Z_OK;
    gzerror(file_.get(), &status);
    return status;
  }

  [[noreturn]] void fail_to_read() const {
    throw InputError(fmt::format("{}: cannot be read: {}", name_, std::generic_category().message(errno)));
  }

  [[noreturn]] void fail() const {
    if (zlib_status() == Z_ERRNO) fail_to_read();
    // A sound archive may ask for more memory than its library grants, as one from `zstd --long=31` does.
    const char* const detail = archive_error_string(archive_.get());
    throw InputError(fmt::format("{}: the compressed data is cut short or damaged; expected a whole archive{}", name_,
                                 detail == nullptr ? "" : fmt::format(" ({})", detail)));
  }

  std::string name_;
  std::vector<char> packed_ = std::vector<char>(kReadSize / 4);
  std::unique_ptr<archive, Close> archive_{archive_read_new()};
  std::unique_ptr<gzFile_s, Close> file_;
  std::uint64_t file_size_ = 0;
  std::uint64_t fed_ = 0;        // Bytes that zlib has given.
  std::uint64_t delivered_ = 0;  // Bytes that `read` has given.
  bool ended_ = false;
};

ByteReader::ByteReader(const std::filesystem::path& path)
    : name_(path.string()), content_(std::make_unique<Content>(path)), buffer_(2 * kMargin) {}
ByteReader::ByteReader(ByteReader&&) noexcept = default;
ByteReader::~ByteReader() = default;

bool ByteReader::grow() {
  make_room(kReadSize);
  const std::size_t size = content_->read({buffer_.data() + end_, kReadSize});
  end_ += size;
  return size > 0;
}

bool ByteReader::grow_to(std::size_t size) {
  while (window().size() < size) {
    if (!grow()) return false;
  }
  return true;
}

void ByteReader::begin_text() {
  grow_to(4);
  if (is_wide_text(window())) throw InputError(name_ + ": this file is in UTF-16 or UTF-32; save it as UTF-8");
  if (window().starts_with(kByteOrderMark)) consume(kByteOrderMark.size());
}

void ByteReader::append(char byte) {
  make_room(1);
  buffer_[end_++] = byte;
}

std::optional<double> ByteReader::progress() const { return content_->progress(); }

void ByteReader::make_room(std::size_t size) {
  if (const std::size_t consumed = begin_ - kMargin; consumed > 0) {
    std::memmove(buffer_.data() + kMargin, buffer_.data() + begin_, end_ - begin_);
    begin_ -= consumed;
    end_ -= consumed;
  }
  buffer_.resize(std::max(buffer_.size(), end_ + size + kMargin));
}

}  // namespace gcsim
