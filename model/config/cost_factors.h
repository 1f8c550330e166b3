#pragma once

#include <array>
#include <string_view>

namespace gcsim {

// By how much each group of costs is dearer than in the table. A GC log can tell these groups apart, but not the costs
// within one.
struct CostFactors {
  double young_fixed = 1;
  double copying = 1;
  double paging = 1;
  double full_fixed = 1;
  double marking = 1;
  double compacting = 1;
  double cycle_pauses = 1;
  double sweeping = 1;
  // These are no groups. They apply on top: to every cost of an object, and to that of a dirty card.
  double objects = 1;
  double cards = 1;

  // For a JDK whose young and full collections take so many times as long.
  [[nodiscard]] constexpr CostFactors slower_by(double young, double full) const {
    return {young_fixed * young, copying * young, paging * young, full_fixed * full, marking * full,
            compacting * full,   cycle_pauses,    sweeping,       objects,           cards};
  }

  friend bool operator==(const CostFactors&, const CostFactors&) = default;
};

using CostFactor = double CostFactors::*;

struct CostFactorEntry {
  std::string_view name;
  CostFactor field;
  std::string_view help;
};

inline constexpr std::array kCostFactorEntries{
    CostFactorEntry{"young_fixed", &CostFactors::young_fixed, "What a young collection takes if nothing survives."},
    CostFactorEntry{"copying", &CostFactors::copying, "The rest of a young collection: cards, copies and references."},
    CostFactorEntry{"paging", &CostFactors::paging, "The first touch of a page."},
    CostFactorEntry{"full_fixed", &CostFactors::full_fixed, "What a full collection takes if nothing is alive."},
    CostFactorEntry{"marking", &CostFactors::marking, "Marking, in a full collection or a cycle."},
    CostFactorEntry{"compacting", &CostFactors::compacting, "Compacting."},
    CostFactorEntry{"cycle_pauses", &CostFactors::cycle_pauses, "The initial mark and the remark of CMS."},
    CostFactorEntry{"sweeping", &CostFactors::sweeping, "The sweep and the reset of CMS."},
    CostFactorEntry{"objects", &CostFactors::objects,
                    "How many real objects each of the workload's stands for. It multiplies every cost of an object."},
    CostFactorEntry{"cards", &CostFactors::cards, "It multiplies `dirty_card`, on top of `copying`."},
};

// What one collector was measured to take on one JDK, and on later ones that are not listed.
struct JdkCostFactors {
  unsigned jdk;
  CostFactors factors;
};

}  // namespace gcsim
