#pragma once

// The questions that a collector puts to its promotion average, so that they can be put to another.

#include <optional>
#include <span>
#include <string_view>

#include "model/collectors/generational/promotion_policy.h"

namespace gcsim {

class CsvRow;

// From a row of runs.csv and one of collections.csv, of which it reads `question_columns`.
PolicyInputs inputs_at(const CsvRow& run, const CsvRow& collection);
std::span<const std::string_view> question_columns();

}  // namespace gcsim
