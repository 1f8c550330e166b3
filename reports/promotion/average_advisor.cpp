#include "reports/promotion/average_advisor.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/collectors/generational/rules.h"
#include "model/config/estimator_flags.h"
#include "reports/promotion/average_replay.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

// One parameter of the run's estimator.
struct Parameter {
  const FlagSpec& flag;
  std::vector<double> values;  // To try, the nearest to the actual one first.
  std::string range;           // " from 0 to 100"
};

// Whole numbers are tried one by one up to 100, or twice the actual value. A longer range is tried in 100 steps.
Parameter parameter_of(const FlagSpec& flag, double actual) {
  constexpr double kSteps = 100;
  const auto least = static_cast<double>(flag.range.min);
  const double span =
      std::min(static_cast<double>(flag.range.max) - least, std::max(kSteps - least, 2 * actual - least));
  const bool whole = flag.type() != FlagType::decimal;
  const bool tries_all = whole && span <= 2 * kSteps;
  const int steps = static_cast<int>(tries_all ? span : kSteps);
  std::vector<double> values{least};
  for (int i = 1; i <= steps; ++i) {
    const double value = least + span * i / steps;
    values.push_back(whole ? std::round(value) : value);
  }
  std::string range =
      fmt::format("{} from {} to {}", tries_all ? "" : fmt::format(" of {}", values.size()), least, values.back());
  std::ranges::stable_sort(values, {}, [&](double value) { return std::abs(value - actual); });
  return {flag, std::move(values), std::move(range)};
}

std::vector<Parameter> parameters_of(const Flags& flags, CollectorKind collector) {
  const EstimatorSpec& estimator = estimator_of(flags);
  const EstimatorSettings actual = estimator_settings(flags, collector->promotion_weight);
  std::vector<Parameter> parameters;
  parameters.reserve(estimator.parameters.size());
  for (const EstimatorParameter& each : estimator.parameters) {
    parameters.push_back(parameter_of(flag_of(each, collector), actual.number(each)));
  }
  return parameters;
}

std::string spell(double value) { return fmt::format("{:.15g}", value); }

std::string option_beside_actual(const AverageReplay& replay, const FlagSpec& flag, const std::string& value) {
  return fmt::format("{} (it is {})", flag.option(value), flag.text_in(replay.actual()));
}

// An option under which one decision goes the other way.
struct Alternative {
  std::string sentence;
  bool parts_earlier;
};

std::optional<Alternative> alternative(const ExplainedRun& run, const AverageReplay& replay,
                                       const AverageDecision& decision, const FlagSpec& flag,
                                       const std::string& value) {
  const std::vector<AverageStep> steps = replay.with(flag, value, decision.index + 1);
  const bool given = replay.given()[decision.index].decisions.*decision.which;
  if (steps.back().decisions.*decision.which == given) return std::nullopt;
  const auto gc = [&](std::size_t index) { return run.collections[index].get(kCollections.gc); };
  const std::string otherwise = decision.which != &PolicyDecisions::refuses
                                    ? "would not have called for a full collection"
                                : given ? "would have let a young collection run"
                                        : fmt::format("would have refused young collection {}", gc(decision.index));
  const auto parting = static_cast<std::size_t>(
      std::ranges::mismatch(steps, replay.given(), {}, &AverageStep::decisions, &AverageStep::decisions).in1 -
      steps.begin());
  const bool parts_earlier = parting < decision.index;
  return Alternative{
      fmt::format(
          "{} {}{}", option_beside_actual(replay, flag, value), otherwise,
          parts_earlier
              ? fmt::format(", given the same samples; but it decides otherwise from collection {} on.", gc(parting))
              : ", and decided as this run did until then."),
      parts_earlier};
}

// How a value fares at the decisions that forced some full collections.
struct ValueScore {
  std::ptrdiff_t avoided = 0;  // With room to spare, and less those that it would force elsewhere.
  double padded = 0;           // The sum at those decisions.
  bool changes_any = false;

  [[nodiscard]] bool beats(const ValueScore& other) const {
    return avoided != other.avoided ? avoided > other.avoided : padded < other.padded;
  }
};

// Young collections that run again fill the old generation, so an average that only just fits is soon refused too.
ValueScore score_value(const AverageReplay& replay, std::span<const AverageStep> steps,
                       std::span<const AverageDecision> decisions) {
  constexpr double kUsableRoom = 0.85;
  ValueScore result;
  for (const AverageDecision& each : decisions) {
    const std::size_t sampled = each.which == &PolicyDecisions::refuses && each.index > 0 ? each.index - 1 : each.index;
    const auto padded = static_cast<double>(steps[sampled].padded_after.count);
    result.padded += padded;
    if (steps[each.index].decisions.*each.which) continue;
    result.changes_any = true;
    if (padded <= kUsableRoom * as_number(replay.room_at(each))) ++result.avoided;
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto is_added = [&](bool PolicyDecisions::*which) {
      return steps[i].decisions.*which && !(replay.given()[i].decisions.*which);
    };
    if (is_added(&PolicyDecisions::refuses) || is_added(&PolicyDecisions::calls_for_full)) --result.avoided;
  }
  return result;
}

