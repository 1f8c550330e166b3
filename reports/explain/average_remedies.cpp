#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/flags/estimator_flags.h"
#include "model/input_error.h"
#include "reports/explain/remedies.h"
#include "reports/readable.h"
#include "reports/statistics/consultation.h"
#include "reports/tables/runs_view.h"

namespace gcsim {
namespace {

// One of the answers at one collection.
struct Decision {
  std::size_t index;
  bool Answers::*answer;
};

// What an average makes of the run's samples, at each collection.
struct Step {
  Answers answers;
  Bytes padded_after;
};

// The run's samples and questions, to be put to other averages.
class Replay {
 public:
  explicit Replay(const ExplainedRun& run) : run_(run), actual_(weight_and_padding_of(run.row)) {
    try {
      if (!is_of_hotspot()) choose_estimator(actual_, estimator_in(run.row));
    } catch (const InputError&) {
      return;
    }
    for (const CsvRow& row : run.collections) questions_.push_back(questions_at(run.row, row));
    given_ = under(actual_, questions_.size());
    is_faithful_ = repeats_the_run();
    const auto lacks_average = [](const CsvRow& row) { return !known(row, "padded_avg_promoted_bytes"); };
    history_end_ =
        static_cast<std::size_t>(std::ranges::find_if(run.collections, lacks_average) - run.collections.begin());
  }

  [[nodiscard]] bool is_of_hotspot() const { return estimator_in(run_.row) == kHotSpotEstimator; }
  [[nodiscard]] bool is_faithful() const { return is_faithful_; }
  [[nodiscard]] const Flags& actual() const { return actual_; }
  [[nodiscard]] std::span<const Step> given() const { return given_; }

  // The decision that led to this collection, if the average had a say in it and the replay repeats it.
  [[nodiscard]] std::optional<Decision> decision_behind(std::size_t index) const {
    const Rule rule = rule_of(run_.collections[index]).rule;
    const bool asked_afterwards = rule == Rule::average_exceeds_free || rule == Rule::heap_tight;
    if (!is_faithful_ || rule == Rule::to_space_occupied) return std::nullopt;
    if ((asked_afterwards || rule == Rule::promotion_failed) && index-- == 0) return std::nullopt;
    const std::size_t last_sampled = asked_afterwards || index == 0 ? index : index - 1;
    if (!known(run_.collections[last_sampled], "padded_avg_promoted_bytes")) return std::nullopt;
    const Answers& answers = given_[index].answers;
    if (asked_afterwards) {
      return answers.objects_afterwards ? std::optional{Decision{index, &Answers::objects_afterwards}} : std::nullopt;
    }
    const std::optional<PromotionAttempt>& attempt = questions_[index].attempt;
    return attempt && attempt->refused == answers.refuses ? std::optional{Decision{index, &Answers::refuses}}
                                                          : std::nullopt;
  }

  [[nodiscard]] Bytes room_at(const Decision& decision) const {
    const Questions& asked = questions_[decision.index];
    if (decision.answer == &Answers::refuses) return asked.attempt->old_room;
    return asked.tight_heap ? asked.tight_heap->old_available : asked.old_free_after.value_or(Bytes{});
  }

  // Another weight would have made another average of the samples that a log lacks. The padding has no memory.
  [[nodiscard]] bool can_try(const FlagSpec& flag, const Decision& last) const {
    return last.index < history_end_ || &flag == &flag_of(&Flags::promoted_padding);
  }

  [[nodiscard]] std::vector<Step> with(const FlagSpec& flag, const std::string& value, std::size_t count) const {
    Flags flags = actual_;
    flag.set(flags, value);
    return under(flags, count);
  }

 private:
  [[nodiscard]] std::vector<Step> under(const Flags& flags, std::size_t count) const {
    GCStats stats(flags, run_.collector);
    std::vector<Step> steps(count);
    for (std::size_t i = 0; i < count; ++i) {
      steps[i].answers = consult(run_.collector, stats, questions_[i]);
      steps[i].padded_after = stats.padded_average_promoted_in_bytes();
    }
    return steps;
  }

  // It must give the table's averages. And rules that often call for a full collection where the JVM ran none are not
  // that JVM's, though a log's rounded sizes may tip a decision now and then.
  [[nodiscard]] bool repeats_the_run() const {
    const std::span<const CsvRow> rows = run_.collections;
    std::size_t borne_out = 0;
    std::size_t belied = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::optional<double> padded = known(rows[i], "padded_avg_promoted_bytes");
      if (!padded) continue;
      if (*padded != static_cast<double>(given_[i].padded_after.count)) return false;
      if (given_[i].answers.refuses) ++(is_full(rows[i]) ? borne_out : belied);
      if (given_[i].answers.objects_afterwards && !is_full(rows[i]) && i + 1 < rows.size()) {
        ++(rule_of(rows[i + 1]).rule == Rule::scavenge_skipped || !is_full(rows[i + 1]) ? belied : borne_out);
      }
    }
    return belied <= 1 + borne_out / 10;
  }

  const ExplainedRun& run_;
  Flags actual_;
  std::vector<Questions> questions_;
  std::vector<Step> given_;
  bool is_faithful_ = false;
  std::size_t history_end_ = 0;  // The first collection at which the average is not known.
};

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
  const EstimatorSettings actual(estimator, flags, flags.*weight_flag(collector));
  std::vector<Parameter> parameters;
  parameters.reserve(estimator.parameters.size());
  for (const EstimatorParameter& each : estimator.parameters) {
    parameters.push_back(parameter_of(flag_of(each, collector), actual.number(each)));
  }
  return parameters;
}

