#include "sim/system/byte_source.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include <fcntl.h>
#include <iconv.h>

#include "model/base/input_error.h"
#include "sim/system/file_calls.h"

namespace gcsim {
namespace {

class FileBytes final : public ByteSource {
 public:
  explicit FileBytes(const std::filesystem::path& path) : path_(path), file_(open_file(path, O_RDONLY)) {
    if (!file_.is_open()) fail();
    std::error_code not_a_file;
    if (const auto size = std::filesystem::file_size(path, not_a_file); !not_a_file) size_ = size;
  }

  std::size_t read(std::span<char> out) override {
    const ssize_t size = ::read(file_.number(), out.data(), out.size());
    if (size < 0 && errno == EINTR) return read(out);
    if (size < 0) fail();
    position_ += static_cast<std::uint64_t>(size);
    return static_cast<std::size_t>(size);
  }

  [[nodiscard]] std::optional<double> progress() const override {
    if (size_ == 0) return std::nullopt;
    return std::min(1.0, static_cast<double>(position_) / static_cast<double>(size_));
  }

 private:
  [[noreturn]] void fail() const { throw InputError(cannot_be_read(path_, errno)); }

  std::filesystem::path path_;
  Descriptor file_;
  std::uint64_t size_ = 0;
  std::uint64_t position_ = 0;
};

class Utf16Text final : public ByteSource {
 public:
  Utf16Text(std::string_view start, std::unique_ptr<ByteSource> rest, std::string name)
      : name_(std::move(name)), wide_(start), rest_(std::move(rest)) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1)
      throw std::system_error(errno, std::generic_category(), "iconv");
  }
  Utf16Text(const Utf16Text&) = delete;
  Utf16Text& operator=(const Utf16Text&) = delete;
  ~Utf16Text() override { iconv_close(converter_); }

  std::size_t read(std::span<char> out) override {
    for (;;) {
      char* from = wide_.data();
      char* to = out.data();
      std::size_t left = wide_.size();
      std::size_t room = out.size();
      if (iconv(converter_, &from, &left, &to, &room) == static_cast<std::size_t>(-1) && errno == EILSEQ) fail();
      wide_.erase(0, wide_.size() - left);
      if (room < out.size()) return out.size() - room;
      const std::size_t more = rest_->read(out);
      if (more == 0 && left > 0) fail();
      if (more == 0) return 0;
      wide_.append(out.data(), more);
    }
  }

  [[nodiscard]] std::optional<double> progress() const override { return rest_->progress(); }

 private:
  [[noreturn]] void fail() const {
    throw InputError(name_ +
                     ": this file begins as UTF-16, but is cut within a character or goes on as something else");
  }

  std::string name_;
  std::string wide_;  // Read, and not yet converted.
  std::unique_ptr<ByteSource> rest_;
  iconv_t converter_ = iconv_open("UTF-8", "UTF-16");
};

}  // namespace

std::unique_ptr<ByteSource> open_bytes(const std::filesystem::path& path) { return std::make_unique<FileBytes>(path); }

std::unique_ptr<ByteSource> decode_utf16(std::string_view start, std::unique_ptr<ByteSource> rest,
                                         const std::string& name) {
  return std::make_unique<Utf16Text>(start, std::move(rest), name);
}

}  // namespace gcsim
