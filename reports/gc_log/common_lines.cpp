#include "reports/gc_log/common_lines.h"

#include <array>
#include <cstddef>

#include <fmt/format.h>

namespace gcsim {

std::string in_kilobytes(const OccupancyChange& change) {
  return fmt::format("{}K->{}K({}K)", change.before / kKiB, change.after / kKiB, change.capacity / kKiB);
}

std::vector<std::string> age_lines(const BytesByAge& ages) {
  std::vector<std::string> lines;
  Bytes total;
  for (unsigned age = 1; age <= kMaxAge; ++age) {
    if (ages[age] == Bytes{}) continue;
    total += ages[age];
    lines.push_back(fmt::format("- age {:3}: {:10} bytes, {:10} total", age, ages[age].count, total.count));
  }
  return lines;
}

std::string_view class_name_of(ReferenceKind kind) {
  constexpr std::array<std::string_view, kReferenceKinds.size()> kClasses{"SoftReference", "WeakReference",
                                                                          "FinalReference", "PhantomReference"};
  return kClasses[static_cast<std::size_t>(kind)];
}

}  // namespace gcsim
