#include "sim/system/byte_reader.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "model/base/input_error.h"
#include "reports/text/byte_order_mark.h"
#include "sim/system/byte_source.h"

namespace gcsim {
namespace {

// Small enough that the bytes are still in the processor's cache when they are decoded. That is as quick as mapping
// the file, keeps memory flat, and is safe if the file shrinks.
constexpr std::size_t kReadSize = std::size_t{128} << 10;

// The first characters of every input are ASCII, so a wider encoding shows in a zero beside them.
bool is_wide_text(std::string_view start) {
  return start.size() >= 4 && (start[0] == 0) != (start[1] == 0) && (start[2] == 0) == (start[0] == 0) &&
         (start[3] == 0) == (start[1] == 0);
}

}  // namespace

ByteReader::ByteReader(const std::filesystem::path& path) : ByteReader(unpack(open_bytes(path), path), path) {}
ByteReader::ByteReader(std::unique_ptr<ByteSource> content, std::string name)
    : name_(std::move(name)), content_(std::move(content)), buffer_(2 * kMargin) {}
ByteReader::ByteReader(ByteReader&&) noexcept = default;
ByteReader::~ByteReader() = default;

void ByteReader::for_each_file(const std::filesystem::path& path, const std::function<void(ByteReader&)>& visit) {
  unpack_each(open_bytes(path), path, [&](std::unique_ptr<ByteSource> content, const std::string& name) {
    ByteReader bytes(std::move(content), name);
    visit(bytes);
  });
}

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
  if (window().starts_with("\xFF\xFE") || window().starts_with("\xFE\xFF")) {
    content_ = decode_utf16(window(), std::move(content_), name_);
    consume(window().size());
    grow_to(4);
  }
  // UTF-32's mark begins like that of UTF-16.
  if (is_wide_text(window()) || window().starts_with(std::string_view("\0\0\xFE\xFF", 4)))
    throw InputError(name_ + ": this file is in UTF-32, or in UTF-16 without a byte-order mark; save it as UTF-8");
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
