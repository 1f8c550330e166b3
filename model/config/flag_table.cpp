#include "model/config/flag_table.h"

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <vector>

#include "model/config/estimator_flags.h"
#include "model/config/jdks/flag_lives.h"

namespace gcsim {
namespace {

// Turning a collector on or off matters under any other too.
bool selects(CollectorKind collector, std::string_view flag) {
  return std::ranges::count(collector->selecting_flags, flag, &SelectingFlag::name) > 0;
}

std::vector<FlagSpec> own_flags(CollectorKind collector) {
  const CollectorParts parts = JvmSetup{.collector = collector}.variant().parts;
  std::vector<FlagSpec> rows;
  for (const OwnFlag* flag : collector->own_flags) {
    rows.push_back({flag->name, flag, flag->range, selects(collector, flag->name) ? part::kAll : parts, flag->help});
  }
  return rows;
}

}  // namespace

std::span<const FlagGroup> flag_groups() {
  static const std::vector<FlagGroup> groups = [] {
    std::vector<FlagGroup> all(hotspot_flag_groups().begin(), hotspot_flag_groups().end());
    static std::deque<std::vector<FlagSpec>> own;
    for (const CollectorKind collector : collectors()) {
      if (!collector->own_flags.empty()) all.push_back({collector->title, own.emplace_back(own_flags(collector))});
    }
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

bool is_modelled_on(const FlagSpec& flag, unsigned version) {
  if (!flag_works_in(flag.name, version)) return false;
  return std::ranges::none_of(collectors(), [&](CollectorKind each) {
    return !each->jdks.has(version) && !selects(each, flag.name) &&
           std::ranges::count(each->own_flags, flag.name, &OwnFlag::name) > 0;
  });
}

Flags default_flags(const Jdk& jdk) {
  Flags flags;
  for (const FlagDifference& each : flag_differences()) {
    if (each.jdks.has(jdk.version) && !each.by_default.empty()) find_flag(each.flag)->set(flags, each.by_default);
  }
  return flags;
}

}  // namespace gcsim
