#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "model/flags/flag_table.h"
#include "reports/explain/remedies.h"
#include "reports/statistics/consultation.h"
#include "reports/statistics/promotion_series.h"
#include "reports/tables/runs_view.h"

namespace gcsim {
namespace {

constexpr unsigned kLargestTried = 100;

// As much of a row as `consult` reads.
CollectionRecord record_of(const CsvRow& row) {
  return {.gc = row.whole("gc"),
          .kind = row.text("kind") == name_of(CollectionKind::young) ? CollectionKind::young : CollectionKind::full,
          .eden_after = {row.whole("eden_after_bytes")},
          .survivor_after = {row.whole("survivor_after_bytes")},
          .old_after = {row.whole("old_after_bytes")},
          .old_capacity = {row.whole("old_capacity_bytes")},
          .old_available = {row.whole("old_available_bytes")},
          .attempt = attempt_of(row)};
}

// One of the answers at the last of some collections, and what another answer would have meant.
struct Question {
  CollectorKind collector;
  std::vector<CollectionRecord> collections;
  bool Answers::*answer;
  std::string otherwise;
};

std::optional<Question> question_behind(Rule rule, CollectorKind collector, std::span<const CsvRow> rows) {
  const bool asked_afterwards = rule == Rule::average_exceeds_free || rule == Rule::heap_tight;
  if (asked_afterwards || rule == Rule::promotion_failed) rows = rows.first(rows.size() - 1);
  if (rows.empty() || rule == Rule::to_space_occupied) return std::nullopt;
  Question question{collector, std::vector<CollectionRecord>(rows.size()), &Answers::objects_afterwards,
                    "would not have called for a full collection"};
  std::ranges::transform(rows, question.collections.begin(), record_of);
  if (asked_afterwards) return question;

  const CollectionRecord& last = question.collections.back();
  if (!last.attempt) return std::nullopt;
  question.answer = &Answers::refuses;
  question.otherwise = last.attempt->refused ? "would have let a young collection run"
                                             : fmt::format("would have refused young collection {}", last.gc);
  return question;
}

struct Alternative {
  unsigned value = 0;
  std::optional<std::uint64_t> parts_earlier;  // The first collection before that it decides differently too.
};

std::optional<Alternative> try_value(const Question& question, GCStats actual, GCStats other, unsigned value) {
  Alternative alternative{value};
  for (const CollectionRecord& collection : question.collections) {
    const Answers given = consult(question.collector, actual, collection);
    const Answers changed = consult(question.collector, other, collection);
    if (&collection == &question.collections.back()) {
      if (given.*question.answer != changed.*question.answer) return alternative;
    } else if (given != changed && !alternative.parts_earlier) {
      alternative.parts_earlier = collection.gc;
    }
  }
  return std::nullopt;
}

// The nearest value, and if that changes the past too, also the nearest that does not.
template <class MakeStats>
void add_nearest(const Question& question, std::string_view flag, unsigned actual, MakeStats stats_with,
                 std::vector<std::string>& remedies) {
  std::vector<Alternative> found;
  for (unsigned value = 0; value <= kLargestTried; ++value) {
    if (const auto other = try_value(question, stats_with(actual), stats_with(value), value)) found.push_back(*other);
  }
  std::ranges::stable_sort(found, {},
                           [&](const Alternative& a) { return std::max(a.value, actual) - std::min(a.value, actual); });
  const auto describe = [&](const Alternative& other) {
    remedies.push_back(fmt::format("-XX:{}={} (it is {}) {}", flag, other.value, actual, question.otherwise) +
                       (other.parts_earlier
                            ? fmt::format(", given the same samples; but it decides otherwise from collection {} on.",
                                          *other.parts_earlier)
                            : ", and decided as this run did until then."));
  };
  if (found.empty())
    return remedies.push_back(fmt::format("No {} from 0 to {} would have decided otherwise.", flag, kLargestTried));
  describe(found.front());
  const auto same_past = std::ranges::find_if(found, [](const Alternative& other) { return !other.parts_earlier; });
  if (same_past != found.begin() && same_past != found.end()) describe(*same_past);
}

}  // namespace

std::vector<std::string> remedies_in_average(Rule rule, const CsvRow& run, std::span<const CsvRow> collections) {
  const CollectorKind collector = collector_of(run);
  const std::optional<Question> question = question_behind(rule, collector, collections);
  if (!question) return {};
  const auto weight = static_cast<unsigned>(run.whole("promotion_weight"));
  const auto padding = static_cast<unsigned>(run.whole("promoted_padding"));
  std::vector<std::string> remedies;
  add_nearest(
      *question, flag_of(weight_flag(collector)).name, weight, [&](unsigned value) { return GCStats(value, padding); },
      remedies);
  add_nearest(
      *question, flag_of(&Flags::promoted_padding).name, padding,
      [&](unsigned value) { return GCStats(weight, value); }, remedies);
  return remedies;
}

}  // namespace gcsim
