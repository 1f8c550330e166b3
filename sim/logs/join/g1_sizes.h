#pragma once

// The sizes of G1's collections. A log gives them in regions or, up to JDK 8, in rounded bytes.

#include <cstdint>
#include <deque>
#include <optional>

#include "sim/logs/base/log_entry.h"

namespace gcsim {

// As the log states it, or else as its sizes show it.
std::optional<Bytes> region_size_of(const LoggedRun& run, const LogEntries& entries);

// Follows the collections of a run in turn.
class G1Sizes {
 public:
  explicit G1Sizes(const LoggedRun& run) : run_(run) {}

  // For the run's next collection, if its figures have them.
  void fill(LoggedCollection& collection, LoggedRegions& regions);
  void note_freeing(Bytes freed) { freed_ += freed; }  // By a remark or a cleanup.

 private:
  struct Survival {
    double gained = 0;  // By the survivors and the old regions together.
    double eden = 0;
  };

  [[nodiscard]] const LoggedCollection* before(const LoggedCollection& collection) const;
  bool fill_from_regions(LoggedCollection& collection, LoggedRegions& regions) const;
  bool fill_from_bytes(LoggedCollection& collection, LoggedRegions& regions) const;
  void count_humongous(const LoggedCollection& collection, LoggedRegions& regions) const;
  [[nodiscard]] bool shows_promotion(const LoggedCollection& collection, const LoggedRegions& regions) const;
  [[nodiscard]] std::optional<Bytes> estimate_promotion(const LoggedCollection& collection,
                                                        const LoggedRegions& regions) const;
  void find_promotion(const LoggedCollection& collection, LoggedRegions& regions);

  const LoggedRun& run_;
  Bytes unreclaimed_;            // Up to JDK 8: of the humongous objects that the last pause was the first to see.
  Bytes freed_;                  // Since the last collection.
  std::deque<Survival> latest_;  // Of pauses that showed it.
};

}  // namespace gcsim
