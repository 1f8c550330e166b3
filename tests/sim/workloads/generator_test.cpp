#include "sim/workloads/generator.h"

#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/layout.h"
#include "model/time/cost_table.h"
#include "sim/traces/events/allocation.h"
#include "sim/workloads/timing_wheel.h"
#include "sim/workloads/vocabulary.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::unique_ptr<EventSource> source_of(std::string_view workload, std::uint64_t seed = 1) {
  return generate(generated_workload_type().read(json::Node::parse(workload, "w.json")), seed);
}

std::vector<Event> events_of(std::string_view workload, std::uint64_t seed = 1) {
  const auto source = source_of(workload, seed);
  std::vector<Event> events;
  for (auto batch = source->next_batch(); !batch.empty(); batch = source->next_batch()) {
    events.insert(events.end(), batch.begin(), batch.end());
  }
  return events;
}

std::string error_of(std::string_view workload) {
  try {
    source_of(workload);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

// Plays events as the trace format defines them, and searches the whole graph whenever it is asked what is alive.
struct Program {
  struct Object {
    std::uint64_t bytes = 0;
    std::vector<std::uint64_t> slots;
    std::optional<ReferenceKind> reference;
    int holds = 1;
    std::uint64_t born = 0;  // In bytes allocated.
    std::optional<std::uint64_t> dropped;
  };

  Program() = default;
  explicit Program(std::string_view workload, const ObjectLayout& chosen = {}) : layout(chosen) {
    for (const Event& event : events_of(workload)) play(event);
  }

  void play(const Event& event) {
    ++counts[event.kind];
    const std::uint64_t size = allocated_by(event, layout).count;
    switch (event.kind) {
      case EventKind::instance:
      case EventKind::array: return add({.bytes = size, .slots = std::vector<std::uint64_t>(event.detail)});
      case EventKind::ref: return add({.bytes = size, .reference = ReferenceDetail::of(event).kind});
      case EventKind::store: objects.at(event.subject).slots.at(event.detail) = event.operand; break;
      case EventKind::hold: ++objects.at(event.subject).holds; break;
      case EventKind::drop:
        --objects.at(event.subject).holds;
        objects[event.subject].dropped = bytes;
        break;
      case EventKind::thread: thread = event.subject; break;
      case EventKind::exit: exited.insert(thread); break;
      case EventKind::work: work += event.subject; break;
      default: break;
    }
  }

  void add(Object object) {
    object.born = bytes += object.bytes;
    bytes_by_thread[thread] += static_cast<double>(object.bytes);
    objects.push_back(std::move(object));
  }

  [[nodiscard]] std::vector<bool> reachable() const {
    std::vector<bool> seen(objects.size());
    std::vector<std::uint64_t> pending;
    for (std::uint64_t id = 1; id < objects.size(); ++id) {
      if (objects[id].holds > 0) pending.push_back(id);
    }
    while (!pending.empty()) {
      const std::uint64_t id = pending.back();
      pending.pop_back();
      if (id == 0 || seen[id]) continue;
      seen[id] = true;
      pending.insert(pending.end(), objects[id].slots.begin(), objects[id].slots.end());
    }
    return seen;
  }

  [[nodiscard]] double live_bytes() const {
    const std::vector<bool> seen = reachable();
    double sum = 0;
    for (std::size_t id = 1; id < objects.size(); ++id) sum += seen[id] ? static_cast<double>(objects[id].bytes) : 0;
    return sum;
  }

  [[nodiscard]] double seconds() const {
    return static_cast<double>(work) / 1e9 + to_seconds(to_duration(CostTable{}.allocate_byte * bytes));
  }

  ObjectLayout layout;
  std::vector<Object> objects{Object{}};
  std::uint64_t bytes = 0;
  std::uint64_t work = 0;
  std::uint64_t thread = 0;
  std::map<std::uint64_t, double> bytes_by_thread;
  std::set<std::uint64_t> exited;
  std::map<EventKind, std::size_t> counts;
};

constexpr double kBytesPerMegabyte = 1 << 20;

// A small workload that uses any part of the vocabulary.
std::string random_workload(RandomBits& random) {
  const auto any = [&](const std::vector<std::string>& options) { return options[random() % options.size()]; };
  const auto lifetime = [&] {
    return any({"0", R"("6k")", R"("20us")", R"("phase")", R"("forever")", R"({"mean": "8k"})",
                R"({"survival": {"0": 0.5, "9k": 0.1}})"});
  };
  const auto reference = [&] {
    return any({"", R"(, "reference": "final")", R"(, "reference": "weak")",
                R"(, "reference": "phantom", "referent_lifetime": )" + lifetime()});
  };
  const auto objects = [&] {
    const std::string count = fmt::format(R"(, "count": {})", 1 + random() % 9);
    const std::string lasting = any({"", R"(, "lifetime": "phase")"});
    const std::string brief = R"(, "lifetime": )" + lifetime();
    const std::string held = reference();
    return R"({"size": {"from": 16, "to": 900})" +
           any({brief + held, R"(, "structure": "group")" + count + brief + held,
                R"(, "structure": "list")" + brief + held,
                R"(, "structure": "tree", "fanout": 3)" + count + brief + held,
                R"(, "structure": "queue")" + count + lasting,
                R"(, "structure": "queue", "unlink": false, "reference": "final")" + count + lasting,
                R"(, "structure": "cache", "evict": "oldest")" + count + lasting + held,
                R"(, "structure": "cache", "reference": "soft", "reads": 2)" + count + lasting}) +
           "}";
  };
  const std::vector<std::string> kinds{objects(), objects(), objects(), objects()};
  return fmt::format(R"({{"repeat": 2, "objects": [{}, {}], "phases": [
      {{"allocate": "12k", "threads": 3}},
      {{"duration": "1ms", "rate": 0, "gc": true}},
      {{"allocate": {{"mean": "8k"}}, "threads": [{{"objects": [{}, {}]}}, {{"count": 4, "rate": "100m/s"}}]}}]}})",
                     kinds[0], kinds[1], kinds[2], kinds[3]);
}

