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
  void on_event(const GcEvent& event) override;

 private:
  std::vector<Listener*> members_;
};

}  // namespace gcsim
