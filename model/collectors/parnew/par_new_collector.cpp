#include "model/collectors/parnew/par_new_collector.h"

#include <optional>
#include <vector>

#include "model/spaces/plab.h"

namespace gcsim {
namespace {

// What is left in them at the end stays used until a full collection. Models TenuredGeneration::par_promote.
class TenuredBuffers final : public PromotionBuffers {
 public:
  TenuredBuffers(OldGeneration& old, unsigned workers) : old_(old), buffers_(workers) {}

  std::optional<Address> promote_for(Runtime& runtime, unsigned worker, Words size) override {
    CopyBuffer& buffer = buffers_[worker];
    if (const std::optional<Address> address = buffer.allocate(size)) return address;
    const Words buffer_size = runtime.flags().old_plab_size;
    if (size * 100 < buffer_size * runtime.flags().parallel_gc_buffer_waste_pct) {
      if (const std::optional<Address> start = old_.promote(runtime, buffer_size)) {
        buffer = CopyBuffer(*start, buffer_size);
        if (const std::optional<Address> address = buffer.allocate(size)) return address;
      }
    }
    return old_.promote(runtime, size);
  }

 private:
  OldGeneration& old_;
  std::vector<CopyBuffer> buffers_;
};

}  // namespace

ParNewCollector::ParNewCollector(const JvmConfig& config) : SerialCollector(config), young_(config) {
  young_references = ParNew::make_reference_processor(config.flags);
}

Words ParNewCollector::scavenge(Runtime& runtime, CollectionRecord& record) {
  TenuredBuffers buffers(old(), runtime.flags().parallel_gc_threads);
  return young_.scavenge(runtime, record, old(), buffers, young_references, tenuring_threshold);
}

}  // namespace gcsim
