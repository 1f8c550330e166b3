#include "reports/gc_log/classic_writer.h"

#include <sstream>

#include <gtest/gtest.h>

#include "model/config/resolve.h"

// The expected lines are those of 7u161 and 8u472, but for the figures of class metadata and the threads' addresses.

namespace gcsim {
namespace {

using namespace std::chrono_literals;

OccupancyChange kib(std::uint64_t before, std::uint64_t after, std::uint64_t capacity) {
  return {before * kKiB, after * kKiB, capacity * kKiB};
}

// Plays a pause to a writer.
class Script {
 public:
  Script(const Jdk& jdk, const std::vector<std::string>& options) : log_(text_, resolve_jvm(options, jdk).setup) {}

  Script& open(const TimedPhase& phase) {
    open_.push_back(phase);
    return say(event::PhaseBegan{phase, 158ms});
  }
  Script& say(const GcEvent& event) {
    log_.on_event(event);
    return *this;
  }
  Script& close() {
    say(event::PhaseEnded{open_.back(), 158ms, 12100ns});
    open_.pop_back();
    return *this;
  }
  Script& references() {
    open({.phase = GcPhase::references, .references = ReferenceKind::phantom});
    say(event::ReferencesDiscovered{ReferenceKind::phantom, 3}).close();
    return open({GcPhase::jni_weak_handles}).close();
  }
  std::string end() {
    close();
    say(event::CpuTimes{.user = 20ms, .real = 10ms});
    return text_.str();
  }

