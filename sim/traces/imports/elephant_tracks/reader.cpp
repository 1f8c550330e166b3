#include "sim/traces/imports/elephant_tracks/reader.h"

#include <algorithm>
#include <limits>
#include <tuple>

#include <absl/container/btree_set.h>
#include <fmt/format.h>

#include "model/base/layout.h"
#include "sim/traces/imports/elephant_tracks/known_objects.h"
#include "sim/traces/imports/elephant_tracks/survey.h"
#include "sim/traces/imports/imported_sizes.h"
#include "sim/traces/imports/tally.h"

namespace gcsim::elephant_tracks {
namespace {

constexpr std::size_t kBatchSize = 1024;

struct Object {
  std::uint64_t id = 0;  // Ours. They count from 1.
  const TypeUse* type = nullptr;
  std::uint32_t slots = 0;
  std::uint32_t slots_used = 0;  // Where stores name no field.
  bool is_array = false;
};

std::uint32_t slots_of(const Record& allocation, const TypeUse& type) {
  const std::uint64_t length =
      allocation.length.value_or(std::min(excess(Bytes{allocation.size}, kObjectHeaderSize) / kSlotSize,
                                          std::uint64_t{std::numeric_limits<std::int32_t>::max()}));
  switch (allocation.shape) {
    case Record::Shape::object: return static_cast<std::uint32_t>(type.slots);
    case Record::Shape::array_of_primitives: return 0;
    case Record::Shape::array_of_pointers:
      if (allocation.length) return *allocation.length;
      break;
    case Record::Shape::array_of_either: break;
  }
  return static_cast<std::uint32_t>(std::min(length, type.slots));
}

// Chooses slots for stores that name none. The graph is then right, though the positions are not.
class UnnamedSlots {
 public:
  // One that holds `old_target`, or else an empty one; `holder.slots` if there is neither.
  std::uint32_t replace(Object& holder, std::uint64_t old_target, std::uint64_t target) {
    std::optional<std::uint32_t> slot = take(holder.id, old_target);
    if (!slot) slot = take(holder.id, 0);
    if (!slot && holder.slots_used < holder.slots) slot = holder.slots_used++;
    if (slot) contents_.emplace(holder.id, target, *slot);
    return slot.value_or(holder.slots);
  }

  void forget(const Object& holder) {
    if (holder.slots_used > 0)
      contents_.erase(contents_.lower_bound({holder.id, 0, 0}), contents_.lower_bound({holder.id + 1, 0, 0}));
  }

 private:
  std::optional<std::uint32_t> take(std::uint64_t holder, std::uint64_t target) {
    const auto found = contents_.lower_bound({holder, target, 0});
    if (found == contents_.end() || std::get<0>(*found) != holder || std::get<1>(*found) != target) return std::nullopt;
    const std::uint32_t slot = std::get<2>(*found);
    contents_.erase(found);
    return slot;
  }

  absl::btree_set<std::tuple<std::uint64_t, std::uint64_t, std::uint32_t>> contents_;  // Holder, target and slot.
};

class Reader final : public EventSource {
 public:
  Reader(const std::filesystem::path& path, TraceFormat version)
      : survey_(survey(path, version)), records_(path, version), version_(version) {}

  std::span<const Event> next_batch() override {
    batch_.clear();
    batch_lines_.clear();
    for (Record record; batch_.size() < kBatchSize;) {
      if (!records_.next(record)) {
        emit_moved_deaths(std::numeric_limits<std::uint64_t>::max());
        early_stores_.take_all([this](const EarlyStores::Store& store) { unknown_holders_.add(store.line); });
        break;
      }
      translate(record, records_.line());
    }
    return batch_;
  }

  [[nodiscard]] std::string locate(std::size_t index_in_batch) const override {
    return place(batch_lines_[index_in_batch]);
  }
  [[nodiscard]] Locator keep_locations(std::size_t /*batch_size*/) const override {
    return [this, lines = batch_lines_](std::size_t index_in_batch) { return place(lines[index_in_batch]); };
  }
  [[nodiscard]] std::optional<double> progress() const override { return records_.progress(); }

  [[nodiscard]] std::vector<std::string> warnings() const override {
    std::vector<std::string> warnings;
    const std::string& name = records_.name();
    if (!survey_.has_deaths) warnings.push_back(name + ": this trace has no deaths (D), so nothing is ever freed");
    sizes_.report(name, warnings);
    repeated_ids_.report(name, "allocations with the id of a living object, taken as new objects", warnings);
    unknown_holders_.report(name, "stores into an object that is dead or was never allocated, left out", warnings);
    unknown_targets_.report(name, "stores of an object that is dead or was never allocated, taken as null", warnings);
    missing_slots_.report(name, "stores for which their object has no room, left out", warnings);
    unknown_deaths_.report(name, "deaths of an object that is dead or was never allocated, left out", warnings);
    moved_deaths_.report(name, "deaths that stand after their tick, moved to it", warnings);
    moved_stores_.report(name, "stores that stand before their object's allocation, moved after it", warnings);
    joined_lines_.report(name, "records that run into the next on one line, split", warnings);
    static_stores_.report(name, "stores into static fields, which change no lifetime, left out", warnings);
    others_.report(name, "records of calls, reads and locals, which change no pointer, left out", warnings);
    return warnings;
  }

