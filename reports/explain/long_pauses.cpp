#include "reports/explain/long_pauses.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/collectors/cms/rules.h"
#include "model/events/records.h"
#include "model/jvm/hotspot_collectors.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

constexpr double kMillisecond = 1e6;
// A pause is long if it is above the first, or above the second and that many times the run's usual young one.
constexpr double kAlwaysLong = 500 * kMillisecond;
constexpr double kNeverLong = 50 * kMillisecond;
constexpr double kTimesUsual = 5;
// A log gives user and system time in steps of 10 ms each.
constexpr double kCpuRounding = 20 * kMillisecond;

struct Stop {
  PauseKind kind{};
  double length = 0;
  std::optional<double> cpu;
  std::optional<double> system_cpu;
  const CsvRow* row = nullptr;  // Its collection or cycle. A log may begin inside a cycle.

  [[nodiscard]] bool is_of_cycle() const { return kind == PauseKind::initial_mark || kind == PauseKind::remark; }
  [[nodiscard]] std::optional<double> detail(std::string_view column) const {
    return row != nullptr ? row->number_if_any(column) : std::nullopt;
  }
  [[nodiscard]] double survived() const {
    return detail("survivor_after_bytes").value_or(0) + detail("promoted_bytes").value_or(0);
  }
};

Stop stop_of(PauseKind kind, const CsvRow& timed, const CsvRow* row) {
  return {kind, cell(timed, "pause_ns"), timed.number_if_any("cpu_ns"), timed.number_if_any("system_cpu_ns"), row};
}

// The pause that is this collection and little else. Time stamps are cut to milliseconds.
const CsvRow* pause_of(const ExplainedRun& run, const CsvRow& collection) {
  const std::optional<double> start = collection.number_if_any("start_ns");
  if (!start) return nullptr;
  const double length = cell(collection, "pause_ns");
  const auto after = std::ranges::upper_bound(run.pauses, *start + length / 2, {},
                                              [](const CsvRow& pause) { return cell(pause, "start_ns"); });
  if (after == run.pauses.begin()) return nullptr;
  const CsvRow& pause = after[-1];
  const bool same =
      pause.text("kind") == collection.text("kind") && std::abs(cell(pause, "pause_ns") - length) <= length / 10;
  return same ? &pause : nullptr;
}

void add_collections(const ExplainedRun& run, std::vector<Stop>& stops) {
  for (const CsvRow& row : run.collections) {
    if (rule_of(row) == rule::kBeforeRemark) continue;
    Stop& stop = stops.emplace_back(stop_of(is_full(row) ? PauseKind::full : PauseKind::young, row, &row));
    if (stop.length < kNeverLong) continue;
    if (const CsvRow* const pause = pause_of(run, row); pause != nullptr && pause->number_if_any("cpu_ns")) {
      stop.cpu = pause->number_if_any("cpu_ns");
      stop.system_cpu = pause->number_if_any("system_cpu_ns");
    } else if (&row != &run.collections.back() && is_full((&row)[1]) && stop.cpu == 0.0) {
      stop.cpu.reset();  // A log has one figure for a pause, which goes to its last collection.
    }
  }
}

void add_cycles(const ExplainedRun& run, PauseKind kind, std::vector<Stop>& stops) {
  const std::string column = fmt::format("{}_ns", name_of(kind));
  auto cycle = run.cycles.begin();
  const auto skip_those_without = [&] {
    while (cycle != run.cycles.end() && cell(*cycle, column) == 0) ++cycle;
  };
  for (const CsvRow& pause : run.pauses) {
    if (pause.text("kind") != name_of(kind)) continue;
    skip_those_without();
    const bool is_its =
        cycle != run.cycles.end() && std::abs(cell(*cycle, column) - cell(pause, "pause_ns")) < kMillisecond / 100;
    stops.push_back(stop_of(kind, pause, is_its ? &*cycle++ : nullptr));
  }
  if (!run.pauses.empty()) return;
  for (const CsvRow& row : run.cycles) {
    if (cell(row, column) > 0) stops.push_back({.kind = kind, .length = cell(row, column), .row = &row});
  }
}

// The lower of two in the middle, so that one long pause of two stands out.
double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[(values.size() - 1) / 2];
}

