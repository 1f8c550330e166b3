#include "model/events/listener_group.h"

namespace gcsim {

void ListenerGroup::on_collection(const CollectionRecord& collection) {
  for (Listener* member : members_) member->on_collection(collection);
}

void ListenerGroup::on_cycle(const CycleRecord& cycle) {
  for (Listener* member : members_) member->on_cycle(cycle);
}

void ListenerGroup::on_pause(const PauseRecord& pause) {
  for (Listener* member : members_) member->on_pause(pause);
}

void ListenerGroup::on_event(const GcEvent& event) {
  for (Listener* member : members_) member->on_event(event);
}

}  // namespace gcsim
