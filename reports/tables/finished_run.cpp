#include "reports/tables/finished_run.h"

#include "model/config/estimator_flags.h"
#include "reports/study/layout_name.h"

namespace gcsim {

LogLabel FinishedRun::source() const {
  const unsigned simulated = setup.jdk.version;
  const std::optional<unsigned> rules =
      only_if(setup.collector->promotion_policy != nullptr, setup.jdk.promotion_rules.jdk);
  return label.log.value_or(LogLabel{simulated, simulated, rules, measures.end});
}

Bytes FinishedRun::max_heap() const { return label.log ? setup.flags.max_heap_size : setup.geometry.max_heap(); }

std::optional<unsigned> FinishedRun::promotion_weight() const {
  const auto flag = setup.collector->promotion_weight;
  return flag != nullptr ? std::optional{setup.flags.*flag} : std::nullopt;
}

std::string FinishedRun::layout() const { return label.log ? "" : name_of(setup.layout); }

std::string FinishedRun::estimator() const {
  return setup.collector->promotion_policy != nullptr ? spell_estimator(setup.flags) : "";
}

}  // namespace gcsim
