#include "tests/fuzz/mutations.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace gcsim::fuzz {

std::string Mutations::number() {
  switch (below(6)) {
    case 0: return std::to_string(below(3));
    case 1: return std::to_string(below(20));
    case 2: return std::to_string(8 * below(std::size_t{1} << below(20)));
    case 3: return std::to_string((std::uint64_t{2} << below(64)) - below(2));
    case 4: return std::string(1 + below(20), '9');
    default: return std::to_string(1 + below(2)) + std::string(below(12), '0');
  }
}

void Mutations::change_text(std::string& input) {
  switch (below(3)) {
    case 0: return change_number(input);
    case 1: return change_line(input);
    default: return change_bytes(input);
  }
}

void Mutations::change_bytes(std::string& input) const {
  const std::size_t size = std::min(input.size(), longest_);
  input.resize(longest_);
  input.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(input.data()), size, longest_));
}

void Mutations::change_number(std::string& input) {
  constexpr const char* kDigits = "0123456789";
  const std::size_t digit = input.find_first_of(kDigits, below(input.size() + 1));
  if (digit == std::string::npos) return change_bytes(input);
  const std::size_t start = input.find_last_not_of(kDigits, digit) + 1;
  input.replace(start, input.find_first_not_of(kDigits, digit) - start, number());
}

// Copies, moves or removes one.
void Mutations::change_line(std::string& input) {
  std::vector<std::string> lines = absl::StrSplit(input, '\n');
  const auto any_line = [&] { return lines.begin() + static_cast<std::ptrdiff_t>(below(lines.size())); };
  const auto chosen = any_line();
  const std::string line = *chosen;
  const std::size_t way = lines.size() == 1 ? 0 : below(3);
  if (way != 0) lines.erase(chosen);
  if (way != 2) lines.insert(any_line() + 1, line);
  input = absl::StrJoin(lines, "\n");
}

}  // namespace gcsim::fuzz
