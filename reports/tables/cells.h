#pragma once

// How a value of each type becomes a cell, and a cell a value again.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "model/config/collector_descriptor.h"
#include "model/events/reason.h"
#include "reports/measures/values.h"

namespace gcsim {

// The values that a rule compared: "request_bytes=24;eden_free_bytes=8".
struct OperandsOf {
  Reason reason;
};

// The same, read back. A real log does not tell them all.
class Operands {
 public:
  Operands() = default;
  explicit Operands(std::string_view cell) : cell_(cell) {}

  [[nodiscard]] std::optional<std::uint64_t> operator[](Operand which) const;
  // For arithmetic.
  [[nodiscard]] std::optional<double> number(Operand which) const;

 private:
  std::string_view cell_;
};

// To 14 digits, which hides the rounding of sums and keeps every whole number of bytes or nanoseconds that a run has.
struct Rounded {
  double value;
};
constexpr double as_number(Rounded rounded) { return rounded.value; }

// An enumerator, a rule or a collector, read back. It stays a name, since another release may have written one that
// this one lacks.
template <class Enum>
struct Named {
  std::string_view name;

  friend bool operator==(Named, Named) = default;
  friend bool operator==(Named named, Enum value) { return named.name == name_of(value); }
};

inline std::string_view name_of(Rule rule) { return rule->name; }
inline std::string_view name_of(CollectorKind collector) { return collector->name; }

void append_cell(std::string& line, std::uint64_t value);
// The shortest decimal that reads back as the same value.
void append_cell(std::string& line, double value);
void append_cell(std::string& line, float value);
void append_cell(std::string& line, Percent value);
void append_cell(std::string& line, Rounded value);
void append_cell(std::string& line, const OperandsOf& operands);
// Our own words, or text that has been through as_cell_text.
inline void append_cell(std::string& line, std::string_view text) { line += text; }
inline void append_cell(std::string& line, bool value) { line += value ? '1' : '0'; }
inline void append_cell(std::string& line, unsigned value) { append_cell(line, std::uint64_t{value}); }
inline void append_cell(std::string& line, Bytes value) { append_cell(line, value.count); }
inline void append_cell(std::string& line, RealBytes value) { append_cell(line, value.value); }
inline void append_cell(std::string& line, Duration time) {
  append_cell(line, static_cast<std::uint64_t>(time.count()));
}

template <class T>
concept HasName = requires(T value) {
  name_of(value);
};

template <HasName T>
void append_cell(std::string& line, T value) {
  line += name_of(value);
}

template <class T>
void append_cell(std::string& line, const std::optional<T>& value) {
  if (value) append_cell(line, *value);
}

template <class T>
struct ReadBackAs {
  using Type = T;
};
template <HasName T>
struct ReadBackAs<T> {
  using Type = Named<T>;
};
template <>
struct ReadBackAs<OperandsOf> {
  using Type = Operands;
};
template <>
struct ReadBackAs<std::string> {
  using Type = std::string_view;
};
// What a column of T gives its readers.
template <class T>
using ReadBack = typename ReadBackAs<T>::Type;

template <class T>
inline constexpr bool kIsReadAsText = requires(std::string_view cell) {
  T{cell};
};

}  // namespace gcsim
