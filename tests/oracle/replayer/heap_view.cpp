#include "tests/oracle/replayer/heap_view.h"

#include <fmt/format.h>

#include "tests/oracle/replayer/failure.h"

namespace gcsim::oracle {
namespace {

// The debuggers' table leaves these out, so each average found through them is checked against its weight flag.
constexpr std::size_t kPolicyPromotedAverage = 0x100;
constexpr std::size_t kGenerationStats = 0xb8;
constexpr std::size_t kStatsPromotedAverage = 8;
constexpr std::size_t kGlobalStatsThreadsAverage = 0xb0;
constexpr std::size_t kWasteLimitToShareJdk7 = 28;
constexpr std::size_t kWasteLimitToShareJdk8 = 36;

}  // namespace

HeapView::HeapView(const Libjvm& libjvm)
    : parallel(libjvm.global<bool>("UseParallelGC")),
      cms(libjvm.global<bool>("UseConcMarkSweepGC")),
      jdk8(!libjvm.has("PermSize")),
      libjvm_(libjvm) {
  if (libjvm.global<bool>("UseG1GC")) fail("G1 is not supported");
  if (!libjvm.global<bool>("UseCompressedOops")) fail("compressed pointers are required");
  const char* young_type = parallel ? "PSYoungGen" : "DefNewGeneration";
  const char* space_type = parallel ? "ImmutableSpace" : "Space";
  eden_at_ = libjvm.offset_of(young_type, "_eden_space");
  from_at_ = libjvm.offset_of(young_type, "_from_space");
  bottom_at_ = libjvm.offset_of(space_type, "_bottom");
  end_at_ = libjvm.offset_of(space_type, "_end");
  top_at_ = libjvm.offset_of(parallel ? "MutableSpace" : "ContiguousSpace", "_top");

  if (parallel) {
    young_ = libjvm.global<char*>("_ZN20ParallelScavengeHeap10_young_genE");
    char* old = libjvm.global<char*>("_ZN20ParallelScavengeHeap8_old_genE");
    old_space_ = at<char*>(old, libjvm.offset_of("PSOldGen", "_object_space"));
    threshold_ = &libjvm.global<std::uint32_t>("_ZN10PSScavenge19_tenuring_thresholdE");
    char* policy = libjvm.global<char*>("_ZN20ParallelScavengeHeap12_size_policyE");
    promoted_ = at<PaddedAverage*>(policy, kPolicyPromotedAverage);
  } else {
    char* heap = libjvm.global<char*>("_ZN16GenCollectedHeap4_gchE");
    char** generations = &at<char*>(heap, libjvm.offset_of("GenCollectedHeap", "_gens"));
    young_ = generations[0];
    old_space_ = at<char*>(generations[1], cms ? libjvm.offset_of("ConcurrentMarkSweepGeneration", "_cmsSpace")
                                               : libjvm.offset_of("OneContigSpaceCardGeneration", "_the_space"));
    threshold_ = &at<std::uint32_t>(young_, libjvm.offset_of(young_type, "_tenuring_threshold"));
    promoted_ = at<PaddedAverage*>(at<char*>(generations[1], kGenerationStats), kStatsPromotedAverage);
  }
  checked(promoted_->mean, cms ? "CMSExpAvgFactor" : "AdaptiveSizePolicyWeight");
  if (promoted_->padding != libjvm.global<std::uint64_t>("PromotedPadding")) fail("unknown libjvm layout");
}

Average& HeapView::checked(Average& average, const char* weight_flag) const {
  if (average.weight != libjvm_.global<std::uint64_t>(weight_flag)) fail("unknown libjvm layout");
  return average;
}

std::size_t HeapView::used(char* space) const {
  return static_cast<std::size_t>(at<char*>(space, top_at_) - at<char*>(space, bottom_at_));
}

std::size_t HeapView::capacity(char* space) const {
  return static_cast<std::size_t>(at<char*>(space, end_at_) - at<char*>(space, bottom_at_));
}

std::size_t HeapView::old_used() const {
  return cms ? libjvm_.function<std::size_t(void*)>("_ZNK24CompactibleFreeListSpace4usedEv")(old_space_)
             : used(old_space_);
}

std::string HeapView::picture(bool at_boundary) const {
  char* eden = at<char*>(young_, eden_at_);
  char* survivor = at<char*>(young_, from_at_);
  return fmt::format("{} {} {} {} {} {} {} {} {}", used(eden), used(survivor), at_boundary || !cms ? old_used() : 0,
                     *threshold_, static_cast<std::size_t>(promoted_->mean.value),
                     static_cast<std::size_t>(promoted_->padded), capacity(eden), capacity(survivor),
                     capacity(old_space_));
}

Average& HeapView::allocating_threads() const {
  char* stats = libjvm_.global<char*>("_ZN22ThreadLocalAllocBuffer13_global_statsE");
  return checked(at<Average>(stats, kGlobalStatsThreadsAverage), "TLABAllocationWeight");
}

Average& HeapView::eden_share(char* thread) const {
  const std::size_t offset = libjvm_.offset_of("Thread", "_tlab") +
                             libjvm_.offset_of("ThreadLocalAllocBuffer", "_refill_waste_limit") +
                             (jdk8 ? kWasteLimitToShareJdk8 : kWasteLimitToShareJdk7);
  return checked(at<Average>(thread, offset), "TLABAllocationWeight");
}

void HeapView::restart_tlab(char* thread) const {
  Average& share = eden_share(thread);
  share = {.weight = share.weight};
  char* tlab = thread + libjvm_.offset_of("Thread", "_tlab");
  libjvm_.function<void(char*)>("_ZN22ThreadLocalAllocBuffer10initializeEv")(tlab);
}

}  // namespace gcsim::oracle