void expect_allowed(const Event& event, const Program& program) {
  const auto expect_reachable = [&](std::uint64_t id) { EXPECT_TRUE(program.reachable().at(id)) << id; };
  EXPECT_TRUE(event.kind == EventKind::thread || !program.exited.contains(program.thread));
  switch (event.kind) {
    case EventKind::array: EXPECT_EQ(event.subject, program.objects.size()); break;
    case EventKind::ref:
      EXPECT_EQ(event.subject, program.objects.size());
      expect_reachable(event.operand);
      break;
    case EventKind::store:
      expect_reachable(event.subject);
      if (event.operand != 0) expect_reachable(event.operand);
      break;
    case EventKind::get: EXPECT_TRUE(program.objects.at(event.subject).reference); [[fallthrough]];
    case EventKind::hold: expect_reachable(event.subject); break;
    case EventKind::drop: EXPECT_GT(program.objects.at(event.subject).holds, 0); break;
    case EventKind::thread: EXPECT_FALSE(program.exited.contains(event.subject)); break;
    default: break;
  }
}

TEST(Generator, RepeatsTheSizesOfALongProgramsDeadObjectsInLapsThatKeepTheirMean) {
  const auto workload = std::make_shared<Workload>(
      *generated_workload_type().read(json::Node::parse(R"({"allocate": "40m"})", "w.json")));
  workload->kinds.front().sizes_before_laps = 10'000;
  std::vector<std::uint64_t> sizes;
  const auto source = generate(workload, 1);
  for (auto batch = source->next_batch(); !batch.empty(); batch = source->next_batch()) {
    for (const Event& event : batch) {
      if (allocates(event.kind)) sizes.push_back(allocated_by(event, {}).count);
    }
  }
  const auto lap = [&](std::ptrdiff_t number) {
    const auto first = sizes.begin() + 10'000 + number * 4096;
    return std::vector(first, first + 4096);
  };
  EXPECT_NE(lap(-1), lap(0));
  EXPECT_EQ(lap(0), lap(63));
  EXPECT_NE(lap(63), lap(64));
  EXPECT_NEAR(static_cast<double>(40 * kMiB.count) / static_cast<double>(sizes.size()),
              workload->kinds.front().mean_size(), 1.5);
}

