// Leaving out the objects that die at once must change nothing but the time that a replay takes.

#include <algorithm>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/input_error.h"
#include "reports/tables/run_recorder.h"
#include "sim/engine/replay.h"
#include "sim/scenario/jvm_options.h"
#include "sim/scenario/scenario_file.h"
#include "sim/traces/create_trace.h"
#include "sim/traces/events/allocation.h"
#include "sim/traces/events/read_ahead.h"
#include "sim/workloads/generator.h"
#include "sim/workloads/vocabulary.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

// A valid program in which most objects die young, some after an older one has pointed at them.
class HastyProgram {
 public:
  HastyProgram(std::uint64_t seed, TraceVersion version) : random_(seed), version_(version) {}

  std::vector<Event> events(std::size_t count) {
    while (events_.size() < count) {
      allocate();
      for (std::uint64_t stores = below(3); stores > 0; --stores) store();
      if (below(40) == 0) do_something_rare();
      while (recent_.size() > below(12)) let_go();
    }
    return events_;
  }

 private:
  struct Held {
    std::uint64_t id;
    std::uint32_t slots;
    bool is_reference = false;
  };

  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }
  Held any() {
    const std::vector<Held>& among = lasting_.empty() || below(12) > 0 ? recent_ : lasting_;
    return among[below(among.size())];
  }
  void add(EventKind kind, std::uint64_t subject = 0, std::uint64_t operand = 0, std::uint32_t detail = 0) {
    events_.push_back({subject, operand, detail, kind});
  }

  void allocate() {
    id_ += below(3000) == 0 ? 7 : 1;
    const auto slots = static_cast<std::uint32_t>(below(2) == 0 ? 0 : below(8));
    const std::uint64_t other = below(below(8000) == 0 ? 700'000 : below(100) == 0 ? 6000 : 400);
    if (version_ == TraceVersion::sizes) {
      add(EventKind::alloc, id_, (other + 23 + std::uint64_t{4} * slots) / 8 * 8, slots);
    } else {
      add(below(2) == 0 ? EventKind::instance : EventKind::array, id_, other, slots);
    }
    recent_.push_back({id_, slots});
  }

  void store() {
    const Held holder = any();
    if (holder.slots == 0) return;
    // In every other spell, no new object points at a lasting one.
    const Held target = id_ / 1000 % 2 == 0 ? any() : recent_[below(recent_.size())];
    add(EventKind::store, holder.id, below(4) == 0 ? 0 : target.id, static_cast<std::uint32_t>(below(holder.slots)));
  }

  void do_something_rare() {
    const Held held = any();
    const auto kind = kReferenceKinds.at(below(4));
    switch (below(8)) {
      case 0: return add(EventKind::thread, below(3));
      case 1: return add(EventKind::work, below(40'000'000));
      case 2: return below(100) == 0 ? add(EventKind::gc) : add(EventKind::jniweak, held.id);
      case 3:
        add(EventKind::ref, ++id_, held.id, ReferenceDetail{kind}.packed());
        return recent_.push_back({id_, 0, true});
      case 4: return held.is_reference ? add(EventKind::get, held.id) : void();
      case 5:
        return held.is_reference && belongs_to(version_, EventKind::keep) ? add(EventKind::keep, any().id, held.id)
                                                                          : void();
      default: add(EventKind::hold, held.id); return recent_.push_back(held);
    }
  }

  void let_go() {
    std::swap(recent_[below(recent_.size())], recent_.back());
    Held held = recent_.back();
    recent_.pop_back();
    if (below(15) == 0 && lasting_.size() < 1000) return lasting_.push_back(held);
    if (below(15) == 0 && !lasting_.empty()) std::swap(held, lasting_[below(lasting_.size())]);
    add(EventKind::drop, held.id);
  }

  std::mt19937_64 random_;
  TraceVersion version_;
  std::uint64_t id_ = 0;
  std::vector<Held> recent_;
  std::vector<Held> lasting_;
  std::vector<Event> events_;
};

