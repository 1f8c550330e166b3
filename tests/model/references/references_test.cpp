#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "model/collectors/generational/rules.h"
#include "model/references/guards.h"
#include "model/references/reference_processor.h"
#include "model/tracing/marker.h"
#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::Pair;
using enum ReferenceKind;

std::string serial(const std::string& more = "") {
  return "-XX:+UseSerialGC -Xms32m -Xmx32m -Xmn10m -XX:+VerifyAfterGC " + more;
}

// A reference to a new object that nothing else keeps alive.
struct Orphan {
  Orphan(TestJvm& jvm, ReferenceKind kind, Bytes size = Bytes{16})
      : referent(jvm.make(size)), reference(jvm.make_reference(kind, referent)) {
    jvm.drop(referent);
  }

  ObjectId referent;
  ObjectId reference;
};

std::uint64_t discovered(const CollectionRecord& collection, ReferenceKind kind) {
  return collection.references.discovered[static_cast<std::size_t>(kind)];
}

TEST(References, AYoungCollectionDiscoversOneWithAnOldReferentAndThenUnlistsIt) {
  TestJvm jvm(serial());
  const ObjectId old = jvm.make(Bytes{16});
  jvm.system_gc();
  const ObjectId reference = jvm.make_reference(weak, old);
  jvm.make_reference(weak, jvm.make(Bytes{16}));
  jvm.drop(old);

  const CollectionRecord young = jvm.fill_eden();
  EXPECT_EQ(discovered(young, weak), 1U);
  EXPECT_THAT(young.references.phases, testing::Contains(testing::FieldsAre(weak, 2U, 1U, 0U, Bytes{}, Duration{5})));
  EXPECT_FALSE(jvm.is_cleared(reference));
}

TEST(References, OnePromotedAMomentAgoKeepsItsReferentUnlessDiscoveryIsByReferent) {
  for (const bool by_referent : {false, true}) {
    TestJvm jvm(serial(std::string("-XX:MaxTenuringThreshold=0 -XX:RefDiscoveryPolicy=") + (by_referent ? "1" : "0")));
    const Orphan orphan(jvm, weak);
    jvm.fill_eden();
    EXPECT_EQ(jvm.is_cleared(orphan.reference), by_referent);
  }
}

TEST(References, WhatIsKeptUntilOneIsClearedSurvivesTheCollectionThatClearsItAndNoOther) {
  TestJvm jvm(serial());
  const ObjectId key = jvm.make(Bytes{16});
  const ObjectId entry = jvm.make_reference(weak, key);
  const ObjectId value = jvm.make(Bytes{16});
  jvm.keep_until_cleared(value, entry);
  jvm.drop(value);
  jvm.drop(entry);
  jvm.fill_eden();
  jvm.drop(key);

  jvm.fill_eden();
  EXPECT_FALSE(jvm.has(key));
  EXPECT_TRUE(jvm.has(value));
  jvm.fill_eden();
  EXPECT_FALSE(jvm.has(value));
  EXPECT_FALSE(jvm.has(entry));
}

TEST(References, NothingIsKeptForOneThatIsClearedAlready) {
  TestJvm jvm(serial());
  const Orphan orphan(jvm, weak);
  jvm.fill_eden();
  const ObjectId value = jvm.make(Bytes{16});
  jvm.keep_until_cleared(value, orphan.reference);
  jvm.drop(value);
  jvm.fill_eden();
  EXPECT_FALSE(jvm.has(value));
}

TEST(References, FinalizationClearsWeakOnesButPutsOffPhantomOnesAndJniHandles) {
  TestJvm jvm(serial());
  const ObjectId object = jvm.make(Bytes{16});
  jvm.drop(jvm.make_reference(final, object));
  const ObjectId weak_reference = jvm.make_reference(weak, object);
  const ObjectId phantom_reference = jvm.make_reference(phantom, object);
  jvm.add_jni_weak_handle(object);
  jvm.drop(object);

  jvm.system_gc();
  EXPECT_TRUE(jvm.is_cleared(weak_reference));
  EXPECT_FALSE(jvm.is_cleared(phantom_reference));
  EXPECT_TRUE(jvm.has(object));

  EXPECT_EQ(jvm.collect_fully().references.jni_weak_handles, 1U);
  EXPECT_TRUE(jvm.is_cleared(phantom_reference));
  EXPECT_FALSE(jvm.has(object));
  EXPECT_EQ(jvm.collect_fully().references.jni_weak_handles, 0U);
}

