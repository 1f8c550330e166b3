#include "model/stats/gc_stats.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

namespace gcsim {

GCStats::GCStats(const EstimatorSettings& settings) : spec_(&settings.spec()), estimator_(spec_->make(settings)) {}

void GCStats::sample(PromotionSample promoted) {
  estimate_ = estimator_(promoted);
  for (float* const bytes : {&estimate_.average, &estimate_.deviation, &estimate_.padded_average}) {
    if (!std::isfinite(*bytes)) {
      throw std::logic_error(fmt::format("the estimator {} gave {} after a sample of {} bytes; expected a finite size",
                                         spec_->name, *bytes, promoted.bytes));
    }
    *bytes = std::max(*bytes, 0.0F);  // A trend may point below nothing.
  }
}

}  // namespace gcsim
