#pragma once

// What to change, judged by all of a run's full collections: by their rules, and by what they found.

#include <span>
#include <string>
#include <vector>

#include "reports/explain/remedies.h"

namespace gcsim {

struct FullCollection {
  CsvRow row;
  Rule rule;
  Operands operands;
};

// A paragraph for each kind of trouble, starting with the one that paused the program longest.
std::vector<std::string> advice_on(const CsvRow& run, std::span<const FullCollection> collections);

}  // namespace gcsim
