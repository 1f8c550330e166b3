#include "tests/oracle/replayer/heap_view.h"

#include <array>

#include <fmt/format.h>
#include <unistd.h>

#include "tests/oracle/replayer/failure.h"

namespace gcsim::oracle {
namespace {

// The kernel refuses a bad address, where reading it here would crash.
bool is_readable(const char* address, std::size_t size) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) fail("cannot make a pipe");
  const bool readable = write(ends[1], address, size) == static_cast<ssize_t>(size);
  for (const int end : ends) close(end);
  return readable;
}

}  // namespace

HeapView::HeapView(const Libjvm& libjvm, const Probe& probe)
    : parallel(libjvm.is_on("UseParallelGC")),
      cms(libjvm.is_on("UseConcMarkSweepGC")),
      g1(libjvm.is_on("UseG1GC")),
      libjvm_(libjvm),
      probe_(probe),
      heap_(libjvm.global<char*>("_ZN8Universe14_collectedHeapE")) {
  for (const char* flag : {"UseZGC", "UseShenandoahGC", "UseEpsilonGC"}) {
    if (libjvm.is_on(flag)) fail(fmt::format("the oracle does not support -XX:+{}", flag));
  }
  if (g1 && probe.g1_log.empty()) fail(fmt::format("the oracle does not support G1 on JDK {}", probe.jdk));
  if (!g1) find_generations();
}

void HeapView::find_generations() {
  const char* young_type = parallel ? "PSYoungGen" : "DefNewGeneration";
  const std::string_view space_type = parallel ? probe_.parallel_space_type : probe_.space_type;
  eden_at_ = libjvm_.offset_of(young_type, "_eden_space");
  from_at_ = libjvm_.offset_of(young_type, "_from_space");
  bottom_at_ = libjvm_.offset_of(space_type, "_bottom");
  end_at_ = libjvm_.offset_of(space_type, "_end");
  top_at_ = libjvm_.offset_of(parallel ? "MutableSpace" : "ContiguousSpace", "_top");

  const char* sought = "the promotion average";
  char* promoted = nullptr;
  if (parallel) {
    young_ = libjvm_.global<char*>("_ZN20ParallelScavengeHeap10_young_genE");
    char* old = libjvm_.global<char*>("_ZN20ParallelScavengeHeap8_old_genE");
    old_space_ = at<char*>(old, libjvm_.offset_of("PSOldGen", "_object_space"));
    threshold_ = &libjvm_.global<std::uint32_t>("_ZN10PSScavenge19_tenuring_thresholdE");
    char* policy = libjvm_.global<char*>("_ZN20ParallelScavengeHeap12_size_policyE");
    promoted = follow(policy, probe_.policy_to_promoted, sought);
  } else {
    young_ = at<char*>(heap_, offset_of(probe_.young_generation));
    char* old = at<char*>(heap_, offset_of(probe_.old_generation));
    old_space_ =
        at<char*>(old, offset_of(cms ? Field{"ConcurrentMarkSweepGeneration", "_cmsSpace"} : probe_.tenured_space));
    threshold_ = &at<std::uint32_t>(young_, libjvm_.offset_of(young_type, "_tenuring_threshold"));
    promoted = follow(old, probe_.old_to_promoted, sought);
  }
  average_at(promoted, cms ? "CMSExpAvgFactor" : "AdaptiveSizePolicyWeight", sought);
  promoted_ = &at<PaddedAverage>(promoted);
  check_offset(promoted_->padding == libjvm_.global<std::uint32_t>("PromotedPadding"), sought);
}

void HeapView::check_offset(bool holds, const char* sought) const {
  if (!holds) fail(fmt::format("this build of JDK {} does not have {} where its probe says", probe_.jdk, sought));
}

char* HeapView::follow(char* start, const std::vector<std::size_t>& offsets, const char* sought) const {
  for (const std::size_t offset : offsets) {
    start = at<char*>(start, offset);
    check_offset(is_readable(start, sizeof(PaddedAverage)), sought);
  }
  return start;
}

