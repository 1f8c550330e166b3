#pragma once

#include <algorithm>
#include <type_traits>
#include <vector>

namespace gcsim {

// For a short list that keeps its order, and has nothing twice.
template <class T>
void add_once(std::vector<T>& list, const std::type_identity_t<T>& item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

template <class T>
void add_missing(std::vector<T>& list, const std::vector<T>& more) {
  for (const T& item : more) add_once(list, item);
}

}  // namespace gcsim
