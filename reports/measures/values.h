#pragma once

// The types of measures and of columns. A type supplies the unit, so a name and its values cannot disagree.

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "model/base/units.h"

namespace gcsim {

struct Percent {
  double value;
};
// A size that need not be whole.
struct RealBytes {
  double value;
};

template <class T>
inline constexpr std::string_view kUnitSuffix;
template <class T>
inline constexpr std::string_view kUnitSuffix<std::optional<T>> = kUnitSuffix<T>;
template <>
inline constexpr std::string_view kUnitSuffix<Bytes> = "_bytes";
template <>
inline constexpr std::string_view kUnitSuffix<RealBytes> = "_bytes";
template <>
inline constexpr std::string_view kUnitSuffix<Duration> = "_ns";
template <>
inline constexpr std::string_view kUnitSuffix<Percent> = "_percent";

// In the unit of that suffix.
constexpr double as_number(bool value) { return value ? 1 : 0; }
constexpr double as_number(unsigned value) { return value; }
constexpr double as_number(std::uint64_t value) { return static_cast<double>(value); }
constexpr double as_number(double value) { return value; }
constexpr double as_number(RealBytes value) { return value.value; }
constexpr double as_number(Duration value) { return static_cast<double>(value.count()); }
constexpr double as_number(Percent value) { return value.value; }

// For a value that has a meaning in some cases only.
template <class T>
std::optional<T> only_if(bool meaningful, const T& value) {
  return meaningful ? std::optional{value} : std::nullopt;
}

template <class T>
T value_type_of(const T&);
template <class T>
T value_type_of(const std::optional<T>&);
// What a function of a row gives, apart from being optional.
template <class Get, class Row>
using ValueOf = decltype(value_type_of(std::declval<Get>()(std::declval<const Row&>())));

// Reads a member, as a function without state.
template <auto Member>
inline constexpr auto kMember = [](const auto& owner) { return owner.*Member; };

}  // namespace gcsim
