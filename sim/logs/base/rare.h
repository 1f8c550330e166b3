#pragma once

#include <memory>
#include <optional>

namespace gcsim {

// An optional value that takes only a pointer's room while it is absent. A log may have millions of entries, and those
// that are many are those that say little.
template <class T>
class Rare {
 public:
  Rare() = default;
  Rare(const Rare& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
  Rare(Rare&&) noexcept = default;
  Rare& operator=(Rare other) noexcept {
    value_.swap(other.value_);
    return *this;
  }
  ~Rare() = default;

  void set(const std::optional<T>& value) { value_ = value ? std::make_unique<T>(*value) : nullptr; }
  void reset() { value_.reset(); }
  // Makes it present.
  T& edit() { return value_ ? *value_ : *(value_ = std::make_unique<T>()); }

  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] std::optional<T> get() const { return value_ ? std::optional<T>{*value_} : std::nullopt; }
  // An absent value reads as the default one.
  const T& operator*() const { return value_ ? *value_ : kAbsent; }
  const T* operator->() const { return &**this; }

 private:
  static inline const T kAbsent{};

  std::unique_ptr<T> value_;
};

}  // namespace gcsim
