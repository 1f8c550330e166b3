#include "model/base/java_size.h"

#include <charconv>
#include <cstdint>
#include <limits>

namespace gcsim {
namespace {

constexpr std::string_view kSuffixes = "kmgtKMGT";
constexpr std::size_t kUnitCount = 4;
constexpr unsigned kBitsPerUnit = 10;

}  // namespace

std::optional<Bytes> parse_java_size(std::string_view text) {
  std::size_t shift = 0;
  if (const std::size_t at = text.empty() ? std::string_view::npos : kSuffixes.find(text.back());
      at != std::string_view::npos) {
    shift = kBitsPerUnit * (at % kUnitCount + 1);
    text.remove_suffix(1);
  }
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc{} || end != text.data() + text.size() ||
      count > std::numeric_limits<std::uint64_t>::max() >> shift) {
    return std::nullopt;
  }
  return Bytes{count << shift};
}

std::string java_size(Bytes size) {
  std::size_t units = 0;
  for (; units < kUnitCount && size >= kKiB && size.count % kKiB.count == 0; ++units) size = size / kKiB.count;
  return std::to_string(size.count) + (units == 0 ? "" : std::string(1, kSuffixes[units - 1]));
}

}  // namespace gcsim
