#include "model/runtime/threads.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/limits.h"

namespace gcsim {
namespace {

TlabCounters greater_of_each(const TlabCounters& a, const TlabCounters& b) {
  return {.refills = std::max(a.refills, b.refills),
          .slow_allocations = std::max(a.slow_allocations, b.slow_allocations),
          .gc_waste = std::max(a.gc_waste, b.gc_waste),
          .slow_waste = std::max(a.slow_waste, b.slow_waste),
          .fast_waste = std::max(a.fast_waste, b.fast_waste)};
}

}  // namespace

GlobalTLABStats::GlobalTLABStats(const Flags& flags) : allocating_threads_(flags.tlab_allocation_weight) {
  allocating_threads_.sample(1);
}

TlabRecord GlobalTLABStats::publish(const std::vector<ThreadTlabRecord>& threads, Occupancy eden) {
  TlabRecord record{.eden_used = eden.used};
  for (const ThreadTlabRecord& thread : threads) {
    const bool allocating = thread.counters.refills > 0;
    if (allocating) record.threads.push_back(thread);
    const TlabCounters counted =
        allocating ? thread.counters : TlabCounters{.slow_allocations = thread.counters.slow_allocations};
    record.total += counted;
    record.max = greater_of_each(record.max, counted);
    record.allocation += thread.allocation;
  }
  if (!record.threads.empty()) allocating_threads_.sample(static_cast<float>(record.threads.size()));
  return record;
}

unsigned GlobalTLABStats::allocating_threads_avg() const {
  return std::max(1U, static_cast<unsigned>(std::lround(allocating_threads_.average())));
}

ThreadLocalAllocBuffer& Threads::tlab_of(ThreadId thread, const TlabSource& heap) {
  const auto [entry, is_new] = positions_.try_emplace(thread, threads_.size());
  if (is_new) {
    if (threads_.size() == limits::kRunningThreads) {
      throw InputError(fmt::format("expected at most {} threads to be running at once", limits::kRunningThreads));
    }
    threads_.push_back({{thread, jvm_, heap.eden_usage().capacity, stats_.allocating_threads_avg()}, started_++});
  }
  return threads_[entry->second].tlab;
}

void Threads::exit(ThreadId thread) {
  const std::size_t position = positions_.at(thread);
  positions_[threads_.back().tlab.thread()] = position;
  positions_.erase(thread);
  threads_[position] = threads_.back();
  threads_.pop_back();
}

TlabRecord Threads::retire_tlabs(Occupancy eden) {
  std::vector<Thread*> newest_first;
  newest_first.reserve(threads_.size());
  for (Thread& thread : threads_) newest_first.push_back(&thread);
  std::ranges::sort(newest_first, std::greater{}, &Thread::started);

  std::vector<ThreadTlabRecord> records;
  records.reserve(threads_.size());
  for (Thread* thread : newest_first) {
    records.push_back(thread->tlab.accumulate_statistics(eden));
    thread->tlab.retire();
  }
  return stats_.publish(records, eden);
}

void Threads::resize_tlabs(Bytes eden_capacity) {
  if (!jvm_.flags.resize_tlab) return;
  for (Thread& thread : threads_) thread.tlab.resize(eden_capacity);
}

}  // namespace gcsim