enum class Delay : std::uint8_t { not_running, kernel, references, copying, remark, initial_mark, unknown };

class LongPauses {
 public:
  explicit LongPauses(const ExplainedRun& run) : run_(run) {
    add_collections(run, stops_);
    add_cycles(run, PauseKind::initial_mark, stops_);
    add_cycles(run, PauseKind::remark, stops_);
    std::vector<double> lengths;
    std::vector<double> survivors;
    for (const Stop& stop : stops_) {
      if (stop.kind != PauseKind::young) continue;
      lengths.push_back(stop.length);
      survivors.push_back(stop.survived());
    }
    usual_length_ = median(std::move(lengths));
    usual_survivors_ = median(std::move(survivors));
  }

  template <class Wanted>
  [[nodiscard]] std::vector<std::string> advice(Wanted wanted) const {
    std::map<Delay, std::vector<const Stop*>> by_delay;
    for (const Stop& stop : stops_) {
      if (!is_long(stop) || !wanted(stop)) continue;
      if (const std::optional<Delay> delay = delay_of(stop)) by_delay[*delay].push_back(&stop);
    }
    std::multimap<double, std::string, std::greater<>> by_total;
    for (const auto& [delay, stops] : by_delay) {
      double total = 0;
      for (const Stop* const stop : stops) total += stop->length;
      const Stop& longest = **std::ranges::max_element(stops, {}, &Stop::length);
      const std::string others = stops.size() == 1
                                     ? ""
                                     : fmt::format(", the longest of {} such pauses, which took {} in all",
                                                   stops.size(), readable_time(total));
      by_total.emplace(total, fmt::format("{}{}. {}", describe(longest), others,
                                          fmt::join(fit_for(run_.jdks, cure_for(delay, longest)), " ")));
    }
    std::vector<std::string> paragraphs;
    paragraphs.reserve(by_total.size());
    for (auto& [total, paragraph] : by_total) paragraphs.push_back(std::move(paragraph));
    return paragraphs;
  }

 private:
  [[nodiscard]] bool is_long(const Stop& stop) const {
    return stop.length >= std::clamp(kTimesUsual * usual_length_, kNeverLong, kAlwaysLong);
  }

  // None for a full collection that was at work, which has its own advice.
  [[nodiscard]] std::optional<Delay> delay_of(const Stop& stop) const {
    if (run_.is_log && stop.cpu && *stop.cpu + kCpuRounding < stop.length / 2) return Delay::not_running;
    if (stop.cpu && stop.system_cpu > *stop.cpu / 2 + kCpuRounding) return Delay::kernel;
    if (stop.kind == PauseKind::full) return std::nullopt;
    if (stop.kind == PauseKind::initial_mark) return Delay::initial_mark;
    if (stop.detail("reference_processing_ns") > stop.length / 2) return Delay::references;
    if (stop.kind == PauseKind::remark) return Delay::remark;
    // Copying explains it if what survived is about as far above the usual as the pause is.
    const bool in_step = stop.survived() > 0 && stop.survived() * usual_length_ * 4 >= usual_survivors_ * stop.length;
    return in_step ? Delay::copying : Delay::unknown;
  }

  static std::string describe(const Stop& stop) {
    const std::string_view phase = stop.kind == PauseKind::remark ? "remark" : "initial mark";
    const std::string name = !stop.is_of_cycle()
                                 ? fmt::format("Collection {} ({})", stop.row->whole("gc"), name_of(stop.kind))
                             : stop.row != nullptr ? fmt::format("The {} of cycle {}", phase, stop.row->whole("cycle"))
                                                   : fmt::format("The {} of a cycle that began before the log", phase);
    const std::string took = fmt::format("{} took {}", name, readable_time(stop.length));
    return stop.cpu
               ? fmt::format("{} on {} CPU", took, *stop.cpu == 0 ? "next to no" : readable_time(*stop.cpu) + " of")
               : took;
  }

  [[nodiscard]] std::vector<std::string> cure_for(Delay delay, const Stop& stop) const {
    std::vector<std::string> said = work_in(delay, stop);
    if (run_.is_log && !stop.cpu)
      said.emplace_back("Without its CPU time, gcsim cannot tell whether the JVM was running throughout.");
    return said;
  }

