#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "model/events/listener.h"
#include "model/events/records.h"
#include "model/runtime/jvm_config.h"
#include "sim/system/page_warmer.h"
#include "sim/traces/events/event.h"
#include "sim/traces/events/event_source.h"

namespace gcsim {

class Jvm;

// Feeds a program's events to one simulated JVM. Several replays can share the batches of one source.
class Replay {
 public:
  Replay(const JvmConfig& config, Listener& listener);
  ~Replay();

  // Runs the latest batch of `source`. Returns false once the JVM has run out of memory, and ignores events from then
  // on. An event that the program could not have made is an InputError that says where it stands in `source`.
  bool feed(std::span<const Event> batch, const EventSource& source);

  // Ends the program.
  RunRecord finish();

 private:
  void run(std::span<const Event> batch, const EventSource& source, TraceVersion version);

  std::unique_ptr<Jvm> jvm_;
  std::optional<TraceVersion> version_;
  SizeByLayout::Reader size_of_;
  std::vector<Event> unfolded_;
  std::size_t to_pass_over_ = 0;  // Events of a stretch that has been run unfolded.
  std::size_t settled_rows_ = 0;
  PageWarmer warmer_;
  bool out_of_memory_ = false;
};

}  // namespace gcsim
