#include "sim/workloads/population.h"

#include <deque>
#include <utility>
#include <vector>

#include "sim/workloads/dead_objects.h"

namespace gcsim {
namespace {

// What every structure does with its kind.
class Builder : public Population {
 public:
  Builder(const ObjectFamily& kind, Mutator& mutator) : kind_(kind), mutator_(mutator) {}

 protected:
  ObjectId new_object() {
    return mutator_.allocate(kind_.draw_shape(mutator_.random(), mutator_.objects_allocated() + 1));
  }

  // What the program holds in place of `object`: the object itself, or a reference to it.
  ObjectId handle_for(ObjectId object) { return kind_.reference ? make_reference(object) : object; }

  const ObjectFamily& kind_;
  Mutator& mutator_;

 private:
  ObjectId make_reference(ObjectId object) {
    const ObjectId reference = mutator_.refer_to(object, *kind_.reference);
    if (kind_.reference == ReferenceKind::final) {  // The JVM holds these itself.
      mutator_.drop(reference);
      return object;
    }
    mutator_.keep(object, kind_.referent_lifetime);
    return reference;
  }
};

class SingleObjects : public Builder {
 public:
  using Builder::Builder;

  void add_object() { mutator_.keep(handle_for(new_object()), kind_.lifetime); }
};

// A structure that is built up and then lives as a whole, while the next one is built.
class Batch : public Builder {
 public:
  using Builder::Builder;

  void add_object() {
    attach(new_object(), size_++);
    if (size_ == kind_.count) end_phase();
  }

  void end_phase() final {
    if (std::exchange(size_, 0) > 0) finish();
  }

 private:
  virtual void attach(ObjectId object, std::uint64_t position) = 0;
  virtual void finish() = 0;

  std::uint64_t size_ = 0;
};

class Group : public Batch {
 public:
  using Batch::Batch;

 private:
  void attach(ObjectId object, std::uint64_t /*position*/) override { members_.push_back(handle_for(object)); }

  void finish() override {
    const std::uint64_t length = kind_.lifetime.length.draw(mutator_.random());
    for (const ObjectId member : members_) mutator_.drop_after(member, kind_.lifetime.measure, length);
    members_.clear();
  }

  std::vector<ObjectId> members_;
};

// Each node points at the one before it, and the newest is held.
class List : public Batch {
 public:
  using Batch::Batch;

 private:
  void attach(ObjectId node, std::uint64_t position) override {
    if (position > 0) mutator_.link(node, 0, head_);
    head_ = node;
  }

  void finish() override { mutator_.keep(handle_for(head_), kind_.lifetime); }

  ObjectId head_{};
};

// Grows from the root, level by level.
class Tree : public Batch {
 public:
  using Batch::Batch;

 private:
  void attach(ObjectId node, std::uint64_t position) override {
    with_free_slots_.push_back(node);
    if (position == 0) {
      root_ = node;
      next_slot_ = 0;
      return;
    }
    mutator_.link(with_free_slots_.front(), next_slot_, node);
    if (++next_slot_ == kind_.fanout) {
      with_free_slots_.pop_front();
      next_slot_ = 0;
    }
  }

  void finish() override {
    with_free_slots_.clear();
    mutator_.keep(handle_for(root_), kind_.lifetime);
  }

  ObjectId root_{};
  std::deque<ObjectId> with_free_slots_;
  std::uint32_t next_slot_ = 0;
};

// Each node points at the one after it, and the oldest is held.
class Queue : public Builder {
 public:
  using Builder::Builder;

  void add_object() {
    const ObjectId node = handle_for(new_object());
    if (!nodes_.empty()) mutator_.link(nodes_.back(), 0, node);
    nodes_.push_back(node);
    if (nodes_.size() <= kind_.count) return;

    const ObjectId removed = nodes_.front();
    nodes_.pop_front();
    mutator_.hold(nodes_.front());
    if (kind_.unlink) mutator_.store(removed, 0, ObjectId::null);
    mutator_.drop(removed);
  }

  void end_phase() override {
    if (kind_.lifetime.measure != Lifetime::Measure::phase || nodes_.empty()) return;
    mutator_.drop(nodes_.front());
    nodes_.clear();
  }

 private:
  std::deque<ObjectId> nodes_;
};

// One array, in which a new entry takes the place of an old one once it is full.
class Cache : public Builder {
 public:
  using Builder::Builder;

  void add_object() {
    if (added_ == 0) table_ = mutator_.allocate(array_of(heap_size(0, capacity()), capacity(), {}));
    const ObjectId entry = handle_for(new_object());
    const bool in_order = added_ < capacity() || kind_.evict == Eviction::oldest;
    const auto slot = static_cast<std::uint32_t>(in_order ? added_ % capacity() : random_below(capacity()));
    ++added_;
    mutator_.link(table_, slot, entry);
    if (kind_.reads > 0) read_after_adding(entry, slot);
  }

  void end_phase() override {
    if (kind_.lifetime.measure != Lifetime::Measure::phase || added_ == 0) return;
    mutator_.drop(table_);
    added_ = 0;
    entries_.clear();
  }

 private:
  [[nodiscard]] std::uint32_t capacity() const { return static_cast<std::uint32_t>(kind_.count); }
  std::uint64_t random_below(std::uint64_t bound) { return scale_below(mutator_.random()(), bound); }

  void read_after_adding(ObjectId entry, std::uint32_t slot) {
    if (slot == entries_.size()) entries_.emplace_back();
    entries_[slot] = entry;
    for (std::uint32_t read = 0; read < kind_.reads; ++read) mutator_.get(entries_[random_below(entries_.size())]);
  }

  ObjectId table_{};
  std::uint64_t added_ = 0;
  std::vector<ObjectId> entries_;  // By slot, if they are ever read.
};

// Puts a structure's `add_object` inside the loop, so that a whole run costs one virtual call.
template <class Base>
class InRuns final : public Base {
 public:
  using Base::Base;

  [[gnu::flatten]] void add_objects(std::uint32_t count, Bytes limit) override {
    for (; count > 0 && this->mutator_.allocated() < limit; --count) this->add_object();
  }
};

}  // namespace

std::unique_ptr<Population> make_population(const ObjectFamily& kind, Mutator& mutator) {
  if (kind.dies_at_birth()) return std::make_unique<DeadObjects>(kind, mutator);
  switch (kind.structure) {
    case Structure::group: return std::make_unique<InRuns<Group>>(kind, mutator);
    case Structure::list: return std::make_unique<InRuns<List>>(kind, mutator);
    case Structure::tree: return std::make_unique<InRuns<Tree>>(kind, mutator);
    case Structure::queue: return std::make_unique<InRuns<Queue>>(kind, mutator);
    case Structure::cache: return std::make_unique<InRuns<Cache>>(kind, mutator);
    case Structure::none: break;
  }
  return std::make_unique<InRuns<SingleObjects>>(kind, mutator);
}

}  // namespace gcsim
