#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/jvm/jvm.h"

namespace gcsim {

// `options` as on a command line.
JvmConfig config_of(std::string_view options, const Jdk& jdk = kJdk8);

struct RecordKeeper : Listener {
  void on_collection(const CollectionRecord& collection) override { collections.push_back(collection); }
  void on_cycle(const CycleRecord& cycle) override { cycles.push_back(cycle); }
  void on_pause(const PauseRecord& pause) override { pauses.push_back(pause); }

  std::vector<CollectionRecord> collections;
  std::vector<CycleRecord> cycles;
  std::vector<PauseRecord> pauses;
};

// A JVM that hands out ids, keeps its records, and lets a test look into its heap.
class TestJvm : public RecordKeeper, public Jvm {
 public:
  explicit TestJvm(const JvmConfig& config) : Jvm(config, *this) {}
  explicit TestJvm(std::string_view options, const Jdk& jdk = kJdk8) : TestJvm(config_of(options, jdk)) {}

  // These are held.
  ObjectId make(Bytes size, std::uint32_t slots = 0);
  ObjectId make_array(std::uint32_t slots);
  ObjectId make_reference(ReferenceKind kind, ObjectId referent);
  // This is alive only through the slot.
  ObjectId make_in(ObjectId holder, std::uint32_t slot, Bytes size, std::uint32_t slots = 0);

  // Allocates garbage until there is a pause. Returns its first collection.
  CollectionRecord fill_eden();
  // Returns the full collection.
  CollectionRecord collect_fully();

  [[nodiscard]] Oop oop_of(ObjectId id) { return runtime().objects.find(id); }
  [[nodiscard]] bool has(ObjectId id) { return oop_of(id) != Oop::null; }
  [[nodiscard]] bool is_old(ObjectId id) { return has(id) && !runtime().objects.in_collection_set(oop_of(id)); }
  [[nodiscard]] const Object& object(ObjectId id) { return runtime().objects[oop_of(id)]; }
  [[nodiscard]] bool is_cleared(ObjectId reference) { return object(reference).referent() == Oop::null; }
  [[nodiscard]] std::vector<ObjectId> by_address(std::vector<ObjectId> ids);

 private:
  std::uint64_t last_id_ = 0;
};

}  // namespace gcsim
