#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "reports/tables/thread_groups.h"
#include "sim/workloads/workload.h"

namespace gcsim {

// The threads of a generated program. They carry on from phase to phase, and the newest are the first to exit.
class ProgramThreads {
 public:
  // Calls `exit` for each that the phase has no use for. A new one starts with its first turn.
  template <class Exit>
  void begin(const Phase& phase, Exit exit) {
    std::size_t wanted = 0;
    for (const ThreadGroup& group : phase.threads) wanted += group.count;
    for (; running_.size() > std::max<std::size_t>(wanted, 1); running_.pop_back()) exit(running_.back());
    while (running_.size() < wanted) running_.push_back(ThreadId{++last_});
  }

  // Group after group.
  [[nodiscard]] std::span<const ThreadId> running() const { return running_; }
  [[nodiscard]] std::uint64_t last_started() const { return last_; }

 private:
  std::vector<ThreadId> running_{ThreadId::main};
  std::uint64_t last_ = 0;
};

// A thread that serves in several groups has all their names: "readers+writers". If threads come and go for very
// long, the later ones have none.
std::vector<NamedThreads> name_threads(const Phase& program);

}  // namespace gcsim
