#include "model/collectors/cms/par_new_roots.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

namespace gcsim {
namespace {

// A JVM's workers share its roots out by thread and by kind. A trace has neither, so they take them in batches.
constexpr std::uint32_t kRootsPerTask = 64;

// The first chunk of each stride, in the order in which the strides are claimed. Chunks are dealt to them by absolute
// address, and the old generation lies above all that the young one has reserved.
std::vector<std::size_t> first_chunks(std::size_t chunks, std::size_t strides, const JvmSetup& jvm) {
  const std::size_t below = card_of(jvm.geometry.young.max) / jvm.flags.par_gc_cards_per_stride_chunk;
  std::vector<std::size_t> firsts(std::min(chunks, strides));
  std::iota(firsts.begin(), firsts.end(), 0);
  std::ranges::sort(firsts, {}, [&](std::size_t chunk) { return (below + chunk) % strides; });
  return firsts;
}

}  // namespace

ParNewRoots::ParNewRoots(Heap& heap, std::size_t held, std::span<const Resident> remembered, OldUsage old,
                         unsigned workers, const JvmConfig& config) {
  const auto finalizer_head = static_cast<std::uint32_t>(held);
  for (std::uint32_t first = 0; first < finalizer_head; first += kRootsPerTask) {
    add(Ref::null, {first, std::min(first + kRootsPerTask, finalizer_head)});
    end_task();
  }

  const std::size_t cards = cards_below(to_words(old.capacity)).end;
  const std::size_t used_cards = cards_below(to_words(old.used)).end;
  const std::size_t chunk_size = config.flags.par_gc_cards_per_stride_chunk;
  const std::size_t chunks = (cards + chunk_size - 1) / chunk_size;
  const std::size_t strides = std::size_t{workers} * config.flags.par_gc_strides_per_thread;
  for (const std::size_t first_chunk : first_chunks(chunks, strides, config)) {
    for (std::size_t chunk = first_chunk; chunk < chunks; chunk += strides) {
      const CardRun range{chunk * chunk_size, std::min(cards, (chunk + 1) * chunk_size)};
      if (range.first < used_cards) uncharged_ += config.costs.clean_card * range.size();
      const std::vector<CardRun> runs = heap.cards.dirty_runs(range);
      std::for_each(runs.rbegin(), runs.rend(), [&](CardRun run) {
        heap.cards.clean(run);
        uncharged_ += config.costs.dirty_card * run.size();
        add_run(heap.objects, run, remembered);
      });
      // The list's head is a static field, which lies among the JVM's own objects at the generation's bottom.
      if (chunk == 0) add(Ref::null, {finalizer_head, finalizer_head + 1});
    }
    end_task();
  }
}

void ParNewRoots::add_run(const ObjectStore& objects, CardRun run, std::span<const Resident> remembered) {
  for (const Resident& resident : residents_on(run, remembered, objects)) {
    const Object& object = objects[resident.ref];
    PointerRange range = pointers_on(run, object);
    if (object.is_reference && range.first == kReferent) {
      add(resident.ref, {kOlderLink, std::exchange(range.end, kReferent + 1)});
    }
    add(resident.ref, range);
  }
}

void ParNewRoots::add(Ref holder, PointerRange range) {
  slices_.push_back({holder, range, std::exchange(uncharged_, {})});
}

void ParNewRoots::end_task() {
  add(Ref::null, {});
  task_starts_.push_back(slices_.size());
}

std::span<RootSlice> ParNewRoots::claim() {
  if (claimed_ + 1 == task_starts_.size()) return {};
  const std::size_t first = task_starts_[claimed_++];
  return std::span(slices_).subspan(first, task_starts_[claimed_] - first);
}

}  // namespace gcsim