TEST(Generator, NamesOnlyStronglyReachableObjectsAndNumbersThemFromOne) {
  RandomBits random(1);
  for (std::uint64_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
    const std::string workload = random_workload(random);
    SCOPED_TRACE(workload);
    Program program;
    for (const Event& event : events_of(workload, seed)) {
      expect_allowed(event, program);
      program.play(event);
    }
  }
}

TEST(Generator, KeepsASizeUnderTheDefaultLayoutAndLetsCompactHeadersSaveAWordOnHalfOfTheObjects) {
  const std::string_view workload = R"({"allocate": 5120, "size": 64})";
  EXPECT_EQ(Program(workload).objects.size(), 81);
  EXPECT_EQ(Program(workload).bytes, 5120);
  EXPECT_EQ(Program(workload, {.instance_header = Bytes{8}, .array_header = Bytes{12}}).bytes, 4800);
  EXPECT_TRUE(source_of(workload)->info().guessed_shapes);
}

TEST(Generator, LeavesNoPaddingInAnArrayWithLinksSoThatItsLengthIsThatOfItsSize) {
  for (const std::string_view structure : {"list", "cache"}) {
    for (const Event& event :
         events_of(fmt::format(R"({{"allocate": "4k", "objects": {{"structure": "{}", "count": 7}}}})", structure))) {
      if (event.kind != EventKind::array || event.detail == 0) continue;
      EXPECT_EQ(ObjectLayout{}.unpadded_size_of(shape_of(event)), allocated_by(event, {}));
    }
  }
}

TEST(Generator, WritesAShapeAsItIsGiven) {
  const std::string_view workload = R"({"allocate": 3200, "objects":
      {"structure": "list", "shape": {"kind": "instance", "pointers": 3, "bytes": 4}}})";
  const Event first = events_of(workload).front();
  EXPECT_EQ(shape_of(first), (Shape{ObjectKind::instance, 3, Bytes{4}}));
  EXPECT_EQ(Program(workload, {.slot = Bytes{8}}).bytes, 4000);
  EXPECT_FALSE(source_of(workload)->info().guessed_shapes);
}

TEST(Generator, RefusesAShapeThatContradictsTheOtherKeys) {
  EXPECT_THAT(error_of(R"({"allocate": 64, "objects": {"size": 32, "shape": {"kind": "array"}}})"),
              HasSubstr("not both"));
  EXPECT_THAT(
      error_of(R"({"allocate": 64, "objects": {"structure": "tree", "shape": {"kind": "array", "pointers": 1}}})"),
      HasSubstr("at least 2"));
  EXPECT_THAT(error_of(R"({"allocate": 64, "objects": {"shape": {"kind": "array", "bytes": "17g"}}})"),
              HasSubstr("at most 16g"));
}

TEST(Generator, TakesAShareThatIsTooSmallToDivideForNone) {
  EXPECT_EQ(events_of(R"({"allocate": 64, "size": 32, "objects": {"share": 5e-324, "size": "1k"}})").size(),
            events_of(R"({"allocate": 64, "size": 32})").size());
}

std::uint64_t fingerprint(std::uint64_t seed) {
  std::uint64_t hash = 0;
  const auto events = events_of(R"({"allocate": {"mean": "1m"}, "threads": 3, "objects": [
      {"share": "10%", "size": {"mean": 200}, "lifetime": {"median": "100us", "spread": 3}},
      {"share": "10%", "lifetime": {"survival": {"10k": 0.5, "100k": 0.1}}},
      {"share": "10%", "structure": "cache", "count": 50, "reference": "soft", "reads": 1}]})",
                                seed);
  for (Event event : events) {
    // As version 1 has it, so that the figure below is that of the first release.
    if (has_shape(event.kind)) event = {event.subject, allocated_by(event, {}).count, event.detail, EventKind::alloc};
    for (const std::uint64_t field : {event.subject, event.operand, std::uint64_t{event.detail}}) {
      hash = RandomBits(hash ^ field)() + static_cast<std::uint64_t>(event.kind);
    }
  }
  return hash;
}

