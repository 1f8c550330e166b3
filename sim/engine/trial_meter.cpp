#include "sim/engine/trial_meter.h"

namespace gcsim {

void TrialMeter::on_collection(const CollectionRecord& collection) {
  if (!is_warming_up()) return rest_.on_collection(collection);
  warm_up_end_ = collection.start + collection.pause;
  warm_up_.on_collection(collection);
}

void TrialMeter::on_cycle(const CycleRecord& cycle) { (is_warming_up() ? warm_up_ : rest_).on_cycle(cycle); }

// The pause of the warm-up's last collection may be reported after that collection.
void TrialMeter::on_pause(const PauseRecord& pause) {
  (is_warming_up() || pause.start < warm_up_end_ ? warm_up_ : rest_).on_pause(pause);
}

TrialResult TrialMeter::finish(const RunRecord& record, const EventSource& source) const {
  TrialResult result{rest_.finish(record), std::nullopt, source.warnings()};
  if (warm_up_size_ != Bytes{}) result.warm_up = warm_up_.finish(record);
  return result;
}

}  // namespace gcsim
