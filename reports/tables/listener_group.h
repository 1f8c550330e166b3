#pragma once

#include <vector>

#include "model/events/listener.h"

namespace gcsim {

// Passes all that it hears to each of its members, in the order in which they were added.
class ListenerGroup final : public Listener {
 public:
  void add(Listener& member) { members_.push_back(&member); }

  void on_collection(const CollectionRecord& collection) override;
  void on_cycle(const CycleRecord& cycle) override;
  void on_pause(const PauseRecord& pause) override;
  void on_scope_opened(const ScopeTitle& title, Duration uptime) override;
  void on_scope_closed(Duration elapsed, bool newline) override;
  void on_cpu_times(const CpuTimes& times, bool newline) override;
  void on_note(const LogNote& note) override;

 private:
  std::vector<Listener*> members_;
};

}  // namespace gcsim
