#pragma once

// What every collector does around a collection: timing it, verifying the heap, and telling the listener.

#include "model/events/records.h"
#include "model/runtime/runtime.h"
#include "model/stats/gc_stats.h"
#include "model/time/timers.h"

namespace gcsim {

// The record of a collection in progress. Its collector fills in what only it knows.
class Collection {
 public:
  Collection(Runtime& runtime, CollectionKind kind, GcCause cause, Reason reason, OldUsage old);

  // Takes the figures after, and hands the record to the listener.
  void end(Runtime& runtime, OldUsage old, unsigned tenuring_threshold, const GCStats& promotion);

  CollectionRecord record;

 private:
  ElapsedTimer timer_;
  Duration cpu_before_;
};

// A stop of the program, which the listener is told of when it ends.
class Pause {
 public:
  Pause(Runtime& runtime, PauseKind kind);
  Pause(const Pause&) = delete;
  Pause& operator=(const Pause&) = delete;
  ~Pause();

  void set_kind(PauseKind kind) { record_.kind = kind; }

 private:
  Runtime& runtime_;
  PauseRecord record_;
  ElapsedTimer timer_;
  Duration cpu_before_;
};

// Takes the TLABs' statistics, logs them, and retires the buffers.
TlabRecord retire_tlabs(Runtime& runtime);

// For when a compaction is over. What soft references keep alive takes another walk of the heap, if there are any.
void record_compaction(const Runtime& runtime, bool has_soft_references, CollectionRecord& record);

// Soft references are kept by how free the heap was after the last collection of the old generation.
void update_heap_info_at_gc(Runtime& runtime, OldUsage old);

}  // namespace gcsim
