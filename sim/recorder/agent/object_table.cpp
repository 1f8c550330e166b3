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

inline ObjectNumber& ObjectTable::number_at(std::uint32_t granule) {
  const std::uint32_t page = granule / kGranulesPerPage;
  if (page >= numbers_.size()) numbers_.resize(page + 1);
  if (numbers_[page].empty()) numbers_[page].resize(kGranulesPerPage);
  return numbers_[page][granule % kGranulesPerPage];
}

void ObjectTable::read_pointers(const RawHeap& heap, std::vector<ObjectNumber>& pointers,
                                std::vector<ObjectNumber>& vanished) {
  vanished.clear();
  pointers.resize(pointer_count_);
  if (pointers.empty()) return;

  addresses_.resize(objects_.size() + 1);
  auto next = pointers.begin();
  ObjectNumber number = kNoObject;
  for (const WatchedObject& object : objects_) {
    const char* const address = RawHeap::address_of(object.handle);
    ++number;
    if (address == nullptr) {
      vanished.push_back(number);
      addresses_[number] = 0;
      next = std::fill_n(next, object.pointers, kNoObject);
      continue;
    }
    addresses_[number] = heap.compress(address);
    number_at(heap.granule_of(addresses_[number])) = number;
    if (object.layout->is_pointer_array) {
      for (std::size_t index = 0; index < object.pointers; ++index) {
        *next++ = RawHeap::pointer_at(address + RawHeap::kFirstElementOffset + index * RawHeap::kPointerSize);
      }
    } else {
      for (const std::uint32_t offset : object.layout->field_offsets) *next++ = RawHeap::pointer_at(address + offset);
    }
  }

  for (std::uint32_t& pointer : pointers) {
    const ObjectNumber target = number_at(heap.granule_of(pointer));
    pointer = target < addresses_.size() && addresses_[target] == pointer ? target : kNoObject;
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
