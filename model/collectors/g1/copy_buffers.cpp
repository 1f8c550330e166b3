#include "model/collectors/g1/copy_buffers.h"

#include <algorithm>
#include <utility>

#include "model/config/buffer_reserves.h"

namespace gcsim {
namespace {

// A worker's last buffer is taken to be left this many hundredths empty.
constexpr std::uint64_t kLastPlabWastePercent = 50;

}  // namespace

PlabSizing::PlabSizing(const JvmSetup& jvm, Words first_size)
    : flags_(jvm.flags),
      reserve_(room_for(jvm.jdk.tlabs.filler, jvm.layout)),
      least_(std::max(to_words(flags_.min_tlab_size), jvm.layout.smallest_instance()) + reserve_),
      most_(to_words(jvm.geometry.region_size) / 2),
      first_size_(first_size),
      of_all_workers_(first_size * flags_.parallel_gc_threads),
      average_(flags_.plab_weight) {}

Words PlabSizing::size_for(unsigned workers) const {
  return within_limits(flags_.resize_plab ? of_all_workers_ / workers : first_size_);
}

void PlabSizing::adjust(Words used) {
  average_.sample(static_cast<float>((used * flags_.target_plab_waste_pct / kLastPlabWastePercent).count));
  of_all_workers_ = std::max(least_, Words{static_cast<std::uint64_t>(average_.average())});
}

CopyDestination::CopyDestination(G1Heap& heap, RegionKind kind, PlabSizing& sizing, std::uint64_t most_regions)
    : heap_(heap), kind_(kind), sizing_(sizing), regions_left_(most_regions) {
  if (kind != RegionKind::old) return;
  G1Region* const kept = std::exchange(heap.kept_old_region, nullptr);
  if (kept != nullptr && !kept->in_collection_set && kept->space.room() > Words{}) region_ = kept;
}

// Half as many again as the buffers' size was chosen for.
std::uint64_t CopyDestination::tolerated_refills() const {
  const Flags& flags = heap_.runtime.flags();
  if (!flags.resize_plab || !heap_.rules.doubles_plabs) return kUnlimited - 1;
  return std::max<std::uint64_t>(1, 3 * kLastPlabWastePercent / (2 * std::uint64_t{flags.target_plab_waste_pct}));
}

CopyDestination::Lab CopyDestination::new_lab(unsigned workers) const {
  return {.size = sizing_.size_for(workers), .refills_at_this_size = tolerated_refills() + 1};
}

CopyDestination::Refill CopyDestination::allocate_slowly(Worker& worker, Lab& lab, Words size) {
  const bool doubles = lab.refills_at_this_size == 0;
  const Words next_size = doubles ? sizing_.within_limits(lab.size * 2) : lab.size;
  const Words needed = size + sizing_.reserve();
  const Words waste = heap_.rules.tests_what_plab_has_left ? lab.buffer.room() : needed;
  Refill refill;
  if (needed <= next_size && waste * 100 < lab.size * heap_.runtime.flags().parallel_gc_buffer_waste_pct) {
    retire(lab);
    lab.size = next_size;
    lab.refills_at_this_size = doubles ? tolerated_refills() : lab.refills_at_this_size - 1;
    if (const std::optional<Space> room = allocate(worker, needed, lab.size)) {
      lab.buffer = Plab(room->bottom, room->room(), sizing_.reserve());
      return {lab.buffer.allocate(size)};
    }
    refill.found_no_buffer = true;
  }
  if (const std::optional<Space> room = allocate(worker, size, size)) refill.address = room->bottom;
  return refill;
}

void CopyDestination::retire(Lab& lab) {
  in_buffers_ += lab.buffer.size();
  used_of_buffers_ += lab.buffer.size() - lab.buffer.waste();
  lab.buffer = {};
}

std::optional<Space> CopyDestination::allocate(Worker& worker, Words least, Words most) {
  std::optional<Space> room = region_ != nullptr ? region_->allocate(least, most) : std::nullopt;
  if (!room && take_region()) room = region_->allocate(most, most);
  if (!room) return std::nullopt;
  handed_out_ += room->room();
  const Picoseconds wait = heap_.wait_for_pages(*region_);
  worker.charge(wait);
  paging_ += wait;
  return room;
}

// The region in hand is given up even if there is no other.
bool CopyDestination::take_region() {
  if (G1Region* const left = std::exchange(region_, nullptr)) {
    const Words room = left->space.room();
    left->fill_up(heap_.runtime.layout());
    end_waste_ += room;
    filled_ += room - left->space.room();
  }
  if (regions_left_ == 0 || (heap_.regions.free() == 0 && heap_.regions.commit(1) == 0)) return false;
  --regions_left_;
  region_ = heap_.take_region(kind_);
  if (kind_ == RegionKind::survivor) heap_.survivors.push_back(region_);
  return true;
}

void CopyDestination::finish() {
  sizing_.adjust(excess(used_of_buffers_, end_waste_));
  if (kind_ != RegionKind::old) return;
  heap_.kept_old_region = region_;
  if (region_ == nullptr || !heap_.rules.fills_kept_region_to_card) return;
  const Words filler = heap_.runtime.layout().smallest_instance();
  const Words to_card = align_up(region_->space.top, to_words(kCardSize)) - region_->space.top;
  if (to_card == Words{}) return;
  if (const std::optional<Space> room = region_->allocate(filler, std::max(to_card, filler))) filled_ += room->room();
}

}  // namespace gcsim
