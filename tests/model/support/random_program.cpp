#include "tests/model/support/random_program.h"

#include <unordered_set>
#include <utility>

#include <gtest/gtest.h>

#include "model/base/layout.h"

namespace gcsim {
namespace {

constexpr std::size_t kMostHolds = 300;

}  // namespace

bool RandomProgram::run(Jvm& jvm, int events) {
  try {
    for (int i = 0; i < events; ++i) step(jvm);
  } catch (const OutOfMemoryError&) {
    return false;
  }
  return true;
}

void RandomProgram::step(Jvm& jvm) {
  const std::uint64_t dice = holds_.empty() ? 0 : below(1000);
  if (dice < 640) {
    allocate(jvm);
  } else if (dice < 700) {
    allocate_reference(jvm);
  } else if (dice < 880) {
    store(jvm, below(4) == 0 ? ObjectId::null : pick_reachable());
  } else if (dice < 900) {
    holds_.push_back(pick_reachable());
    jvm.hold(holds_.back());
  } else if (dice < 940) {
    use_reference(jvm);
  } else if (dice < 950) {
    jvm.add_jni_weak_handle(pick_reachable());
  } else if (dice < 970) {
    if (below(10) == 0) jvm.exit_thread();
    jvm.switch_to(ThreadId{below(5)});
  } else if (dice < 999 || below(4) != 0) {
    jvm.work(below(2'000'000));
  } else {
    jvm.system_gc();
  }
  if (holds_.size() > kMostHolds) {
    std::swap(holds_[below(holds_.size())], holds_.back());
    jvm.drop(holds_.back());
    holds_.pop_back();
  }
}

ObjectId RandomProgram::next_id() {
  // An odd factor maps different numbers to different ids.
  return ObjectId{(nodes_.size() + 1) * (scatters_ids_ ? 0x9E3779B97F4A7C15 : 1)};
}

ObjectId RandomProgram::pick_reachable() {
  ObjectId id = holds_[below(holds_.size())];
  for (std::uint64_t hops = below(4); hops > 0; --hops) {
    const std::vector<ObjectId>& slots = nodes_.at(id).slots;
    const ObjectId next = slots.empty() ? ObjectId::null : slots[below(slots.size())];
    if (next != ObjectId::null) id = next;
  }
  return id;
}

void RandomProgram::allocate(Jvm& jvm) {
  const auto slots = static_cast<std::uint32_t>(below(200) == 0 ? below(3000) : below(7));
  const Bytes payload{below(400) == 0 ? below(600'000) : below(6'000)};
  const Shape shape{below(2) == 0 ? ObjectKind::instance : ObjectKind::array, slots, below(3) == 0 ? Bytes{} : payload};
  const ObjectId id = next_id();
  jvm.allocate(id, shape);
  keep_or_drop(jvm, id,
               {.size = to_bytes(jvm.runtime().layout().size_of(shape)), .slots = std::vector<ObjectId>(slots)});
}

void RandomProgram::allocate_reference(Jvm& jvm) {
  const ReferenceKind kind = kReferenceKinds[below(kReferenceKinds.size())];
  const ObjectId referent = pick_reachable();
  const ObjectId id = next_id();
  jvm.allocate_reference(id, kind, referent);
  keep_or_drop(jvm, id, {.size = to_bytes(jvm.runtime().layout().size_of(kind)), .kind = kind, .referent = referent});
}

void RandomProgram::keep_or_drop(Jvm& jvm, ObjectId id, Node node) {
  allocated_ += node.size;
  nodes_.emplace(id, std::move(node));
  if (!holds_.empty() && below(3) == 0) store(jvm, id);
  if (holds_.empty() || below(8) == 0) {
    holds_.push_back(id);
  } else {
    jvm.drop(id);
  }
}

void RandomProgram::store(Jvm& jvm, ObjectId target) {
  const ObjectId holder = pick_reachable();
  std::vector<ObjectId>& slots = nodes_.at(holder).slots;
  if (slots.empty()) return;
  const auto slot = static_cast<std::uint32_t>(below(slots.size()));
  slots[slot] = target;
  jvm.store(holder, slot, target);
}

void RandomProgram::use_reference(Jvm& jvm) {
  const ObjectId id = pick_reachable();
  Node& node = nodes_.at(id);
  if (!node.kind) return;
  if (below(3) != 0) return jvm.get(id);
  node.referent = ObjectId::null;
  jvm.clear(id);
}

void RandomProgram::expect_nothing_lost(Jvm& jvm) const {
  ObjectStore& objects = jvm.runtime().objects;
  std::unordered_set<ObjectId> seen(holds_.begin(), holds_.end());
  std::vector<ObjectId> reachable(holds_);
  for (std::size_t i = 0; i < reachable.size(); ++i) {
    const Node& node = nodes_.at(reachable[i]);
    const Oop oop = objects.find(reachable[i]);
    ASSERT_NE(oop, Oop::null) << "lost object " << static_cast<std::uint64_t>(reachable[i]);
    ASSERT_EQ(to_bytes(objects[oop].size()), node.size);
    for (std::size_t slot = 0; slot < node.slots.size(); ++slot) {
      const ObjectId target = node.slots[slot];
      ASSERT_EQ(objects.pointers(oop)[slot], target == ObjectId::null ? Oop::null : objects.find(target));
      if (target != ObjectId::null && seen.insert(target).second) reachable.push_back(target);
    }
  }
  for (const ObjectId id : reachable) {
    const ObjectId referent = nodes_.at(id).referent;
    if (!seen.contains(referent)) continue;
    ASSERT_EQ(objects[objects.find(id)].referent(), objects.find(referent)) << "a live referent was cleared";
  }
}

}  // namespace gcsim
