#include "sim/workloads/dead_objects.h"

#include <algorithm>
#include <array>

namespace gcsim {
namespace {

// A larger object is not folded, so that a run which has not reached this size has room for one more.
constexpr Bytes kLargestFolded = SizeByLayout::kMost / 2;

// By the words that were drawn, and then without padding and with.
constexpr auto kDrawnSizes = [] {
  std::array<std::array<SizeByLayout, 2>, to_words(kLargestFolded).count + 1> sizes{};
  for (std::uint64_t words = 0; words < sizes.size(); ++words) {
    const Bytes size = heap_size(words * kBytesPerWord, 0);
    sizes[words] = {SizeByLayout::of(array_of(size, 0, {})), SizeByLayout::of(array_of(size, 0, kEndPadding))};
  }
  return sizes;
}();

constexpr std::uint64_t words_for(std::uint64_t bytes) { return (bytes + kBytesPerWord - 1) / kBytesPerWord; }

constexpr SizeByLayout drawn_size(std::uint64_t words, std::uint64_t number) {
  return kDrawnSizes[words][padding_of(number, 0) / kEndPadding];
}

}  // namespace

DeadObjects::DeadObjects(const ObjectFamily& kind, Mutator& mutator)
    : kind_(kind),
      mutator_(mutator),
      left_before_laps_(!kind.shape && !kind.size.is_fixed() && Bytes{kind.size.greatest()} <= kLargestFolded
                            ? kind.sizes_before_laps
                            : UINT64_MAX) {}

void DeadObjects::add_objects(std::uint32_t count, Bytes limit) {
  while (count > 0 && mutator_.allocated() < limit) {
    const std::uint64_t id = mutator_.objects_allocated() + 1;
    const Bytes enough = std::min(limit - mutator_.allocated(), kLargestFolded);
    DeadRun run{&kind_, mutator_.random(), id};
    const SizeByLayout size = kind_.shape             ? add_up_shapes(run, count, enough)
                              : left_before_laps_ > 0 ? add_up_sizes(run, count, enough)
                                                      : add_up_lap(run, count, enough);
    if (run.objects > 0) {
      mutator_.skip(run, size);
    } else {
      mutator_.drop(mutator_.allocate(kind_.draw_shape(mutator_.random(), id)));
    }
    count -= std::max(run.objects, 1U);
  }
}

SizeByLayout DeadObjects::add_up_shapes(DeadRun& run, std::uint32_t most, Bytes enough) const {
  const Shape shape = kind_.shape.value_or(Shape{});
  const Bytes size = to_bytes(ObjectLayout{}.size_of(shape));
  if (size > kLargestFolded) return {};
  run.objects = static_cast<std::uint32_t>(std::min<std::uint64_t>(most, align_up(enough, size) / size));
  return {SizeByLayout::of(shape).bits * run.objects};
}

SizeByLayout DeadObjects::add_up_sizes(DeadRun& run, std::uint32_t most, Bytes enough) {
  RandomBits random = run.random;
  const std::uint64_t enough_words = words_for(enough.count);
  const std::uint64_t end = run.first_number + std::min<std::uint64_t>(most, left_before_laps_);
  std::uint64_t sum = 0;
  std::uint64_t number = run.first_number;
  for (; number < end && (sum & SizeByLayout::kMask) < enough_words; ++number) {
    RandomBits after = random;
    const std::uint64_t words = words_for(kind_.size.draw(after));
    if (words >= kDrawnSizes.size()) break;
    sum += drawn_size(words, number).bits;
    random = after;
  }
  run.objects = static_cast<std::uint32_t>(number - run.first_number);
  left_before_laps_ -= run.objects;
  mutator_.random() = random;
  return {sum};
}

SizeByLayout DeadObjects::add_up_lap(DeadRun& run, std::uint32_t most, Bytes enough) {
  if (next_in_lap_ == kLapLength) start_lap();
  const Sum* const first = &lap_sums_[next_in_lap_];
  const Sum* end = first + std::min(most, kLapLength - next_in_lap_);
  if (end[-1].by_default - first->by_default >= enough) {
    end = std::ranges::lower_bound(first, end, first->by_default + enough, {}, &Sum::by_default);
  }
  run = {&kind_, lap_random_.after(next_in_lap_), next_in_lap_, static_cast<std::uint32_t>(end - first)};
  next_in_lap_ += run.objects;
  return {end->by_layout - first->by_layout};
}

void DeadObjects::start_lap() {
  next_in_lap_ = 0;
  if (laps_++ % kLapsAlike != 0) return;
  RandomBits random = lap_random_ = RandomBits(mutator_.random()());
  lap_sums_.resize(kLapLength + 1);
  for (std::uint32_t i = 0; i < kLapLength; ++i) {
    const SizeByLayout size = drawn_size(words_for(kind_.size.draw(random)), i);
    lap_sums_[i + 1] = {lap_sums_[i].by_layout + size.bits, lap_sums_[i].by_default + size.by_default()};
  }
}

}  // namespace gcsim