TEST(References, APhantomOneKeepsItsReferentOnJdk7AndIsNotDiscoveredAgain) {
  TestJvm jvm(serial(), kJdk7);
  const Orphan orphan(jvm, phantom);
  EXPECT_EQ(discovered(jvm.collect_fully(), phantom), 1U);
  EXPECT_EQ(discovered(jvm.collect_fully(), phantom), 0U);
  EXPECT_TRUE(jvm.has(orphan.referent));
}

TEST(References, GoThroughPhasesAcrossTheKindsFrom11AndWithoutTheFirstFrom21) {
  const auto phases = [](unsigned version) {
    TestJvm jvm(serial(), nearest_jdk(version));
    for (const ReferenceKind kind : kReferenceKinds) const Orphan orphan(jvm, kind);
    std::vector<std::pair<unsigned, ReferenceKind>> ran;
    for (const ReferencePhaseRecord& each : jvm.fill_eden().references.phases) ran.emplace_back(each.phase, each.kind);
    return ran;
  };
  EXPECT_THAT(phases(11), ElementsAre(Pair(1, soft), Pair(2, soft), Pair(2, weak), Pair(2, final), Pair(3, final),
                                      Pair(4, phantom)));
  EXPECT_THAT(phases(21), ElementsAre(Pair(2, soft), Pair(2, weak), Pair(2, final), Pair(3, final), Pair(4, phantom)));
}

TEST(SoftReferences, SurviveTheFirstCollectionAfterTheirLastUse) {
  TestJvm jvm(serial("-XX:SoftRefLRUPolicyMSPerMB=0"));
  const Orphan idle(jvm, soft);
  const Orphan used(jvm, soft);
  jvm.system_gc();
  EXPECT_FALSE(jvm.is_cleared(idle.reference));
  jvm.get(used.reference);
  jvm.system_gc();
  EXPECT_TRUE(jvm.is_cleared(idle.reference));
  EXPECT_FALSE(jvm.is_cleared(used.reference));
}

TEST(SoftReferences, AreAllClearedBeforeTheHeapRunsOut) {
  TestJvm jvm(serial());
  const Orphan cache(jvm, soft, 20 * kMiB);
  jvm.make(20 * kMiB);
  EXPECT_EQ(jvm.collections.back().reason.rule, rule::kLastDitch);
  EXPECT_TRUE(jvm.is_cleared(cache.reference));
}

