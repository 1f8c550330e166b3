#include "sim/studies/sweep/execution.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <set>

#include "model/stats/gc_stats.h"
#include "sim/engine/passes.h"
#include "sim/engine/replay.h"
#include "sim/recorder/trace_limits.h"
#include "sim/studies/compare/weight_followers.h"

namespace gcsim {
namespace {

// The models of a pass are in memory together, and each takes at most about as much as its heap.
constexpr std::size_t kMostLanes = 8;
constexpr Bytes kMostHeapInPass = 4 * kGiB;
constexpr std::size_t kLargestTeam = 128;

// Runs for one simulation: its leader, and then its followers.
using Team = std::vector<std::uint64_t>;

// Runs with the same one have the same events.
std::pair<std::size_t, std::uint64_t> source_of(const Plan& plan, std::uint64_t run) {
  const Setting& setting = plan.setting_of(run);
  return {setting.workload, setting.scenario->workload.is_trace() ? 0 : plan.seed_of(run)};
}

std::vector<Team> form_teams(const Plan& plan, std::span<const std::uint64_t> runs) {
  std::vector<Team> teams;
  std::map<std::tuple<std::pair<std::size_t, std::uint64_t>, std::size_t, unsigned>, std::size_t> open_teams;
  for (const std::uint64_t run : runs) {
    const Setting& setting = plan.setting_of(run);
    const JvmConfig& jvm = setting.config;
    const unsigned weight = can_follow_other_weights(jvm) ? 0 : jvm.flags.*jvm.collector->promotion_weight;
    const auto [found, is_new] = open_teams.try_emplace({source_of(plan, run), setting.family, weight});
    if (is_new || teams[found->second].size() == kLargestTeam) {
      found->second = teams.size();
      teams.emplace_back();
    }
    teams[found->second].push_back(run);
  }
  return teams;
}

// What the lanes of a study share.
struct Shared {
  const Plan& plan;
  const StudyTables tables;
  RunStore& store;
  const std::function<void(double)>& on_progress;

  std::mutex mutex{};
  double runs_done = 0;
  std::vector<Team> parted{};
  std::set<std::string> warnings{};

  [[nodiscard]] std::unique_ptr<RunRecorder> recorder_for(std::uint64_t run) const {
    return std::make_unique<RunRecorder>(tables, plan.label_of(run), plan.setting_of(run).config, store);
  }

  void warn(const std::string& warning) {
    const std::scoped_lock lock(mutex);
    if (!warnings.contains(warning)) store.add_caveat(warning);
    warnings.insert(warning);
  }
};

struct SmallestEden final : Listener {
  void on_collection(const CollectionRecord& collection) override { size = std::min(size, collection.eden_capacity); }

  Bytes size{kUnlimited};
};

class TeamLane final : public Lane {
 public:
  TeamLane(Shared& shared, const Team& team)
      : shared_(shared),
        workload_(shared.plan.setting_of(team.front()).scenario->workload),
        jdk_(shared.plan.setting_of(team.front()).config.jdk),
        trace_info_(shared.plan.trace_infos.at(shared.plan.setting_of(team.front()).workload)),
        leader_(shared.recorder_for(team.front())),
        followers_(shared.plan.setting_of(team.front()).config) {
    for (const std::uint64_t run : std::span(team).subspan(1)) {
      followers_.add(run, shared.plan.setting_of(run).config, shared.recorder_for(run));
    }
    listeners_.add(leader_->listener());
    listeners_.add(followers_);
    listeners_.add(eden_);
    replay_ = std::make_unique<Replay>(shared.plan.setting_of(team.front()).config, listeners_);
  }

  bool feed(std::span<const Event> events, const EventSource& source) override {
    constexpr std::size_t kEventsBetweenReports = 1 << 16;
    const bool alive = replay_->feed(events, source);
    if ((unreported_events_ += events.size()) >= kEventsBetweenReports) report(source.progress().value_or(0));
    return alive;
  }

  void finish(const EventSource& source) override {
    require_same_trace(shared_.plan, workload_);
    for (const std::string& warning : source.warnings()) shared_.warn(warning);
    // The plan could not look into a pipe.
    for (const std::string& caveat : trace_caveats(source.info(), workload_.trace, jdk_)) shared_.warn(caveat);
    if (const auto caveat = judge_shrunk_eden(trace_info_, workload_.trace, eden_.size)) shared_.warn(*caveat);
    const RunRecord record = replay_->finish();
    leader_->finish(record);
    followers_.finish(record);
    report(1);
    const std::scoped_lock lock(shared_.mutex);
    for (const auto& [collection, team] : followers_.parted()) shared_.parted.push_back(team);
  }

