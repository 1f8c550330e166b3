#include "reports/findings/phrases.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/collectors/generational/rules.h"
#include "model/events/reason.h"
#include "reports/tables/runs_view.h"
#include "reports/text/readable.h"

namespace gcsim {

std::string listed(std::vector<std::string> items) {
  constexpr std::size_t kMostListed = 8;
  if (const std::size_t count = items.size(); count > kMostListed) {
    items.resize(kMostListed);
    items.push_back(fmt::format("and {} more in the tables", count - kMostListed));
  }
  return fmt::to_string(fmt::join(items, "; "));
}

std::string name_weights(std::vector<std::uint64_t> weights) {
  std::ranges::sort(weights);
  std::vector<std::string> items;
  for (std::size_t first = 0, last = 0; first < weights.size(); first = ++last) {
    while (last + 1 < weights.size() && weights[last + 1] == weights[last] + 1) ++last;
    if (last == first + 1) last = first;
    items.push_back(last == first ? fmt::to_string(weights[first])
                                  : fmt::format("{} to {}", weights[first], weights[last]));
  }
  return fmt::format("weight{} {}", weights.size() == 1 ? "" : "s", readable_list(items));
}

std::string by_weight(const ByWeight& values) {
  const auto [least, most] = std::ranges::minmax_element(values, {}, &ByWeight::value_type::second);
  if (values.size() > 1 && least->second == most->second) return readable_number(least->second) + " at every weight";
  if (values.size() > kMostWeightsListed) {
    return fmt::format("from {} at weight {} to {} at {}", readable_number(least->second), least->first,
                       readable_number(most->second), most->first);
  }
  std::vector<std::string> items;
  for (const auto& [weight, value] : values) {
    items.push_back(fmt::format("{} at {}{}", readable_number(value), items.empty() ? "weight " : "", weight));
  }
  return readable_list(items);
}

ByWeight scores_by_weight(std::span<const CsvRow> scores, std::string_view column) {
  ByWeight values;
  for (const CsvRow& row : scores) {
    const std::optional<double> value = row.number(column);
    if (value && estimator_in(row) == kHotSpotEstimator) values[row.whole("weight")] = *value;
  }
  return values;
}

std::vector<CsvRow> locked_runs(std::span<const CsvRow> runs) {
  std::vector<CsvRow> locked;
  std::ranges::copy_if(runs, std::back_inserter(locked), [](const CsvRow& run) { return run.whole("locked_in") != 0; });
  return locked;
}

std::string from_which_collection(std::span<const CsvRow> locked) {
  const auto first_gc = [](const CsvRow& run) { return run.whole("lock_in_gc"); };
  const auto [earliest, latest] = std::ranges::minmax(locked, {}, first_gc);
  if (first_gc(earliest) == first_gc(latest)) return fmt::format("from collection {}", first_gc(earliest));
  return fmt::format("from collection {} at the earliest and {} at the latest", first_gc(earliest), first_gc(latest));
}

std::optional<std::string> as_full(const CsvRow& run, std::string_view free_column) {
  const std::optional<double> limit = run.number("max_old_bytes");
  const std::optional<double> free = run.number(free_column);
  if (!limit || !free || !fills_old_generation(run, *limit - *free)) return std::nullopt;
  return fmt::format("full, with {} of {} free", readable_size(*free), readable_size(*limit));
}

bool is_locked_by_full_heap(const CsvRow& run) {
  return run.whole("locked_in") != 0 && as_full(run, "lock_in_old_room_bytes").has_value();
}

std::string those_with_full_heap(std::span<const CsvRow> runs) {
  const auto count = std::ranges::count_if(runs, is_locked_by_full_heap);
  return count == 0 ? "" : fmt::format(" In {} of those, full collections leave the old generation full.", count);
}

std::string why_locked(const CsvRow& run) {
  const std::string streak = counted(run.whole("longest_forced_streak"), "full collection");
  if (const std::optional<std::string> full = as_full(run, "lock_in_old_room_bytes")) {
    return fmt::format("after {} in a row the old generation was still {}. `gcsim explain` says why.", streak, *full);
  }
  if (run.text("lock_in_avg_promoted_bytes").empty() || run.text("lock_in_old_room_bytes").empty()) {
    return fmt::format("it had {} in a row. The log shows the refusals, but not the promotions that led to them.",
                       streak);
  }
  const auto bytes = [&](std::string_view column) { return static_cast<double>(run.whole(column)); };
  const double margin = bytes("promoted_padding") * bytes("lock_in_deviation_bytes");
  const bool is_hotspots = estimator_in(run) == kHotSpotEstimator;
  const std::string estimate =
      is_hotspots ? fmt::format("the promotion average was {}, plus {} deviations of {}, against",
                                readable_size(bytes("lock_in_avg_promoted_bytes")), run.whole("promoted_padding"),
                                readable_size(bytes("lock_in_deviation_bytes")))
                  : fmt::format("{} still wanted more than the", estimator_in(run));
  std::string text = fmt::format("after {} in a row {} {} of room in the old generation.", streak, estimate,
                                 readable_size(bytes("lock_in_old_room_bytes")));
  const std::string_view rule = run.text("lock_in_reason");
  if (rule == rule::kScavengeSkipped.name) {
    text += " A skipped young collection gives no sample, so the average cannot fall.";
  } else if (is_hotspots && !rules_of(run).serial_samples_full_collections && rule == rule::kPromotionUnsafe.name &&
             margin > bytes("lock_in_old_room_bytes")) {
    text += " A refused young collection is sampled as 0, which lowers the average but never the deviation.";
  }
  return text;
}

std::string lock_in_of(const CsvRow& run) {
  if (run.whole("locked_in") == 0) return "";
  return fmt::format(" It locked into full collections {}: {}", from_which_collection({&run, 1}), why_locked(run));
}

}  // namespace gcsim
