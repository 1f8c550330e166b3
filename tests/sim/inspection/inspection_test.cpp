#include <map>
#include <random>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/inspection/graph_query.h"
#include "sim/inspection/trace_stats.h"
#include "sim/traces/create_trace.h"
#include "tests/sim/cli/run_gcsim.h"
#include "tests/sim/traces/trace_testing.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::HasSubstr;

class Inspection : public testing::Test {
  Workspace workspace_;
};

// A random program that searches its whole graph after every event.
class ShadowProgram {
 public:
  struct Object {
    std::uint64_t size = 0;
    std::vector<std::uint64_t> slots;
    bool held = true;
    std::uint64_t birth = 0;
    std::optional<std::uint64_t> death;
  };

  // Some objects have `wide` slots, and so bring on collections.
  ShadowProgram(std::uint64_t seed, int steps, std::uint32_t wide) : random_(seed) {
    for (int i = 0; i < steps; ++i) {
      step(wide);
      for (const std::uint64_t id : std::exchange(live, reach_from_roots(0))) {
        if (!live.contains(id)) objects[id].death = allocated;
      }
    }
  }

  [[nodiscard]] std::unique_ptr<EventSource> open() const {
    const auto writer = create_trace("t.gctb");
    writer->write(events_);
    writer->finish(false);
    return open_trace("t.gctb");
  }

  [[nodiscard]] std::set<std::uint64_t> reach(std::vector<std::uint64_t> stack, std::uint64_t avoided) const {
    std::set<std::uint64_t> reached;
    while (!stack.empty()) {
      const std::uint64_t id = stack.back();
      stack.pop_back();
      if (id == 0 || id == avoided || !reached.insert(id).second) continue;
      stack.insert(stack.end(), objects.at(id).slots.begin(), objects.at(id).slots.end());
    }
    return reached;
  }

  [[nodiscard]] std::set<std::uint64_t> reach_from_roots(std::uint64_t avoided) const {
    std::vector<std::uint64_t> roots;
    std::ranges::copy_if(live, std::back_inserter(roots), [&](std::uint64_t id) { return objects.at(id).held; });
    return reach(roots, avoided);
  }

  std::map<std::uint64_t, Object> objects;
  std::set<std::uint64_t> live;
  std::uint64_t allocated = 0;

 private:
  std::uint64_t any_live() { return *std::next(live.begin(), static_cast<int>(random_() % live.size())); }

  void step(std::uint32_t wide) {
    if (live.empty() || random_() % 4 == 0) return allocate(random_() % 5 == 0 ? wide : 3);
    const std::uint64_t id = any_live();
    Object& object = objects[id];
    if (random_() % 16 == 0) {
      drop(id);
    } else {
      const auto slot = static_cast<std::uint32_t>(random_() % object.slots.size());
      object.slots[slot] = random_() % 8 == 0 ? 0 : any_live();
      events_.push_back({id, object.slots[slot], slot, EventKind::store});
      if (object.slots[slot] > id) drop(object.slots[slot]);
    }
  }

  void drop(std::uint64_t id) {
    if (std::exchange(objects[id].held, false)) events_.push_back({.subject = id, .kind = EventKind::drop});
  }

  void allocate(std::uint32_t slots) {
    const std::uint64_t id = random_() % 4 == 0 ? random_() | 1U << 20 : objects.size() + 1;
    const std::uint64_t size = 16 + 8 * (slots + random_() % 9);
    objects[id] = {size, {0, 0, 0}, true, allocated += size};
    live.insert(id);
    events_.push_back({id, size, slots, EventKind::alloc});
  }

  std::mt19937_64 random_;
  std::vector<Event> events_;
};

TEST_F(Inspection, StatsKnowTheMomentOfEveryDeath) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const ShadowProgram program{seed, 600, seed % 2 == 0 ? 3U : 50'000U};
    const TraceStats stats = measure_trace(*program.open());
    EXPECT_EQ(stats.allocated.bytes.count, program.allocated);
    EXPECT_EQ(stats.live.objects, program.live.size());
    EXPECT_EQ(stats.live_samples.back().allocated, stats.allocated.bytes);
    ASSERT_FALSE(stats.survival.empty());
    for (const auto& [age, count] : stats.survival) {
      std::uint64_t bytes = 0;
      for (const auto& [id, object] : program.objects) {
        if (!object.death || *object.death - object.birth >= age.count) bytes += object.size;
      }
      EXPECT_EQ(count.bytes.count, bytes) << "seed " << seed << ", age " << age.count;
    }
    for (const auto& [moment, work, live] : stats.live_samples) {
      std::uint64_t bytes = 0;
      for (const auto& [id, object] : program.objects) {
        if (object.birth <= moment.count && (!object.death || *object.death > moment.count)) bytes += object.size;
      }
      ASSERT_EQ(live.count, bytes) << "seed " << seed << ", moment " << moment.count;
    }
  }
}

