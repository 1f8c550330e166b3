#include "reports/tables/listener_group.h"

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

void ListenerGroup::on_scope_opened(const ScopeTitle& title, Duration uptime) {
  for (Listener* member : members_) member->on_scope_opened(title, uptime);
}

void ListenerGroup::on_scope_closed(Duration elapsed, bool newline) {
  for (Listener* member : members_) member->on_scope_closed(elapsed, newline);
}

void ListenerGroup::on_cpu_times(const CpuTimes& times, bool newline) {
  for (Listener* member : members_) member->on_cpu_times(times, newline);
}

void ListenerGroup::on_note(const LogNote& note) {
  for (Listener* member : members_) member->on_note(note);
}

}  // namespace gcsim
