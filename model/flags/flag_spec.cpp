#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "model/flags/flag_table.h"
#include "model/flags/java_size.h"
#include "model/input_error.h"

namespace gcsim {
namespace {

FlagValue to_value(bool value) { return value; }
FlagValue to_value(unsigned value) { return std::uint64_t{value}; }
FlagValue to_value(std::uint64_t value) { return value; }
FlagValue to_value(std::int64_t value) { return value; }
FlagValue to_value(double value) { return value; }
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

}  // namespace

FlagType FlagSpec::type() const {
  if (std::holds_alternative<bool Flags::*>(field)) return FlagType::boolean;
  if (std::holds_alternative<double Flags::*>(field)) return FlagType::decimal;
  if (std::holds_alternative<Bytes Flags::*>(field)) return FlagType::bytes;
  return std::holds_alternative<Words Flags::*>(field) ? FlagType::words : FlagType::whole_number;
}

FlagValue FlagSpec::value_in(const Flags& flags) const {
  return std::visit([&](auto member) { return to_value(flags.*member); }, field);
}

std::string FlagSpec::text_in(const Flags& flags) const {
  return std::visit([](auto value) { return fmt::to_string(value); }, value_in(flags));
}

std::string FlagSpec::expected() const {
  const FlagType kind = type();
  if (kind == FlagType::boolean) return "true or false";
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
  if (!std::visit([&](auto member) { return read(text, range, flags.*member); }, field)) {
    throw InputError(fmt::format("expected {}{}", expected(), type() == FlagType::bytes ? ", such as 64m" : ""));
  }
}

std::string FlagSpec::option(std::string_view text) const {
  if (type() == FlagType::boolean && (text == "true" || text == "false")) {
    return fmt::format("-XX:{}{}", text == "true" ? '+' : '-', name);
  }
  return fmt::format("-XX:{}={}", name, text);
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

CollectorParts parts_of(const JvmSetup& setup) {
  const Flags& flags = setup.flags;
  if (setup.collector == CollectorKind::parallel) {
    return part::kScavenge | (flags.use_parallel_old_gc ? part::kParallelOld : part::kMarkSweep) |
           (flags.use_adaptive_size_policy ? part::kSizePolicy : 0);
  }
  return (flags.use_par_new_gc ? part::kParNew : part::kDefNew) |
         (setup.collector == CollectorKind::cms ? part::kCms : part::kTenured);
}

std::string describe_pairing(const JvmSetup& setup) {
  const Flags& flags = setup.flags;
  if (setup.collector == CollectorKind::parallel) {
    return flags.use_parallel_old_gc ? "PSYoungGen over ParOldGen" : "PSYoungGen over PSOldGen";
  }
  return fmt::format("{} over {}", flags.use_par_new_gc ? "ParNew" : "DefNew",
                     setup.collector == CollectorKind::cms ? "CMS" : "Tenured");
}

std::string describe_parts(CollectorParts parts) {
  // A part is named only if no name before it has covered it.
  constexpr std::array<std::pair<CollectorParts, std::string_view>, 8> kNames{{
      {part::kAll, "all"},
      {part::kTenured, "Serial"},
      {part::kScavenge | part::kMarkSweep | part::kParallelOld | part::kSizePolicy, "Parallel"},
      {part::kSizePolicy, "Parallel with UseAdaptiveSizePolicy"},
      {part::kParallelOld, "Parallel with UseParallelOldGC"},
      {part::kMarkSweep, "Parallel without UseParallelOldGC"},
      {part::kParNew, "ParNew"},
      {part::kCms, "CMS"},
  }};
  std::vector<std::string_view> names;
  for (const auto& [named, name] : kNames) {
    if ((parts & named) != named) continue;
    names.push_back(name);
    parts &= ~named;
  }
  return fmt::to_string(fmt::join(names, ", "));
}

bool collector_reads(const JvmSetup& setup, const FlagSpec& flag) { return (flag.readers & parts_of(setup)) != 0; }

std::optional<std::string> ignored_flag_notice(const JvmSetup& setup, const FlagSpec& flag) {
  if (collector_reads(setup, flag)) return std::nullopt;
  return fmt::format("the {} collector ignores {}, which is read by: {}", name_of(setup.collector), flag.name,
                     describe_parts(flag.readers));
}

}  // namespace gcsim