TEST_F(Inspection, TheGraphAgreesWithBruteForce) {
  std::size_t dominated = 0;
  std::size_t cycles_seen = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const ShadowProgram program{seed, 250, seed % 4 == 0 ? 50'000U : 3U};
    if (program.live.empty()) continue;
    const std::uint64_t chosen = *program.live.rbegin();
    const GraphAnswer answer = query_graph(*program.open(), {.top = 1000, .object = ObjectId{chosen}});

    ASSERT_EQ(answer.retainers.size(), program.live.size());
    for (const Retainer& retainer : answer.retainers) {
      const std::set<std::uint64_t> kept = program.reach_from_roots(static_cast<std::uint64_t>(retainer.id));
      std::uint64_t lost = 0;
      for (const std::uint64_t id : program.live) lost += kept.contains(id) ? 0 : program.objects.at(id).size;
      EXPECT_EQ(retainer.retained.count, lost) << "seed " << seed;
      EXPECT_EQ(retainer.retained_objects, program.live.size() - kept.size());
      dominated += retainer.dominator != ObjectId::null ? 1 : 0;
    }
    EXPECT_TRUE(std::ranges::is_sorted(answer.retainers, std::greater{}, &Retainer::retained));

    std::map<std::uint64_t, std::set<std::uint64_t>> reached;
    for (const std::uint64_t id : program.live) reached[id] = program.reach(program.objects.at(id).slots, 0);
    std::map<std::uint64_t, std::uint64_t> expected_cycles;  // From the least id to the count.
    for (const auto& [id, others] : reached) {
      const auto least =
          std::ranges::find_if(others, [&, id = id](std::uint64_t other) { return reached[other].contains(id); });
      if (least != others.end()) ++expected_cycles[*least];
    }
    std::map<std::uint64_t, std::uint64_t> cycles;
    for (const Cycle& cycle : answer.cycles) cycles[static_cast<std::uint64_t>(cycle.least_id)] = cycle.objects;
    EXPECT_EQ(cycles, expected_cycles) << "seed " << seed;
    cycles_seen += cycles.size();

    auto at = answer.path.empty() ? chosen : static_cast<std::uint64_t>(answer.path.front().holder);
    EXPECT_TRUE(program.objects.at(at).held);
    for (const auto& [holder, slot] : answer.path) {
      ASSERT_EQ(ObjectId{at}, holder);
      at = program.objects.at(at).slots[slot];
    }
    EXPECT_EQ(at, chosen);
  }
  EXPECT_GT(dominated, 100);
  EXPECT_GT(cycles_seen, 20);
}

TEST_F(Inspection, TheGraphNeedsNoStackForALongRing) {
  constexpr std::uint64_t kNodes = 200'000;
  std::vector<Event> events{{1, 24, 1, EventKind::alloc}};
  for (std::uint64_t id = 2; id <= kNodes; ++id) {
    events.insert(events.end(),
                  {{id, 24, 1, EventKind::alloc}, {id - 1, id, 0, EventKind::store}, {id, 0, 0, EventKind::drop}});
  }
  events.push_back({kNodes, 2, 0, EventKind::store});
  const auto writer = create_trace("t.gctb");
  writer->write(events);
  writer->finish(false);
  const GraphAnswer answer = query_graph(*open_trace("t.gctb"), {.object = ObjectId{kNodes}});
  EXPECT_EQ(answer.retainers[1].retained_objects, kNodes - 1);
  EXPECT_EQ(answer.objects_in_cycles, kNodes - 1);
  EXPECT_EQ(answer.path.size(), kNodes - 1);
}

TEST_F(Inspection, OnlyStrongPathsKeepObjectsAliveAndAFinalReferenceWaitsForItsReferent) {
  write_file(
      "t",
      "gctrace 1\nalloc 1 16 0\nref 2 soft 1\nref 3 final 1\ndrop 3\ndrop 1\nalloc 4 24 0\nref 5 final 4\ndrop 5\n");
  EXPECT_EQ(measure_trace(*open_trace("t")).live.bytes, Bytes{40 + 24 + 40});
  EXPECT_EQ(query_graph(*open_trace("t"), {.point = {.events = 4}}).live_objects, 3);
  EXPECT_EQ(query_graph(*open_trace("t"), {.point = {.allocated = Bytes{100}}}).events, 5);
}

