#pragma once

#include "model/events/events.h"
#include "model/events/records.h"

namespace gcsim {

// The model's only way out. Arguments are valid during the call alone.
class Listener {
 public:
  virtual ~Listener() = default;

  // Each record comes when its subject is over. Tables and measures are made from these.
  virtual void on_collection(const CollectionRecord& /*collection*/) {}
  virtual void on_cycle(const CycleRecord& /*cycle*/) {}
  virtual void on_pause(const PauseRecord& /*pause*/) {}

  // A GC log is made from these.
  virtual void on_event(const GcEvent& /*event*/) {}
};

}  // namespace gcsim
