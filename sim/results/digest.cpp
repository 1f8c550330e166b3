#include "sim/results/digest.h"

#include <array>
#include <filesystem>
#include <fstream>
#include <vector>

#include <fmt/format.h>
// The newer EVP interface starts OpenSSL's providers first, which takes longer than a small study does.
#define OPENSSL_API_COMPAT 10101
#include <openssl/sha.h>

#include "model/input_error.h"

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

}  // namespace

std::string sha256(std::string_view text) {
  Sha256 digest;
  digest.add(text);
  return digest.finish();
}

std::optional<std::string> sha256_of_file(const std::string& path, const std::stop_token& stop) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  std::vector<char> block(1 << 17);
  Sha256 digest;
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    if (stop.stop_requested()) return std::nullopt;
    digest.add({block.data(), static_cast<std::size_t>(file.gcount())});
  }
  if (!file.eof()) throw InputError(path + ": cannot be read");
  return digest.finish();
}

}  // namespace gcsim
