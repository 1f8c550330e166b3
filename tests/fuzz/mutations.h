#pragma once

#include <cstddef>
#include <random>
#include <string>

namespace gcsim::fuzz {

// Random changes to an input. libFuzzer's own seldom leave a text well-formed enough to get past its parser.
class Mutations {
 public:
  Mutations(unsigned seed, std::size_t longest) : random_(seed), longest_(longest) {}

  std::size_t below(std::size_t bound) { return random_() % bound; }
  template <class List>
  const auto& one_of(const List& list) {
    return list[below(list.size())];
  }
  // In decimal, and mostly beside a power of two or ten.
  std::string number();

  // Changes a number or a line, or leaves the choice to libFuzzer.
  void change_text(std::string& input);
  void change_bytes(std::string& input) const;

 private:
  void change_number(std::string& input);
  void change_line(std::string& input);

  std::mt19937_64 random_;
  std::size_t longest_;
};

}  // namespace gcsim::fuzz
