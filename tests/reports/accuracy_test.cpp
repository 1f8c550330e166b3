#include "reports/accuracy.h"

#include <gmock/gmock.h>

#include "model/flags/resolve.h"

namespace gcsim {
namespace {

using testing::HasSubstr;

std::string statement_for(const std::vector<std::vector<std::string>>& settings) {
  StudyInfo study;
  for (const auto& options : settings) add_causes_of_variation(resolve_jvm(options).setup, study.causes_of_variation);
  return accuracy_statement(study);
}

TEST(Accuracy, IsExactWithOneWorkerAndNoRuleThatReadsAClock) {
  EXPECT_THAT(statement_for({{"-XX:+UseSerialGC"}, {"-XX:ParallelGCThreads=1", "-XX:-UseAdaptiveSizePolicy"}}),
              HasSubstr("Counts and sizes are exact"));
}

TEST(Accuracy, NamesEachCauseOfVariationOnce) {
  EXPECT_THAT(statement_for({{"-XX:+UseParallelGC"}, {"-XX:+UseConcMarkSweepGC"}}),
              HasSubstr("with concurrent CMS cycles or several GC workers or the adaptive size policy, where"));
}

TEST(Accuracy, ClaimsNothingForAnEstimatorThatNoJvmHas) {
  EXPECT_THAT(accuracy_statement({.estimators = {"decaying_margin"}}), testing::StartsWith("No real JVM has"));
}

}  // namespace
}  // namespace gcsim
