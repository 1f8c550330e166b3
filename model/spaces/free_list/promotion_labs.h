#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/spaces/free_list/free_list_space.h"
#include "model/stats/averages.h"

namespace gcsim {

// The buffers through which ParNew's workers promote into the free lists: for each worker and indexed size, a private
// stock of blocks. What is left goes back as separate chunks, so it is not waste, but it fragments. Models CFLS_LAB.
class PromotionLabs {
 public:
  PromotionLabs(const Flags& flags, unsigned workers);

  std::optional<Words> allocate(FreeListSpace& space, unsigned worker, Words size);
  // Its quick case, and the usual one.
  [[nodiscard]] bool has_in_stock(unsigned worker, Words size) const {
    return size < kDictionarySize && !stocks_[index_of(worker, size)].blocks.empty();
  }
  Words take_from_stock(unsigned worker, Words size) {
    Stock& stock = stocks_[index_of(worker, size)];
    const Words start = stock.blocks.back();
    stock.blocks.pop_back();
    ++stock.used;
    return start;
  }

  // Ends a collection: returns the unused blocks, and sizes each refill so that a worker needs CMSOldPLABNumRefills.
  void retire(FreeListSpace& space);

  [[nodiscard]] std::uint64_t blocks_to_claim(Words size) const {
    return static_cast<std::uint64_t>(blocks_to_claim_[size.count].average());
  }

 private:
  struct Stock {
    std::vector<Words> blocks;
    std::uint64_t used = 0;
  };

  static std::size_t index_of(unsigned worker, Words size) { return worker * kDictionarySize.count + size.count; }

  bool resize_;
  std::uint64_t min_blocks_;
  std::uint64_t max_blocks_;
  std::uint64_t refills_;
  std::vector<Stock> stocks_;
  std::vector<AdaptiveWeightedAverage> blocks_to_claim_;
};

}  // namespace gcsim
