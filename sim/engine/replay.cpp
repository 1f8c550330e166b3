#include "sim/engine/replay.h"

#include <utility>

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
    size_of_ = {jvm_->runtime().config.layout, info.version};
    // A scenario finds this out earlier, unless its trace is a pipe.
    require_shapes_for(jvm_->runtime().config.layout, *version_, "that is being read");
    if (info.archive) jvm_->load_archive(info.archive->objects, info.archive->size);
  }
  try {
    run(batch, source, *version_);
  } catch (const OutOfMemoryError&) {
    out_of_memory_ = true;
  }
  // The next collection will probably settle about as many objects as the last.
  const ObjectStore& objects = jvm_->runtime().objects;
  if (const std::size_t added = objects.settled_rows() - settled_rows_; added > 0)
    warmer_.warm(objects.room_for(added + added / 4));
  settled_rows_ = objects.settled_rows();
  return !out_of_memory_;
}

void Replay::run(std::span<const Event> batch, const EventSource& source, TraceVersion version) {
  std::size_t next = std::exchange(to_pass_over_, 0);
  const Locator locate = [&](std::size_t index) { return source.locate(next + index); };
  while (next < batch.size()) {
    next += run_events(*jvm_, batch.subspan(next), locate, version, size_of_);
    if (next == batch.size()) break;
    const Event& fold = batch[next];
    const std::shared_ptr<const Folds> folds = source.folds_at(next);
    const Locator locate_unfolded = folds->unfold(fold, unfolded_);
    run_events(*jvm_, unfolded_, locate_unfolded, version);
    next += 1 + (fold.kind == EventKind::stretch ? StretchDetail::of(fold).events : 0);
  }
  to_pass_over_ = next - batch.size();
}

RunRecord Replay::finish() { return jvm_->finish(); }

}  // namespace gcsim
