#include "model/references/discovered_list.h"

#include <algorithm>

namespace gcsim {

std::size_t total_length(std::span<const DiscoveredList> lists) {
  std::size_t total = 0;
  for (const DiscoveredList& list : lists) total += list.length();
  return total;
}

void balance_lists(std::span<DiscoveredList> lists, std::size_t active) {
  const std::size_t target = total_length(lists) / active + 1;
  std::size_t receiver = 0;
  for (std::size_t donor = 0; donor < lists.size(); ++donor) {
    const std::size_t keeps = donor < active ? target : 0;
    while (lists[donor].length() > keeps) {
      while (lists[receiver].length() >= target) receiver = (receiver + 1) % active;
      lists[donor].move_head_to(lists[receiver],
                                std::min(lists[donor].length() - keeps, target - lists[receiver].length()));
    }
  }
}

}  // namespace gcsim
