#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <span>
#include <type_traits>

#include "model/base/pages.h"

namespace gcsim {

// A vector for the tables that grow with the simulated heap. Unlike std::vector it grows without copying, and neither
// room that is reserved nor elements that are added are written to.
template <class T>
class FlatArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  FlatArray() = default;
  FlatArray(const FlatArray& other) {
    reserve(other.capacity());
    std::ranges::copy(other, extend(other.size_));
  }
  FlatArray(FlatArray&&) noexcept = default;
  FlatArray& operator=(FlatArray&&) noexcept = default;
  FlatArray& operator=(const FlatArray& other) { return *this = FlatArray(other); }
  ~FlatArray() = default;

  void reserve(std::size_t count) {
    if (count > capacity()) [[unlikely]] {
      pages_.grow_to(count * sizeof(T));
    }
  }
  // Adds `count` elements of no particular value, and returns the first.
  T* extend(std::size_t count) {
    reserve(size_ + count);
    size_ += count;
    return end() - count;
  }
  void push_back(T value) { *extend(1) = value; }
  // For a caller that has made sure of the room.
  T& append_reserved() {
    assert(size_ < capacity());
    return begin()[size_++];
  }
  T pop_back() { return begin()[--size_]; }
  void truncate(std::size_t count) { size_ = std::min(size_, count); }
  void clear() { size_ = 0; }

  // Keeps the elements that pass, in order. It does not branch on the answer, which is often a coin toss.
  template <class Predicate>
  void keep_if(Predicate passes) {
    T* kept = begin();
    for (const T value : *this) {
      *kept = value;
      kept += passes(value) ? 1 : 0;
    }
    size_ = static_cast<std::size_t>(kept - begin());
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t capacity() const { return pages_.size() / sizeof(T); }
  // The reserved memory that so many more elements would take.
  [[nodiscard]] std::span<const std::byte> room_for(std::size_t count) const {
    return std::as_bytes(std::span(end(), std::min(count, capacity() - size_)));
  }
  [[nodiscard]] T* begin() { return static_cast<T*>(pages_.data()); }
  [[nodiscard]] T* end() { return begin() + size_; }
  [[nodiscard]] const T* begin() const { return static_cast<const T*>(pages_.data()); }
  [[nodiscard]] const T* end() const { return begin() + size_; }
  [[nodiscard]] T& back() { return (*this)[size_ - 1]; }
  [[nodiscard]] const T& back() const { return (*this)[size_ - 1]; }
  [[nodiscard]] T& operator[](std::size_t index) {
    assert(index < size_);
    return begin()[index];
  }
  [[nodiscard]] const T& operator[](std::size_t index) const {
    assert(index < size_);
    return begin()[index];
  }

 private:
  Pages pages_;
  std::size_t size_ = 0;
};

}  // namespace gcsim
