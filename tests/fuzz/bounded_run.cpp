#include "tests/fuzz/bounded_run.h"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "model/base/ids.h"
#include "model/base/input_error.h"
#include "model/base/layout.h"
#include "reports/tables/table_names.h"
#include "sim/traces/events/allocation.h"

namespace gcsim::fuzz {
namespace {

constexpr unsigned kMostPauses = 24;
constexpr unsigned kMostEvents = 4000;
constexpr std::uint32_t kMostSlots = 100'000;
constexpr Bytes kMostAllocated = kGiB;
constexpr unsigned kMostWorkers = 32;
// The CMS thread wakes again and again, so under CMS the host's time goes by the program's.
constexpr std::uint64_t kLongestPolledWork = 100'000'000;
constexpr Picoseconds kDearestPolledByte{1000};

JvmConfig bounded(JvmConfig config) {
  Picoseconds& cost = config.costs.allocate_byte;
  if (config.collector->has_concurrent_cycles) cost = std::min(cost, kDearestPolledByte);
  return config;
}

const StudyTables& all_tables() {
  static const StudyTables tables = [] {
    std::vector<Detail> details(kDetailTables.begin(), kDetailTables.end());
    details.push_back(Detail::gc_log);
    return StudyTables({}, details);
  }();
  return tables;
}

class ShortProgram final : public EventSource {
 public:
  explicit ShortProgram(Bytes eden) {
    constexpr std::uint32_t kKept = 7;
    constexpr std::uint64_t kTable = 1;
    events_.push_back({kTable, 80, 1000, EventKind::array});
    for (std::uint32_t i = 1; i <= 40; ++i) {
      const std::uint64_t id = std::uint64_t{2} * i;
      const Bytes size = eden / (i % 3 == 0 ? 3 : 20 * i);
      events_.insert(events_.end(), {{.subject = i % 3, .kind = EventKind::thread},
                                     {id, size.count, i % 6, EventKind::array},
                                     {id + 1, id, i % 4, EventKind::ref},
                                     {kTable, id, i % kKept, EventKind::store},
                                     {kTable, id + 1, kKept + i, EventKind::store},
                                     {.subject = id + 1, .kind = i % 5 == 0 ? EventKind::clear : EventKind::get},
                                     {.subject = id, .kind = EventKind::jniweak},
                                     {.subject = id, .kind = EventKind::drop},
                                     {.subject = id + 1, .kind = EventKind::drop},
                                     {.subject = 1'000'000, .kind = i == 30 ? EventKind::gc : EventKind::work}});
    }
    events_.push_back({.kind = EventKind::exit});
  }

  std::span<const Event> next_batch() override {
    return std::span(events_).first(std::exchange(read_, true) ? 0 : events_.size());
  }
  [[nodiscard]] TraceInfo info() const override { return {.version = TraceVersion::shapes}; }
  [[nodiscard]] std::string locate(std::size_t index) const override { return std::to_string(index); }
  [[nodiscard]] std::optional<double> progress() const override { return std::nullopt; }

 private:
  std::vector<Event> events_;
  bool read_ = false;
};

}  // namespace

bool BoundedRun::can_run(const JvmSetup& setup) {
  return setup.geometry.young.initial + setup.geometry.old.initial <= kMostAllocated &&
         std::max(setup.flags.parallel_gc_threads, setup.flags.conc_gc_threads) <= kMostWorkers;
}

BoundedRun::BoundedRun(const JvmConfig& config, Listener& listener)
    : polls_(config.collector->has_concurrent_cycles), replay_(bounded(config), joined_with(listener)) {}

Listener& BoundedRun::joined_with(Listener& listener) {
  listeners_.add(listener);
  listeners_.add(*this);
  return listeners_;
}

bool BoundedRun::feed(std::span<const Event> batch, const EventSource& source) {
  for (Event event : batch) {
    if (event.kind == EventKind::alloc || has_shape(event.kind)) {
      if (Bytes{event.operand} <= kMaxObjectSize) allocated_ += allocated_by(event, {});
      const bool has_room = has_shape(event.kind) || event.detail <= event.operand / kSlotSize.count;
      ended_ = ended_ || (event.detail > kMostSlots && has_room);
    }
    if (event.kind == EventKind::work && polls_) event.subject = std::min(event.subject, kLongestPolledWork);
    ended_ = ended_ || ++events_ > kMostEvents || pauses_ > kMostPauses || allocated_ > kMostAllocated ||
             !replay_.feed({&event, 1}, source);
    if (ended_) break;
  }
  return !ended_;
}

TablesInMemory::TablesInMemory(const JvmSetup& setup) : recorder_(all_tables(), RunLabel{1, 1, 1}, setup, *this) {}

void TablesInMemory::append(std::uint64_t /*run*/, Detail file, std::string_view text) {
  if (file == Detail::gc_log) gc_log_ += text;
}

std::string run_short_program(const JvmSetup& setup) {
  ShortProgram program(setup.geometry.initial_eden());
  return run_own_program(program, JvmConfig{setup});
}

std::string run_own_program(EventSource& source, const JvmConfig& config) {
  TablesInMemory tables(config);
  BoundedRun run(config, tables.recorder().listener());
  try {
    std::span<const Event> batch = source.next_batch();
    while (!batch.empty() && run.feed(batch, source)) batch = source.next_batch();
    tables.recorder().finish(run.finish());
  } catch (const InputError& error) {
    const bool ran_too_long = std::string_view(error.what()).ends_with(" years");
    if (!ran_too_long) throw std::logic_error(error.what());
  }
  return tables.gc_log();
}

}  // namespace gcsim::fuzz
