#include "model/collectors/g1/remembered_set.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace gcsim {
namespace {

// Of the parts into which a source's bitmap is cut. Models G1CardSetHowl::num_buckets.
std::size_t cards_per_stretch(const RememberedSet::Form& form) {
  constexpr std::size_t kMostStretches = 8;
  constexpr std::size_t kBitsPerListedCard = 16;
  const std::size_t lists = form.cards_per_region / 2 / (form.listed_cards * kBitsPerListedCard);
  return form.cards_per_region / std::bit_floor(std::clamp<std::size_t>(lists, 1, kMostStretches));
}

// Those of the sorted cards that share the first one's multiple of `step`.
std::span<const std::size_t> first_stretch(std::span<const std::size_t> cards, std::size_t step) {
  return {cards.begin(), std::ranges::lower_bound(cards, (cards.front() / step + 1) * step)};
}

}  // namespace

void RememberedSet::add(std::size_t card) {
  if (std::exchange(last_card_, card) == card || !cards_.insert(card).second) return;
  const auto region = static_cast<RegionNumber>(card / form_.cards_per_region);
  const auto [position, is_new] = positions_.try_emplace(region, sources_.size());
  if (is_new) make_room_for(region);
  Source& source = sources_[position->second];
  if (++source.cards == form_.listed_cards + 1 && form_.is_sparse_or_fine) {
    source.became_fine = cards_.size();
    ++fine_sources_;
  }
}

// Only the table's size is kept, as the order follows from that.
void RememberedSet::make_room_for(RegionNumber region) {
  constexpr std::uint32_t kLongestBucket = 5;
  if (bucket_lengths_.empty()) bucket_lengths_.resize(form_.is_sparse_or_fine ? 8 : 4);
  const std::size_t buckets = bucket_lengths_.size();
  sources_.push_back({region});
  const bool grows = form_.is_sparse_or_fine ? sources_.size() - fine_sources_ > buckets / 2
                                             : ++bucket_lengths_[region % buckets] > kLongestBucket;
  if (!grows) return;
  bucket_lengths_.assign(2 * buckets, 0);
  for (const Source& source : sources_) ++bucket_lengths_[source.region % bucket_lengths_.size()];
}

std::vector<RegionNumber> RememberedSet::sources() const {
  std::vector<Source> newest_first(sources_.rbegin(), sources_.rend());
  std::ranges::stable_sort(newest_first, {}, [&](const Source& source) {
    return std::pair(~source.became_fine, source.region % bucket_lengths_.size());
  });
  std::vector<RegionNumber> regions(newest_first.size());
  std::ranges::transform(newest_first, regions.begin(), &Source::region);
  return regions;
}

std::vector<CardRun> RememberedSet::runs() const {
  std::vector<std::size_t> sorted(cards_.begin(), cards_.end());
  std::ranges::sort(sorted);
  std::vector<CardRun> runs;
  // Returns whether it has added the whole stretch.
  const auto coarsen = [&](std::span<const std::size_t> cards, std::size_t step) {
    if (form_.is_sparse_or_fine || cards.size() <= step * 9 / 10) return false;
    runs.push_back({cards.front() / step * step, (cards.front() / step + 1) * step});
    return true;
  };
  const std::size_t step = cards_per_stretch(form_);
  for (std::span<const std::size_t> rest = sorted; !rest.empty();) {
    std::span<const std::size_t> source = first_stretch(rest, form_.cards_per_region);
    rest = rest.subspan(source.size());
    if (coarsen(source, form_.cards_per_region)) continue;
    while (!source.empty()) {
      const std::span<const std::size_t> stretch = first_stretch(source, step);
      source = source.subspan(stretch.size());
      if (coarsen(stretch, step)) continue;
      for (const std::size_t card : stretch) runs.push_back({card, card + 1});
    }
  }
  return runs;
}

}  // namespace gcsim
