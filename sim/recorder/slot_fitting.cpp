#include "sim/recorder/slot_fitting.h"

#include <algorithm>
#include <array>
#include <vector>

#include "model/base/layout.h"

namespace gcsim {
namespace {

std::uint64_t room_in(std::uint64_t bytes) { return (Bytes{bytes} - kObjectHeaderSize) / kSlotSize; }

// Pairs each object that must grow by a word with the latest that can shrink by one, or else with the next to come.
class Resizer {
 public:
  void grow(Activity& allocation) {
    to_grow_.push_back(&allocation);
    resize_pair();
  }

  void shrink(Activity& allocation) {
    to_shrink_.push_back(&allocation);
    resize_pair();
  }

 private:
  void resize_pair() {
    if (to_grow_.empty() || to_shrink_.empty()) return;
    to_grow_.back()->amount += kBytesPerWord;
    to_shrink_.back()->amount -= kBytesPerWord;
    to_grow_.pop_back();
    to_shrink_.pop_back();
  }

  std::vector<Activity*> to_grow_;
  std::vector<Activity*> to_shrink_;
};

}  // namespace

std::uint32_t slots_for(const Activity& allocation) {
  if (allocation.reference) return 0;
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(allocation.pointers, room_in(allocation.amount)));
}

void resize_to_fit_pointers(std::span<Activity> activities, std::span<const ObjectNumber> pointers,
                            std::span<const std::uint8_t> survived) {
  std::array<Resizer, 2> resizers;  // Of the dead and of the survivors.
  auto fate = survived.begin();
  for (Activity& activity : activities) {
    if (activity.kind != Activity::Kind::allocation) continue;
    Resizer& resizer = resizers.at(*fate++);
    const auto own = pointers.first(activity.pointers);
    pointers = pointers.subspan(own.size());
    if (activity.reference) continue;
    const std::uint64_t room = room_in(activity.amount);
    if (room >= own.size() + Bytes{kBytesPerWord} / kSlotSize) {
      resizer.shrink(activity);
    } else if (room < own.size() && std::ranges::find(own, kNoObject) == own.end()) {
      resizer.grow(activity);
    }
  }
}

void fit_into_slots(std::span<ObjectNumber> pointers, std::uint32_t slot_count) {
  const auto slots = pointers.first(slot_count);
  for (ObjectNumber& extra : pointers.subspan(slot_count)) {
    if (const auto null = std::ranges::find(slots, kNoObject); null != slots.end()) *null = extra;
    extra = kNoObject;
  }
}

}  // namespace gcsim
