#pragma once

#include <span>
#include <string>
#include <string_view>

#include "reports/suite/suite.h"

namespace gcsim {

inline constexpr std::string_view kSuiteFile = "suite.csv";

// The columns of suite.csv, with one for each of these axes at its start.
TableInfo suite_columns(std::span<const std::string> axes);

void write_suite(const Suite& suite, const TextSink& sink);

}  // namespace gcsim