 private:
  void translate(const Record& record, std::uint64_t line) {
    if (records_.shares_its_line()) joined_lines_.add(line);
    switch (record.kind) {
      case Record::Kind::allocation: return allocate(record, line);
      case Record::Kind::store: return store(record, line);
      case Record::Kind::death: return record.earlier_tick ? moved_deaths_.add(line) : die(record.object, line);
      case Record::Kind::tick: emit_moved_deaths(records_.ticks()); [[fallthrough]];
      case Record::Kind::other: return others_.add(line);
    }
  }

  void allocate(const Record& record, std::uint64_t line) {
    const auto type = survey_.types.find(absl::string_view{record.type.data(), record.type.size()});
    if (type == survey_.types.end()) records_.fail("the file has changed while it was being read");
    const Object object{.id = ++allocated_,
                        .type = &type->second,
                        .slots = slots_of(record, type->second),
                        .is_array = record.shape != Record::Shape::object};
    if (!objects_.add(record.object, object)) repeated_ids_.add(line);
    switch_thread(record.thread, line);
    emit({object.id, sizes_.fit(Bytes{record.size}, object.slots, line), object.slots, EventKind::alloc}, line);
    for (const auto& [field, target, store_line] : early_stores_.take(record.object)) {
      moved_stores_.add(store_line);
      emit_store(object, slot_of(object, field), target, store_line);
    }
  }

  void store(const Record& record, std::uint64_t line) {
    if (record.object == 0) return static_stores_.add(line);
    Object* const holder = objects_.find(record.object);
    if (holder == nullptr)
      return version_ == TraceFormat::et2 ? early_stores_.add(record, line) : unknown_holders_.add(line);
    if (!record.field && record.old_target == 0 && record.target == 0) return others_.add(line);
    switch_thread(record.thread, line);
    const std::uint64_t slot = record.field ? slot_of(*holder, *record.field)
                                            : unnamed_slots_.replace(*holder, record.old_target, record.target);
    emit_store(*holder, slot, record.target, line);
  }

  static std::uint64_t slot_of(const Object& holder, std::uint64_t field) {
    const std::vector<std::uint64_t>& fields = holder.type->fields;
    return holder.is_array ? field
                           : static_cast<std::uint64_t>(std::ranges::lower_bound(fields, field) - fields.begin());
  }

  void emit_store(const Object& holder, std::uint64_t slot, std::uint64_t target_in_file, std::uint64_t line) {
    if (slot >= holder.slots) return missing_slots_.add(line);
    const Object* const target = objects_.find(target_in_file);
    if (target == nullptr && target_in_file != 0) unknown_targets_.add(line);
    emit({holder.id, target == nullptr ? 0 : target->id, static_cast<std::uint32_t>(slot), EventKind::store}, line);
  }

  void die(std::uint64_t object_in_file, std::uint64_t line) {
    const std::optional<Object> dead = objects_.remove(object_in_file);
    if (!dead) return unknown_deaths_.add(line);
    unnamed_slots_.forget(*dead);
    emit({.subject = dead->id, .kind = EventKind::drop}, line);
  }

  void emit_moved_deaths(std::uint64_t up_to_tick) {
    const std::vector<MovedDeath>& deaths = survey_.moved_deaths;
    for (; next_moved_death_ < deaths.size() && deaths[next_moved_death_].tick <= up_to_tick; ++next_moved_death_) {
      die(deaths[next_moved_death_].object, deaths[next_moved_death_].line);
    }
  }

  // Thread 0 marks records that the tracer made up. The others are numbered as they appear.
  void switch_thread(std::uint64_t thread_in_file, std::uint64_t line) {
    if (thread_in_file == 0) return;
    const std::uint64_t thread = threads_.try_emplace(thread_in_file, threads_.size()).first->second;
    if (std::exchange(thread_, thread) != thread) emit({.subject = thread, .kind = EventKind::thread}, line);
  }

  void emit(const Event& event, std::uint64_t line) {
    batch_.push_back(event);
    batch_lines_.push_back(line);
  }

  [[nodiscard]] std::string place(std::uint64_t line) const { return fmt::format("{}:{}", records_.name(), line); }

  Survey survey_;
  RecordReader records_;
  TraceFormat version_;
  std::vector<Event> batch_;
  std::vector<std::uint64_t> batch_lines_;

  KnownObjects<Object> objects_;
  std::uint64_t allocated_ = 0;
  EarlyStores early_stores_;
  UnnamedSlots unnamed_slots_;
  std::size_t next_moved_death_ = 0;
  absl::flat_hash_map<std::uint64_t, std::uint64_t> threads_;
  std::uint64_t thread_ = 0;

  ImportedSizes sizes_;
  Tally repeated_ids_, unknown_holders_, unknown_targets_, missing_slots_, unknown_deaths_, moved_deaths_,
      moved_stores_, joined_lines_, static_stores_, others_;
};

}  // namespace

std::unique_ptr<EventSource> read_trace(const std::filesystem::path& path, TraceFormat version) {
  return std::make_unique<Reader>(path, version);
}

}  // namespace gcsim::elephant_tracks