  [[nodiscard]] std::vector<std::string> work_in(Delay delay, const Stop& stop) const {
    switch (delay) {
      case Delay::not_running:
        return {
            "The JVM was not running for most of that time, and no size or weight changes that. Look for swapping, "
            "a container's CPU limit, other processes, a paused virtual machine, or a slow disk under the GC log."};
      case Delay::kernel:
        return {
            fmt::format("The kernel had {} of that. Look for swapping, transparent huge pages, or memory that the "
                        "JVM touched for the first time.",
                        readable_time(*stop.system_cpu))};
      case Delay::references: return for_references(stop);
      case Delay::copying:
        return {
            fmt::format("A young collection takes as long as it needs to copy what survives: here {}, and usually {}.",
                        readable_size(stop.survived()), readable_size(usual_survivors_)),
            "A smaller -Xmn bounds that, at the price of more collections."};
      case Delay::remark: return for_remark(stop);
      case Delay::initial_mark:
        return {
            "An initial mark scans all that is in the young generation, so it is shortest just after a young "
            "collection.",
            "Raise -XX:CMSWaitDuration (in ms) above the time between two of those, or lower -Xmn."};
      case Delay::unknown: break;
    }
    if (!stop.detail("promoted_bytes")) {
      std::vector<std::string> said = run_.how_to_log_sizes();
      said.insert(said.begin(), "The log lacks the sizes that would show what survived.");
      return said;
    }
    std::vector<std::string> said{fmt::format("What survived ({}, and usually {}) does not account for that.",
                                              readable_size(stop.survived()), readable_size(usual_survivors_))};
    if (run_.is_log) {
      said.insert(said.end(), {"To see whether references took the time, log with -XX:+PrintReferenceGC.",
                               "To see which phase took the time, log with -Xlog:gc*=debug."});
    }
    return said;
  }

  [[nodiscard]] std::vector<std::string> for_references(const Stop& stop) const {
    std::vector<std::string> said{fmt::format("Processing soft, weak, final and phantom references took {} of that.",
                                              readable_time(*stop.detail("reference_processing_ns"))),
                                  "Make fewer of them."};
    // Serial has no workers, and a pause that kept several busy has this flag already.
    if (run_.collector != kSerial && stop.cpu.value_or(0) < 2 * stop.length) {
      said.emplace_back("With several GC threads, -XX:+ParallelRefProcEnabled shares the work.");
    }
    return said;
  }

  [[nodiscard]] std::vector<std::string> for_remark(const Stop& stop) const {
    const std::optional<double> young = stop.detail("young_at_remark_bytes");
    const bool scavenges =
        std::ranges::any_of(run_.collections, [](const CsvRow& row) { return rule_of(row) == rule::kBeforeRemark; });
    if (scavenges || (young && *young < run_.young_limit() / 10)) {
      return {fmt::format(
          "It {}, so the time went to {}the old objects that the program had changed, to references or to classes.",
          scavenges ? "begins with a young collection" : "found the young generation nearly empty",
          scavenges ? "that, to " : "")};
    }
    return {fmt::format("A remark scans all that is in the young generation{}, dead or alive.",
                        young ? fmt::format(" (here {})", readable_size(*young)) : ""),
            "Give -XX:+CMSScavengeBeforeRemark to empty it first."};
  }

  const ExplainedRun& run_;
  std::vector<Stop> stops_;
  double usual_length_ = 0;
  double usual_survivors_ = 0;
};

}  // namespace

std::vector<std::string> advice_on_long_pauses(const ExplainedRun& run) {
  return LongPauses(run).advice([](const Stop& /*stop*/) { return true; });
}

std::vector<std::string> advice_on_pause_of_collection(const ExplainedRun& run, std::uint64_t gc) {
  return LongPauses(run).advice([&](const Stop& stop) { return !stop.is_of_cycle() && stop.row->whole("gc") == gc; });
}

std::vector<std::string> advice_on_pauses_of_cycle(const ExplainedRun& run, std::uint64_t cycle) {
  return LongPauses(run).advice(
      [&](const Stop& stop) { return stop.is_of_cycle() && stop.row != nullptr && stop.row->whole("cycle") == cycle; });
}

}  // namespace gcsim