// The flag has 32 bits or 64, by JDK; its value fits the low half.
Average& HeapView::average_at(char* address, const char* weight_flag, const char* sought) const {
  auto& average = at<Average>(address);
  check_offset(average.weight == libjvm_.global<std::uint32_t>(weight_flag), sought);
  return average;
}

std::size_t HeapView::offset_of(const Field& field) const {
  return libjvm_.offset_of(field.type, field.name) + field.beyond;
}

std::size_t HeapView::used(char* space) const {
  return static_cast<std::size_t>(at<char*>(space, top_at_) - at<char*>(space, bottom_at_));
}

std::size_t HeapView::capacity(char* space) const {
  return static_cast<std::size_t>(at<char*>(space, end_at_) - at<char*>(space, bottom_at_));
}

std::size_t HeapView::old_used() const {
  if (g1) return at<std::size_t>(heap_, libjvm_.offset_of("G1CollectedHeap", "_summary_bytes_used"));
  return cms ? libjvm_.function<std::size_t(void*)>("_ZNK24CompactibleFreeListSpace4usedEv")(old_space_)
             : used(old_space_);
}

std::string HeapView::picture(bool at_boundary) const {
  if (g1) return {};
  char* eden = at<char*>(young_, eden_at_);
  char* survivor = at<char*>(young_, from_at_);
  return fmt::format("{} {} {} {} {} {} {} {} {}", used(eden), used(survivor), at_boundary || !cms ? old_used() : 0,
                     *threshold_, static_cast<std::size_t>(promoted_->mean.value),
                     static_cast<std::size_t>(promoted_->padded), capacity(eden), capacity(survivor),
                     capacity(old_space_));
}

void HeapView::forget_full_collections(unsigned count) const {
  if (g1) return;
  const bool sampled = !parallel && probe_.serial_full_gc_samples;
  if (promoted_->mean.samples != (sampled ? count : 0)) fail("start-up ran a young collection");
  if (sampled) *promoted_ = {.mean = {.weight = promoted_->mean.weight}, .padding = promoted_->padding};
  if (!parallel) return;

  auto& full_gcs = probe_.parallel_full_gc_count
                       ? at<std::uint32_t>(heap_, offset_of(*probe_.parallel_full_gc_count))
                       : libjvm_.global<std::uint32_t>("_ZN17PSParallelCompact18_total_invocationsE");
  if (probe_.parallel_full_gc_count) check_offset(full_gcs == count, "the count of full collections");
  full_gcs = 0;
  libjvm_.global<std::uint32_t>("_ZN17PSParallelCompact26_maximum_compaction_gc_numE") = 0;
}

void HeapView::count_as_promoted(std::size_t size) const {
  if (parallel || g1 || !probe_.serial_full_gc_samples) return;
  char* old = at<char*>(heap_, offset_of(probe_.old_generation));
  at<std::size_t>(old, libjvm_.offset_of("TenuredGeneration", "_used_at_prologue")) -= size;
}

Average& HeapView::allocating_threads() const {
  char* address = &libjvm_.global<char>(probe_.allocating_threads);
  if (probe_.allocating_threads_offset) address = at<char*>(address) + *probe_.allocating_threads_offset;
  return average_at(address, "TLABAllocationWeight", "the average of allocating threads");
}

Average& HeapView::eden_share(char* thread) const {
  char* tlab = thread + libjvm_.offset_of("Thread", "_tlab");
  return average_at(tlab + offset_of(probe_.eden_share), "TLABAllocationWeight", "a thread's share of eden");
}

void HeapView::restart_tlab(char* thread) const {
  Average& share = eden_share(thread);
  share = {.weight = share.weight};
  char* tlab = thread + libjvm_.offset_of("Thread", "_tlab");
  libjvm_.function<void(char*)>("_ZN22ThreadLocalAllocBuffer10initializeEv")(tlab);
}

}  // namespace gcsim::oracle