 private:
  std::ostringstream text_;
  ClassicLogWriter log_;
  std::vector<TimedPhase> open_;
};

std::string with_times(const std::string& line) {
  return line + ", 0.0000121 secs] [Times: user=0.02 sys=0.00, real=0.01 secs] \n";
}

std::string failed_pause(const Jdk& jdk, const std::string& collector, GcPhase young, GcPhase old) {
  Script script(jdk, {collector});
  script.open({GcPhase::pause, GcCause::allocation_failure}).open({young}).references().say(event::PromotionFailed{});
  script.say(event::GenerationCollected{kib(8871, 9215, 9216)}).close().open({old});
  if (old == GcPhase::cms) script.say(event::CycleCutShort{false});
  script.say(event::GenerationCollected{kib(30720, 21382, 30720)}).close();
  return script.say(event::PauseSizes{PauseKind::full, kib(8871, 0, 9216), kib(29857, 21382, 30720)}).end();
}

TEST(GcLog, NestsTheStepsOfAPauseUnderSerialAndCms) {
  EXPECT_EQ(failed_pause(kJdk8, "-XX:+UseSerialGC", GcPhase::def_new, GcPhase::tenured),
            with_times("0.158: [GC (Allocation Failure) 0.158: [DefNew (promotion failed) : 8871K->9215K(9216K), "
                       "0.0000121 secs]0.158: [Tenured: 30720K->21382K(30720K), 0.0000121 secs] "
                       "38728K->21382K(39936K), [Metaspace: 0K->0K(1056768K)]"));
  EXPECT_EQ(failed_pause(kJdk7, "-XX:+UseConcMarkSweepGC", GcPhase::par_new, GcPhase::cms),
            with_times("0.158: [GC0.158: [ParNew (promotion failed): 8871K->9215K(9216K), 0.0000121 secs]0.158: "
                       "[CMS (concurrent mode failure): 30720K->21382K(30720K), 0.0000121 secs] "
                       "38728K->21382K(39936K), [CMS Perm : 0K->0K(21248K)]"));
}

TEST(GcLog, MarksAFailedScavengeWithTwoDashesWhereEachJdkPutsThem) {
  const auto failed = [](const Jdk& jdk) {
    return Script(jdk, {})
        .open({GcPhase::pause, GcCause::allocation_failure})
        .say(event::PromotionFailed{})
        .say(event::PauseSizes{PauseKind::young, kib(17, 17, 19), kib(0, 10, 11)})
        .end();
  };
  EXPECT_EQ(failed(kJdk8), with_times("0.158: [GC (Allocation Failure) --[PSYoungGen: 17K->17K(19K)] 17K->27K(30K)"));
  EXPECT_EQ(failed(kJdk7), with_times("0.158: [GC-- [PSYoungGen: 17K->17K(19K)] 17K->27K(30K)"));
}

TEST(GcLog, NamesParallelsOldGenerationByItsCollector) {
  EXPECT_EQ(Script(kJdk7, {"-XX:-UseParallelOldGC", "-XX:+PrintGCCause"})
                .open({GcPhase::full_pause, GcCause::ergonomics})
                .say(event::PauseSizes{PauseKind::full, kib(17, 5, 19), kib(10, 9, 11)})
                .end(),
            with_times("0.158: [Full GC (Ergonomics) [PSYoungGen: 17K->5K(19K)] [PSOldGen: 10K->9K(11K)] 27K->14K(30K) "
                       "[PSPermGen: 0K->0K(21504K)]"));
}

TEST(GcLog, ShowsOnlyThePartsOfARemarkThatTheJdkRuns) {
  const auto remark = [](const Jdk& jdk, const std::string& unloading) {
    Script script(jdk, {"-XX:+UseConcMarkSweepGC", unloading});
    script.open({GcPhase::pause, GcCause::cms_final_remark}).say(event::RemarkBegan{{8 * kKiB, 14 * kKiB}});
    script.open({GcPhase::remark_references}).close();
    return script.say(event::PauseSizes{PauseKind::remark, kib(9, 9, 14), kib(27, 27, 49)}).end();
  };
  EXPECT_EQ(remark(kJdk7, "-server"),
            with_times("0.158: [GC[YG occupancy: 8 K (14 K)]0.158: [weak refs processing, 0.0000121 secs]"
                       "0.158: [scrub string table, 0.0000000 secs] "
                       "[1 CMS-remark: 27K(49K)] 36K(63K)"));
  EXPECT_EQ(remark(kJdk8, "-XX:-CMSClassUnloadingEnabled"),
            with_times("0.158: [GC (CMS Final Remark) [YG occupancy: 8 K (14 K)]"
                       "0.158: [weak refs processing, 0.0000121 secs][1 CMS-remark: 27K(49K)] 36K(63K)"));
}

TEST(GcLog, AddsWhatThePrintFlagsAskFor) {
  const TlabCounters counters{.refills = 1, .gc_waste = {35368}};
  const TlabRecord tlabs{.threads = {{ThreadId{1}, {68152}, {1064}, 0.99992F, {68152}, counters}},
                         .total = counters,
                         .max = counters,
                         .allocation = {68152},
                         .eden_used = {592440}};
  const BytesByAge ages{Bytes{}, Bytes{427768}, Bytes{}, Bytes{8}};
  const auto young = [&](const std::string& option) {
    return Script(kJdk7, {"-XX:+UseSerialGC", option})
        .say(event::TlabsRetired{&tlabs})
        .open({GcPhase::pause, GcCause::allocation_failure})
        .references()
        .say(event::TenuringThresholdSet{{524288}, 15, &ages})
        .say(ScavengeSample{{376848}, {}, false})
        .end();
  };
  EXPECT_EQ(young("-server"), with_times("0.158: [GC"));
  EXPECT_EQ(young("-XX:+PrintTLAB"),
            with_times("0.158: [GCTLAB: gc thread: 0x0000000000000001 [id:  1] desired_size: 66KB slow allocs: 0  "
                       "refill waste: 1064B alloc: 0.99992      579KB refills: 1 waste 51.9% gc: 35368B slow: 0B "
                       "fast: 0B\nTLAB totals: thrds: 1  refills: 1 max: 1 slow allocs: 0 max 0 waste: 51.9% "
                       "gc: 35368B max: 35368B slow: 0B max: 0B fast: 0B max: 0B\n"));
  EXPECT_EQ(young("-XX:+PrintReferenceGC"),
            with_times("0.158: [GC0.158: [PhantomReference, 3 refs, 0 refs, 0.0000121 secs]0.158: "
                       "[JNI Weak Reference, 0.0000121 secs]"));
  EXPECT_EQ(
      young("-XX:+PrintTenuringDistribution"),
      with_times("0.158: [GC\nDesired survivor size 524288 bytes, new threshold 15 (max 15)\n"
                 "- age   1:     427768 bytes,     427768 total\n- age   3:          8 bytes,     427776 total\n"));
  EXPECT_EQ(young("-XX:+PrintAdaptiveSizePolicy"),
            with_times("0.158: [GCAdaptiveSizePolicy::compute_survivor_space_size_and_thresh:  survived: 376848  "
                       "promoted: 0  overflow: false"));
}

}  // namespace
}  // namespace gcsim
