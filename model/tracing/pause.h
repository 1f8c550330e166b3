#pragma once

// The frame in which every collector pauses: stopping the mutators, timing, retiring TLABs, verifying the heap, and
// telling the listener.

#include <cstdint>

#include "model/events/records.h"
#include "model/runtime/runtime.h"
#include "model/stats/gc_stats.h"
#include "model/time/timers.h"

namespace gcsim {

// One stop of the mutators, for as long as it is in scope. A `Pause` makes its own, so a collector needs this only to
// put several pauses into one stop. Within another it does nothing.
class Safepoint {
 public:
  // A young one that turns out to hold a full collection is recorded as full.
  Safepoint(Runtime& runtime, PauseKind kind);
  Safepoint(const Safepoint&) = delete;
  Safepoint& operator=(const Safepoint&) = delete;
  ~Safepoint();

 private:
  Runtime& runtime_;
  bool is_outermost_;
  PauseRecord record_;
  ElapsedTimer timer_;
  Duration cpu_before_;
  std::uint64_t full_collections_before_;
};

// The record of a collection in progress. Its collector fills in what only it knows.
class Collection {
 public:
  // Takes the figures after, and hands the record to the listener. A collector may have no promotion average.
  void end(unsigned tenuring_threshold, const GCStats* promotion);

  CollectionRecord record;

 private:
  friend class Pause;
  Collection(Runtime& runtime, CollectionKind kind, GcCause cause, const Reason& reason);

  Runtime* runtime_;
  ElapsedTimer timer_;
  Duration cpu_before_;
};

// One entry of a GC log, for as long as it is in scope. A young or a full pause retires the TLABs, holds one or more
// collections, and resizes the TLABs. A pause that only marks does none of that.
class Pause {
 public:
  Pause(Runtime& runtime, PauseKind kind, GcCause cause);
  Pause(const Pause&) = delete;
  Pause& operator=(const Pause&) = delete;
  ~Pause();

  [[nodiscard]] Collection begin(CollectionKind kind, const Reason& reason);

  // Tells the listener how the heap has changed. That happens at the end, unless the collector calls this before it
  // resizes.
  void report_sizes();

 private:
  [[nodiscard]] bool collects() const {
    return kind_ == PauseKind::young || kind_ == PauseKind::mixed || kind_ == PauseKind::full;
  }

  Runtime& runtime_;
  PauseKind kind_;
  GcCause cause_;
  HeapUsage before_;
  bool has_reported_sizes_ = false;
  Safepoint safepoint_;
  TlabRecord tlabs_;  // For its first collection.
  TraceCPUTime cpu_timer_;
  TraceTime timer_;
};

}  // namespace gcsim
