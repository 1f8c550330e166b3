#include "model/stats/gc_stats.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include "model/stats/collection_outcome.h"

namespace gcsim {
namespace {

[[noreturn]] void reject_estimate(const EstimatorSpec& spec, float bytes, float sample) {
  throw std::logic_error(fmt::format("the estimator {} gave {} after a sample of {} bytes; expected a finite size",
                                     spec.name, bytes, sample));
}

}  // namespace

GCStats::GCStats(const EstimatorSettings& settings) : spec_(&settings.spec()), estimator_(spec_->make(settings)) {}

void GCStats::sample(PromotionSample promoted) {
  if (auto* const estimate = std::get_if<EstimatorOf<PromotionSample>>(&estimator_)) {
    accept((*estimate)(promoted), promoted.bytes);
  }
}

void GCStats::observe(const CollectionOutcome& outcome) {
  if (auto* const estimate = std::get_if<EstimatorOf<CollectionOutcome>>(&estimator_)) {
    accept((*estimate)(outcome), static_cast<float>(excess(outcome.old_after, outcome.old_before).count));
  }
}

void GCStats::accept(const PromotionEstimate& given, float promoted) {
  const auto checked = [&](float bytes) {
    if (!std::isfinite(bytes)) reject_estimate(*spec_, bytes, promoted);
    return std::max(bytes, 0.0F);  // A trend may point below nothing.
  };
  estimate_ = {checked(given.average), checked(given.deviation), checked(given.padded_average)};
}

}  // namespace gcsim
