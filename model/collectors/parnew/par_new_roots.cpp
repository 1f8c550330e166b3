#include "model/collectors/parnew/par_new_roots.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace gcsim {
namespace {

// A JVM's workers share its roots out by thread and by kind. A trace has neither, so they take them in batches.
constexpr std::uint32_t kRootsPerTask = 64;

}  // namespace

ParNewRoots::ParNewRoots(Scavenge& scavenge, OldUsage old, unsigned workers)
    : runtime_(scavenge.runtime),
      has_pending_list_(runtime_.references.newest_pending != Oop::null),
      program_roots_(scavenge.roots),
      remembered_(scavenge.remembered),
      cards_(scavenge.heap.cards.take()),
      card_count_(cards_below(to_words(old.capacity)).size()),
      used_cards_(cards_below(to_words(old.used)).size()),
      chunk_size_(runtime_.flags().par_gc_cards_per_stride_chunk),
      // The first chunk has a root of its own, so even an old generation of no size needs it.
      chunks_(std::max<std::size_t>((card_count_ + chunk_size_ - 1) / chunk_size_, 1)),
      stride_count_(std::size_t{workers} * runtime_.flags().par_gc_strides_per_thread),
      strides_(std::min(chunks_, stride_count_)),
      cursors_(workers, {.chunk = chunks_}) {
  // Chunks are dealt to strides by absolute address, and in a real JVM the old generation lies above all that the young
  // has reserved.
  const std::size_t chunks_below = card_of(runtime_.config.geometry.young.max) / chunk_size_;
  std::iota(strides_.begin(), strides_.end(), 0);
  std::ranges::sort(strides_, std::greater{},
                    [&](std::size_t chunk) { return (chunks_below + chunk) % stride_count_; });
}

std::span<const ParNewRoots::Root> ParNewRoots::gather(Worker& worker) {
  Cursor& cursor = cursors_[worker.index];
  cursor.count = 0;
  if (std::exchange(has_pending_list_, false)) {
    gather_pointers(cursor, Oop::null, {&runtime_.references.newest_pending, 1}, {0, 1});
  } else if (!program_roots_.empty()) {
    const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(kRootsPerTask, program_roots_.size()));
    gather_pointers(cursor, Oop::null, program_roots_, {0, count});
    program_roots_ = program_roots_.subspan(count);
  } else {
    if (cursor.chunk >= chunks_) {
      cursor.chunk = strides_.back();
      strides_.pop_back();
    }
    gather_chunk(worker, cursor, cursor.chunk);
    cursor.chunk += stride_count_;
  }
  return std::span(cursor.roots).first(cursor.count);
}

// In DefNew's order: runs from the highest down, and slots upwards.
void ParNewRoots::gather_chunk(Worker& worker, Cursor& cursor, std::size_t chunk) {
  ObjectStore& objects = runtime_.objects;
  const CardRun cards{chunk * chunk_size_, std::min(card_count_, (chunk + 1) * chunk_size_)};
  if (cards.first < used_cards_) worker.charge(runtime_.costs().clean_card * cards.size());
  const std::vector<CardRun> runs = cards_.dirty_runs(cards);
  const std::span<const PlacedObject> placed_objects =
      runs.empty() ? remembered_ : objects_on(cards, remembered_, objects);
  std::for_each(runs.rbegin(), runs.rend(), [&](CardRun run) {
    worker.charge(runtime_.costs().dirty_card * run.size());
    for (const PlacedObject& placed : objects_on(run, placed_objects, objects)) {
      const Object& object = objects[placed.oop];
      if (object.is_instance) {
        gather_instance(cursor, placed.oop, run);
      } else {
        gather_pointers(cursor, placed.oop, objects.pointers(placed.oop), pointers_on(run, object, runtime_.layout()));
      }
    }
  });
  // The list's head is a static field, which lies among the JVM's own objects at the generation's bottom.
  if (chunk == 0) gather_pointers(cursor, Oop::null, {&runtime_.references.newest_finalizer, 1}, {0, 1});
}

// An instance that goes on into a dirty card of the next chunk is scanned in two parts. If it is a reference, each
// offers it for discovery. Models CardTableModRefBS::process_chunk_boundaries.
void ParNewRoots::gather_instance(Cursor& cursor, Oop instance, CardRun run) const {
  ObjectStore& objects = runtime_.objects;
  const Object& object = objects[instance];
  const std::span<Oop> pointers = objects.pointers(instance);
  PointerRange range = pointers_on(run, object, runtime_.layout());
  if (cards_.is_dirty(run.end)) range.end = pointers_on({run.end, run.end + 1}, object, runtime_.layout()).first;
  if (!object.is_reference) return gather_pointers(cursor, instance, pointers, range);
  const bool has_referent = range.first == kReferent && range.end > kReferent;
  gather_pointers(cursor, instance, pointers, {has_referent ? kReferent + 1 : range.first, range.end});
  cursor.roots[cursor.count++] = {pointers.data(), instance, has_referent ? kReferent : kDiscoveryOnly};
}

// It leaves room for one more.
void ParNewRoots::gather_pointers(Cursor& cursor, Oop holder, std::span<Oop> pointers, PointerRange range) const {
  const ObjectStore& objects = runtime_.objects;
  cursor.roots.resize(std::max(cursor.roots.size(), cursor.count + (range.end - range.first) + 1));
  Root* next = &cursor.roots[cursor.count];
  for (std::uint32_t index = range.first; index < range.end; ++index) {
    *next = {&pointers[index], holder, index};
    next += objects.count_in_collection_set(pointers[index]);
  }
  cursor.count = static_cast<std::size_t>(next - cursor.roots.data());
}

}  // namespace gcsim
