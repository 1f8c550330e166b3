#include "sim/engine/trial_meter.h"

namespace gcsim {

void TrialMeter::on_collection(const CollectionRecord& collection) {
  if (is_cut_off()) return;
  if (cutoff_ && cutoff_(collection)) cut_off_at_ = collection.start + collection.pause;
  if (!is_warming_up()) return rest_.on_collection(collection);
  warm_up_end_ = collection.start + collection.pause;
  warm_up_.on_collection(collection);
}

void TrialMeter::on_cycle(const CycleRecord& cycle) {
  if (!is_cut_off()) (is_warming_up() ? warm_up_ : rest_).on_cycle(cycle);
}

// The pause of the warm-up's last collection may be reported after that collection.
void TrialMeter::on_pause(const PauseRecord& pause) {
  if (is_cut_off() && pause.start >= cut_off_at_) return;
  (is_warming_up() || pause.start < warm_up_end_ ? warm_up_ : rest_).on_pause(pause);
}

// How far a simulation went beyond its cutoff depends on how its events were batched.
TrialResult TrialMeter::finish(const RunRecord& whole, const EventSource& source) const {
  const RunRecord record = cut_off_at_ ? RunRecord{.end = *cut_off_at_} : whole;
  TrialResult result{.measures = rest_.finish(record), .was_cut_off = is_cut_off()};
  if (!is_cut_off()) result.warnings = source.warnings();
  if (warm_up_size_ != Bytes{}) result.warm_up = warm_up_.finish(record);
  return result;
}

}  // namespace gcsim
