#include "model/config/estimator_flags.h"

#include <algorithm>
#include <deque>
#include <set>
#include <stdexcept>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/nearest_name.h"
#include "model/config/other_flags.h"

namespace gcsim {
namespace {

// Names go into options, cells and sweeps as they are, and only a flag's may begin with a capital.
bool is_name(std::string_view name, bool (*is_initial)(unsigned char)) {
  return !name.empty() && is_initial(name.front()) &&
         std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

void require(bool holds, const EstimatorSpec& estimator, std::string_view subject, std::string_view rule) {
  if (!holds) throw std::logic_error(fmt::format("the estimator {}: {} {}", estimator.name, subject, rule));
}

void check_registry() {
  std::set<std::string_view> taken{"PromotionEstimator", "Xmx", "Xms", "Xmn"};
  for (const FlagGroup& group : hotspot_flag_groups()) {
    for (const FlagSpec& flag : group.flags) taken.insert(flag.name);
  }
  for (const EstimatorSpec& spec : estimators()) {
    require(is_name(spec.name, absl::ascii_islower), spec, "its name", "must be one word that begins in lower case");
    require(taken.insert(spec.name).second, spec, "its name", "is registered twice");
    for (const EstimatorParameter& each : spec.parameters) {
      if (!is_own_flag(each)) continue;
      require(is_name(each.name, absl::ascii_isupper), spec, each.name, "must be one word that begins with a capital");
      require(taken.insert(each.name).second && !is_real_flag(each.name), spec, each.name,
              "is the name of another flag");
      require(each.by_default >= each.min && each.by_default <= static_cast<double>(each.max), spec, each.name,
              "has a default outside its range");
    }
  }
}

struct Rows {
  Rows() {
    check_registry();
    flags.push_back({.name = "PromotionEstimator",
                     .field = &Flags::promotion_estimator,
                     .readers = part::kWithPromotionAverage,
                     .help = "What estimates the next promotion. A real JVM has only `hotspot`."});
    for (const EstimatorSpec& spec : estimators()) {
      for (const EstimatorParameter& each : spec.parameters) {
        if (!is_own_flag(each)) continue;
        flags.push_back({.name = each.name,
                         .field = &each,
                         .range = {each.min, each.max},
                         .readers = part::kWithPromotionAverage,
                         .help = texts.emplace_back(fmt::format("Of `{}`. {}", spec.name, each.help))});
      }
    }
  }

  std::deque<std::string> texts;
  std::vector<FlagSpec> flags;
};

}  // namespace

std::span<const FlagSpec> estimator_flags() {
  static const Rows rows;
  return rows.flags;
}

std::vector<std::string_view> estimator_names() {
  std::vector<std::string_view> names(estimators().size());
  std::ranges::transform(estimators(), names.begin(), &EstimatorSpec::name);
  return names;
}

const EstimatorSpec& estimator_of(const Flags& flags) {
  if (const EstimatorSpec* const spec = find_estimator(flags.promotion_estimator)) return *spec;
  throw std::logic_error(fmt::format("no estimator is registered as {}", flags.promotion_estimator));
}

EstimatorSettings estimator_settings(const Flags& flags, unsigned Flags::*weight) {
  return {estimator_of(flags), flags.*weight, flags.promoted_padding, flags.estimator_parameters};
}

const FlagSpec& flag_of(const EstimatorParameter& parameter, CollectorKind collector) {
  return parameter.name == kWeight.name ? flag_of(collector->promotion_weight) : *find_flag(parameter.name);
}

bool estimator_ignores(const JvmSetup& setup, const FlagSpec& flag) {
  const EstimatorSpec& estimator = estimator_of(setup.flags);
  if (!setup.collector->weights_other_averages && flag.field == FlagField{setup.collector->promotion_weight}) {
    return !estimator.reads(kWeight.name);
  }
  const bool is_parameter = std::holds_alternative<const EstimatorParameter*>(flag.field) || flag.name == kPadding.name;
  return is_parameter && !estimator.reads(flag.name);
}

std::string spell_estimator(const Flags& flags) {
  std::string spelling(flags.promotion_estimator);
  for (const EstimatorParameter& each : estimator_of(flags).parameters) {
    if (is_own_flag(each)) spelling += fmt::format(" {}={}", each.name, find_flag(each.name)->text_in(flags));
  }
  return spelling;
}

void choose_estimator(Flags& flags, std::string_view spelling) {
  std::vector<std::string> words = absl::StrSplit(std::string(spelling), ' ', absl::SkipEmpty());
  if (words.empty()) words.emplace_back();
  std::vector<std::string_view> known;
  for (const std::string& word : words) {
    try {
      if (&word == &words.front()) {
        flag_of(&Flags::promotion_estimator).set(flags, word);
        for (const EstimatorParameter& each : estimator_of(flags).parameters) {
          if (is_own_flag(each)) known.push_back(each.name);
        }
        continue;
      }
      const std::string_view name = std::string_view(word).substr(0, word.find('='));
      if (std::ranges::count(known, name) == 0) {
        throw InputError(fmt::format("{} has no such parameter{}", words.front(), suggest_name(name, known)));
      }
      find_flag(name)->set(flags, std::string_view(word).substr(std::min(name.size() + 1, word.size())));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{:.60}: {}", word, error.what()));
    }
  }
}

}  // namespace gcsim