// For each parameter of the run's estimator, the nearest value under which it would have decided otherwise.
PolicyAdvisor::Alternatives remedies_in_average(const ExplainedRun& run, const AverageReplay& replay,
                                                std::size_t collection) {
  if (const EstimatorSpec& estimator = estimator_of(replay.actual()); estimator.takes_outcomes) {
    return {{},
            fmt::format("{} reads more than the tables hold, so only another run can show what other values decide.",
                        estimator.name)};
  }
  if (!replay.is_faithful() && !replay.is_of_hotspot()) {
    return {{}, fmt::format("Only the gcsim that made this run can try other values of {}.", estimator_in(run.row))};
  }
  const std::optional<AverageDecision> decision = replay.decision_behind(collection);
  if (!decision) return {};

  std::vector<std::string> remedies;
  Sentences notes;
  for (const auto& [flag, values, range] : parameters_of(replay.actual(), run.collector)) {
    if (!replay.can_try(flag, *decision)) continue;
    // The nearest value, and if that changes the past too, also the nearest that does not.
    bool found = false;
    for (const double value : values) {
      const std::optional<Alternative> other = alternative(run, replay, *decision, flag, spell(value));
      if (!other) continue;
      if (!std::exchange(found, true) || !other->parts_earlier) remedies.push_back(other->sentence);
      if (!other->parts_earlier) break;
    }
    if (!found) notes.push_back(fmt::format("No {}{} would have decided otherwise.", flag.name, range));
  }
  if (!replay.is_of_hotspot()) {
    const auto hotspot =
        alternative(run, replay, *decision, flag_of(&Flags::promotion_estimator), std::string(kHotSpotEstimator));
    (hotspot ? remedies : notes)
        .push_back(hotspot ? hotspot->sentence : "HotSpot's estimator would have decided the same.");
  }
  if ((!remedies.empty() || !notes.empty()) && run.collector->weights_other_averages && replay.is_faithful()) {
    notes.push_back(
        fmt::format("Those values are tried on this run's samples. They also move {}, which only another run can show.",
                    run.collector->has_concurrent_cycles ? "the start of cycles" : "the adaptive sizes"));
  }
  return {std::move(remedies), fmt::to_string(fmt::join(notes, " "))};
}

bool has_average(const ExplainedRun& run) { return run.collector->promotion_policy != nullptr; }

}  // namespace

// The average as the collection before left it is the one that was asked.
std::string AverageAdvisor::describe_operands(const ExplainedRun& run, std::size_t collection) const {
  const CollectionRow& row = run.collections[collection];
  if (!quotes_average(rule_of(row)) || !operands_of(row)[operand::kPaddedAvgPromoted] || collection == 0) return "";
  if (estimator_in(run.row) != kHotSpotEstimator) {
    return wrapped(fmt::format("The padded average came from {}, which no real JVM has.", estimator_in(run.row)));
  }
  const std::optional<Bytes> average = run.collections[collection - 1][kCollections.avg_promoted];
  const std::optional<Bytes> deviation = run.collections[collection - 1][kCollections.promoted_deviation];
  if (!average || !deviation) return "";
  return fmt::format("The padded average was a mean of {} plus {} deviations of {}.\n", readable_bytes(*average),
                     run.row.get(kRuns.promoted_padding), readable_bytes(*deviation));
}

PolicyAdvisor::Alternatives AverageAdvisor::alternatives_at(const ExplainedRun& run, std::size_t collection) const {
  return has_average(run) ? remedies_in_average(run, AverageReplay(run), collection) : Alternatives{};
}

std::vector<std::string> AverageAdvisor::diagnose_forced(const ExplainedRun& run, std::size_t count) const {
  if (count < kLockInLength || !run.row.locked_in()) return {};
  return {"That is a lock-in: full collections do little to lower the average, so one follows another."};
}

std::vector<std::string> AverageAdvisor::advise_on_overfull(const ExplainedRun& run) const {
  if (!has_average(run)) return {};
  return {"No weight helps."};
}

std::vector<std::string> AverageAdvisor::advise_on_forced(const ExplainedRun& run,
                                                          std::span<const std::size_t> forced) const {
  if (!has_average(run)) return {};
  const AverageReplay replay(run);
  std::vector<AverageDecision> decisions;
  for (const std::size_t index : forced) {
    if (const std::optional<AverageDecision> decision = replay.decision_behind(index)) decisions.push_back(*decision);
  }
  if (2 * decisions.size() <= forced.size()) {
    return {
        "gcsim cannot repeat that average from these figures, so it cannot tell whether other settings of it help."};
  }

  std::vector<std::string> helpful;
  std::vector<Remedy> remedies;
  std::vector<std::string> useless;
  for (const auto& [flag, values, range] : parameters_of(replay.actual(), run.collector)) {
    if (!replay.can_try(flag, decisions.back())) continue;
    ValueScore best;
    double best_value = 0;
    bool changes_any = false;
    for (const double value : values) {
      const ValueScore tried = score_value(replay, replay.with(flag, spell(value), replay.given().size()), decisions);
      changes_any = changes_any || tried.changes_any;
      if (!tried.beats(best)) continue;
      best = tried;
      best_value = value;
    }
    // Between the two, a run with that value has other samples soon, and only it can tell.
    if (2 * static_cast<std::size_t>(best.avoided) > forced.size()) {
      helpful.push_back(
          fmt::format("{} would have avoided {}", option_beside_actual(replay, flag, spell(best_value)), best.avoided));
      remedies.push_back(remedy::options(flag.option(spell(best_value))));
    } else if (!changes_any) {
      useless.emplace_back(&flag == &flag_of(run.collector->promotion_weight) ? "weight" : flag.name);
    }
  }
  std::vector<std::string> said;
  if (!helpful.empty()) {
    said.push_back(
        run.tried(fmt::format("Or lower the average, at more risk of a promotion failure: on this run's samples, {}.",
                              readable_list(helpful)),
                  remedies));
  }
  if (!useless.empty()) {
    said.push_back(fmt::format("No {} helps: on this run's samples, every value decides the same.",
                               fmt::join(useless, " helps, and no ")));
  }
  return said;
}

}  // namespace gcsim
