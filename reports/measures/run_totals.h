#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/events/listener.h"

namespace gcsim {

// So many full collections in a row, all forced by the promotion average, count as being locked in.
inline constexpr std::uint64_t kLockInLength = 10;

// Full collections in a row that the promotion average forced, and the state that the last of them left.
struct ForcedStreak {
  std::uint64_t first_gc = 0;
  std::uint64_t length = 0;
  Rule rule{};
  Bytes old_room;
  std::optional<Bytes> average;  // A real log may show the refusals, and not the average behind them.
  std::optional<Bytes> deviation;
};

// Sums up one run's records.
class RunTotals final : public Listener {
 public:
  void on_collection(const CollectionRecord& collection) override;
  void on_cycle(const CycleRecord& cycle) override;
  void on_pause(const PauseRecord& pause) override;

  [[nodiscard]] bool locked_in() const { return longest_streak.length >= kLockInLength; }

  std::uint64_t young_collections = 0;  // That succeeded.
  std::uint64_t full_collections = 0;
  std::uint64_t forced_full_collections = 0;
  std::uint64_t unexplained_full_collections = 0;
  std::uint64_t promotion_failures = 0;
  std::uint64_t no_block_failures = 0;
  std::uint64_t concurrent_mode_failures = 0;
  std::uint64_t cycles = 0;
  Bytes promoted;
  CopyVolumes copies;
  std::optional<Bytes> promoted_dead;
  Bytes marked;
  std::optional<Bytes> final_old_available;
  TlabCounters tlabs;
  ForcedStreak longest_streak;
  Duration paused{};
  std::vector<PauseRecord> pauses;

 private:
  void add_young(const CollectionRecord& collection);
  void follow_streak(const CollectionRecord& collection);

  ForcedStreak streak_;
  bool after_young_ = false;
  bool average_known_ = false;
};

}  // namespace gcsim