std::string spell(double value) { return fmt::format("{:.15g}", value); }

std::string option_beside_actual(const Replay& replay, const FlagSpec& flag, const std::string& value) {
  return fmt::format("{} (it is {})", flag.option(value), flag.text_in(replay.actual()));
}

// An option under which one decision goes the other way.
struct Alternative {
  std::string sentence;
  bool parts_earlier;
};

std::optional<Alternative> alternative(const ExplainedRun& run, const Replay& replay, const Decision& decision,
                                       const FlagSpec& flag, const std::string& value) {
  const std::vector<Step> steps = replay.with(flag, value, decision.index + 1);
  const bool given = replay.given()[decision.index].answers.*decision.answer;
  if (steps.back().answers.*decision.answer == given) return std::nullopt;
  const auto gc = [&](std::size_t index) { return run.collections[index].whole("gc"); };
  const std::string otherwise = decision.answer != &Answers::refuses ? "would not have called for a full collection"
                                : given                              ? "would have let a young collection run"
                                        : fmt::format("would have refused young collection {}", gc(decision.index));
  const auto parting = static_cast<std::size_t>(
      std::ranges::mismatch(steps, replay.given(), {}, &Step::answers, &Step::answers).in1 - steps.begin());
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
struct Score {
  std::ptrdiff_t avoided = 0;  // With room to spare, and less those that it would force elsewhere.
  double padded = 0;           // The sum at those decisions.
  bool changes_any = false;

  [[nodiscard]] bool beats(const Score& other) const {
    return avoided != other.avoided ? avoided > other.avoided : padded < other.padded;
  }
};

// Young collections that run again fill the old generation, so an average that only just fits is soon refused too.
Score score(const Replay& replay, std::span<const Step> steps, std::span<const Decision> decisions) {
  constexpr double kUsableRoom = 0.85;
  Score result;
  for (const Decision& each : decisions) {
    const std::size_t sampled = each.answer == &Answers::refuses && each.index > 0 ? each.index - 1 : each.index;
    const auto padded = static_cast<double>(steps[sampled].padded_after.count);
    result.padded += padded;
    if (steps[each.index].answers.*each.answer) continue;
    result.changes_any = true;
    if (padded <= kUsableRoom * static_cast<double>(replay.room_at(each).count)) ++result.avoided;
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto is_added = [&](bool Answers::*answer) {
      return steps[i].answers.*answer && !(replay.given()[i].answers.*answer);
    };
    if (is_added(&Answers::refuses) || is_added(&Answers::objects_afterwards)) --result.avoided;
  }
  return result;
}

}  // namespace

std::vector<std::string> remedies_in_average(const ExplainedRun& run, std::size_t collection) {
  const Replay replay(run);
  if (!replay.is_faithful() && !replay.is_of_hotspot()) {
    return {fmt::format("Only the gcsim that made this run can try other values of {}.", estimator_in(run.row))};
  }
  const std::optional<Decision> decision = replay.decision_behind(collection);
  if (!decision) return {};

  std::vector<std::string> remedies;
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
    if (!found) remedies.push_back(fmt::format("No {}{} would have decided otherwise.", flag.name, range));
  }
  if (replay.is_of_hotspot()) return remedies;
  const auto hotspot =
      alternative(run, replay, *decision, flag_of(&Flags::promotion_estimator), std::string(kHotSpotEstimator));
  remedies.push_back(hotspot ? hotspot->sentence : "HotSpot's estimator would have decided the same.");
  return remedies;
}

std::vector<std::string> cures_in_average(const ExplainedRun& run, std::span<const std::size_t> forced) {
  const Replay replay(run);
  std::vector<Decision> decisions;
  for (const std::size_t index : forced) {
    if (const std::optional<Decision> decision = replay.decision_behind(index)) decisions.push_back(*decision);
  }
  if (2 * decisions.size() <= forced.size()) {
    return {
        "gcsim cannot repeat that average from these figures, so it cannot tell whether other settings of it help."};
  }

  std::vector<std::string> helpful;
  std::vector<std::string> useless;
  for (const auto& [flag, values, range] : parameters_of(replay.actual(), run.collector)) {
    if (!replay.can_try(flag, decisions.back())) continue;
    Score best;
    double best_value = 0;
    bool changes_any = false;
    for (const double value : values) {
      const Score tried = score(replay, replay.with(flag, spell(value), replay.given().size()), decisions);
      changes_any = changes_any || tried.changes_any;
      if (!tried.beats(best)) continue;
      best = tried;
      best_value = value;
    }
    // Between the two, a run with that value has other samples soon, and only it can tell.
    if (2 * static_cast<std::size_t>(best.avoided) > forced.size()) {
      helpful.push_back(
          fmt::format("{} would have avoided {}", option_beside_actual(replay, flag, spell(best_value)), best.avoided));
    } else if (!changes_any) {
      useless.emplace_back(&flag == &flag_of(weight_flag(run.collector)) ? "weight" : flag.name);
    }
  }
  std::vector<std::string> said;
  if (!helpful.empty()) {
    said.push_back(fmt::format("Or lower the average, at more risk of a promotion failure: on this run's samples, {}.",
                               readable_list(helpful)));
  }
  if (!useless.empty()) {
    said.push_back(fmt::format("No {} helps: on this run's samples, every value decides the same.",
                               fmt::join(useless, " helps, and no ")));
  }
  return said;
}

}  // namespace gcsim
