#include "sim/studies/tune/shift.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <fmt/format.h>

namespace gcsim {
namespace {

constexpr Bytes kAddedObject = kKiB;
constexpr Bytes kAddedHeader{16};
constexpr std::size_t kAddedInBatch = 4096;

constexpr bool names_object(EventKind kind) {
  return kind != EventKind::thread && kind != EventKind::exit && kind != EventKind::work && kind != EventKind::gc &&
         kind != EventKind::classes;
}

// Adds its objects before the program's first, which follows those of the class-data archive. Later ids move up to make
// room, since the model is quickest if ids ascend.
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
  // The program has run as it is, so it has no bad event to point at.
  [[nodiscard]] Locator keep_locations(std::size_t /*batch_size*/) const override {
    return [](std::size_t /*index*/) { return "the shifted program"; };
  }

 private:
  std::size_t count_before_additions() {
    std::size_t count = 0;
    for (; added_ == 0 && count < left_.size(); ++count) {
      if (!allocates(left_[count].kind)) continue;
      if (archived_left_ == 0) break;
      --archived_left_;
      last_id_ = std::max(last_id_, left_[count].subject);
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
    const auto move_up = [&](std::uint64_t& id) { id += id > last_id_ ? to_add_ : 0; };
    for (Event& event : batch_) {
      if (names_object(event.kind)) move_up(event.subject);
      if (event.kind == EventKind::store || event.kind == EventKind::ref) move_up(event.operand);
    }
    return batch_;
  }

  std::unique_ptr<EventSource> program_;
  TraceInfo info_;
  std::uint64_t archived_left_;
  std::uint64_t kept_;
  std::uint64_t to_add_;
  std::uint64_t added_ = 0;
  std::uint64_t last_id_ = 0;    // The highest before the additions.
  std::span<const Event> left_;  // Of the program's latest batch,
  std::size_t taken_ = 0;        // and how many came before those,
  std::size_t first_ = 0;        // and before our latest batch.
  std::vector<Event> batch_;
};

}  // namespace

WorkloadSource shifted(const WorkloadSource& workload, const ProgramShift& shift) {
  if (shift.more_alive + shift.delay == Bytes{}) return workload;
  return {.trace = workload.trace,
          .generate = [workload,
                       shift](std::uint64_t seed) { return std::make_unique<ShiftedSource>(workload.open(seed), shift); },
          .description = fmt::format("{} +{} +{}", workload.identity(), shift.more_alive.count, shift.delay.count),
          .head = workload.head};
}

}  // namespace gcsim
