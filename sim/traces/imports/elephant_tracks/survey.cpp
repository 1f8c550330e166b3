#include "sim/traces/imports/elephant_tracks/survey.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "sim/traces/events/limits.h"
#include "sim/traces/imports/elephant_tracks/known_objects.h"

namespace gcsim::elephant_tracks {
namespace {

class Surveyor {
 public:
  Surveyor(const std::filesystem::path& path, TraceFormat version, std::span<const MovedDeath> known_deaths)
      : records_(path, version), version_(version), known_deaths_(known_deaths) {}

  Survey run() && {
    for (Record record; records_.next(record);) {
      if (record.kind == Record::Kind::allocation) see_allocation(record);
      if (record.kind == Record::Kind::store) see_store(record);
      if (record.kind == Record::Kind::death) see_death(record);
      for (; !known_deaths_.empty() && known_deaths_.front().tick <= records_.ticks();
           known_deaths_ = known_deaths_.subspan(1)) {
        objects_.remove(known_deaths_.front().object);
      }
    }
    std::ranges::stable_sort(survey_.moved_deaths, {}, &MovedDeath::tick);
    return std::move(survey_);
  }

 private:
  struct Object {
    TypeUse* type = nullptr;
    std::uint64_t birth_tick = 0;
    std::uint32_t pointers = 0;  // Counted only where stores name no field.
    bool is_array = false;
  };

  void see_allocation(const Record& record) {
    TypeUse& type = survey_.types[absl::string_view{record.type.data(), record.type.size()}];
    const Object object{
        .type = &type, .birth_tick = records_.ticks(), .is_array = record.shape != Record::Shape::object};
    objects_.add(record.object, object);
    for (const EarlyStores::Store& store : early_stores_.take(record.object)) see_field(object, store.field);
  }

  void see_store(const Record& record) {
    if (std::exchange(stores_name_fields_, record.field.has_value()) == !record.field) {
      records_.fail("expected U with as many fields as before");
    }
    Object* const holder = objects_.find(record.object);
    if (holder == nullptr) {
      if (version_ == TraceFormat::et2 && record.object != 0) early_stores_.add(record, records_.line());
    } else if (record.field) {
      see_field(*holder, *record.field);
    } else {
      if (record.old_target != 0 && holder->pointers > 0) --holder->pointers;
      if (record.target != 0) ++holder->pointers;
      holder->type->slots = std::max<std::uint64_t>(holder->type->slots, holder->pointers);
    }
  }

  void see_field(const Object& holder, std::uint64_t field) {
    auto& [fields, slots] = *holder.type;
    if (holder.is_array) {
      slots = std::max(slots, field + 1);
    } else if (const auto place = std::ranges::lower_bound(fields, field); place == fields.end() || *place != field) {
      if (fields.size() == limits::kFieldsOfType) {
        records_.fail(fmt::format("expected at most {} fields in one type", limits::kFieldsOfType));
      }
      fields.insert(place, field);
      slots = std::max<std::uint64_t>(slots, fields.size());
    }
  }

  void see_death(const Record& record) {
    survey_.has_deaths = true;
    const std::optional<Object> dead = objects_.remove(record.object);
    if (!record.earlier_tick) return;
    // A moved death stands right after the record that made its tick, which must come after the allocation.
    const std::uint64_t tick = std::max(*record.earlier_tick, dead ? dead->birth_tick + 1 : 0);
    survey_.moved_deaths.push_back({tick, record.object, records_.line()});
  }

  RecordReader records_;
  TraceFormat version_;
  std::span<const MovedDeath> known_deaths_;  // Those that are still to come.
  Survey survey_;
  KnownObjects<Object> objects_;
  EarlyStores early_stores_;
  std::optional<bool> stores_name_fields_;
};

}  // namespace

Survey survey(const std::filesystem::path& path, TraceFormat version) {
  Survey first = Surveyor{path, version, {}}.run();
  // Until the deaths were in their places, stores into dead objects counted too.
  if (!first.moved_deaths.empty()) first.types = Surveyor{path, version, first.moved_deaths}.run().types;
  return first;
}

}  // namespace gcsim::elephant_tracks
