#include "sim/cli/log_summary.h"

#include <fmt/format.h>

#include "model/collectors/generational/rules.h"
#include "model/config/flag_readers.h"
#include "model/config/flag_table.h"
#include "model/events/logged_rules.h"
#include "model/stats/gc_stats.h"
#include "reports/explain/explanation.h"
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
  average_matters_ = average_matters_ || is_forced_by_average(rule) || rule == rule::kUnexplained;
  const bool by_cause = rule == rule::kUnjudged && record.cause != GcCause::unstated;
  ++fulls_
        .try_emplace(reason_in_words(by_cause ? Rule(rule::kStatedCause) : rule, name_of(record.cause)),
                     Count{.first_gc = record.gc})
        .first->second.count;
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

std::string LogSummary::on_average(std::uint64_t number, const RunMeasures& measures, bool is_asked_for) const {
  const JvmSetup& setup = jvm_.setup;
  const auto weight = setup.collector->promotion_weight;
  if (!jvm_.collector_is_known) return fmt::format("The log of run {} does not name its collector.\n\n", number);
  if (weight == nullptr && is_asked_for) {
    return wrapped(fmt::format("{} keeps no promotion average, so there is none to replay under other weights.",
                               setup.collector->title)) +
           '\n';
  }
  const bool matters = average_matters_ || measures.promotion_failures > 0 || printed_averages_ > 0;
  if (weight == nullptr || !jvm_.rules || !has_sizes_ || (!matters && !is_asked_for)) return "";
  std::string text = fmt::format(
      "Of the young collections of run {} ({}), {} failed and {} were refused. Its promotion average is replayed under "
      "{}={}{}",
      number, setup.variant().pairing, measures.promotion_failures, refused_ + run_.lone_refusals.size(),
      flag_of(weight).name, setup.flags.*weight, jvm_.request.gives(weight) ? "" : ", the default");
  if (run_.unified) text += fmt::format(", by the rules of JDK {}", jvm_.rules->jdk);
  text = wrapped(text + '.');
  if (printed_averages_ > 0) {
    text += fmt::format("The replay gives {} of the {} padded averages that the JVM printed.\n", equal_averages_,
                        printed_averages_);
  }
  return text + '\n';
}

std::string LogSummary::reasons(std::uint64_t number) const {
  if (fulls_.empty()) return "";
  std::map<std::string, std::uint64_t> counts;
  for (const auto& [why, each] : fulls_) {
    const std::optional<std::uint64_t> own = run_.collections[each.first_gc - 1].number;
    counts[fmt::format("{} First: --gc {}{}.", why, each.first_gc,
                       own ? fmt::format(", the log's GC({})", *own) : "")] = each.count;
  }
  return fmt::format("Why run {} had full collections:\n{}\n", number, ranked_counts(counts));
}

}  // namespace gcsim
