#include "reports/study/accuracy.h"

#include <gmock/gmock.h>

#include "model/config/resolve.h"

namespace gcsim {
namespace {

using testing::HasSubstr;

std::string statement_for(const std::vector<std::vector<std::string>>& settings) {
  StudyInfo study;
  for (const auto& options : settings) add_causes_of_variation({resolve_jvm(options).setup}, study.causes_of_variation);
  return accuracy_statement(study);
}

TEST(Accuracy, IsExactWithOneWorkerAndNoRuleThatReadsAClock) {
  EXPECT_THAT(statement_for({{"-XX:+UseSerialGC"}, {"-XX:ParallelGCThreads=1", "-XX:-UseAdaptiveSizePolicy"}}),
              HasSubstr("Counts and sizes are exact"));
}

TEST(Accuracy, NamesEachCauseOfVariationOnce) {
  EXPECT_THAT(statement_for({{"-XX:+UseParallelGC"}, {"-XX:+UseConcMarkSweepGC"}}),
              HasSubstr("with concurrent CMS cycles, several GC workers or the adaptive size policy, where"));
}

TEST(Accuracy, NamesTheReleaseAndAnyLayoutButTheDefault) {
  StudyInfo study;
  add_simulated_jvm(study, {.jdk = nearest_jdk(25), .layout = {.instance_header{8}, .array_header{12}}});
  EXPECT_EQ(origin_of(study), "Simulated by the rules of JDK 25 (25.0.2), with compact headers.");
  add_simulated_jvm(study, {});
  EXPECT_EQ(origin_of(study),
            "Simulated by the rules of JDK 8 and 25 (8u472 and 25.0.2), some runs with compact headers.");
}

TEST(Accuracy, MentionsTheProcessorOnlyForJdksWhoseTlabsDependOnIt) {
  EXPECT_THAT(accuracy_statement({.jdks = {7, 8}}), Not(HasSubstr("processor")));
  EXPECT_THAT(accuracy_statement({.jdks = {8, 21, 25}}), HasSubstr("On JDK 21 and later, the room"));
}

TEST(Accuracy, CallsNothingExactBesideACaveat) {
  StudyInfo study{.jdks = {7, 8}, .caveats = {"The log is cut."}};
  EXPECT_THAT(accuracy_statement(study), AllOf(HasSubstr("JDK 7 and 8"), Not(HasSubstr("exact"))));
  study.causes_of_variation = {"several GC workers"};
  EXPECT_THAT(accuracy_statement(study), AllOf(HasSubstr("several GC workers"), Not(HasSubstr("exact"))));
}

}  // namespace
}  // namespace gcsim
