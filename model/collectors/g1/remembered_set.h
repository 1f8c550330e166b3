#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "model/spaces/card_table.h"

namespace gcsim {

using RegionNumber = std::uint32_t;

// The cards of old regions that may point into one region, or into a group of them. It only grows.
class RememberedSet {
 public:
  struct Form {
    std::size_t cards_per_region;
    std::size_t listed_cards;  // A source region with more than these gets a bitmap.
    bool is_sparse_or_fine;    // As on JDK 17.
  };

  explicit RememberedSet(Form form) : form_(form) {}

  void add(std::size_t card);
  [[nodiscard]] std::size_t size() const { return cards_.size(); }
  [[nodiscard]] bool contains(std::size_t card) const { return cards_.contains(card); }

  // The regions that its cards lie in, in the order in which HotSpot's table gives them. A pause scans in that order.
  [[nodiscard]] std::vector<RegionNumber> sources() const;
  // Lowest first. Where nearly all of a stretch is in the set, all of it is given.
  [[nodiscard]] std::vector<CardRun> runs() const;

 private:
  struct Source {
    RegionNumber region;
    std::size_t cards = 0;
    std::size_t became_fine = 0;  // The set's size at that moment.
  };

  void make_room_for(RegionNumber region);

  Form form_;
  absl::flat_hash_set<std::size_t> cards_;                    // Its order is never used,
  absl::flat_hash_map<RegionNumber, std::size_t> positions_;  // nor is this one's.
  std::vector<Source> sources_;                               // Oldest first.
  std::vector<std::uint32_t> bucket_lengths_;
  std::size_t fine_sources_ = 0;
  std::size_t last_card_ = ~std::size_t{0};
};

}  // namespace gcsim
