#include "model/config/flag_table.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "model/config/estimator_flags.h"
#include "model/config/jdks/flag_lives.h"

namespace gcsim {
namespace {

std::span<const FlagSpec> own_flags() {
  static const std::vector<FlagSpec> rows = [] {
    std::vector<FlagSpec> all;
    for (const CollectorKind collector : collectors()) {
      for (const OwnFlag* flag : collector->own_flags) {
        // Turning a collector on or off matters under any other too.
        const bool selects = std::ranges::count(collector->selecting_flags, flag->name, &SelectingFlag::name) > 0;
        all.push_back({flag->name, flag, flag->range, selects ? part::kAll : part::kOwn, flag->help});
      }
    }
    return all;
  }();
  return rows;
}

}  // namespace

std::span<const FlagGroup> flag_groups() {
  static const std::vector<FlagGroup> groups = [] {
    std::vector<FlagGroup> all(hotspot_flag_groups().begin(), hotspot_flag_groups().end());
    if (!own_flags().empty()) all.push_back({"Other collectors", own_flags()});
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
  for (const FlagDifference& each : flag_differences()) {
    if (each.jdks.has(jdk.version) && !each.by_default.empty()) find_flag(each.flag)->set(flags, each.by_default);
  }
  return flags;
}

}  // namespace gcsim
