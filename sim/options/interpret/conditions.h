#pragma once

#include <optional>

#include "sim/options/interpret/variables.h"

namespace gcsim {

struct TestResult {
  bool holds;
  // It rests on taking a variable that the file does not set to be empty or, if it is named so, the JDK's version.
  bool is_assumed;
};

// Whether an arm runs, given that none before it does. Nothing unless its test is one comparison of variables.
std::optional<TestResult> result_of_test(const Arm& arm, Variables& variables, unsigned jdk);

}  // namespace gcsim
