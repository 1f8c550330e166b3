#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/traces/events/folds.h"
#include "sim/workloads/random.h"
#include "sim/workloads/workload.h"

namespace gcsim {

// Objects of one kind that were dropped at birth, one after another. It has all that it takes to draw them again.
struct DeadRun {
  template <class Visit>
  void for_each_shape(Visit visit) const {
    RandomBits bits = random;
    for (std::uint32_t i = 0; i < objects; ++i) visit(kind->draw_shape(bits, first_number + i));
  }

  const ObjectFamily* kind;
  RandomBits random;
  std::uint64_t first_number;  // For `draw_shape`.
  std::uint32_t objects = 0;
};

// What the gaps in one batch of generated events stand for. A gap's `detail` is the index of its first run.
class DeadRuns final : public Folds {
 public:
  explicit DeadRuns(std::uint64_t events_before) : events_before_(events_before) {}

  // For the gap at that index of the batch.
  void add(const DeadRun& run, std::size_t gap) {
    const bool opens_gap = runs_.empty() || runs_.back().gap != gap;
    const std::uint64_t hidden = (runs_.empty() ? 0 : runs_.back().hidden) + 2 * std::uint64_t{run.objects};
    runs_.push_back({run, static_cast<std::uint32_t>(gap), hidden - (opens_gap ? 1 : 0)});
  }
  [[nodiscard]] std::size_t size() const { return runs_.size(); }

  // How many events the program has before that one of the batch, when none is folded.
  [[nodiscard]] std::uint64_t events_before(std::size_t index) const;
  [[nodiscard]] std::string locate(std::size_t index) const;
  Locator unfold(const Event& fold, std::vector<Event>& events) const override;

 private:
  struct Entry {
    DeadRun run;
    std::uint32_t gap;
    std::uint64_t hidden;  // How many events the gaps have spared, up to and with this run.
  };

  std::uint64_t events_before_;
  std::vector<Entry> runs_;
};

}  // namespace gcsim
