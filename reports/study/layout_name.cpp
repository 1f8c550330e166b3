#include "reports/study/layout_name.h"

namespace gcsim {

std::string name_of(const ObjectLayout& layout) {
  constexpr ObjectLayout kUsual;
  const bool has_wide_slots = layout.slot > kUsual.slot;
  if (layout.instance_header == kUsual.instance_header)
    return has_wide_slots ? "uncompressed pointers" : std::string(kDefaultLayoutName);
  if (layout.instance_header < kUsual.instance_header)
    return has_wide_slots ? "compact headers and uncompressed pointers" : "compact headers";
  return has_wide_slots ? "uncompressed object and class pointers" : "uncompressed class pointers";
}

}  // namespace gcsim
