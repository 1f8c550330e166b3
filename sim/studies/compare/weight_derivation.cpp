#include "sim/studies/compare/weight_derivation.h"

#include "model/config/estimator_flags.h"
#include "model/config/flag_readers.h"
#include "sim/studies/compare/other_cms_weight.h"

namespace gcsim {
namespace {

// Whether the weight reaches this JVM through nothing but decisions that its records show. Parallel's size policy sizes
// the survivor spaces by it, so that hardly two weights stay alike. Of any other collector nothing is known.
bool can_derive_other_weights(const JvmSetup& setup) {
  if (setup.collector->promotion_policy == nullptr || setup.has_part(part::kOwn)) return false;
  if (estimator_of(setup.flags).takes_outcomes) return false;
  return setup.has_part(part::kTenured | part::kCms) ||
         (setup.has_part(part::kScavenge) && !setup.has_part(part::kSizePolicy));
}

// Its own weight is cleared if others can be derived from it, and another collector's if it ignores that.
JvmConfig without_weights(JvmConfig config) {
  for (const CollectorKind collector : collectors()) {
    const auto weight = collector->promotion_weight;
    if (weight == nullptr) continue;
    const bool is_own = weight == config.collector->promotion_weight;
    if (is_own ? can_derive_other_weights(config) : !collector_reads(config, flag_of(weight))) config.flags.*weight = 0;
  }
  return config;
}

std::unique_ptr<Deriver> make_weight_deriver(const JvmConfig& simulated, const JvmConfig& derived) {
  const auto weight = simulated.collector->promotion_weight;
  // They may differ only in a flag that both ignore.
  if (weight == nullptr || simulated.flags.*weight == derived.flags.*weight) return std::make_unique<Deriver>();
  if (simulated.has_part(part::kCms)) return std::make_unique<OtherCmsWeight>(simulated, derived);
  return std::make_unique<OtherWeight>(simulated, derived);
}

}  // namespace

Derivation weight_derivation() { return {without_weights, make_weight_deriver}; }

}  // namespace gcsim
