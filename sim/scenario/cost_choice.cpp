#include "sim/scenario/cost_choice.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "sim/scenario/limits.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

constexpr Picoseconds kDearest{10'000'000'000'000};

json::Type<CostFactors> factors_type() {
  std::vector<json::Key<CostFactors>> keys;
  keys.reserve(kCostFactorEntries.size());
  for (const CostFactorEntry& entry : kCostFactorEntries) {
    keys.push_back(json::optional(std::string(entry.name), entry.field, json::number(0, limits::kCostFactor),
                                  std::string(entry.help), "1"));
  }
  return json::object("factors", "They multiply the default costs of each run's collector and JDK.", std::move(keys));
}

std::string_view name_of_group(CostFactor group) {
  return std::ranges::find(kCostFactorEntries, group, &CostFactorEntry::field)->name;
}

json::Key<CostChoice> key_of_entry(std::size_t index) {
  const CostEntry& entry = kCostEntries[index];
  const json::Type<Picoseconds> type = json::fine_duration(kDearest);
  const std::string group = entry.group != nullptr ? fmt::format(" Factor: `{}`.", name_of_group(entry.group)) : "";
  return {{std::string(entry.name), type.form, std::string(entry.help) + group, type.show(CostTable{}.*entry.field)},
          [index, read = type.read](CostChoice& costs, const json::Node& node) { costs.entries[index] = read(node); }};
}

}  // namespace

std::optional<Picoseconds>& CostChoice::entry(Picoseconds CostTable::*field) {
  return entries[static_cast<std::size_t>(std::ranges::find(kCostEntries, field, &CostEntry::field) -
                                          kCostEntries.begin())];
}

void CostChoice::scale(CostFactor group, double by) {
  factors.*group = std::min(factors.*group * by, limits::kCostFactor);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    std::optional<Picoseconds>& cost = entries[i];
    if (!cost || kCostEntries[i].group != group) continue;
    cost->count = static_cast<std::uint64_t>(std::min(static_cast<double>(cost->count) * by, double{kDearest.count}));
  }
}

CostSource CostChoice::source() const {
  const bool is_changed =
      factors != CostFactors{} || std::ranges::any_of(entries, &std::optional<Picoseconds>::has_value);
  return stated_source.value_or(is_changed ? CostSource::scenario : CostSource::defaults);
}

CostTable CostChoice::table_for(const JvmSetup& jvm, const std::optional<TraceInfo>& recording) const {
  CostTable table;
  // Factors for a machine already allow for its pages.
  if (recording && recording->page_cost && source() != CostSource::machine) table.touch_page = *recording->page_cost;
  table = scaled(default_costs(jvm, table), factors);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i]) table.*kCostEntries[i].field = *entries[i];
  }
  return table;
}

json::Type<CostChoice> costs_type() {
  std::vector<std::pair<std::string, CostSource>> sources;
  for (const CostSource source : {CostSource::machine, CostSource::log, CostSource::fit}) {
    sources.emplace_back(name_of(source), source);
  }
  std::vector<json::Key<CostChoice>> keys{
      json::optional("source", &CostChoice::stated_source, json::choice(sources),
                     "Written by `calibrate` and `fit`. Results say by it how far their times can be trusted."),
      json::optional("factors", &CostChoice::factors, factors_type(), "They apply to the costs that are not given.")};
  for (std::size_t index = 0; index < kCostEntries.size(); ++index) keys.push_back(key_of_entry(index));
  return json::object("costs",
                      "What each piece of work costs one thread, in virtual time. Each collector and JDK has [factors "
                      "of its own](times.md#the-default-costs) on these defaults.",
                      std::move(keys));
}

std::string to_json(const CostChoice& costs, const std::string& indent) {
  std::vector<std::string> factors;
  for (const CostFactorEntry& entry : kCostFactorEntries) {
    const double factor = costs.factors.*entry.field;
    if (factor != 1) factors.push_back(fmt::format(R"("{}": {:.3g})", entry.name, factor));
  }
  std::vector<std::string> members;
  if (costs.stated_source) members.push_back(fmt::format(R"("source": "{}")", name_of(*costs.stated_source)));
  members.push_back(
      fmt::format("\"factors\": {{\n{0}    {1}\n{0}  }}", indent, fmt::join(factors, ",\n    " + indent)));
  for (std::size_t i = 0; i < costs.entries.size(); ++i) {
    if (const auto cost = costs.entries[i])
      members.push_back(fmt::format(R"("{}": "{}")", kCostEntries[i].name, spell(*cost)));
  }
  return fmt::format("{{\n{0}  {1}\n{0}}}", indent, fmt::join(members, ",\n  " + indent));
}

CostChoice rounded(const CostChoice& costs) {
  static const json::Type<CostChoice> type = costs_type();
  return type.read(json::Node::parse(to_json(costs), "the fitted costs"));
}

Picoseconds dearest_cost(const CostEntry& entry, Bytes largest_heap) {
  if (entry.charged == Charged::once) return kDearest;
  constexpr std::uint64_t kMostPicoseconds = Duration{limits::kCostOfWholeHeap}.count() * 1000;
  const std::uint64_t times = entry.charged == Charged::per_class  ? limits::kClasses
                              : entry.charged == Charged::per_byte ? largest_heap.count
                                                                   : largest_heap / kObjectHeaderSize;
  return std::min(kDearest, Picoseconds{kMostPicoseconds / times});
}

void check_costs(const CostTable& costs, Bytes largest_heap) {
  for (const CostEntry& entry : kCostEntries) {
    if (const Picoseconds most = dearest_cost(entry, largest_heap); costs.*entry.field > most) {
      throw InputError(fmt::format("with a heap of {}, costs.{} can be at most {}", spell(largest_heap), entry.name,
                                   spell(to_duration(most))));
    }
  }
}

}  // namespace gcsim
