#include "sim/system/digest.h"

#include <array>
#include <filesystem>
#include <fstream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
// The newer EVP interface starts OpenSSL's providers first, which takes longer than a small study does.
#define OPENSSL_API_COMPAT 10101
#include <openssl/sha.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "model/base/input_error.h"
#include "reports/text/byte_order_mark.h"

namespace gcsim {
namespace {

class Sha256 {
 public:
  Sha256() { SHA256_Init(&state_); }

  void add(std::string_view bytes) { SHA256_Update(&state_, bytes.data(), bytes.size()); }

  std::string finish() {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256_Final(digest.data(), &state_);
    return fmt::format("{:02x}", fmt::join(digest, ""));
  }

 private:
  SHA256_CTX state_{};
};

// Returns false as soon as `take` does.
template <class Take>
bool read_blocks(const std::filesystem::path& path, Take take) {
  std::ifstream file(path, std::ios::binary);
  std::string block(1 << 17, '\0');
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    if (!take(std::string_view(block).substr(0, file.gcount()))) return false;
  }
  if (!file.eof()) throw InputError(path.string() + ": cannot be read");
  return true;
}

}  // namespace

std::string sha256(std::string_view text) {
  Sha256 digest;
  digest.add(text);
  return digest.finish();
}

std::optional<std::string> sha256_of_file(const std::string& path, const std::stop_token& stop) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) return std::nullopt;
  Sha256 digest;
  const bool is_whole = read_blocks(path, [&](std::string_view block) {
    digest.add(block);
    return !stop.stop_requested();
  });
  return is_whole ? std::optional{digest.finish()} : std::nullopt;
}

std::string checksum_of_text(const std::filesystem::path& path) {
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  std::string text;  // Between blocks, the line ends that may prove to be the last.
  read_blocks(path, [&, is_first = true](std::string_view block) mutable {
    if (std::exchange(is_first, false) && block.starts_with(kByteOrderMark)) block.remove_prefix(kByteOrderMark.size());
    text += block;
    if (block.find('\r') != std::string_view::npos) std::erase(text, '\r');
    const std::size_t certain = text.find_last_not_of('\n') + 1;
    XXH3_64bits_update(&state, text.data(), certain);
    text.erase(0, certain);
    return true;
  });
  return fmt::format("{:016x}", XXH3_64bits_digest(&state));
}

}  // namespace gcsim
