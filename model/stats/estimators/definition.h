#pragma once

// What an estimator's file includes.

#include <concepts>
#include <string_view>
#include <type_traits>

#include "model/stats/collection_outcome.h"
#include "model/stats/estimator.h"

namespace gcsim {

template <class T, class Input>
concept EstimatesAfter = requires(T estimator, Input input) {
  { estimator.estimate_after(input) } -> std::same_as<PromotionEstimate>;
};

// `kParameters`, an array of EstimatorParameter, may be left out.
template <class T>
concept PromotionEstimator = std::copy_constructible<T> && std::constructible_from<T, const EstimatorSettings&> &&
    (EstimatesAfter<T, PromotionSample> || EstimatesAfter<T, CollectionOutcome>)&&requires {
  { T::kName } -> std::convertible_to<std::string_view>;
  { T::kHelp } -> std::convertible_to<std::string_view>;
};

template <class T>
EstimatorSpec spec_of() {
  static_assert(PromotionEstimator<T>);
  EstimatorSpec spec{.name = T::kName, .help = T::kHelp, .takes_outcomes = !EstimatesAfter<T, PromotionSample>};
  if constexpr (requires { T::kParameters; }) spec.parameters = T::kParameters;
  spec.make = [](const EstimatorSettings& settings) -> Estimator {
    using Input = std::conditional_t<EstimatesAfter<T, PromotionSample>, PromotionSample, CollectionOutcome>;
    return EstimatorOf<Input>(
        [estimator = T(settings)](Input input) mutable { return estimator.estimate_after(input); });
  };
  return spec;
}

}  // namespace gcsim
