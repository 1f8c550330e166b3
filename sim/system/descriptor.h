#pragma once

#include <utility>

#include <unistd.h>

namespace gcsim {

// Owns an open file or an end of a pipe.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }

  int release() { return std::exchange(number_, -1); }
  // Returns false if there was an error, which errno names.
  bool close() { return !is_open() || ::close(release()) == 0; }

 private:
  int number_;
};

}  // namespace gcsim