// Stored scenarios must give the same program on every host, and in every release.
TEST(Generator, GivesTheSameEventsForASeedEverywhere) {
  EXPECT_EQ(fingerprint(1), 17111982073587070227U);
  EXPECT_NE(fingerprint(2), fingerprint(1));
}

TEST(Generator, TakesAnyTwoOfBytesTimeAndRate) {
  for (const char* workload : {R"({"size": "1k", "allocate": "2m", "duration": "4s"})",
                               R"({"size": "1k", "allocate": "2m", "rate": "512 KB/s"})",
                               R"({"size": "1k", "duration": "4s", "rate": "10.24k/20ms"})"}) {
    const Program program(workload);
    EXPECT_EQ(program.bytes, 2 << 20) << workload;
    EXPECT_NEAR(program.seconds(), 4, 1e-6) << workload;
    EXPECT_EQ(program.live_bytes(), 0) << workload;
  }
}

TEST(Generator, WarnsOfAPhaseThatIsFasterThanAllocationAndDoesNotHurryTheNext) {
  const char* workload =
      R"({"size": "1m", "phases": [{"allocate": "1g", "rate": "10g/s"}, {"duration": "1s", "rate": 0}]})";
  EXPECT_EQ(Program(workload).work, 1'000'000'000);
  const auto source = source_of(workload);
  source->next_batch();
  EXPECT_THAT(source->warnings(), ElementsAre(HasSubstr("more than 3.7g/s")));
}

TEST(Generator, MeasuresSharesInBytesWhateverTheSizes) {
  const Program program(R"({"allocate": "32m", "size": "2k",
                            "objects": {"share": "25%", "size": {"median": 300}, "lifetime": "forever"}})");
  EXPECT_NEAR(program.live_bytes() / kBytesPerMegabyte, 8, 0.25);
}

TEST(Generator, KeepsALiveSetOfShareTimesLifetime) {
  for (const char* lifetime : {R"("1m")", R"("10ms")", R"({"mean": "1m"})", R"({"from": 0, "to": "20ms"})"}) {
    const Program program(fmt::format(
        R"({{"allocate": "8m", "rate": "100m/s", "size": 256, "objects": {{"share": 0.5, "lifetime": {}}}}})",
        lifetime));
    EXPECT_NEAR(program.live_bytes() / kBytesPerMegabyte, 0.5, 0.04) << lifetime;
  }
}

TEST(Generator, FollowsASurvivalCurve) {
  const Program program(R"({"phases": [
      {"allocate": "1m", "size": 128, "objects": {"lifetime": {"survival": {"1m": "20%", "0": "60%", "2m": "10%"}}}},
      {"allocate": "3m", "size": "4k"}]})");
  const auto alive_at = [&](double age) {
    double alive = 0;
    for (std::size_t id = 1; id <= 8192; ++id) {
      const Program::Object& object = program.objects[id];
      if (!object.dropped || static_cast<double>(*object.dropped - object.born) > age * kBytesPerMegabyte) ++alive;
    }
    return alive / 8192;
  };
  EXPECT_NEAR(alive_at(0), 0.6, 0.02);
  EXPECT_NEAR(alive_at(0.5), 0.4, 0.02);
  EXPECT_NEAR(alive_at(1.5), 0.15, 0.02);
  EXPECT_NEAR(alive_at(100), 0.1, 0.02);
}

TEST(Generator, DropsAGroupAllAtOnce) {
  const Program program(R"({"phases": [
      {"allocate": "64k", "size": "1k", "objects": {"structure": "group", "count": 16, "lifetime": {"mean": "1m"}}},
      {"allocate": "20m", "size": "4k"}]})");
  std::set<std::uint64_t> moments;
  for (std::size_t id = 1; id <= 64; ++id) moments.insert(program.objects[id].dropped.value());
  EXPECT_EQ(moments.size(), 4);
}

