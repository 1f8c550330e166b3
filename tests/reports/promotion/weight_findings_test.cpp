#include "reports/promotion/weight_findings.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/study/accuracy.h"

namespace gcsim {
namespace {

TEST(Accuracy, ClaimsNothingForAnEstimatorThatNoJvmHas) {
  const StudyInfo study{.estimators = {"decaying_margin"}};
  EXPECT_THAT(with_accuracy_of_other_averages(study, accuracy_statement(study)),
              testing::StartsWith("No real JVM has"));
}

}  // namespace
}  // namespace gcsim
