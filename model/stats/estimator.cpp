#include "model/stats/estimator.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

namespace gcsim {

double EstimatorParameter::value_in(const GivenParameters& given) const {
  const auto found = given.find(name);
  return found == given.end() ? by_default : found->second;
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
  if (parameter.name == kPadding.name) return padding_;
  return parameter.value_in(given_);
}

const EstimatorSpec* find_estimator(std::string_view name) {
  const auto found = std::ranges::find(estimators(), name, &EstimatorSpec::name);
  return found == estimators().end() ? nullptr : &*found;
}

}  // namespace gcsim
