#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "model/base/ids.h"
#include "model/base/layout.h"
#include "sim/traces/imports/tally.h"

namespace gcsim {

// Makes the sizes that another JVM or a generator gave its objects into sizes that HotSpot's heap can hold.
class ImportedSizes {
 public:
  std::uint64_t fit(Bytes size, std::uint32_t slots, std::uint64_t line) {
    if (size > kMaxObjectSize) return size.count;  // For the replay to refuse.
    const Bytes fitted = align_up(std::max(size, kObjectHeaderSize + kSlotSize * slots), Bytes{kBytesPerWord});
    if (fitted != size) enlarged_.add(line);
    added_ += fitted - size;
    return fitted.count;
  }

  void report(std::string_view file, std::vector<std::string>& warnings) const {
    enlarged_.report(file,
                     fmt::format("objects enlarged to a multiple of 8 bytes that holds their slots, by {} bytes in all",
                                 added_.count),
                     warnings);
  }

 private:
  Tally enlarged_;
  Bytes added_;
};

}  // namespace gcsim
