#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/traces/events/folds.h"

namespace gcsim::gctb {

// Folds the events of a block. It leaves an object out if that is born and dies within one stretch, and no object that
// stays ever points at it. An event that a replay would refuse always stays.
class StretchFinder {
 public:
  static constexpr std::size_t kMostPieceEvents = 2048;

  struct Folded {
    std::vector<Event> outline;
    // Where each piece of the events begins. A piece has at most one stretch, with which it starts.
    std::vector<std::size_t> pieces;
  };

  // The result is valid until the next call.
  const Folded& fold(std::span<const Event> events);

 private:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  struct Stretch {
    std::size_t first = 0;  // Event.
    std::size_t end = 0;
    std::uint64_t first_id = 0;
    std::size_t first_object = 0;
    std::size_t objects = 0;
    SizeByLayout size;
    bool dead_point_back = false;
    bool is_worth_folding = false;
  };

  struct Object {
    SizeByLayout size;
    std::uint32_t slots = 0;
    std::uint32_t holds = 1;
    std::uint32_t last_store = kNone;  // Into it, of another object of its stretch.
    bool stays = false;
  };

  Stretch longest_stretch(std::size_t first);
  bool add_object(Stretch& stretch, const Event& event);
  bool add_use(const Stretch& stretch, std::size_t index);
  void choose_objects(Stretch& stretch);
  void keep(const Stretch& stretch, Object& object);
  void note_names(const Event& event);
  void write_piece(std::size_t first, std::size_t end, const Stretch* stretch);

  // Null unless the stretch allocates it.
  Object* object_of(const Stretch& stretch, std::uint64_t id) {
    return id - stretch.first_id < stretch.objects ? &objects_[stretch.first_object + (id - stretch.first_id)]
                                                   : nullptr;
  }
  bool stays(const Stretch& stretch, const Event& event) {
    const Object* const object = object_of(stretch, event.subject);
    return object == nullptr || object->stays;
  }
  std::uint64_t& named_later(std::uint64_t id) { return named_later_[id % named_later_.size()]; }

  std::span<const Event> events_;
  std::vector<Stretch> stretches_;
  std::vector<Object> objects_;
  std::vector<std::uint32_t> earlier_stores_;  // By event: the one before it into the same object.
  std::vector<Object*> waiting_;
  // Ids that a later event which stays will look up. One that takes another's place only costs some folding.
  std::vector<std::uint64_t> named_later_;
  Folded folded_;
};

}  // namespace gcsim::gctb
