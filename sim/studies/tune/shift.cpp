#include "sim/studies/tune/shift.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "sim/traces/events/event_syntax.h"

namespace gcsim {
namespace {

constexpr Bytes kAddedObject = kKiB;
constexpr Bytes kAddedHeader{16};
constexpr std::size_t kAddedInBatch = 4096;

// Makes room among the ids, since the model is quickest if they ascend.
struct IdGap {
  std::uint64_t after = 0;
  std::uint64_t length = 0;

  void open_in(std::span<Event> events) const {
    const auto move_up = [&](std::uint64_t& id) { id += id > after ? length : 0; };
    for (Event& event : events) {
      if (member_use_of(event.kind).subject_is_id) move_up(event.subject);
      if (member_use_of(event.kind).operand_is_id) move_up(event.operand);
    }
  }
};

class RenumberedFolds final : public Folds {
 public:
  RenumberedFolds(std::shared_ptr<const Folds> own, IdGap gap) : own_(std::move(own)), gap_(gap) {}

  Locator unfold(const Event& fold, std::vector<Event>& events) const override {
    Event as_it_was = fold;
    if (fold.subject > gap_.after) as_it_was.subject -= gap_.length;
    Locator locate = own_->unfold(as_it_was, events);
    gap_.open_in(events);
    return locate;
  }

 private:
  std::shared_ptr<const Folds> own_;
  IdGap gap_;
};

// Adds its objects before the program's first, which follows those of the class-data archive.
class ShiftedSource final : public EventSource {
 public:
  ShiftedSource(std::unique_ptr<EventSource> program, const ProgramShift& shift)
      : program_(std::move(program)),
        info_(program_->info()),
        archived_left_(info_.archive ? info_.archive->objects : 0),
        kept_(align_up(shift.more_alive, kAddedObject) / kAddedObject),
        to_add_(kept_ + align_up(shift.delay, kAddedObject) / kAddedObject) {}

  std::span<const Event> next_batch() override {
    if (left_.empty()) {
      left_ = program_->next_batch();
      taken_ = 0;
    }
    first_ = taken_;
    if (const std::span<const Event> before = take(count_before_additions()); !before.empty() || left_.empty()) {
      return before;
    }
    batch_.clear();
    return added_ < to_add_ ? add_objects() : renumbered(take(left_.size()));
  }

  [[nodiscard]] std::string locate(std::size_t index) const override { return program_->locate(first_ + index); }
  [[nodiscard]] std::optional<double> progress() const override { return program_->progress(); }
  [[nodiscard]] TraceInfo info() const override { return program_->info(); }
  [[nodiscard]] std::vector<std::string> warnings() const override { return program_->warnings(); }
  void allow_folds() override { program_->allow_folds(); }
  [[nodiscard]] std::shared_ptr<const Folds> folds_at(std::size_t index) const override {
    std::shared_ptr<const Folds> own = first_ == taken_ ? nullptr : program_->folds_at(first_ + index);
    if (!own || added_ == 0) return own;
    return std::make_shared<const RenumberedFolds>(std::move(own), IdGap{last_id_, to_add_});
  }
  // The program has run as it is, so it has no bad event to point at.
  [[nodiscard]] Locator keep_locations(std::size_t /*batch_size*/) const override {
    return [](std::size_t /*index*/) { return "the shifted program"; };
  }

 private:
  std::size_t count_before_additions() {
    std::size_t count = 0;
    for (; added_ == 0 && count < left_.size(); ++count) {
      const Event& event = left_[count];
      const bool is_stretch = event.kind == EventKind::stretch;
      // A stretch stays whole, and the objects before it may have been folded away.
      if (in_stretch_ > 0) {
        --in_stretch_;
      } else if (event.kind == EventKind::gap) {
        break;
      } else if (archived_left_ == 0 && (is_stretch || allocates(event.kind))) {
        last_id_ = std::max(last_id_, event.subject - 1);
        break;
      } else if (is_stretch) {
        in_stretch_ = StretchDetail::of(event).events;
      }
      if (allocates(event.kind) && archived_left_ > 0) --archived_left_;
      if (member_use_of(event.kind).subject_is_id) last_id_ = std::max(last_id_, event.subject);
    }
    return count;
  }

  std::span<const Event> take(std::size_t count) {
    taken_ += count;
    return std::exchange(left_, left_.subspan(count)).first(count);
  }

  std::span<const Event> add_objects() {
    const bool has_shapes = info_.version == TraceVersion::shapes;
    while (added_ < to_add_ && batch_.size() < kAddedInBatch) {
      const std::uint64_t id = last_id_ + ++added_;
      batch_.push_back(has_shapes ? Event{id, (kAddedObject - kAddedHeader).count, 0, EventKind::array}
                                  : Event{id, kAddedObject.count, 0, EventKind::alloc});
      if (added_ > kept_) batch_.push_back({.subject = id, .kind = EventKind::drop});
    }
    return batch_;
  }

  std::span<const Event> renumbered(std::span<const Event> events) {
    batch_.assign(events.begin(), events.end());
    IdGap{last_id_, to_add_}.open_in(batch_);
    return batch_;
  }

  std::unique_ptr<EventSource> program_;
  TraceInfo info_;
  std::uint64_t archived_left_;
  std::uint64_t kept_;
  std::uint64_t to_add_;
  std::uint64_t added_ = 0;
  std::uint32_t in_stretch_ = 0;  // The events that are left of one.
  std::uint64_t last_id_ = 0;     // The highest before the additions.
  std::span<const Event> left_;   // Of the program's latest batch,
  std::size_t taken_ = 0;         // and how many came before those,
  std::size_t first_ = 0;         // and before our latest batch.
  std::vector<Event> batch_;
};

}  // namespace

WorkloadSource shifted(const WorkloadSource& workload, const ProgramShift& shift) {
  if (shift.more_alive + shift.delay == Bytes{}) return workload;
  return {.trace = workload.trace,
          .generate = [workload, shift](
                          std::uint64_t seed) { return std::make_unique<ShiftedSource>(workload.open(seed), shift); },
          .description = fmt::format("{} +{} +{}", workload.identity(), shift.more_alive.count, shift.delay.count),
          .head = workload.head};
}

}  // namespace gcsim
