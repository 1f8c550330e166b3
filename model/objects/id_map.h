#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "model/base/mutator_terms.h"

namespace gcsim {

// An object's place in the order of allocation, from 0.
using Serial = std::uint64_t;
inline constexpr Serial kNoSerial = ~Serial{0};

// From the program's ids to serial numbers. Ids nearly always count upwards, so a run of consecutive ones is one entry,
// and adding to the latest run needs no call at all: it stands open, as far as objects have been allocated.
class IdMap {
 public:
  // `serial` objects came before this one. Returns whether the next id would continue its run.
  bool add(ObjectId id, Serial serial);

  // kNoSerial if the id is unknown.
  [[nodiscard]] Serial find(ObjectId id, Serial allocated) const {
    const Serial serial = runs_.empty() ? kNoSerial : runs_.back().serial_of(id, allocated);
    return serial != kNoSerial ? serial : search(id, allocated);
  }

  // Forgets reclaimed objects, once enough may have gathered. `any_left` tells of the serials in [first, end).
  void tidy(const std::function<bool(Serial first, Serial end)>& any_left);

 private:
  static constexpr std::uint64_t kOpen = ~std::uint64_t{0};

  struct Run {
    std::uint64_t first_id;
    Serial first_serial;
    std::uint64_t length;

    [[nodiscard]] Serial serial_of(ObjectId id, Serial allocated) const {
      const std::uint64_t offset = static_cast<std::uint64_t>(id) - first_id;
      return offset < std::min(length, allocated - first_serial) ? first_serial + offset : kNoSerial;
    }
  };

  [[nodiscard]] Serial search(ObjectId id, Serial allocated) const;

  std::vector<Run> runs_;                             // Ascending.
  absl::flat_hash_map<ObjectId, Serial> latecomers_;  // Ids below one that came before them. Its order is never used.
  std::size_t tidy_size_ = 0;
};

}  // namespace gcsim
