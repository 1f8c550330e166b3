#include "tests/model/support/experiments.h"

#include <map>
#include <vector>

#include <gtest/gtest.h>

namespace gcsim {

std::string order_of_copying_a_tree(TestJvm& jvm) {
  std::map<std::string, ObjectId> nodes{{"r", jvm.make_array(2)}};
  for (const std::string name : {"a", "aa", "ab", "b", "ba", "bb"}) {
    const ObjectId parent = nodes.at(name.size() == 1 ? "r" : name.substr(0, 1));
    nodes[name] = jvm.make_in(parent, name.back() == 'a' ? 0 : 1, Bytes{24}, 2);
  }
  jvm.fill_eden();
  std::map<Address, std::string> by_address;
  for (const auto& [name, id] : nodes) by_address[jvm.object(id).address()] = name;
  std::string order;
  for (const auto& [address, name] : by_address) order += (order.empty() ? "" : " ") + name;
  return order;
}

Duration time_to_clear_weak_references(TestJvm& jvm, unsigned kept_every) {
  constexpr unsigned kCount = 100'000;
  std::vector<ObjectId> references;
  for (unsigned i = 0; i < kCount; ++i) {
    const ObjectId referent = jvm.make(Bytes{16});
    references.push_back(jvm.make_reference(ReferenceKind::weak, referent));
    if (i % kept_every != 0) jvm.drop(referent);
  }
  Duration time{};
  for (const ReferencePhaseRecord& phase : jvm.fill_eden().references.phases) time += phase.duration;
  unsigned wrong = 0;
  for (unsigned i = 0; i < kCount; ++i) wrong += jvm.is_cleared(references[i]) == (i % kept_every == 0) ? 1 : 0;
  EXPECT_EQ(wrong, 0U);
  return time;
}

}  // namespace gcsim
