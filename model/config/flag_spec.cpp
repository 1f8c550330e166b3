#include "model/config/flag_spec.h"

#include <algorithm>
#include <charconv>
#include <concepts>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/config/estimator_flags.h"

namespace gcsim {
namespace {

FlagValue to_value(bool value) { return value; }
FlagValue to_value(unsigned value) { return std::uint64_t{value}; }
FlagValue to_value(std::uint64_t value) { return value; }
FlagValue to_value(std::int64_t value) { return value; }
FlagValue to_value(double value) { return value; }
FlagValue to_value(std::string_view value) { return value; }
template <class Tag>
FlagValue to_value(Quantity<Tag> value) {
  return value.count;
}

// Each of these says whether the text was a value in the range, and stores it only then.
bool read(std::string_view text, FlagRange /*range*/, bool& value) {
  if (text != "true" && text != "false") return false;
  value = text == "true";
  return true;
}

bool read(std::string_view text, FlagRange range, double& value) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool in_range = number >= static_cast<double>(range.min) && number <= static_cast<double>(range.max);
  if (error != std::errc{} || end != text.data() + text.size() || !in_range) return false;
  value = number;
  return true;
}

template <std::integral Number>
bool read(std::string_view text, FlagRange range, Number& value) {
  const bool negative = text.starts_with('-');
  const std::optional<Bytes> magnitude = parse_java_size(text.substr(negative ? 1 : 0));
  if (!magnitude) return false;
  const std::uint64_t count = magnitude->count;
  const bool in_range = negative ? std::cmp_less_equal(count, -range.min)
                                 : std::cmp_greater_equal(count, range.min) && count <= range.max;
  if (in_range) value = static_cast<Number>(negative ? 0 - count : count);
  return in_range;
}

template <class Tag>
bool read(std::string_view text, FlagRange range, Quantity<Tag>& value) {
  return read(text, range, value.count);
}

bool read(std::string_view text, FlagRange /*range*/, std::string_view& estimator) {
  const EstimatorSpec* const found = find_estimator(text);
  if (found != nullptr) estimator = found->name;
  return found != nullptr;
}

// A flag's value is in a member of Flags, or in one of its two maps.
template <class T>
FlagValue load(const Flags& flags, T Flags::*member) {
  return to_value(flags.*member);
}

FlagValue load(const Flags& flags, const EstimatorParameter* parameter) {
  const double value = parameter->value_in(flags.estimator_parameters);
  return parameter->fractional ? FlagValue{value} : FlagValue{static_cast<std::uint64_t>(value)};
}

FlagValue load(const Flags& flags, const OwnFlag* flag) {
  const std::uint64_t value = flag->value_in(flags);
  return flag->type == FlagType::boolean ? FlagValue{value != 0} : FlagValue{value};
}

template <class T>
bool store(std::string_view text, FlagRange range, Flags& flags, T Flags::*member) {
  return read(text, range, flags.*member);
}

bool store(std::string_view text, FlagRange range, Flags& flags, const EstimatorParameter* parameter) {
  double fraction = 0;
  std::uint64_t whole = 0;
  if (!(parameter->fractional ? read(text, range, fraction) : read(text, range, whole))) return false;
  flags.estimator_parameters[parameter->name] = parameter->fractional ? fraction : static_cast<double>(whole);
  return true;
}

bool store(std::string_view text, FlagRange range, Flags& flags, const OwnFlag* flag) {
  bool on = false;
  std::uint64_t number = 0;
  if (!(flag->type == FlagType::boolean ? read(text, range, on) : read(text, range, number))) return false;
  flag->set_in(flags, on ? 1 : number);
  return true;
}

}  // namespace

std::uint64_t OwnFlag::value_in(const Flags& flags) const {
  const auto given = flags.own_flags.find(name);
  return given == flags.own_flags.end() ? by_default : given->second;
}

bool FlagSpec::is_for_estimators() const { return std::ranges::count(estimator_flags(), field, &FlagSpec::field) > 0; }

FlagType FlagSpec::type() const {
  if (const auto* const own = std::get_if<const OwnFlag*>(&field)) return (*own)->type;
  if (const auto* const parameter = std::get_if<const EstimatorParameter*>(&field)) {
    return (*parameter)->fractional ? FlagType::decimal : FlagType::whole_number;
  }
  if (std::holds_alternative<std::string_view Flags::*>(field)) return FlagType::estimator;
  if (std::holds_alternative<bool Flags::*>(field)) return FlagType::boolean;
  if (std::holds_alternative<double Flags::*>(field)) return FlagType::decimal;
  if (std::holds_alternative<Bytes Flags::*>(field)) return FlagType::bytes;
  return std::holds_alternative<Words Flags::*>(field) ? FlagType::words : FlagType::whole_number;
}

FlagValue FlagSpec::value_in(const Flags& flags) const {
  return std::visit([&](auto place) { return load(flags, place); }, field);
}

std::string FlagSpec::text_in(const Flags& flags) const {
  return std::visit([](auto value) { return fmt::to_string(value); }, value_in(flags));
}

std::string FlagSpec::expected() const {
  const FlagType kind = type();
  if (kind == FlagType::boolean) return "true or false";
  if (kind == FlagType::estimator) return fmt::format("one of {}", fmt::join(estimator_names(), ", "));
  const std::string_view noun = kind == FlagType::decimal ? "a number"
                                : kind == FlagType::bytes ? "a size"
                                : kind == FlagType::words ? "a number of 8-byte words"
                                                          : "a whole number";
  const auto bound = [&](auto number) {
    return kind == FlagType::bytes ? java_size(Bytes{static_cast<std::uint64_t>(number)}) : fmt::to_string(number);
  };
  if (range.max == kUnlimited) return fmt::format("{} from {} up", noun, bound(range.min));
  return fmt::format("{} from {} to {}", noun, bound(range.min), bound(range.max));
}

void FlagSpec::set(Flags& flags, std::string_view text) const {
  if (!std::visit([&](auto place) { return store(text, range, flags, place); }, field)) {
    throw InputError(fmt::format("expected {}{}", expected(), type() == FlagType::bytes ? ", such as 64m" : ""));
  }
}

std::string FlagSpec::option(std::string_view text) const {
  if (type() == FlagType::boolean && (text == "true" || text == "false")) {
    return fmt::format("-XX:{}{}", text == "true" ? '+' : '-', name);
  }
  return fmt::format("-XX:{}={}", name, text);
}

}  // namespace gcsim
