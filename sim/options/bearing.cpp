#include "sim/options/bearing.h"

#include <algorithm>
#include <map>
#include <set>

#include "sim/options/named_jdk.h"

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
class Flow {
 public:
  explicit Flow(const Script& script) {
    Links into;
    Links from;
    for (const Statement& statement : script.statements) {
      for (const Word& word : statement.words) {
        const bool bears = bears_on_heap(word.text);
        if (bears && statement.assigns()) hold_options_.insert(statement.name);
        for (const std::string_view name : variables_in(word.text)) {
          if (bears && is_dashed(word.text)) hold_parts_.insert(name);
          if (!statement.assigns()) continue;
          into.emplace(name, statement.name);
          from.emplace(statement.name, name);
        }
      }
    }
    add_linked(hold_options_, into);
    add_linked(hold_parts_, from);
  }

  [[nodiscard]] Bearing bearing_of(const Statement& statement) const {
    using Kind = Statement::Kind;
    if (!statement.not_run.empty()) return Bearing::none;
    if (statement.kind == Kind::limit) return Bearing::machine;
    bool has_options = false;
    bool keeps_value = statement.kind != Kind::set && statement.kind != Kind::unset;
    bool names_jdk = false;
    for (const Word& word : statement.words) {
      has_options = has_options || bears_on_heap(word.text);
      names_jdk =
          names_jdk || ((statement.kind == Kind::image || holds_jdk_folder(statement.name)) && jdk_named_in(word.text));
      for (const std::string_view name : variables_in(word.text)) {
        keeps_value = keeps_value || name == statement.name;
        has_options = has_options || (name != statement.name && hold_options_.contains(name));
      }
    }
    if (has_options && find_java_command(statement.words) < statement.words.size()) return Bearing::starts_java;
    if (has_options) return Bearing::options;
    if ((statement.assigns() && hold_parts_.contains(statement.name)) ||
        (!keeps_value && hold_options_.contains(statement.name))) {
      return Bearing::values;
    }
    return names_jdk ? Bearing::machine : Bearing::none;
  }

 private:
  Names hold_options_;
  Names hold_parts_;  // As HEAP does for -Xmx$HEAP.
};

}  // namespace

Bearings bearings_of(const Script& script) {
  const Flow flow(script);
  Bearings bearings{{}, std::vector<Bearing>(script.arms.size())};
  for (const Statement& statement : script.statements) {
    Bearing& of_arm = bearings.of_arms[statement.arm];
    of_arm = std::max(of_arm, bearings.of_statements.emplace_back(flow.bearing_of(statement)));
  }
  // An arm comes after the one that it is in.
  for (std::size_t arm = script.arms.size() - 1; arm > 0; --arm) {
    Bearing& outer = bearings.of_arms[script.branches[script.arms[arm].branch].outer_arm];
    outer = std::max(outer, bearings.of_arms[arm]);
  }
  return bearings;
}

}  // namespace gcsim
