#pragma once

// What an estimator's file includes.

#include <concepts>
#include <string_view>

#include "model/stats/estimator.h"

namespace gcsim {

// `kParameters`, an array of EstimatorParameter, may be left out.
template <class T>
concept PromotionEstimator = std::copy_constructible<T> && std::constructible_from<T, const EstimatorSettings&> &&
    requires(T estimator, PromotionSample sample) {
  { T::kName } -> std::convertible_to<std::string_view>;
  { T::kHelp } -> std::convertible_to<std::string_view>;
  { estimator.estimate_after(sample) } -> std::same_as<PromotionEstimate>;
};

template <class T>
EstimatorSpec spec_of() {
  static_assert(PromotionEstimator<T>);
  EstimatorSpec spec{.name = T::kName, .help = T::kHelp};
  if constexpr (requires { T::kParameters; }) spec.parameters = T::kParameters;
  spec.make = [](const EstimatorSettings& settings) -> Estimator {
    return [estimator = T(settings)](PromotionSample sample) mutable { return estimator.estimate_after(sample); };
  };
  return spec;
}

}  // namespace gcsim
