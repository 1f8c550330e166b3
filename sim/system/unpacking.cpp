#include <algorithm>
#include <clocale>
#include <cstdint>
#include <exception>
#include <utility>
#include <vector>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <zlib.h>

#include "model/base/input_error.h"
#include "sim/system/byte_source.h"
#include "sim/system/limits.h"

namespace gcsim {
namespace {

constexpr std::size_t kPackedBlock = std::size_t{32} << 10;

[[noreturn]] void fail_damaged(const std::string& name, const char* detail) {
  throw InputError(fmt::format("{}: the compressed data is cut short or damaged; expected a whole archive{}", name,
                               detail == nullptr ? "" : fmt::format(" ({})", detail)));
}

// libarchive would not check gzip's CRC, and both it and gzread take whatever follows a whole member for the end.
class Gunzip final : public ByteSource {
 public:
  Gunzip(std::unique_ptr<ByteSource> packed, std::string name) : name_(std::move(name)), packed_(std::move(packed)) {
    constexpr int kGzipHeader = 16;
    // A pipe may give less than the magic number at first.
    if (refill() && waiting_.size() == 1) waiting_ = {block_.data(), 1 + packed_->read(std::span(block_).subspan(1))};
    is_gzip_ = std::string_view(waiting_.data(), waiting_.size()).starts_with("\x1F\x8B");
    if (is_gzip_ && inflateInit2(&stream_, MAX_WBITS + kGzipHeader) != Z_OK) throw std::bad_alloc();
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() override { inflateEnd(&stream_); }

  [[nodiscard]] bool is_gzip() const { return is_gzip_; }
  [[nodiscard]] std::optional<double> progress() const override { return packed_->progress(); }

  std::size_t read(std::span<char> out) override {
    if (is_gzip_) return inflate_into(out);
    if (waiting_.empty()) return packed_->read(out);
    const std::size_t size = std::min(out.size(), waiting_.size());
    std::ranges::copy(waiting_.first(size), out.begin());
    waiting_ = waiting_.subspan(size);
    return size;
  }

 private:
  bool refill() {
    if (waiting_.empty()) waiting_ = {block_.data(), packed_->read(block_)};
    return !waiting_.empty();
  }

  std::size_t inflate_into(std::span<char> out) {
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = static_cast<uInt>(out.size());
    while (stream_.avail_out == out.size()) {
      const bool in_member = stream_.total_in > 0;
      if (!refill() && !in_member) break;
      if (!in_member && waiting_.front() == 0) {  // Padding, which gzip allows too.
        waiting_ = waiting_.subspan(1);
        continue;
      }
      stream_.next_in = reinterpret_cast<Bytef*>(waiting_.data());
      stream_.avail_in = static_cast<uInt>(waiting_.size());
      const int status = inflate(&stream_, Z_NO_FLUSH);
      waiting_ = waiting_.last(stream_.avail_in);
      if (status != Z_OK && status != Z_STREAM_END) fail_damaged(name_, stream_.msg);
      if (status == Z_STREAM_END) inflateReset(&stream_);
    }
    return out.size() - stream_.avail_out;
  }

  std::string name_;
  std::unique_ptr<ByteSource> packed_;
  std::vector<char> block_ = std::vector<char>(kPackedBlock);
  std::span<char> waiting_;  // The part of the block that is still to be used.
  z_stream stream_{};
  bool is_gzip_ = false;
};

// The files that libarchive finds, one after another. What is no zip file counts as one.
class Archive {
 public:
  Archive(std::unique_ptr<ByteSource> packed, const std::string& name, int outer_layers)
      : name_(name), input_(std::move(packed), name) {
    archive_read_support_filter_xz(archive_.get());
    archive_read_support_filter_zstd(archive_.get());
    archive_read_support_format_zip_streamable(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
    if (archive_read_open(archive_.get(), this, nullptr, feed, nullptr) != ARCHIVE_OK) fail();
    has_file_ = next_file();
    // Each layer can multiply the size by thousands.
    layers_ = outer_layers + (input_.is_gzip() ? 1 : 0) + filters() + (is_zip() ? 1 : 0);
    if (layers_ > limits::kCompressionLayers) {
      throw InputError(fmt::format("{}: compressed more than {} times over", name_, limits::kCompressionLayers));
    }
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_zip() const { return archive_format(archive_.get()) == ARCHIVE_FORMAT_ZIP; }
  [[nodiscard]] int layers() const { return layers_; }
  [[nodiscard]] bool has_file() const { return has_file_; }
  [[nodiscard]] const std::string& file_name() const { return file_name_; }
  [[nodiscard]] std::optional<double> progress() const { return input_.progress(); }

  bool next_file() {
    for (archive_entry* entry = nullptr;;) {
      // The only warning is of a name that the locale cannot spell. Its folder would then pass for a file.
      static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
      auto* const usual = uselocale(utf8);
      const int status = archive_read_next_header(archive_.get(), &entry);
      uselocale(usual);
      if (status < ARCHIVE_WARN) fail();
      if (status == ARCHIVE_EOF) return has_file_ = false;
      const char* const path = archive_entry_pathname(entry);
      file_name_ = path == nullptr ? "?" : path;
      // macOS adds a hidden twin to each file that it zips.
      if (archive_entry_filetype(entry) == AE_IFREG && !file_name_.starts_with("__MACOSX/")) return true;
    }
  }

  std::size_t read(std::span<char> out) {
    if (!has_file_) return 0;
    if (filters() == 0 && !is_zip()) {
      // Once it has passed on all that it looked at, a libarchive with nothing to unpack would only add a copy.
      if (delivered_ == fed_) return input_.read(out);
      out = out.first(std::min<std::size_t>(out.size(), fed_ - delivered_));
    }
    const la_ssize_t size = archive_read_data(archive_.get(), out.data(), out.size());
    if (size < 0) fail();
    delivered_ += static_cast<std::uint64_t>(size);
    return static_cast<std::size_t>(size);
  }

 private:
  [[nodiscard]] int filters() const { return archive_filter_count(archive_.get()) - 1; }

  static la_ssize_t feed(archive* /*reader*/, void* self, const void** block) {
    auto& that = *static_cast<Archive*>(self);
    *block = that.block_.data();
    try {
      const std::size_t size = that.input_.read(that.block_);
      that.fed_ += size;
      return static_cast<la_ssize_t>(size);
    } catch (...) {
      that.input_error_ = std::current_exception();  // It cannot pass through C.
      return ARCHIVE_FATAL;
    }
  }

  [[noreturn]] void fail() const {
    if (input_error_) std::rethrow_exception(input_error_);
    // A sound archive may ask for more memory than its library grants, as one from `zstd --long=31` does.
    fail_damaged(name_, archive_error_string(archive_.get()));
  }

  std::string name_;
  Gunzip input_;
  std::vector<char> block_ = std::vector<char>(kPackedBlock);
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  std::exception_ptr input_error_;
  std::uint64_t fed_ = 0;
  std::uint64_t delivered_ = 0;
  int layers_ = 0;
  bool has_file_ = false;
  std::string file_name_;
};

// The file at which an archive stands.
class ArchivedFile final : public ByteSource {
 public:
  ArchivedFile(std::shared_ptr<Archive> archive, bool must_be_alone)
      : archive_(std::move(archive)), must_be_alone_(must_be_alone) {}

  std::size_t read(std::span<char> out) override {
    const std::size_t size = ended_ ? 0 : archive_->read(out);
    if (size == 0 && !std::exchange(ended_, true) && must_be_alone_ && archive_->next_file())
      throw InputError(archive_->name() + ": this zip file holds several files; expected one");
    return size;
  }

  [[nodiscard]] std::optional<double> progress() const override { return archive_->progress(); }

 private:
  std::shared_ptr<Archive> archive_;
  bool must_be_alone_;
  bool ended_ = false;
};

std::unique_ptr<ByteSource> only_file_of(const std::shared_ptr<Archive>& archive) {
  const bool is_zipped = archive->is_zip() && archive->has_file();
  auto file = std::make_unique<ArchivedFile>(archive, is_zipped);
  if (!is_zipped) return file;
  return only_file_of(std::make_shared<Archive>(std::move(file), archive->name(), archive->layers()));
}

}  // namespace

std::unique_ptr<ByteSource> unpack(std::unique_ptr<ByteSource> packed, const std::string& name) {
  return only_file_of(std::make_shared<Archive>(std::move(packed), name, 0));
}

void unpack_each(std::unique_ptr<ByteSource> packed, const std::string& name,
                 const std::function<void(std::unique_ptr<ByteSource>, const std::string& name)>& visit) {
  const auto archive = std::make_shared<Archive>(std::move(packed), name, 0);
  if (!archive->is_zip()) return visit(only_file_of(archive), name);
  for (; archive->has_file(); archive->next_file()) {
    const std::string inner = name + ':' + archive->file_name();
    auto file = std::make_unique<ArchivedFile>(archive, false);
    visit(only_file_of(std::make_shared<Archive>(std::move(file), inner, archive->layers())), inner);
  }
}

}  // namespace gcsim
