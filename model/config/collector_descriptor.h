#pragma once

// All that the rest of gcsim knows of a collector. Each collector's folder has one descriptor, and
// model/jvm/registry.cpp lists them. Ask a descriptor for a fact, never which collector it is.

#include <compare>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/config/cost_factors.h"
#include "model/config/flag_spec.h"
#include "model/config/jdks/jdk.h"
#include "model/config/tuned_flag.h"
#include "model/events/reason.h"

namespace gcsim {

class Collector;
class Ergonomics;
struct CollectorDescriptor;
struct JvmSetup;
struct PromotionPolicy;
struct Runtime;

// A collector's file instantiates this from model/collectors/registration.h, so that others need only a class's name.
template <class C>
const CollectorDescriptor& descriptor_of();

// Names a collector, and leads to its descriptor. Collectors sort in the registry's order.
class CollectorKind {
 public:
  CollectorKind();  // The first in the registry.
  explicit constexpr CollectorKind(const CollectorDescriptor& (*descriptor)()) : descriptor_(descriptor) {}

  const CollectorDescriptor* operator->() const { return &descriptor_(); }

  friend bool operator==(CollectorKind, CollectorKind) = default;
  friend std::strong_ordering operator<=>(CollectorKind a, CollectorKind b);

 private:
  const CollectorDescriptor& (*descriptor_)();
};

template <class C>
inline constexpr CollectorKind kCollectorOf{&descriptor_of<C>};

// A boolean flag that asks for a collector.
struct SelectingFlag {
  std::string_view name;
  std::optional<CollectorKind> alone_selects{};  // Another collector, unless this one's first flag is on too.
};

// A collector as its flags have put it together.
struct CollectorVariant {
  std::string_view pairing;  // The young and the old collector by HotSpot's names, such as "ParNew over CMS".
  CollectorParts parts = part::kOwn;
  bool has_workers = false;
  // What keeps a real JVM from repeating itself, beside having several workers.
  std::vector<std::string_view> causes_of_variation{};
};

struct CollectorDescriptor {
  std::string_view name;   // In scenarios and tables,
  std::string_view title;  // and in sentences.
  JdkSpan jdks{};          // Those on which it is modelled.

  std::span<const SelectingFlag> selecting_flags;  // The first is the usual one.
  std::span<const OwnFlag* const> own_flags{};     // Those that are not in the flag table already.
  std::span<const Rule> rules{};                   // By which it collects, beside those of events/reason.h.

  // Gives the flags their final values, and sizes the heap.
  void (*apply_ergonomics)(Ergonomics&);
  std::unique_ptr<Collector> (*make)(Runtime&);

  // Optional: how its flags put it together.
  CollectorVariant (*variant_of)(const JvmSetup&) = nullptr;
  // Optional: how its default costs differ from the table's, oldest JDK first.
  std::span<const JdkCostFactors> cost_factors{};
  // If not, its results get a caveat, and so are never called exact.
  bool is_checked_against_hotspot = false;
  // An earlier JDK is simulated by this one's rules, with a caveat.
  unsigned earliest_rules = JdkSpan::kOldest;

  // These are null unless it keeps a promotion average: the flag that weights that, and the decisions that read it.
  unsigned Flags::*promotion_weight = nullptr;
  const PromotionPolicy* promotion_policy = nullptr;
  bool weights_other_averages = false;  // By the same flag.
  // Optional, in place of those: the percentage that pads its predictions, which `compare` sweeps if it is asked to.
  const OwnFlag* prediction_margin = nullptr;

  // Optional: the flags that `tune` varies. It passes over those that the JDK lacks, or that the variant ignores.
  std::vector<TunedFlag> (*flags_to_tune)() = nullptr;

  // What `explain` may blame or advise.
  bool has_gc_workers = false;
  bool has_concurrent_cycles = false;
  bool has_regions = false;     // Its collections have a `RegionalRecord`.
  bool has_free_lists = false;  // Its old generation can be fragmented, and a full collection need not compact it.
};

// The registry.
std::span<const CollectorKind> collectors();
std::optional<CollectorKind> find_collector(std::string_view name);

// Every rule that can start a collection or a cycle, in a simulation or in a real log.
std::span<const Rule> all_rules();
std::optional<Rule> find_rule(std::string_view name);

}  // namespace gcsim
