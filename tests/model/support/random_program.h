#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <unordered_map>
#include <vector>

#include "model/jvm/jvm.h"

namespace gcsim {

// A program that makes every kind of event at random, and keeps its own picture of the object graph.
class RandomProgram {
 public:
  // Its ids count upwards, or with an odd seed are scattered.
  explicit RandomProgram(std::uint64_t seed) : random_(seed), scatters_ids_(seed % 2 == 1) {}

  // It holds a few megabytes. Returns false if the JVM ran out of memory.
  bool run(Jvm& jvm, int events);

  // Fails the test unless all that is strongly reachable in the picture is in the heap, just as it is there.
  void expect_nothing_lost(Jvm& jvm) const;

  [[nodiscard]] Bytes allocated() const { return allocated_; }
  [[nodiscard]] std::uint64_t allocated_objects() const { return nodes_.size(); }

 private:
  struct Node {
    Bytes size;
    std::vector<ObjectId> slots;
    std::optional<ReferenceKind> kind;
    ObjectId referent = ObjectId::null;
  };

  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }
  ObjectId next_id();
  ObjectId pick_reachable();
  void step(Jvm& jvm);
  void allocate(Jvm& jvm);
  void allocate_reference(Jvm& jvm);
  void keep_or_drop(Jvm& jvm, ObjectId id, Node node);
  void store(Jvm& jvm, ObjectId target);
  void use_reference(Jvm& jvm);

  std::mt19937_64 random_;
  bool scatters_ids_;
  std::unordered_map<ObjectId, Node> nodes_;
  std::vector<ObjectId> holds_;
  Bytes allocated_;
};

}  // namespace gcsim