// All that a run writes, and how many events it was given.
class WholeRun final : private RunStore {
 public:
  WholeRun(const JvmConfig& config, std::unique_ptr<EventSource> source, bool folds) {
    if (folds) source->allow_folds();
    source = read_ahead(std::move(source));

    std::vector<Detail> details(kDetailTables.begin(), kDetailTables.end());
    details.push_back(Detail::gc_log);
    const StudyTables tables({}, details);
    RunRecorder recorder(tables, RunLabel{1, 1, 1}, config, *this);
    Replay replay(config, recorder.listener());
    for (auto batch = source->next_batch(); !batch.empty() && replay.feed(batch, *source);
         batch = source->next_batch()) {
      events += batch.size();
    }
    recorder.finish(replay.finish());
  }

  std::string text;
  std::size_t events = 0;

 private:
  void begin(std::uint64_t /*run*/) override {}
  void append(std::uint64_t /*run*/, Detail /*file*/, std::string_view more) override { text += more; }
  void finish(std::uint64_t /*run*/, std::string_view row_of_runs) override { text += row_of_runs; }
  void add_caveat(std::string_view warning) override { text += warning; }
};

JvmConfig config_with(unsigned jdk, std::string_view flags) {
  const std::string text = fmt::format(R"({{"jdk": {}, "flags": "{}", "workload": {{"allocate": "1m"}}}})", jdk, flags);
  const Scenario scenario = ScenarioFile::parse(text, "s.json").read();
  return configure(scenario, request_of(scenario)).config;
}

void write_binary(const std::vector<Event>& events, TraceVersion version) {
  const auto writer = create_trace("t.gctb", {.version = version});
  writer->write(events);
  writer->finish(false);
}

struct JvmToFold {
  const char* name;
  unsigned jdk;
  const char* flags;
};

std::ostream& operator<<(std::ostream& out, const JvmToFold& jvm) { return out << jvm.name; }

constexpr auto kHeapsToFold =
    std::to_array<std::string_view>({"-Xms10m -Xmx10m -Xmn2m", "-Xms6m -Xmx24m -XX:MaxTenuringThreshold=1",
                                     "-Xms4m -Xmx4m -XX:TLABSize=16k -XX:-ResizeTLAB -XX:PretenureSizeThreshold=300"});

class Folding : public testing::TestWithParam<JvmToFold> {
 protected:
  Workspace workspace_;

  static JvmConfig config(std::uint64_t seed) {
    return config_with(GetParam().jdk,
                       fmt::format("{} {} -XX:ParallelGCThreads=2 -XX:+UnlockDiagnosticVMOptions -XX:+VerifyBeforeGC",
                                   GetParam().flags, kHeapsToFold[seed % kHeapsToFold.size()]));
  }
};

TEST_P(Folding, ChangesNoByteThatATracesRunWrites) {
  for (std::uint64_t seed = 0; seed < kHeapsToFold.size(); ++seed) {
    const auto version =
        config(seed).layout == ObjectLayout{} && seed == 1 ? TraceVersion::sizes : TraceVersion::shapes;
    write_binary(HastyProgram(seed * 100 + GetParam().jdk, version).events(150'000), version);
    const WholeRun plain(config(seed), open_trace("t.gctb"), false);
    const WholeRun folded(config(seed), open_trace("t.gctb"), true);
    EXPECT_THAT(plain.text, testing::HasSubstr(",young,")) << seed;
    EXPECT_LT(folded.events, plain.events * 2 / 3) << seed;
    EXPECT_TRUE(folded.text == plain.text) << seed;
  }
}

TEST_P(Folding, ChangesNoByteThatAGeneratedProgramsRunWrites) {
  constexpr std::string_view kWorkload = R"({"allocate": "24m", "rate": "4m/s", "threads": 3, "objects": [
      {"share": "4%", "lifetime": {"mean": "3m"}},
      {"share": "2%", "structure": "cache", "capacity": "300k", "reference": "weak"},
      {"share": "10%", "size": {"mean": "3k"}},
      {"share": "10%", "size": 100},
      {"share": "10%", "shape": {"kind": "instance", "pointers": 3, "bytes": 5}}]})";
  const auto workload =
      std::make_shared<Workload>(*generated_workload_type().read(json::Node::parse(kWorkload, "w.json")));
  for (ObjectFamily& kind : workload->kinds) kind.sizes_before_laps = 100'001;
  for (std::uint64_t seed = 0; seed < kHeapsToFold.size(); ++seed) {
    const WholeRun plain(config(seed), generate(workload, seed), false);
    const WholeRun folded(config(seed), generate(workload, seed), true);
    EXPECT_LT(folded.events, plain.events / 2) << seed;
    EXPECT_TRUE(folded.text == plain.text) << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Under, Folding,
    testing::Values(JvmToFold{"Serial", 8, "-XX:+UseSerialGC"},
                    JvmToFold{"SerialWithoutTlabs", 21, "-XX:+UseSerialGC -XX:-UseTLAB"},
                    JvmToFold{"SerialWithAnUnusualLayout", 17, "-XX:+UseSerialGC -XX:-UseCompressedClassPointers"},
                    JvmToFold{"SerialCompactAndUncompressed", 25,
                              "-XX:+UseSerialGC -XX:+UseCompactObjectHeaders -XX:-UseCompressedOops"},
                    JvmToFold{"ParNew", 7, "-XX:+UseParNewGC"}, JvmToFold{"Parallel", 21, "-XX:+UseParallelGC"},
                    JvmToFold{"ParallelUncompressed", 17, "-XX:+UseParallelGC -XX:-UseCompressedOops"},
                    JvmToFold{"Cms", 8, "-XX:+UseConcMarkSweepGC -XX:CMSInitiatingOccupancyFraction=5"},
                    JvmToFold{"CmsUncompressed", 11,
                              "-XX:+UseConcMarkSweepGC -XX:CMSInitiatingOccupancyFraction=5 -XX:-UseCompressedOops"},
                    JvmToFold{"G1", 21, "-XX:+UseG1GC -XX:InitiatingHeapOccupancyPercent=5"},
                    JvmToFold{"G1Compact", 25, "-XX:+UseG1GC -XX:+UseCompactObjectHeaders"}),
    [](const auto& jvm) { return jvm.param.name; });