 private:
  void report(double progress) {
    unreported_events_ = 0;
    const double runs_done = progress * static_cast<double>(1 + followers_.size());
    const std::scoped_lock lock(shared_.mutex);
    shared_.on_progress(shared_.runs_done += runs_done - std::exchange(reported_, runs_done));
  }

  Shared& shared_;
  const WorkloadSource& workload_;
  const Jdk& jdk_;
  const TraceInfo& trace_info_;
  std::unique_ptr<RunRecorder> leader_;
  WeightFollowers followers_;
  SmallestEden eden_;
  ListenerGroup listeners_;
  std::unique_ptr<Replay> replay_;
  std::size_t unreported_events_ = 0;
  double reported_ = 0;
};

std::unique_ptr<EventSource> open_workload(const Setting& setting, std::uint64_t seed) {
  std::unique_ptr<EventSource> source = setting.scenario->workload.open(seed);
  // The plan could not look into a pipe.
  require_fine_enough(source->info(), setting.scenario->workload.trace, setting.config.geometry.initial_eden());
  return source;
}

std::vector<Pass> form_passes(Shared& shared, const std::vector<Team>& teams) {
  struct OpenPass {
    std::size_t index = 0;
    Bytes heaps;
  };
  std::vector<Pass> passes;
  std::map<std::pair<std::size_t, std::uint64_t>, OpenPass> open_passes;
  for (const Team& team : teams) {
    const Setting& setting = shared.plan.setting_of(team.front());
    const Bytes heap = setting.config.geometry.young.max + setting.config.geometry.old.max;
    const auto [found, is_new] = open_passes.try_emplace(source_of(shared.plan, team.front()));
    OpenPass& pass = found->second;
    if (is_new || passes[pass.index].lanes.size() == kMostLanes || pass.heaps + heap > kMostHeapInPass) {
      pass = {passes.size()};
      passes.push_back({[&setting, seed = shared.plan.seed_of(team.front())] { return open_workload(setting, seed); }});
    }
    pass.heaps += heap;
    passes[pass.index].lanes.emplace_back([&shared, &team] { return std::make_unique<TeamLane>(shared, team); });
  }
  return passes;
}

std::optional<double> time_run(const Plan& plan, std::uint64_t run) {
  constexpr std::chrono::duration<double> kTrial{0.3};
  const auto start = std::chrono::steady_clock::now();
  const Setting& setting = plan.setting_of(run);
  const std::unique_ptr<EventSource> source = setting.scenario->workload.open(plan.seed_of(run));
  Listener nobody;
  Replay replay(setting.config, nobody);
  for (;;) {
    const std::span<const Event> batch = source->next_batch();
    const bool ended = batch.empty() || !replay.feed(batch, *source);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (ended) return taken.count();
    if (taken < kTrial) continue;
    const double progress = source->progress().value_or(0);
    return progress > 0 ? std::optional{taken.count() / progress} : std::nullopt;
  }
}

}  // namespace

Execution execute(const Plan& plan, std::span<const std::uint64_t> runs, unsigned threads, RunStore& store,
                  const std::function<void(double)>& on_progress) {
  Shared shared{plan, {plan.manifest.study.axes, plan.manifest.details}, store, on_progress};
  Execution execution;
  for (std::vector<Team> teams = form_teams(plan, runs); !teams.empty(); teams = std::exchange(shared.parted, {})) {
    execution.simulations += teams.size();
    run_passes(form_passes(shared, teams), threads);
  }
  execution.warnings = {shared.warnings.begin(), shared.warnings.end()};
  return execution;
}

std::optional<double> estimate_run_seconds(const Plan& plan) {
  const std::set<std::uint64_t> sample{1, (plan.manifest.runs + 1) / 2, plan.manifest.runs};
  double sum = 0;
  for (const std::uint64_t run : sample) {
    const std::optional<double> seconds = time_run(plan, run);
    if (!seconds) return std::nullopt;
    sum += *seconds;
  }
  return sum / static_cast<double>(sample.size());
}

}  // namespace gcsim