TEST_F(Inspection, CommandsPrintTablesJsonAndGraphviz) {
  write_file("t",
             "gctrace 1\nthread 4\nalloc 1 32 4\nalloc 7 64 1\nstore 1 3 7\nstore 7 0 1\ndrop 7\nwork 500000000\n");
  EXPECT_THAT(run_gcsim({"trace", "stats", "t"}).out, HasSubstr("7: 2 alloc, 1 drop, 2 store, 1 thread, 1 work"));
  const std::string stats = run_gcsim({"trace", "stats", "t", "--json", "-o", "figures"}).out;
  EXPECT_THAT(stats, HasSubstr(R"("live_bytes": 96,)"));
  EXPECT_THAT(stats, HasSubstr(R"("bytes_per_second": 192.0,)"));
  EXPECT_THAT(stats, testing::Not(HasSubstr(R"("thread": 0)")));
  EXPECT_TRUE(std::filesystem::exists("figures/trace-survival.gp"));

  EXPECT_THAT(run_gcsim({"trace", "graph", "t", "--object", "7", "--dot", "g.dot"}).out,
              HasSubstr("roots -> 1[3] -> 7"));
  EXPECT_THAT(read_file("g.dot"), HasSubstr(R"(1->2 [label="3"];)"));
  EXPECT_THAT(run_gcsim({"trace", "graph", "t", "--json"}).out,
              HasSubstr(R"({"least_id": 1, "objects": 2, "size_bytes": 96})"));
  EXPECT_THAT(run_gcsim({"trace", "graph", "t", "--object", "7", "--at", "2"}).err,
              HasSubstr("7 is not alive after 2 events"));
  EXPECT_THAT(run_gcsim({"trace", "graph", "t", "--at", "8"}).err, HasSubstr("ends before that point"));
  EXPECT_EQ(run_gcsim({"trace", "graph", "t", "--dot", "./t"}).status, 2);
}

TEST_F(Inspection, StatsRefuseWhatNoProgramCouldDo) {
  for (const char* const bad : {"alloc 1 16 0", "alloc 0 16 0", "alloc 2 20 0", "alloc 2 17179869192 0", "store 1 0 1",
                                "hold 9", "get 1", "ref 2 weak 9", "ref 2 weak 2", "work 18446744073709551615"}) {
    write_file("t", std::string{"gctrace 1\nalloc 1 16 0\n"} + bad);
    const CommandResult result = run_gcsim({"trace", "stats", "t"});
    EXPECT_EQ(result.status, 2) << bad;
    EXPECT_THAT(result.err, HasSubstr("t:3: ")) << bad;
  }
}

// One program, as each tool would trace it. Its nth call builds a list of n nodes of 24 bytes, and every second list is
// let go when the call returns.
struct ListsInEachFormat {
  std::string garcosim, et1, et2, et3_without_deaths, et3, et3_deaths;

  explicit ListsInEachFormat(int calls) {
    for (int call = 1, first = 1001; call <= calls; first += call++) {
      add_to_et3("M 5 0 77\n");
      for (int node = first; node < first + call; ++node) add_node(node, node == first ? 0 : node - 1);
      add_to_et3("E 5 77\n");
      if (call % 2 == 1) continue;
      garcosim += fmt::format("- T1 O{}\n", first + call - 1);
      for (int node = first; node < first + call; ++node) {
        et1 += fmt::format("D {:x} 4d\n", node);
        const std::string death = fmt::format("D {} 77 {}\n", node, 2 * call);  // A call and a return are a tick each.
        et3 += death;
        et3_deaths += death;
      }
    }
  }

  void add_to_et3(const std::string& line) {
    et3_without_deaths += line;
    et3 += line;
  }

  void add_node(int node, int next) {
    garcosim += fmt::format("a T1 O{0} S24 N1 C1\n+ T1 O{0}\n", node);
    et1 += fmt::format("N {:x} 18 LNode; 1 0 4d\n", node);
    et2 += fmt::format("N {} 24 6 1 0 77\n", node);
    add_to_et3(fmt::format("N {} 24 6 1 0 77\n", node));
    if (next == 0) return;
    garcosim += fmt::format("w T1 P{0} #0 O{1} F16 S8 V0\n- T1 O{1}\n", node, next);
    et1 += fmt::format("U 0 {:x} {:x} 3 4d\n", node, next);
    et2 += fmt::format("U {} 3 {} 77\n", node, next);
    add_to_et3(fmt::format("U {} {} 3 77\n", node, next));
  }
};

