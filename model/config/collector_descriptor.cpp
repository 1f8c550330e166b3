#include "model/config/collector_descriptor.h"

#include <algorithm>

#include "model/base/lists.h"
#include "model/events/logged_rules.h"

namespace gcsim {

CollectorKind::CollectorKind() : CollectorKind(collectors().front()) {}

std::strong_ordering operator<=>(CollectorKind a, CollectorKind b) {
  return std::ranges::find(collectors(), a) - std::ranges::find(collectors(), b) <=> 0;
}

std::optional<CollectorKind> find_collector(std::string_view name) {
  const auto found = std::ranges::find_if(collectors(), [&](CollectorKind each) { return each->name == name; });
  return found == collectors().end() ? std::nullopt : std::optional(*found);
}

std::span<const Rule> all_rules() {
  static const std::vector<Rule> rules = [] {
    std::vector<Rule> all(kCommonRules.begin(), kCommonRules.end());
    for (const CollectorKind collector : collectors()) {
      for (const Rule rule : collector->rules) {
        add_once(all, rule);
      }
    }
    all.insert(all.end(), kLoggedRules.begin(), kLoggedRules.end());
    return all;
  }();
  return rules;
}

std::optional<Rule> find_rule(std::string_view name) {
  const auto found = std::ranges::find_if(all_rules(), [&](Rule rule) { return rule->name == name; });
  return found == all_rules().end() ? std::nullopt : std::optional(*found);
}

}  // namespace gcsim
