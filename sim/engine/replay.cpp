#include "sim/engine/replay.h"

#include "model/jvm/jvm.h"
#include "sim/recorder/trace_limits.h"
#include "sim/traces/events/run_events.h"

namespace gcsim {

Replay::Replay(const JvmConfig& config, Listener& listener) : jvm_(std::make_unique<Jvm>(config, listener)) {}

Replay::~Replay() = default;

bool Replay::feed(std::span<const Event> batch, const EventSource& source) {
  if (out_of_memory_) return false;
  if (!version_) {
    const TraceInfo info = source.info();
    version_ = info.version;
    // A scenario finds this out earlier, unless its trace is a pipe.
    require_shapes_for(jvm_->runtime().config.layout, *version_, "that is being read");
    if (info.archive) jvm_->load_archive(info.archive->objects, info.archive->size);
  }
  try {
    run_events(*jvm_, batch, source, *version_);
  } catch (const OutOfMemoryError&) {
    out_of_memory_ = true;
  }
  return !out_of_memory_;
}

RunRecord Replay::finish() { return jvm_->finish(); }

}  // namespace gcsim
