#include "sim/cli/log_summary.h"

#include <fmt/format.h>

#include "model/collectors/generational/rules.h"
#include "model/config/flag_readers.h"
#include "model/config/flag_table.h"
#include "model/events/logged_rules.h"
#include "model/stats/gc_stats.h"
#include "reports/text/readable.h"

namespace gcsim {

void LogSummary::on_collection(const CollectionRecord& record) {
  const LoggedCollection& logged = run_.collections[record.gc - 1];
  compare_with_printed(logged, record);
  has_sizes_ = has_sizes_ || logged.has_sizes();
  // Parallel skips a scavenge before it begins one, and that is counted among the reasons alone.
  const bool refused = record.attempt ? record.attempt->refused : logged.young_step == YoungStep::refused;
  if (refused && !jvm_.dialect().logs_collections_apart) ++refused_;
  if (logged.kind != CollectionKind::full) return;
  const Rule rule = record.reason.rule;
  const std::string_view source = logged.regions && !logged.is_requested() && rule != rule::kUnjudged ? "a full heap"
                                  : is_forced_by_average(rule) ? "the promotion average"
                                  : rule == rule::kUnexplained ? "nothing in the log"
                                  : rule == rule::kUnjudged    ? "no verdict"
                                                               : "another cause";
  const bool by_cause = rule == rule::kStatedCause || rule == rule::kUnjudged;
  const std::string_view why = by_cause ? name_of(record.cause) : rule->name;
  ++fulls_.try_emplace({source, why}, Count{.first_gc = record.gc}).first->second.count;
}

// Parallel prints its average after a sample that it also prints. Serial prints its own before a collection, and the
// replay has only samples that were cut to kilobytes, whose error the padding multiplies.
void LogSummary::compare_with_printed(const LoggedCollection& logged, const CollectionRecord& record) {
  const auto compare = [&](Bytes printed, Bytes replayed, Bytes tolerance) {
    ++printed_averages_;
    if (excess(printed, replayed) + excess(replayed, printed) <= tolerance) ++equal_averages_;
  };
  if (logged.details->promoted_padded_avg && record.average_known) {
    compare(truncate_to_bytes(*logged.details->promoted_padded_avg), record.padded_avg_promoted, Bytes{});
  }
  if (logged.printed_average && average_before_) {
    compare(*logged.printed_average, *average_before_, (jvm_.setup.flags.promoted_padding + 1ULL) * kLogRounding);
  }
  average_before_ = record.average_known ? std::optional{record.padded_avg_promoted} : std::nullopt;
}

std::string LogSummary::pairing() const {
  return jvm_.collector_is_known ? std::string(jvm_.setup.variant().pairing) : "the log does not name its collector";
}

std::string LogSummary::assumptions() const {
  const JvmSetup& setup = jvm_.setup;
  const auto weight = setup.collector->promotion_weight;
  if (weight == nullptr) {
    return wrapped(fmt::format("{} keeps no promotion average, so there is none to replay under other weights.",
                               setup.collector->title));
  }
  if (!jvm_.rules || !has_sizes_) return "";
  std::string text = fmt::format("The average is replayed under {}={}{}", flag_of(weight).name, setup.flags.*weight,
                                 jvm_.request.gives(weight) ? "" : ", the default");
  if (run_.unified) text += fmt::format(", by the rules of JDK {}", jvm_.rules->jdk);
  return wrapped(text + '.');
}

std::string LogSummary::counts(const RunMeasures& measures) const {
  if (run_.dialect().has_regions) {
    return fmt::format(
        "{} young, {} mixed, {} full; {}, {}; {}\n", measures.young_collections, measures.mixed_collections,
        measures.full_collections, counted(measures.cycles, "cycle"),
        counted(measures.evacuation_failures, "evacuation failure"),
        has_sizes_ ? fmt::format("{}K promoted", measures.promoted / kKiB) : "the log has only the heap's totals");
  }
  std::string text = fmt::format("{} young, {} full; the log has no sizes of the generations\n",
                                 measures.young_collections + measures.promotion_failures, measures.full_collections);
  if (has_sizes_) {
    const std::string refused = jvm_.rules ? fmt::format("{} refused, ", refused_ + run_.lone_refusals.size()) : "";
    text = fmt::format("{} young, {} failed, {}{} full; {}K promoted\n", measures.young_collections,
                       measures.promotion_failures, refused, measures.full_collections, measures.promoted / kKiB);
  }
  if (printed_averages_ > 0) {
    text += fmt::format("The replay gives {} of the {} padded averages that the JVM printed.\n", equal_averages_,
                        printed_averages_);
  }
  return text;
}

std::string LogSummary::reasons() const {
  if (fulls_.empty()) return "";
  std::vector<std::vector<std::string>> lines{{"explained by", "reason", "full collections", "first"}};
  for (const auto& [key, each] : fulls_) {
    lines.push_back({std::string(key.first), std::string(key.second), fmt::to_string(each.count),
                     fmt::format("--gc {}", each.first_gc)});
  }
  return '\n' + aligned(lines, 2);
}

}  // namespace gcsim
