#include "sim/inspection/stats_report.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include <absl/strings/escaping.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "reports/text/readable.h"
#include "sim/recorder/trace_limits.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

using Json = nlohmann::ordered_json;
using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t kThreadsShown = 8;

double real(std::uint64_t count) { return static_cast<double>(count); }
double real(Bytes size) { return real(size.count); }

std::uint64_t count_of(const TraceStats& stats, EventKind kind) { return stats.events[static_cast<std::size_t>(kind)]; }
std::uint64_t all_events(const TraceStats& stats) { return std::reduce(stats.events.begin(), stats.events.end()); }

const LiveSample& peak_of(const TraceStats& stats) {
  return *std::ranges::max_element(stats.live_samples, {}, &LiveSample::live);
}

// None for a trace without time.
std::optional<double> per_second(double amount, const TraceStats& stats) {
  return stats.work == Duration{} ? std::nullopt : std::optional{amount / to_seconds(stats.work)};
}

std::string describe(const ObjectCount& count) {
  return fmt::format("{} objects, {}", count.objects, readable_bytes(count.bytes));
}

std::vector<std::string> shares_row(std::string label, const ObjectCount& count, const ObjectCount& all) {
  const Percentages share = count.share_of(all);
  return {std::move(label), fmt::format("{:.1f}%", share.objects), fmt::format("{:.1f}%", share.bytes)};
}

// What the trace says of itself.
void add_origin(const TraceInfo& info, Rows& rows) {
  if (info.partial) rows.push_back({"partial", "the recording stopped before the program ended"});
  if (info.lifetimes_only) rows.push_back({"pointers", "not recorded"});
  if (info.guessed_shapes) rows.push_back({"fields", "made up to fit the objects' sizes"});
  if (info.jdk) rows.push_back({"recorded on", fmt::format("JDK {}", *info.jdk)});
  if (info.processors) rows.push_back({"processors", std::to_string(*info.processors)});
  if (info.page_cost)
    rows.push_back({"a new page", readable_time(real(info.page_cost->count) / 1000) + " at its first write"});
  if (info.archive) {
    rows.push_back(
        {"class archive", describe({info.archive->objects, info.archive->size}) + ", which the JVM starts with"});
  }
  for (const NamedThreads& each : info.named_threads) {
    rows.push_back(
        {"named threads", fmt::format("{} to {}: {}", each.first, each.last, absl::Utf8SafeCEscape(each.name))});
  }
  for (const auto& [key, value] : info.notes)
    rows.push_back({"note", fmt::format("{}: {}", key, absl::Utf8SafeCEscape(value))});
}

Rows summary_rows(const TraceStats& stats) {
  std::vector<std::string> kinds;
  for (std::size_t kind = 0; kind < stats.events.size(); ++kind) {
    if (stats.events[kind] > 0) kinds.push_back(fmt::format(", {} {}", stats.events[kind], kEventSyntax[kind].keyword));
  }
  if (!kinds.empty()) kinds.front().front() = ':';
  Rows rows{{"allocated", describe(stats.allocated)},
            {"most live", fmt::format("{}, after {}", readable_bytes(peak_of(stats).live),
                                      readable_bytes(peak_of(stats).allocated))}};
  if (const Bytes step = stats.info.death_granularity; step > Bytes{}) {
    rows.push_back({"smallest eden", fmt::format("{}, as deaths are known to within {} of allocation",
                                                 readable_bytes(smallest_eden_for(stats.info)), readable_bytes(step))});
  }
  rows.push_back({"live at the end", describe(stats.live)});
  rows.push_back({"threads", std::to_string(stats.threads.size())});
  if (const std::optional<double> rate = per_second(real(stats.allocated.bytes), stats)) {
    rows.push_back({"work", readable_time(static_cast<double>(stats.work.count()))});
    rows.push_back({"a second of work", fmt::format("{}, {:.0f} objects, {:.0f} stores", readable_size(*rate),
                                                    real(stats.allocated.objects) / to_seconds(stats.work),
                                                    real(count_of(stats, EventKind::store)) / to_seconds(stats.work))});
  }
  add_origin(stats.info, rows);
  rows.push_back({"events", fmt::format("{}{}", all_events(stats), fmt::join(kinds, ""))});
  return rows;
}