class FoldedTrace : public testing::Test {
 protected:
  Workspace workspace_;

  static std::string refusal(bool folds) try {
    return WholeRun(config_with(8, "-XX:+UseSerialGC -Xmx64m"), open_trace("t.gctb"), folds).text;
  } catch (const InputError& error) {
    return error.what();
  }
};

TEST_F(FoldedTrace, IsRefusedAtTheSameEventAndInTheSameWords) {
  const std::vector<Event> valid = HastyProgram(1, TraceVersion::sizes).events(20'000);
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const auto newest =
        std::find_if(valid.begin() + static_cast<std::ptrdiff_t>(1000 + random() % 18'000), valid.end(),
                     [](const Event& event) { return event.kind == EventKind::alloc && event.detail > 0; });
    const std::uint64_t id = newest->subject;
    const auto faults = std::to_array<Event>({{id, 0, newest->detail, EventKind::store},
                                              {id, id + 1, 0, EventKind::store},
                                              {id + 1, 0, 0, EventKind::drop},
                                              {id, 16, 0, EventKind::alloc},
                                              {id + 1, 20, 0, EventKind::alloc}});
    std::vector<Event> events = valid;
    const std::ptrdiff_t before = newest - valid.begin() + 1;
    events.insert(events.begin() + before, faults.at(static_cast<std::size_t>(trial) % faults.size()));
    write_binary(events, TraceVersion::sizes);
    EXPECT_THAT(refusal(true), testing::StartsWith(fmt::format("t.gctb: event {}: ", before + 1)));
    EXPECT_EQ(refusal(true), refusal(false));
  }
}

TEST_F(FoldedTrace, IsRefusedIfADeadObjectPointsAtOneThatHasBeenReclaimed) {
  std::vector<Event> events{{1, 16, 0, EventKind::alloc}, {1, 0, 0, EventKind::drop}, {.kind = EventKind::gc}};
  std::size_t place = 0;
  for (std::uint64_t id = 2; id < 2000; ++id) {
    events.push_back({id, 24, 1, EventKind::alloc});
    if (id == 1500) {
      events.push_back({id, 1, 0, EventKind::store});
      place = events.size();
    }
    events.push_back({id, 0, 0, EventKind::drop});
  }
  write_binary(events, TraceVersion::sizes);
  EXPECT_THAT(refusal(true), testing::StartsWith(fmt::format("t.gctb: event {}: object 1 has been reclaimed", place)));
}

}  // namespace
}  // namespace gcsim
