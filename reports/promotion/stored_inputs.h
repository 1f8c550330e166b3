#pragma once

#include <string>
#include <vector>

#include "model/collectors/generational/promotion_policy.h"
#include "reports/tables/collections_table.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// What a run's promotion policy was given at each collection, so that it can be put to another average. The run's
// collector has such a policy.
class StoredInputs {
 public:
  explicit StoredInputs(const RunRow& run);

  [[nodiscard]] PolicyInputs at(const CollectionRow& collection) const;
  // Those that `at` reads.
  static std::vector<std::string> columns();

 private:
  CollectorKind collector_;
  const PromotionRules& rules_;
};

}  // namespace gcsim
