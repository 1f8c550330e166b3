#include "model/stats/gc_stats.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

namespace gcsim {
namespace {

[[noreturn]] void reject_estimate(const EstimatorSpec& spec, float bytes, float sample) {
  throw std::logic_error(fmt::format("the estimator {} gave {} after a sample of {} bytes; expected a finite size",
                                     spec.name, bytes, sample));
}

}  // namespace

GCStats::GCStats(const EstimatorSettings& settings) : spec_(&settings.spec()), estimator_(spec_->make(settings)) {}

void GCStats::sample(PromotionSample promoted) {
  const auto checked = [&](float bytes) {
    if (!std::isfinite(bytes)) reject_estimate(*spec_, bytes, promoted.bytes);
    return std::max(bytes, 0.0F);  // A trend may point below nothing.
  };
  const PromotionEstimate given = estimator_(promoted);
  estimate_ = {checked(given.average), checked(given.deviation), checked(given.padded_average)};
}

}  // namespace gcsim
