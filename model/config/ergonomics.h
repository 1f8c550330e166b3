#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "model/config/heap_limits.h"
#include "model/config/jvm_setup.h"
#include "model/config/options.h"

namespace gcsim {

// A JVM that is starting, as its collector sees it while it settles the flags that were not given. Every step throws
// InputError if the JVM would refuse to start. Models Arguments::apply_ergo.
class Ergonomics {
 public:
  Ergonomics(const Request& asked, JvmSetup& jvm, std::vector<std::string>& jvm_warnings)
      : request(asked), setup(jvm), flags(jvm.flags), warnings(jvm_warnings) {}

  // Settles the flags that all collectors share, chooses one, and lets its descriptor do the rest.
  void apply();

  template <class T>
  void unless_given(T Flags::*field, std::type_identity_t<T> value) {
    if (!request.gives(field)) flags.*field = value;
  }
  void require_order(unsigned Flags::*low, unsigned Flags::*high) const;

  // For a collector that has GC workers.
  void count_workers();

  // The whole heap's three sizes, from the flags or else from the machine, before any rounding. The collector
  // may yet round them to as much as `alignment`.
  GenerationSizes choose_heap_sizes(Bytes alignment = kHeapAlignment);

  const Request& request;
  JvmSetup& setup;
  Flags& flags;
  std::vector<std::string>& warnings;

 private:
  void settle_shared_flags();
  void require_modelled(CollectorKind collector) const;
  [[nodiscard]] CollectorKind choose_collector() const;
  Bytes default_max_heap(Bytes memory, Bytes alignment, bool may_outgrow_pointers);
  void settle_layout();
};

}  // namespace gcsim
