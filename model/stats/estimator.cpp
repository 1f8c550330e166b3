#include "model/stats/estimator.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "model/config/flags.h"

namespace gcsim {

double EstimatorParameter::value_in(const Flags& flags) const {
  const auto given = flags.estimator_parameters.find(name);
  return given == flags.estimator_parameters.end() ? by_default : given->second;
}

bool EstimatorSpec::reads(std::string_view parameter) const {
  return std::ranges::count(parameters, parameter, &EstimatorParameter::name) > 0;
}

double EstimatorSettings::number(const EstimatorParameter& parameter) const {
  if (!spec_.reads(parameter.name)) {
    throw std::logic_error(
        fmt::format("the estimator {} reads {}, which is not among its kParameters", spec_.name, parameter.name));
  }
  if (parameter.name == kWeight.name) return weight_;
  if (parameter.name == kPadding.name) return flags_.promoted_padding;
  return parameter.value_in(flags_);
}

const EstimatorSpec* find_estimator(std::string_view name) {
  const auto found = std::ranges::find(estimators(), name, &EstimatorSpec::name);
  return found == estimators().end() ? nullptr : &*found;
}

const EstimatorSpec& estimator_of(const Flags& flags) {
  if (const EstimatorSpec* const spec = find_estimator(flags.promotion_estimator)) return *spec;
  throw std::logic_error(fmt::format("no estimator is registered as {}", flags.promotion_estimator));
}

}  // namespace gcsim
