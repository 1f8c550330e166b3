#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/traces/events/event.h"
#include "sim/traces/events/folds.h"
#include "sim/traces/events/trace_info.h"

namespace gcsim {

// A trace file or a generator, read once from start to end.
class EventSource {
 public:
  virtual ~EventSource() = default;

  // The next events, valid until the next call; none at the end. Throws InputError on bad input.
  virtual std::span<const Event> next_batch() = 0;

  // Where an event of the latest batch came from, such as "app.gctrace:12". Called only to report an error.
  [[nodiscard]] virtual std::string locate(std::size_t index_in_batch) const = 0;

  // The share of the source that has been read, if it can tell.
  [[nodiscard]] virtual std::optional<double> progress() const = 0;

  // Known from the start, except that the end may show a trace to be partial.
  [[nodiscard]] virtual TraceInfo info() const { return {}; }

  // What the source has got wrong so far, or said that events cannot express: a sentence for each kind, with its count
  // and first place. A command prints these when it has finished reading.
  [[nodiscard]] virtual std::vector<std::string> warnings() const { return {}; }

  // `locate` for the latest batch, to be called later and on any thread while the source lives. The default spells out
  // every place at once, so a source that is read ahead should do better.
  [[nodiscard]] virtual Locator keep_locations(std::size_t batch_size) const;

  // Before the first batch: lets the source fold its events, if it can. Only a `Replay` takes those.
  virtual void allow_folds() {}
  // For a gap or stretch of the latest batch. Unless a source joins the batches of another, all of one have the same.
  [[nodiscard]] virtual std::shared_ptr<const Folds> folds_at(std::size_t /*index_in_batch*/) const { return nullptr; }
};

}  // namespace gcsim
