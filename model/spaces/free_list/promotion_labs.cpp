#include "model/spaces/free_list/promotion_labs.h"

#include <algorithm>
#include <utility>

namespace gcsim {

PromotionLabs::PromotionLabs(const Flags& flags, unsigned workers)
    : resize_(flags.resize_old_plab),
      min_blocks_(flags.cms_old_plab_min),
      max_blocks_(flags.cms_old_plab_max),
      refills_(flags.cms_old_plab_num_refills),
      stocks_(workers * kDictionarySize.count),
      blocks_to_claim_(
          kDictionarySize.count,
          AdaptiveWeightedAverage(flags.old_plab_weight, static_cast<float>(flags.cms_par_promote_blocks_to_claim))) {}

std::optional<Words> PromotionLabs::allocate(FreeListSpace& space, unsigned worker, Words size) {
  if (size >= kDictionarySize) return space.allocate_from_dictionary(size);
  if (!has_in_stock(worker, size))
    space.claim_blocks(size, blocks_to_claim(size), stocks_[index_of(worker, size)].blocks);
  if (!has_in_stock(worker, size)) return std::nullopt;
  return take_from_stock(worker, size);
}

void PromotionLabs::retire(FreeListSpace& space) {
  for (Words size = kMinChunkSize; size < kDictionarySize; ++size.count) {
    std::uint64_t used = 0;
    std::uint64_t users = 0;
    for (std::size_t i = size.count; i < stocks_.size(); i += kDictionarySize.count) {
      if (stocks_[i].used == 0) continue;
      used += std::exchange(stocks_[i].used, 0);
      ++users;
      space.return_blocks(size, stocks_[i].blocks);
    }
    if (users > 0 && resize_) {
      const std::uint64_t blocks = std::max(min_blocks_, std::min(max_blocks_, used / (users * refills_)));
      blocks_to_claim_[size.count].sample(static_cast<float>(blocks));
    }
  }
}

}  // namespace gcsim
