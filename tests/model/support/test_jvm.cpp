#include "tests/model/support/test_jvm.h"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <string>

#include "model/base/layout.h"
#include "model/config/resolve.h"

namespace gcsim {

JvmConfig config_of(std::string_view options, const Jdk& jdk) {
  std::istringstream line{std::string(options)};
  const std::vector<std::string> words(std::istream_iterator<std::string>(line), {});
  return {resolve_jvm(words, jdk).setup};
}

ObjectId TestJvm::make(Bytes size, std::uint32_t slots) {
  const ObjectId id{++last_id_};
  allocate(id, size, slots);
  return id;
}

ObjectId TestJvm::make_array(std::uint32_t slots) {
  return make(align_up(kObjectHeaderSize + kSlotSize * slots, Bytes{kBytesPerWord}), slots);
}

ObjectId TestJvm::make_reference(ReferenceKind kind, ObjectId referent) {
  const ObjectId id{++last_id_};
  allocate_reference(id, kind, referent);
  return id;
}

ObjectId TestJvm::make_in(ObjectId holder, std::uint32_t slot, Bytes size, std::uint32_t slots) {
  const ObjectId id = make(size, slots);
  store(holder, slot, id);
  drop(id);
  return id;
}

CollectionRecord TestJvm::fill_eden() {
  const std::size_t before = collections.size();
  while (collections.size() == before) drop(make(8 * kKiB));
  return collections[before];
}

CollectionRecord TestJvm::collect_fully() {
  system_gc();
  return collections.back();
}

std::vector<ObjectId> TestJvm::by_address(std::vector<ObjectId> ids) {
  std::ranges::sort(ids, {}, [this](ObjectId id) { return object(id).address(); });
  return ids;
}

}  // namespace gcsim
