#include "sim/recorder/slot_fitting.h"

#include <algorithm>
#include <array>
#include <vector>

namespace gcsim {
namespace {

std::uint64_t room_in(std::uint64_t bytes) { return (Bytes{bytes} - kObjectHeaderSize) / kSlotSize; }

// Pairs each borrower with the latest lender that is free, or else with the next to come.
class WordMarket {
 public:
  void borrow(Activity& allocation) {
    borrowers_.push_back(&allocation);
    settle();
  }

  void lend(Activity& allocation) {
    lenders_.push_back(&allocation);
    settle();
  }

 private:
  void settle() {
    if (borrowers_.empty() || lenders_.empty()) return;
    borrowers_.back()->amount += kBytesPerWord;
    lenders_.back()->amount -= kBytesPerWord;
    borrowers_.pop_back();
    lenders_.pop_back();
  }

  std::vector<Activity*> borrowers_;
  std::vector<Activity*> lenders_;
};

}  // namespace

std::uint32_t slots_for(const Activity& allocation) {
  if (allocation.reference) return 0;
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(allocation.pointers, room_in(allocation.amount)));
}

void trade_words(std::span<Activity> activities, std::span<const ObjectNumber> pointers,
                 std::span<const std::uint8_t> survived) {
  std::array<WordMarket, 2> markets;  // Of the dead and of the survivors.
  auto fate = survived.begin();
  for (Activity& activity : activities) {
    if (activity.kind != Activity::Kind::allocation) continue;
    WordMarket& market = markets.at(*fate++);
    const auto own = pointers.first(activity.pointers);
    pointers = pointers.subspan(own.size());
    if (activity.reference) continue;
    const std::uint64_t room = room_in(activity.amount);
    if (room >= own.size() + Bytes{kBytesPerWord} / kSlotSize) {
      market.lend(activity);
    } else if (room < own.size() && std::ranges::find(own, kNoObject) == own.end()) {
      market.borrow(activity);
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