TEST_F(Inspection, ImportedTracesGiveTheCountsOfTheProgramThatTheyTrace) {
  const ListsInEachFormat lists(20);
  const std::string deaths_last = lists.et3_without_deaths + lists.et3_deaths;
  constexpr std::uint64_t kAll = 210;   // 1 + 2 + ... + 20
  constexpr std::uint64_t kKept = 100;  // 1 + 3 + ... + 19
  for (const auto& [text, live] : {std::pair{lists.garcosim, kKept},
                                   {lists.et1, kKept},
                                   {lists.et2, kAll},
                                   {lists.et3_without_deaths, kAll},
                                   {lists.et3, kKept},
                                   {deaths_last, kKept}}) {
    SCOPED_TRACE(text.substr(0, 100));
    write_file("t", text);
    const TraceStats stats = measure_trace(*open_trace("t"));
    EXPECT_EQ(stats.allocated.objects, kAll);
    EXPECT_EQ(stats.live.objects, live);
    EXPECT_EQ(stats.live.bytes.count, 24 * live);
  }
  EXPECT_EQ(events_of(deaths_last), events_of(lists.et3));
}

TEST(SampleTraces, GiveTheCountsThatTheirSourcesState) {
  if (!std::filesystem::exists(samples_of("garcosim"))) GTEST_SKIP() << "The samples are not beside this checkout.";
  struct Sample {
    const char* format;
    const char* file;
    std::uint64_t allocations, live_objects, live_bytes;
  };
  for (const auto& [format, file, allocations, live_objects, live_bytes] : {
           Sample{"garcosim", "chained.trace", 2, 0, 0},
           {"garcosim", "cycle.trace", 2, 0, 0},
           {"garcosim", "direct.trace", 1, 0, 0},
           {"garcosim", "double.trace", 2, 2, 128},
           {"garcosim", "largeobjects.trace", 8, 0, 0},
           {"garcosim", "merging.trace", 6, 6, 14336},
           {"garcosim", "thousand.trace", 54, 24, 1816},
           {"garcosim", "array.trace", 3, 0, 0},
           {"garcosim", "array_original.trace", 2, 0, 0},
           {"garcosim", "gen-default-100k.trace.zst", 2706, 722, 59520},
           {"garcosim", "gen-alloc-100k.trace.zst", 27087, 22153, 1811360},
           {"elephant-tracks", "et1/escape_analysis_test.trace", 3, 2, 32},
           {"elephant-tracks", "et2/hello_world/trace.zst", 0, 0, 0},
           {"elephant-tracks", "et2/lots_of_allocs/trace.zst", 1003, 1003, 24072},
           {"elephant-tracks", "et3/HelloWorld/trace", 5, 5, 144},
           {"elephant-tracks", "et3/NewCall/trace", 8, 8, 224},
           {"elephant-tracks", "et3/NewCall/trace_reordered", 8, 0, 0},
           {"elephant-tracks", "et3/LotsOfAllocs/trace", 1006, 1006, 24176},
           {"elephant-tracks", "et3/LotsOfAllocs/trace_reordered", 1006, 0, 0},
       }) {
    const TraceStats stats = measure_trace(*open_trace(samples_of(format) / file));
    EXPECT_EQ(stats.allocated.objects, allocations) << file;
    EXPECT_EQ(stats.live.objects, live_objects) << file;
    EXPECT_EQ(stats.live.bytes.count, live_bytes) << file;
  }
  for (const char* const program : {"HelloWorld", "NewCall", "LotsOfAllocs"}) {
    const std::filesystem::path folder = samples_of("elephant-tracks") / "et3" / program;
    EXPECT_EQ(spell(read_all(*open_trace(folder / "trace_with_deaths"))),
              spell(read_all(*open_trace(folder / "trace_reordered"))));
  }
}

TEST_F(Inspection, StatsLeadWithTheSizesAndPutWhatATraceSaysOfItselfInWords) {
  write_file("t", "gctrace 2\n#@ touch_page_ps 1500000\n#@ death_granularity_bytes 1048576\ninstance 1 0 8\n");
  EXPECT_THAT(run_gcsim({"trace", "stats", "t"}).out,
              testing::AllOf(testing::StartsWith("allocated"), testing::ContainsRegex("smallest eden +8 MB"),
                             HasSubstr("1.5 us")));
}

}  // namespace
}  // namespace gcsim