TEST(SoftReferences, LastASecondForEachFreeMegabyte) {
  const Flags flags{.max_heap_size = 100 * kMiB};
  EXPECT_FALSE(SoftReferencePolicy::lru_max_heap(flags, 10 * kMiB).should_clear(90'000));
  EXPECT_TRUE(SoftReferencePolicy::lru_max_heap(flags, 10 * kMiB).should_clear(90'001));
  EXPECT_TRUE(SoftReferencePolicy::always_clear().should_clear(0));
  EXPECT_FALSE(SoftReferencePolicy::never_clear().should_clear(1ULL << 60U));
}

TEST(DiscoveredLists, AreBalancedByMovingRunsFromHeadToHead) {
  std::vector<DiscoveredList> lists(4);
  for (const char name : std::string("jihgfedcba")) lists[0].add_at_head(static_cast<Oop>(name));
  lists[2].add_at_head(static_cast<Oop>('x'));
  balance_lists(lists, 4);

  std::vector<std::string> names;
  for (const DiscoveredList& list : lists) {
    std::string& text = names.emplace_back();
    for (const Oop oop : list.from_tail_to_head()) text.insert(text.begin(), static_cast<char>(oop));
  }
  EXPECT_THAT(names, ElementsAre("hij", "abc", "dex", "fg"));
}

// A processor at work, outside any collector.
class Processor : public testing::Test {
 protected:
  void mark_from_roots() {
    references.setup_policy(SoftReferences::clear_all);
    references.enable_discovery();
    std::vector<Oop> roots = runtime.objects.roots();
    runtime.objects.begin_collection();
    marker.emplace(runtime, references, marks, Marker::Settings{.cost_per_object = Picoseconds{1}});
    Worker worker;
    for (Oop& root : roots) {
      marker->mark(worker, root);
      while (marker->step(worker)) {
      }
    }
  }
  ReferenceRecord process() { return references.process(*marker, executor); }
  std::vector<std::size_t> lengths(ReferenceKind kind) {
    std::vector<std::size_t> result;
    for (const DiscoveredList& list : references.lists_of(kind)) result.push_back(list.length());
    return result;
  }

  TestJvm jvm{serial()};
  Runtime& runtime = jvm.runtime();
  ReferenceProcessor references{runtime, {}, 2};
  Marks marks{runtime.objects, Span::heap};
  std::vector<WorkerRecord> workers;
  Executor executor{runtime.clock, runtime.costs(), 2, workers};
  std::optional<Marker> marker;
};

TEST_F(Processor, EnqueuesEachListAtTheFrontLatestFirst) {
  std::vector<ObjectId> made(6);
  for (std::size_t i = 0; i < made.size(); ++i) made[i] = Orphan(jvm, i % 2 == 0 ? weak : phantom).reference;
  mark_from_roots();
  process();
  references.enqueue(executor);
  runtime.objects.end_full_collection(marks.bits);

  std::vector<Oop> head_first;
  for (Oop next = runtime.references.newest_pending; next != Oop::null;
       next = runtime.objects.pointers(next)[kNextPending]) {
    head_first.push_back(next);
  }
  const auto oop = [&](std::size_t i) { return jvm.oop_of(made[i]); };
  EXPECT_THAT(head_first, ElementsAre(oop(5), oop(3), oop(1), oop(4), oop(2), oop(0)));
}

TEST_F(Processor, KeepsInPhase1WhatThePolicyHasComeToWant) {
  const Orphan orphan(jvm, soft, Bytes{800});
  mark_from_roots();
  references.setup_policy(SoftReferences::by_policy);
  EXPECT_THAT(process().phases.at(0), testing::FieldsAre(soft, 1U, 1U, 0U, Bytes{800}, testing::_));
}

TEST_F(Processor, DiscoversNothingUnderNoRefDiscovery) {
  references.enable_discovery();
  {
    const NoRefDiscovery guard(references);
    EXPECT_FALSE(references.settings.discovering);
    { const NoRefDiscovery inner(references); }
    EXPECT_FALSE(references.settings.discovering);
  }
  EXPECT_TRUE(references.settings.discovering);
}

TEST_F(Processor, DiscoversOnlyWithinTheSpanThatAGuardSets) {
  const Orphan orphan(jvm, weak);
  {
    const ReferenceProcessorSpanMutator guard(references, Span::old);
    mark_from_roots();
  }
  EXPECT_THAT(lengths(weak), ElementsAre(0, 0));
  EXPECT_EQ(references.settings.span, Span::heap);
}

TEST_F(Processor, DoesNotDiscoverWhatAGuardSaysIsAlive) {
  const Orphan orphan(jvm, weak);
  const Marks all_that_is_young(runtime.objects, Span::old);
  {
    const ReferenceProcessorIsAliveMutator guard(references, &all_that_is_young);
    mark_from_roots();
  }
  EXPECT_THAT(lengths(weak), ElementsAre(0, 0));
  EXPECT_EQ(references.settings.is_alive_non_header, nullptr);
}

TEST_F(Processor, DealsOutReferencesAndUsesTheWorkersWhileAGuardMakesProcessingParallel) {
  for (int i = 0; i < 4; ++i) const Orphan orphan(jvm, weak);
  {
    const ReferenceProcessorMTProcMutator guard(references, true);
    mark_from_roots();
    EXPECT_THAT(lengths(weak), ElementsAre(2, 2));
    process();
  }
  EXPECT_THAT(workers, testing::Contains(testing::Field(&WorkerRecord::phase, "weak_phase3")).Times(2));
  EXPECT_FALSE(references.settings.processing_is_mt);
}

TEST_F(Processor, FillsTheDiscoverersOwnListAndBalancesWhileAGuardMakesDiscoveryParallel) {
  for (int i = 0; i < 4; ++i) const Orphan orphan(jvm, weak);
  {
    const ReferenceProcessorMTDiscoveryMutator guard(references, true);
    mark_from_roots();
    EXPECT_THAT(lengths(weak), ElementsAre(4, 0));
    process();
  }
  EXPECT_THAT(lengths(weak), ElementsAre(3, 1));
  EXPECT_FALSE(references.settings.discovery_is_mt);
}

TEST_F(Processor, UnlistsWhatTheProgramClearedWhileAGuardMakesDiscoveryNotAtomic) {
  const Orphan orphan(jvm, weak);
  jvm.make(Bytes{16});
  mark_from_roots();
  runtime.objects[references.lists_of(weak)[0].from_tail_to_head()[0]].referent() = Oop::null;
  {
    const ReferenceProcessorAtomicMutator guard(references, false);
    process();
  }
  EXPECT_THAT(lengths(weak), ElementsAre(0, 0));
  EXPECT_TRUE(references.settings.discovery_is_atomic);
}

JvmConfig with_finalizers_of(Duration time) {
  JvmConfig config = config_of(serial());
  config.finalizer_time = time;
  config.costs.allocate_byte = {};
  return config;
}

TEST(Finalizers, TheirThreadServesOneObjectInEachFinalizerTimeAndSavesNoIdleTimeUp) {
  TestJvm jvm(with_finalizers_of(Duration{100}));
  for (int i = 0; i < 10; ++i) jvm.drop(Orphan(jvm, final, kKiB).reference);
  jvm.work(1'000'000);
  EXPECT_EQ(jvm.collect_fully().awaiting_finalization, 10 * kKiB);
  jvm.work(250);
  jvm.work(149);
  const CollectionRecord later = jvm.collect_fully();
  EXPECT_EQ(later.finalizer_backlog, 7U);
  EXPECT_EQ(later.awaiting_finalization, 7 * kKiB);
}

TEST(Finalizers, TheNewestInTheQueueIsServedFirst) {
  TestJvm jvm(with_finalizers_of(Duration{100}));
  const Orphan older(jvm, final);
  jvm.collect_fully();
  const Orphan newer(jvm, final);
  jvm.collect_fully();
  jvm.work(100);
  jvm.collect_fully();
  EXPECT_TRUE(jvm.has(older.referent));
  EXPECT_FALSE(jvm.has(newer.referent));
}

TEST(SoftReferences, TheAgeLimitIsThePolicyForEachFreeMegabyteAndAReadOfAClearedOneMisses) {
  TestJvm jvm(serial("-XX:SoftRefLRUPolicyMSPerMB=2"));
  EXPECT_EQ(jvm.collect_fully().references.soft_age_limit, std::nullopt);
  const Orphan orphan(jvm, soft);
  jvm.get(orphan.reference);
  jvm.work(1'000'000'000);
  EXPECT_EQ(jvm.collect_fully().references.soft_age_limit, std::chrono::milliseconds{2 * 32});
  jvm.collect_fully();
  jvm.get(orphan.reference);
  EXPECT_THAT(jvm.finish().soft_reads, testing::FieldsAre(1U, 1U));
}

TEST(DeadPromotions, WhatDiesBeforeTheNextCollectionCountsAndWhatDiesLaterDoesNot) {
  JvmConfig config = config_of(serial("-XX:MaxTenuringThreshold=0"));
  config.measure_dead_promotions = true;
  TestJvm jvm(config);
  const ObjectId soon = jvm.make(kKiB);
  const ObjectId later = jvm.make(4 * kKiB);
  jvm.fill_eden();
  jvm.drop(soon);
  EXPECT_EQ(jvm.fill_eden().died_after_promotion, kKiB);
  jvm.drop(later);
  EXPECT_EQ(jvm.fill_eden().died_after_promotion, Bytes{});
}

}  // namespace
}  // namespace gcsim
