#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/events/records.h"

namespace gcsim {

// The threads from one number to another, both included. A list of these is in order, and none overlap.
struct NamedThreads {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  std::string name;

  friend bool operator==(const NamedThreads&, const NamedThreads&) = default;
};

struct ThreadGroupTlabs {
  std::string name;
  TlabCounters counters{};
};

// Adds up the TLAB counters of the threads that share a name. Without any names it has no sums.
class ThreadGroupSums {
 public:
  explicit ThreadGroupSums(std::span<const NamedThreads> named);

  void add(const ThreadTlabRecord& thread);
  [[nodiscard]] std::span<const ThreadGroupTlabs> sums() const { return sums_; }

 private:
  std::size_t place_of(const std::string& name);

  std::span<const NamedThreads> named_;
  std::vector<std::size_t> places_;  // In `sums_`, of each range.
  std::vector<ThreadGroupTlabs> sums_;
};

}  // namespace gcsim
