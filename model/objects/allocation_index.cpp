#include "model/objects/allocation_index.h"

#include <algorithm>
#include <bit>

namespace gcsim {
namespace {

constexpr std::size_t kEntriesPerBucket = 4;

}  // namespace

void Directory::keep_only(const Bitmap<Ref>& kept) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < refs_.size(); ++i) {
    const Ref ref = refs_[i];
    serials_[count] = serials_[i];
    refs_[count] = ref;
    count += kept.test(ref) ? 1 : 0;
  }
  serials_.truncate(count);
  refs_.truncate(count);
  bucket_starts_.clear();
}

Ref Directory::find(Serial serial) {
  const std::size_t position = position_of(serial);
  return position < serials_.size() && serials_[position] == serial ? refs_[position] : Ref::null;
}

bool Directory::has_any(Serial first, Serial end) {
  const std::size_t position = position_of(first);
  return position < serials_.size() && serials_[position] < end;
}

std::size_t Directory::position_of(Serial serial) {
  if (serials_.empty() || serial > serials_.back()) return serials_.size();
  if (bucket_starts_.empty() || (serials_.back() >> shift_) > serials_.size()) {
    shift_ = static_cast<unsigned>(std::bit_width(serials_.back() * kEntriesPerBucket / serials_.size()));
    bucket_starts_.clear();
  }
  const std::size_t bucket = serial >> shift_;
  if (bucket >= bucket_starts_.size()) index_up_to(bucket);

  // Where all objects survived, the answer is as far on as the serial is. It can never be further.
  const std::size_t first = bucket_starts_[bucket];
  if (serials_[first] >= serial) return first;
  std::size_t last = std::min(first + (serial - serials_[first]), serials_.size() - 1);
  if (bucket + 1 < bucket_starts_.size()) last = std::min<std::size_t>(last, bucket_starts_[bucket + 1]);
  if (serials_[last] == serial) return last;
  return static_cast<std::size_t>(std::lower_bound(&serials_[first], &serials_[last], serial) - serials_.begin());
}

void Directory::index_up_to(std::size_t bucket) {
  std::uint32_t position = bucket_starts_.empty() ? 0 : bucket_starts_.back();
  while (bucket_starts_.size() <= bucket) {
    while ((serials_[position] >> shift_) < bucket_starts_.size()) ++position;
    bucket_starts_.push_back(position);
  }
}

}  // namespace gcsim