TEST(Generator, EndsAPhasesObjectsBeforeItsCollection) {
  const auto events = events_of(R"({"allocate": 32, "size": 16, "objects": {"lifetime": "phase"}, "gc": true})");
  std::vector<EventKind> kinds;
  for (const Event& event : events) {
    if (event.kind != EventKind::work) kinds.push_back(event.kind);
  }
  EXPECT_THAT(kinds, ElementsAre(EventKind::array, EventKind::array, EventKind::drop, EventKind::drop, EventKind::gc));
}

TEST(Generator, KeepsAQueueAndACacheAtTheirCapacityFromPhaseToPhase) {
  for (const auto& [structure, table_bytes] : {std::pair{"queue", 0}, std::pair{"cache", 16 + 4 * 64}}) {
    const Program program(fmt::format(R"({{"size": "1k", "phases": [
        {{"allocate": "70k", "objects": {{"name": "kept", "structure": "{}", "capacity": "64k"}}}},
        {{"allocate": "1m", "objects": {{"name": "kept", "share": 0.5}}}}]}})",
                                      structure));
    EXPECT_EQ(program.live_bytes(), 64 * 1024 + table_bytes) << structure;
  }
}

TEST(Generator, HoldsAListOrATreeByOneRoot) {
  for (const char* structure : {"list", "tree"}) {
    const Program program(fmt::format(
        R"({{"allocate": 6400, "size": 64, "objects": {{"structure": "{}", "count": 25, "lifetime": "forever"}}}})",
        structure));
    EXPECT_EQ(program.live_bytes(), 6400);
    EXPECT_EQ(program.counts.at(EventKind::drop), 100 - 4);
  }
}

TEST(Generator, HoldsTheReferenceButNotItsReferent) {
  const Program weak(R"({"allocate": 960, "size": 64, "objects": {"reference": "weak", "lifetime": "forever"}})");
  EXPECT_EQ(weak.live_bytes(), 10 * 32);
  const Program finalizable(
      R"({"allocate": 1040, "size": 64, "objects": {"reference": "final", "lifetime": "forever"}})");
  EXPECT_EQ(finalizable.live_bytes(), 10 * 64);
}

TEST(Generator, GivesEachThreadGroupItsRate) {
  const Program program(R"({"duration": "1s", "size": "1k", "threads": [
      {"rate": "2m/s"}, {"count": 10, "rate": "640/20ms", "objects": {"size": 64}}]})");
  EXPECT_NEAR(program.bytes_by_thread.at(0) / kBytesPerMegabyte, 2, 0.01);
  for (std::uint64_t thread = 1; thread <= 10; ++thread) EXPECT_NEAR(program.bytes_by_thread.at(thread), 50 * 64, 64);
}

