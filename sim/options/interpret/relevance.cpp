#include "sim/options/interpret/relevance.h"

#include <algorithm>
#include <map>
#include <set>

#include "sim/options/base/named_jdk.h"

namespace gcsim {
namespace {

using Names = std::set<std::string_view>;
using Links = std::multimap<std::string_view, std::string_view>;

void add_linked(Names& names, const Links& links) {
  for (std::vector<std::string_view> to_do(names.begin(), names.end()); !to_do.empty();) {
    const auto [begin, end] = links.equal_range(to_do.back());
    to_do.pop_back();
    for (auto link = begin; link != end; ++link) {
      if (names.insert(link->second).second) to_do.push_back(link->second);
    }
  }
}

// Follows values from variable to variable, through all arms at once.
class DataFlow {
 public:
  explicit DataFlow(const Script& script) {
    Links into;
    Links from;
    for (const Statement& statement : script.statements) {
      for (const Word& word : statement.words) {
        const bool affects_heap = may_affect_heap(word.text);
        if (affects_heap && statement.assigns()) hold_options_.insert(statement.name);
        for (const std::string_view name : variables_in(word.text)) {
          if (affects_heap && is_dashed(word.text)) hold_parts_.insert(name);
          if (!statement.assigns()) continue;
          into.emplace(name, statement.name);
          from.emplace(statement.name, name);
        }
      }
    }
    add_linked(hold_options_, into);
    add_linked(hold_parts_, from);
  }

  [[nodiscard]] Relevance relevance_of(const Statement& statement) const {
    using Kind = Statement::Kind;
    if (!statement.not_run.empty()) return Relevance::none;
    if (statement.kind == Kind::limit) return Relevance::machine;
    bool has_options = false;
    bool keeps_value = statement.kind != Kind::set && statement.kind != Kind::unset;
    bool names_jdk = false;
    for (const Word& word : statement.words) {
      has_options = has_options || may_affect_heap(word.text);
      names_jdk =
          names_jdk || ((statement.kind == Kind::image || holds_jdk_folder(statement.name)) && jdk_named_in(word.text));
      for (const std::string_view name : variables_in(word.text)) {
        keeps_value = keeps_value || name == statement.name;
        has_options = has_options || (name != statement.name && hold_options_.contains(name));
      }
    }
    if (has_options && has_java_command(statement.words)) return Relevance::starts_java;
    if (has_options) return Relevance::options;
    if ((statement.assigns() && hold_parts_.contains(statement.name)) ||
        (!keeps_value && hold_options_.contains(statement.name))) {
      return Relevance::values;
    }
    return names_jdk ? Relevance::machine : Relevance::none;
  }

 private:
  Names hold_options_;
  Names hold_parts_;  // As HEAP does for -Xmx$HEAP.
};

}  // namespace

ScriptRelevance relevance_in(const Script& script) {
  const DataFlow flow(script);
  ScriptRelevance relevance{{}, std::vector<Relevance>(script.arms.size())};
  for (const Statement& statement : script.statements) {
    Relevance& of_arm = relevance.of_arms[statement.arm];
    of_arm = std::max(of_arm, relevance.of_statements.emplace_back(flow.relevance_of(statement)));
  }
  // An arm comes after the one that it is in.
  for (std::size_t arm = script.arms.size() - 1; arm > 0; --arm) {
    Relevance& outer = relevance.of_arms[script.branches[script.arms[arm].branch].outer_arm];
    outer = std::max(outer, relevance.of_arms[arm]);
  }
  return relevance;
}

}  // namespace gcsim
