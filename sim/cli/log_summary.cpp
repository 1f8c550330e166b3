#include "sim/cli/log_summary.h"

#include <fmt/format.h>

#include "model/flags/flag_readers.h"
#include "model/flags/flag_table.h"
#include "model/flags/options.h"
#include "model/stats/gc_stats.h"
#include "reports/readable.h"

namespace gcsim {

void LogSummary::on_collection(const CollectionRecord& record) {
  const LoggedCollection& logged = run_.collections[record.gc - 1];
  if (const std::optional<float> printed = logged.details.promoted_padded_avg) {
    ++printed_averages_;
    if (truncate_to_bytes(*printed) == record.padded_avg_promoted) ++equal_averages_;
  }
  if (logged.young_step == YoungStep::refused) ++refused_;
  if (logged.promotion_failed) ++failed_;
  if (logged.is_completed_young()) {
    ++young_;
    promoted_ += logged.promoted();
  }
  if (logged.is_young()) return;
  ++full_;
  const Rule rule = record.reason.rule;
  const std::string_view source = is_forced_by_average(rule)  ? "the promotion average"
                                  : rule == Rule::unexplained ? "nothing in the log"
                                                              : "another cause";
  const std::string_view why = rule == Rule::stated_cause ? name_of(record.cause) : info_of(rule).name;
  ++fulls_.try_emplace({source, why}, Count{.first_gc = record.gc}).first->second.count;
}

std::string LogSummary::assumptions() const {
  const JvmSetup& setup = jvm_.setup;
  const Request stated = parse_options(jvm_.options, setup.jdk);
  const auto weight = weight_flag(setup.collector);
  std::string text = fmt::format("The average is replayed under {}={}{}.", flag_of(weight).name, setup.flags.*weight,
                                 stated.gives(weight) ? "" : ", the default");
  if (!jvm_.heap_is_stated && setup.collector != CollectorKind::parallel) {
    text += fmt::format(
        " The old generation's limit is taken to be the least that fits the log, {}K; give the JVM's options if it "
        "could grow further.",
        setup.geometry.old.max / kKiB);
  }
  if (!run_.begins_at_jvm_start()) text += " The log begins after the JVM did, so the average is unsure at first.";
  return wrapped(text);
}

std::string LogSummary::counts() const {
  std::string text = fmt::format("{} young, {} failed, {} refused, {} full; {}K promoted\n", young_, failed_, refused_,
                                 full_, promoted_ / kKiB);
  if (printed_averages_ > 0) {
    text += fmt::format("The replay gives {} of the {} padded averages that the JVM printed.\n", equal_averages_,
                        printed_averages_);
  }
  if (fulls_.empty()) return text;
  std::vector<std::vector<std::string>> lines{{"explained by", "reason", "full collections", "first"}};
  for (const auto& [key, each] : fulls_) {
    lines.push_back({std::string(key.first), std::string(key.second), fmt::to_string(each.count),
                     fmt::format("--gc {}", each.first_gc)});
  }
  return text + '\n' + aligned(lines, 2);
}

}  // namespace gcsim
