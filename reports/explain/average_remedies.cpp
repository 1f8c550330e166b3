#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>

#include "model/flags/estimator_flags.h"
#include "model/input_error.h"
#include "reports/explain/remedies.h"
#include "reports/statistics/consultation.h"
#include "reports/tables/runs_view.h"

namespace gcsim {
namespace {

// One of the answers at the last of some collections, and what another answer would have meant.
struct Decision {
  CollectorKind collector;
  std::span<const CsvRow> rows;
  std::vector<Questions> questions;
  bool Answers::*answer;
  std::string otherwise;
};

std::optional<Decision> decision_behind(Rule rule, CollectorKind collector, std::span<const CsvRow> rows) {
  const bool asked_afterwards = rule == Rule::average_exceeds_free || rule == Rule::heap_tight;
  if (asked_afterwards || rule == Rule::promotion_failed) rows = rows.first(rows.size() - 1);
  if (rows.empty() || rule == Rule::to_space_occupied) return std::nullopt;
  Decision decision{collector, rows, {}, &Answers::objects_afterwards, "would not have called for a full collection"};
  for (const CsvRow& row : rows) decision.questions.push_back(questions_at(collector, row));
  if (asked_afterwards) return decision;

  const std::optional<PromotionAttempt>& attempt = decision.questions.back().attempt;
  if (!attempt) return std::nullopt;
  decision.answer = &Answers::refuses;
  decision.otherwise = attempt->refused ? "would have let a young collection run"
                                        : fmt::format("would have refused young collection {}", rows.back().text("gc"));
  return decision;
}

// The run's flags, if this gcsim's estimator of that name makes of the samples what the run's did.
std::optional<Flags> flags_that_repeat(const Decision& decision, const CsvRow& run) {
  Flags flags = weight_and_padding_of(run);
  if (estimator_in(run) == kHotSpotEstimator) return flags;
  try {
    choose_estimator(flags, estimator_in(run));
  } catch (const InputError&) {
    return std::nullopt;
  }
  GCStats stats(flags, decision.collector);
  for (std::size_t i = 0; i < decision.rows.size(); ++i) {
    consult(decision.collector, stats, decision.questions[i]);
    if (stats.padded_average_promoted_in_bytes().count != decision.rows[i].whole("padded_avg_promoted_bytes")) {
      return std::nullopt;
    }
  }
  return flags;
}

// An option under which the decision goes the other way.
struct Alternative {
  std::string option;
  std::optional<std::uint64_t> parts_earlier;  // The first collection before that it decides differently too.
};

class Trials {
 public:
  Trials(const Decision& decision, Flags actual) : decision_(decision), actual_(std::move(actual)) {
    GCStats stats(actual_, decision.collector);
    for (const Questions& each : decision.questions) given_.push_back(consult(decision.collector, stats, each));
  }

  [[nodiscard]] std::optional<Alternative> of(const FlagSpec& flag, const std::string& value) const {
    Flags flags = actual_;
    flag.set(flags, value);
    GCStats stats(flags, decision_.collector);
    Alternative alternative{fmt::format("{} (it is {})", flag.option(value), flag.text_in(actual_))};
    for (std::size_t i = 0; i + 1 < given_.size(); ++i) {
      const bool differs = consult(decision_.collector, stats, decision_.questions[i]) != given_[i];
      if (differs && !alternative.parts_earlier) alternative.parts_earlier = decision_.rows[i].whole("gc");
    }
    const Answers last = consult(decision_.collector, stats, decision_.questions.back());
    return last.*decision_.answer != given_.back().*decision_.answer ? std::optional{alternative} : std::nullopt;
  }

  [[nodiscard]] std::string describe(const Alternative& other) const {
    return fmt::format("{} {}", other.option, decision_.otherwise) +
           (other.parts_earlier
                ? fmt::format(", given the same samples; but it decides otherwise from collection {} on.",
                              *other.parts_earlier)
                : ", and decided as this run did until then.");
  }

 private:
  const Decision& decision_;
  Flags actual_;
  std::vector<Answers> given_;
};

// Whole numbers are tried one by one up to 100, or twice the actual value. A longer range is tried in 100 steps.
std::vector<double> values_to_try(const FlagSpec& flag, double actual) {
  constexpr double kSteps = 100;
  const auto least = static_cast<double>(flag.range.min);
  const double span =
      std::min(static_cast<double>(flag.range.max) - least, std::max(kSteps - least, 2 * actual - least));
  const bool whole = flag.type() != FlagType::decimal;
  const int steps = static_cast<int>(whole && span <= 2 * kSteps ? span : kSteps);
  std::vector<double> values{least};
  for (int i = 1; i <= steps; ++i) {
    const double value = least + span * i / steps;
    values.push_back(whole ? std::round(value) : value);
  }
  return values;
}

// The nearest value, and if that changes the past too, also the nearest that does not.
void add_nearest(const Trials& trials, const FlagSpec& flag, double actual, std::vector<std::string>& remedies) {
  std::vector<double> values = values_to_try(flag, actual);
  const bool tries_all =
      flag.type() != FlagType::decimal && values.back() - values.front() < static_cast<double>(values.size());
  const std::string none =
      fmt::format("No {}{} from {} to {} would have decided otherwise.", flag.name,
                  tries_all ? "" : fmt::format(" of {}", values.size()), values.front(), values.back());
  std::ranges::stable_sort(values, {}, [&](double value) { return std::abs(value - actual); });
  bool found = false;
  for (const double value : values) {
    const std::optional<Alternative> other = trials.of(flag, fmt::format("{:.15g}", value));
    if (!other) continue;
    if (!found || !other->parts_earlier) remedies.push_back(trials.describe(*other));
    if (!other->parts_earlier) return;
    found = true;
  }
  if (!found) remedies.push_back(none);
}

}  // namespace

std::vector<std::string> remedies_in_average(Rule rule, const CsvRow& run, std::span<const CsvRow> collections) {
  const CollectorKind collector = collector_of(run);
  const std::optional<Decision> decision = decision_behind(rule, collector, collections);
  if (!decision) return {};
  const std::optional<Flags> flags = flags_that_repeat(*decision, run);
  if (!flags) return {fmt::format("Only the gcsim that made this run can try other values of {}.", estimator_in(run))};

  const Trials trials(*decision, *flags);
  const EstimatorSpec& estimator = estimator_of(*flags);
  const EstimatorSettings actual(estimator, *flags, (*flags).*weight_flag(collector));
  std::vector<std::string> remedies;
  for (const EstimatorParameter& each : estimator.parameters) {
    add_nearest(trials, flag_of(each, collector), actual.number(each), remedies);
  }
  if (estimator.name == kHotSpotEstimator) return remedies;
  const auto hotspot = trials.of(flag_of(&Flags::promotion_estimator), std::string(kHotSpotEstimator));
  remedies.push_back(hotspot ? trials.describe(*hotspot) : "HotSpot's estimator would have decided the same.");
  return remedies;
}

}  // namespace gcsim
