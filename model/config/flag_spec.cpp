#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/config/estimator_flags.h"
#include "model/config/flag_table.h"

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

// A flag's value is in a member of Flags, or among the estimators' parameters.
template <class T>
FlagValue load(const Flags& flags, T Flags::*member) {
  return to_value(flags.*member);
}

FlagValue load(const Flags& flags, const EstimatorParameter* parameter) {
  const double value = parameter->value_in(flags);
  return parameter->fractional ? FlagValue{value} : FlagValue{static_cast<std::uint64_t>(value)};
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

}  // namespace

bool FlagSpec::is_own() const { return std::ranges::count(estimator_flags(), field, &FlagSpec::field) > 0; }

FlagType FlagSpec::type() const {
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

std::span<const FlagGroup> flag_groups() {
  static const std::vector<FlagGroup> groups = [] {
    std::vector<FlagGroup> all(hotspot_flag_groups().begin(), hotspot_flag_groups().end());
    all.push_back({"Promotion estimators, which no JVM has", estimator_flags()});
    return all;
  }();
  return groups;
}

std::span<const FlagSpec> flag_table() {
  static const std::vector<FlagSpec> table = [] {
    std::vector<FlagSpec> rows;
    for (const FlagGroup& group : flag_groups()) rows.insert(rows.end(), group.flags.begin(), group.flags.end());
    return rows;
  }();
  return table;
}

const FlagSpec* find_flag(std::string_view name) {
  const auto found = std::ranges::find(flag_table(), name, &FlagSpec::name);
  return found == flag_table().end() ? nullptr : &*found;
}

const FlagSpec& flag_of(FlagField field) {
  const auto found = std::ranges::find(flag_table(), field, &FlagSpec::field);
  if (found == flag_table().end()) throw std::logic_error("a member of Flags has no row in the flag table");
  return *found;
}

Flags default_flags(const Jdk& jdk) {
  Flags flags;
  flags.cms_class_unloading_enabled = jdk.has_metaspace;
  flags.cms_parallel_initial_mark_enabled = jdk.parallel_initial_mark_by_default;
  flags.print_gc_cause = jdk.prints_gc_cause_by_default;
  return flags;
}

}  // namespace gcsim
