#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/objects/object_store.h"
#include "model/references/tracer.h"

namespace gcsim {

// References of one kind whose referents had not been reached when they were scanned. The latest is the head.
class DiscoveredList {
 public:
  void add_at_head(Oop reference) { references_.push_back(reference); }
  // Moves the first `count`, in their order, to the front of `receiver`.
  void move_head_to(DiscoveredList& receiver, std::size_t count) {
    receiver.references_.insert(receiver.references_.end(), references_.end() - static_cast<std::ptrdiff_t>(count),
                                references_.end());
    references_.resize(length() - count);
  }
  void clear() { references_.clear(); }

  [[nodiscard]] std::size_t length() const { return references_.size(); }
  [[nodiscard]] bool empty() const { return references_.empty(); }
  [[nodiscard]] std::span<const Oop> from_tail_to_head() const { return references_; }

 private:
  friend class DiscoveredListIterator;

  std::vector<Oop> references_;
};

// Walks a list from its head. Each reference is either passed with `next` or unlisted with `remove`.
class DiscoveredListIterator {
 public:
  DiscoveredListIterator(DiscoveredList& list, ObjectStore& objects, Tracer& tracer, Worker& worker)
      : references_(list.references_), objects_(objects), tracer_(tracer), worker_(worker), left_(list.length()) {}
  DiscoveredListIterator(const DiscoveredListIterator&) = delete;
  DiscoveredListIterator& operator=(const DiscoveredListIterator&) = delete;
  ~DiscoveredListIterator() { std::erase(references_, Oop::null); }

  [[nodiscard]] bool has_next() const { return left_ > 0; }
  [[nodiscard]] Object& reference() { return objects_[current()]; }
  [[nodiscard]] bool is_referent_null() { return reference().referent() == Oop::null; }
  [[nodiscard]] bool is_referent_alive() { return tracer_.is_alive(reference().referent()); }

  void make_referent_alive() { tracer_.keep_alive(worker_, current(), kReferent); }
  void clear_referent() { reference().referent() = Oop::null; }

  void next() { --left_; }
  void remove() {
    reference().discovered = false;
    references_[--left_] = Oop::null;
  }

 private:
  [[nodiscard]] Oop current() const { return references_[left_ - 1]; }

  std::vector<Oop>& references_;
  ObjectStore& objects_;
  Tracer& tracer_;
  Worker& worker_;
  std::size_t left_;
};

// Evens out the first `active` lists and empties the others into them. Models ReferenceProcessor::balance_queues.
void balance_lists(std::span<DiscoveredList> lists, std::size_t active);
std::size_t total_length(std::span<const DiscoveredList> lists);

}  // namespace gcsim