TEST(Generator, StartsAndEndsThreadsBetweenPhases) {
  const Program program(
      R"({"repeat": 2, "size": "1k", "phases": [{"allocate": "64k", "threads": 3}, {"allocate": "4k"}]})");
  EXPECT_THAT(program.exited, ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(program.bytes_by_thread.size(), 5);
}

TEST(Generator, SpreadsAMassDeathOverBatches) {
  const auto source = source_of(R"({"allocate": "1m", "size": 16, "objects": {"lifetime": "phase"}})");
  while (const std::size_t size = source->next_batch().size()) EXPECT_LE(size, 4096);
  EXPECT_EQ(source->progress(), 1);
}

TEST(WorkloadVocabulary, SaysWhereAMistakeIsAndWhatWasExpected) {
  const std::pair<const char*, const char*> mistakes[] = {
      {R"({})", R"(w.json: expected a length)"},
      {R"({"alocate": "1m"})", "alocate: unknown key; did you mean allocate?"},
      {R"({"allocate": "1m", "duration": "1s", "rate": "1m/s"})", "rate: follows from"},
      {R"({"allocate": "1m", "rate": 0})", "allocate: cannot be reached at a rate of 0"},
      {R"({"allocate": "1m", "rate": "100m"})", R"(rate: expected a rate)"},
      {R"({"allocate": "1m", "phases": [{"allocate": "1m"}]})", "allocate: what has \"phases\" is as long as they are"},
      {R"({"duration": {"mean": 5}})", "duration: expected times with their unit"},
      {R"({"allocate": "1m", "size": 8})", "size: expected a size from 16 to 16g, not 8"},
      {R"({"allocate": "1m", "size": {"from": "2k", "to": "1k"}})", R"(size: "from" must not be above "to")"},
      {R"({"allocate": "1m", "objects": {"share": 5}})", "objects.share: expected a share from 0 to 1"},
      {R"({"allocate": "1m", "objects": [{"share": 0.6}, {"share": "50%"}]})",
       "objects.1.share: brings the shares to 110%"},
      {R"({"allocate": "1m", "objects": {"lifetime": "long"}})", R"(objects.lifetime: expected a size such as)"},
      {R"({"allocate": "1m", "objects": {"lifetime": {"from": "1m", "to": "1s"}}})", "all sizes or all times"},
      {R"({"allocate": "1m", "objects": {"lifetime": {"survival": {"1m": 0.1, "2m": 0.2}}}})", "must not rise"},
      {R"({"allocate": "1m", "objects": {"count": 5}})", R"(objects.count: needs a "structure")"},
      {R"({"allocate": "1m", "objects": {"structure": "queue"}})", R"(objects: a queue or cache needs a "count")"},
      {R"({"allocate": "1m", "objects": {"structure": "list", "fanout": 3}})", "objects.fanout: is for a tree alone"},
      {R"({"allocate": "1m", "objects": [{"name": "a"}, {"name": "a", "size": 64}]})",
       R"(objects.1.size: "a" is described earlier)"}};
  for (const auto& [workload, message] : mistakes) EXPECT_THAT(error_of(workload), HasSubstr(message));
}

TEST(WorkloadVocabulary, RefusesAnAbsurdWorkloadWithTheLimit) {
  for (const char* workload :
       {R"({"allocate": "100t"})", R"({"allocate": "1000t", "size": "1g", "repeat": 2})",
        R"({"allocate": "1g", "rate": "1/s"})",
        R"({"threads": [{"count": 60000}, {"count": 60000}], "allocate": "1m"})",
        R"({"repeat": 1e8, "phases": [{"repeat": 1e8, "phases": [{"repeat": 0, "allocate": 0}]}]})",
        R"({"allocate": "1m", "objects": {"structure": "cache", "capacity": "1t"}})"}) {
    EXPECT_THAT(error_of(workload), HasSubstr("the limit is")) << workload;
  }
}

TEST(Distribution, HasTheMeanAndMedianOfItsShape) {
  struct Case {
    Distribution distribution;
    double mean;
    double median;
  };
  for (const Case& known :
       {Case{Distribution::uniform(1000, 3000), 2000, 2000}, Case{Distribution::exponential(10'000), 10'000, 6931},
        Case{Distribution::log_normal(10'000, 2), 12'715, 10'000}}) {
    RandomBits random(1);
    std::vector<std::uint64_t> draws(40'000);
    for (std::uint64_t& draw : draws) draw = known.distribution.draw(random);
    std::ranges::nth_element(draws, draws.begin() + 20'000);
    EXPECT_NEAR(known.distribution.mean() / known.mean, 1, 0.002);
    EXPECT_NEAR(std::accumulate(draws.begin(), draws.end(), 0.0) / 40'000 / known.mean, 1, 0.02);
    EXPECT_NEAR(static_cast<double>(draws[20'000]) / known.median, 1, 0.02);
  }
}

TEST(TimingWheel, YieldsWhatASortedListWould) {
  RandomBits random(1);
  TimingWheel wheel;
  std::multimap<std::uint64_t, ObjectId> sorted;
  std::uint64_t now = 0;
  for (std::uint64_t id = 1; id < 5000; ++id) {
    const std::uint64_t tick = now + (random() >> (20 + random() % 44));
    wheel.add(ObjectId{id}, tick);
    sorted.emplace(tick, ObjectId{id});
    now += random() >> (28 + random() % 36);

    std::vector<ObjectId> due;
    wheel.take_due(now, due);
    std::vector<ObjectId> expected;
    for (; !sorted.empty() && sorted.begin()->first <= now; sorted.erase(sorted.begin())) {
      expected.push_back(sorted.begin()->second);
    }
    ASSERT_EQ(due, expected);
  }
}

}  // namespace
}  // namespace gcsim
