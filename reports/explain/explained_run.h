#pragma once

// One run as its tables show it. A real log leaves cells empty, and the tables of an earlier release lack columns.

#include <string>
#include <vector>

#include "model/config/flag_spec.h"
#include "model/config/jvm_setup.h"
#include "model/events/reason.h"
#include "reports/explain/advised_changes.h"
#include "reports/explain/advised_flags.h"
#include "reports/explain/policy_advisor.h"
#include "reports/study/study_info.h"
#include "reports/tables/collections_table.h"
#include "reports/tables/cycles_table.h"
#include "reports/tables/pauses_table.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// The run's rows of each table. There are none of one that the study did not keep.
struct RunDetails {
  CollectionRows collections;
  PauseRows pauses;
  CycleRows cycles;
};

struct ExplainedRun : RunDetails {
  ExplainedRun(const StudyInfo& study, const RunRow& run, RunDetails rows, const PolicyAdvisor& policy_advisor);

  [[nodiscard]] double young_limit() const { return heap_limit - old_limit; }
  // The heap's limit. A log may not tell it, and then this is the capacity at that collection.
  [[nodiscard]] double heap_at(const CollectionRow& collection) const;
  // Whether the flag has an effect on its collector, and so may be advised.
  [[nodiscard]] bool collector_reads(FlagField flag) const;
  [[nodiscard]] bool samples_full_collections() const;
  [[nodiscard]] bool shares_references_by_default() const;
  // For `fit_for`. None if only damaged entries lack the generations' sizes.
  [[nodiscard]] Sentences how_to_log_sizes() const;

  // A sentence of advice, if each remedy that it names helps. Failing that, `otherwise` and the steps that do help.
  // Without a tester it is as it was given.
  [[nodiscard]] std::string tried(std::string advice, const std::vector<Remedy>& remedies, std::string otherwise = "",
                                  RemedyAim aim = RemedyAim::all_pauses) const;

  AdviceTester* tester = nullptr;
  RunRow row;
  const PolicyAdvisor& advisor;
  std::string name;  // "run 3 (collector=cms, Xmx=64m)"
  CollectorKind collector;
  bool is_log;
  JdkSpan jdks;  // All that it can have run on.
  const PromotionRules& rules;
  double old_limit;
  double heap_limit;
  bool heap_limit_is_stated;  // Otherwise it is the least that fits a log.
  bool is_fitted;  // What is simulated, or tried, was fitted to a log, and so only guesses the sizes of objects.
  std::optional<double> largest_humongous;  // If its log tells.
};

double young_before(const CollectionRow& collection);
double young_after(const CollectionRow& collection);

// ", the log's GC(30)", to follow gcsim's own number. Empty unless a real log numbers the collection.
std::string name_in_log(const CollectionRow& collection);

// A rule that this gcsim lacks is an InputError.
Rule known_rule(Named<Rule> named);
Rule rule_of(const CollectionRow& collection);
Rule rule_of(const CycleRow& cycle);
inline Operands operands_of(const CollectionRow& collection) { return collection.get(kCollections.operands); }
inline Operands operands_of(const CycleRow& cycle) { return cycle.get(kCycles.operands); }

}  // namespace gcsim
