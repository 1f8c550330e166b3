#include "sim/recorder/agent/object_table.h"

#include <algorithm>

namespace gcsim {
namespace {

constexpr std::uint32_t kGranulesPerPage = 1U << 16;

}  // namespace

void ObjectTable::add(const WatchedObject& object) {
  objects_.push_back(object);
  pointer_count_ += object.pointers;
}

void ObjectTable::number_addresses(const RawHeap& heap, std::vector<ObjectNumber>& vanished) {
  granule_bits_ = heap.granule_bits();
  addresses_.resize(objects_.size() + 1);
  for (ObjectNumber number = 1; number < addresses_.size(); ++number) {
    addresses_[number] = RawHeap::address_of(objects_[number - 1].handle);
    if (addresses_[number] == nullptr) {
      vanished.push_back(number);
    } else {
      lowest_ = std::min(lowest_, RawHeap::number_of(addresses_[number]));
    }
  }
  for (ObjectNumber number = 1; number < addresses_.size(); ++number) {
    if (addresses_[number] == nullptr) continue;
    const std::size_t granule = (RawHeap::number_of(addresses_[number]) - lowest_) >> granule_bits_;
    const std::size_t page = granule / kGranulesPerPage;
    if (page >= numbers_.size()) numbers_.resize(page + 1);
    if (numbers_[page].empty()) numbers_[page].resize(kGranulesPerPage);
    numbers_[page][granule % kGranulesPerPage] = number;
  }
}

inline ObjectNumber ObjectTable::number_at(std::uintptr_t address) const {
  const std::size_t granule = (address - lowest_) >> granule_bits_;  // Null wraps around, to beyond every page.
  const std::size_t page = granule / kGranulesPerPage;
  if (page >= numbers_.size() || numbers_[page].empty()) return kNoObject;
  const ObjectNumber number = numbers_[page][granule % kGranulesPerPage];
  return number < addresses_.size() && RawHeap::number_of(addresses_[number]) == address ? number : kNoObject;
}

void ObjectTable::read_pointers(const RawHeap& heap, std::vector<ObjectNumber>& pointers,
                                std::vector<ObjectNumber>& vanished) {
  vanished.clear();
  pointers.resize(pointer_count_);
  if (pointers.empty()) return;

  number_addresses(heap, vanished);
  auto next = pointers.begin();
  ObjectNumber number = kNoObject;
  for (const WatchedObject& object : objects_) {
    const char* const address = addresses_[++number];
    if (address == nullptr) {
      next = std::fill_n(next, object.pointers, kNoObject);
    } else if (object.layout->is_pointer_array()) {
      for (std::size_t index = 0; index < object.pointers; ++index) {
        *next++ = number_at(heap.element_of(address, index));
      }
    } else {
      for (const std::uint32_t offset : object.layout->field_offsets) {
        *next++ = number_at(heap.target_at(address + offset));
      }
    }
  }
}

void ObjectTable::sweep(std::vector<std::uint8_t>& survived, std::vector<jweak>& spent_handles) {
  survived.resize(objects_.size());
  auto verdict = survived.begin();
  auto kept = objects_.begin();
  for (const WatchedObject& object : objects_) {
    const bool is_alive = RawHeap::address_of(object.handle) != nullptr;
    *verdict++ = is_alive ? 1 : 0;
    if (is_alive) {
      *kept++ = object;
    } else {
      spent_handles.push_back(object.handle);
      pointer_count_ -= object.pointers;
    }
  }
  objects_.erase(kept, objects_.end());
}

}  // namespace gcsim