Rows thread_rows(const TraceStats& stats) {
  std::vector<ThreadStats> threads = stats.threads;
  std::ranges::stable_sort(threads, std::greater{}, [](const ThreadStats& thread) { return thread.allocated.bytes; });
  threads.resize(std::min(threads.size(), kThreadsShown));
  Rows rows{{threads.size() < stats.threads.size() ? "busiest threads" : "thread", "objects", "bytes"}};
  for (const auto& [thread, allocated] : threads)
    rows.push_back(shares_row(std::to_string(thread), allocated, stats.allocated));
  return rows;
}

Rows size_rows(const TraceStats& stats) {
  Rows rows{{"size up to", "objects", "bytes"}};
  for (const auto& [up_to, allocated] : stats.sizes) {
    if (allocated.objects > 0) rows.push_back(shares_row(spell(up_to), allocated, stats.allocated));
  }
  return rows;
}

Rows survival_rows(const TraceStats& stats) {
  Rows rows{{"alive at age", "objects", "bytes"}};
  for (std::size_t i = 0; i < stats.survival.size(); i += 2) {
    rows.push_back(shares_row(spell(stats.survival[i].age), stats.survival[i].count, stats.allocated));
  }
  return rows;
}

Json count_json(const char* key, std::uint64_t value, const ObjectCount& count) {
  return {{key, value}, {"objects", count.objects}, {"bytes", count.bytes.count}};
}

Json rate_json(double amount, const TraceStats& stats) {
  const std::optional<double> rate = per_second(amount, stats);
  return rate ? Json(*rate) : Json();
}

}  // namespace

std::string stats_as_text(const TraceStats& stats) {
  std::string text = aligned(summary_rows(stats), 2);
  if (stats.allocated.objects == 0) return text;
  if (stats.threads.size() > 1) text += '\n' + aligned(thread_rows(stats), 1);
  return text + '\n' + aligned(size_rows(stats), 1) + '\n' + aligned(survival_rows(stats), 1);
}

std::string stats_as_json(const TraceStats& stats, const std::vector<std::string>& warnings) {
  Json json{{"allocated_objects", stats.allocated.objects},
            {"allocated_bytes", stats.allocated.bytes.count},
            {"live_objects", stats.live.objects},
            {"live_bytes", stats.live.bytes.count},
            {"most_live_bytes", peak_of(stats).live.count},
            {"work_ns", stats.work.count()},
            {"bytes_per_second", rate_json(real(stats.allocated.bytes), stats)},
            {"objects_per_second", rate_json(real(stats.allocated.objects), stats)},
            {"stores_per_second", rate_json(real(count_of(stats, EventKind::store)), stats)},
            {"version", static_cast<unsigned>(stats.info.version)},
            {"jdk", stats.info.jdk ? Json(*stats.info.jdk) : Json()},
            {"death_granularity_bytes", stats.info.death_granularity.count},
            {"lifetimes_only", stats.info.lifetimes_only},
            {"partial", stats.info.partial},
            {"notes", stats.info.notes},
            {"warnings", warnings}};
  for (std::size_t kind = 0; kind < stats.events.size(); ++kind) {
    if (!is_fold(static_cast<EventKind>(kind))) json["events"][kEventSyntax[kind].keyword] = stats.events[kind];
  }
  for (const char* const list : {"threads", "sizes", "survival", "live"}) json[list] = Json::array();
  for (const auto& [thread, count] : stats.threads) json["threads"].push_back(count_json("thread", thread, count));
  for (const auto& [up_to, count] : stats.sizes) json["sizes"].push_back(count_json("up_to_bytes", up_to.count, count));
  for (const auto& [age, count] : stats.survival) json["survival"].push_back(count_json("age_bytes", age.count, count));
  for (const auto& [allocated, work, live] : stats.live_samples) {
    json["live"].push_back(
        {{"allocated_bytes", allocated.count}, {"work_ns", work.count()}, {"live_bytes", live.count}});
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace gcsim
