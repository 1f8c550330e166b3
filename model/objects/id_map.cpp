#include "model/objects/id_map.h"

#include <algorithm>

namespace gcsim {

bool IdMap::add(ObjectId id, AllocationNumber allocation) {
  const auto number = static_cast<std::uint64_t>(id);
  if (!runs_.empty()) {
    Run& last = runs_.back();
    if (last.length == kOpen) {
      if (number > last.first_id && number - last.first_id == allocation - last.first_allocation) return true;
      last.length = allocation - last.first_allocation;
    }
    if (number <= last.first_id + (last.length - 1)) {
      out_of_order_[id] = allocation;
      return false;
    }
  }
  runs_.push_back({number, allocation, kOpen});
  return true;
}

AllocationNumber IdMap::search(ObjectId id, AllocationNumber allocated) const {
  if (const auto late = out_of_order_.find(id); late != out_of_order_.end()) return late->second;

  // Recent ids are the likeliest, so the search widens from the end.
  const auto number = static_cast<std::uint64_t>(id);
  std::size_t width = 1;
  while (width < runs_.size() && runs_[runs_.size() - width].first_id > number) width *= 4;
  const auto from = runs_.end() - static_cast<std::ptrdiff_t>(std::min(width, runs_.size()));
  const auto after = std::ranges::upper_bound(from, runs_.end(), number, {}, &Run::first_id);
  return after == runs_.begin() ? kNoAllocation : after[-1].allocation_of(id, allocated);
}

void IdMap::tidy(const std::function<bool(AllocationNumber, AllocationNumber)>& any_left) {
  if (runs_.size() + out_of_order_.size() <= 2 * tidy_size_) return;
  absl::erase_if(out_of_order_, [&](const auto& entry) { return !any_left(entry.second, entry.second + 1); });
  // The last run stays, as it tells the highest id so far.
  const auto gone = [&](const Run& run) { return !any_left(run.first_allocation, run.first_allocation + run.length); };
  runs_.erase(std::remove_if(runs_.begin(), runs_.end() - 1, gone), runs_.end() - 1);
  tidy_size_ = runs_.size() + out_of_order_.size();
}

}  // namespace gcsim
