#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "sim/traces/imports/elephant_tracks/records.h"

namespace gcsim::elephant_tracks {

// What a pass keeps of each living object, by the file's id. Hash codes repeat, so an id names the newest object that
// has it, and the one before when that has died.
template <class Object>
class KnownObjects {
 public:
  // Returns false if a living object has this id too.
  bool add(std::uint64_t id, const Object& object) {
    const auto [entry, is_new] = newest_.try_emplace(id, object);
    if (!is_new) hidden_[id].push_back(std::exchange(entry->second, object));
    return is_new;
  }

  Object* find(std::uint64_t id) {
    const auto entry = newest_.find(id);
    return entry == newest_.end() ? nullptr : &entry->second;
  }

  std::optional<Object> remove(std::uint64_t id) {
    const auto entry = newest_.find(id);
    if (entry == newest_.end()) return std::nullopt;
    const Object removed = entry->second;
    if (const auto older = hidden_.find(id); older == hidden_.end()) {
      newest_.erase(entry);
    } else {
      entry->second = older->second.back();
      older->second.pop_back();
      if (older->second.empty()) hidden_.erase(older);
    }
    return removed;
  }

 private:
  absl::flat_hash_map<std::uint64_t, Object> newest_;
  absl::flat_hash_map<std::uint64_t, std::vector<Object>> hidden_;
};

// ET2 writes a constructor's stores before the allocation of their object. They wait here for it.
class EarlyStores {
 public:
  struct Store {
    std::uint64_t field = 0;
    std::uint64_t target = 0;
    std::uint64_t line = 0;
  };

  void add(const Record& store, std::uint64_t line) {
    by_holder_[store.object].push_back({store.field.value_or(0), store.target, line});
  }

  std::vector<Store> take(std::uint64_t holder) {
    auto node = by_holder_.extract(holder);
    return node ? std::move(node.mapped()) : std::vector<Store>{};
  }

  // In no particular order.
  template <class Visit>
  void take_all(Visit visit) {
    for (const auto& [holder, stores] : std::exchange(by_holder_, {})) {
      for (const Store& store : stores) visit(store);
    }
  }

 private:
  absl::flat_hash_map<std::uint64_t, std::vector<Store>> by_holder_;
};

}  // namespace gcsim::elephant_tracks
