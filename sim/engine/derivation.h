#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "model/events/events.h"
#include "model/events/records.h"
#include "model/runtime/jvm_config.h"

namespace gcsim {

// Is given copies of a simulated JVM's records, in order, and changes them into those of another JVM. By default the
// two are alike.
class Deriver {
 public:
  enum class Verdict : std::uint8_t {
    agrees,
    differs,  // The other JVM might have decided differently, as may more JVMs, which could still be derived from it.
    unknown,  // The records do not tell enough to derive any JVM from another.
  };

  virtual ~Deriver() = default;

  virtual void on_event(const GcEvent& /*event*/) {}
  virtual Verdict derive_collection(CollectionRecord& /*collection*/) { return Verdict::agrees; }
  virtual Verdict derive_cycle(CycleRecord& /*cycle*/) { return Verdict::agrees; }
  [[nodiscard]] virtual Verdict judge_end(const RunRecord& /*run*/) const { return Verdict::agrees; }
};

// Two JVMs that run the same program do the same until one decides differently. A derivation knows this of some flags,
// so that the engine can simulate one of the JVMs, and derive the other's records from it for as long as they agree.
struct Derivation {
  // The configuration with those flags cleared. Trials may share a simulation if this is equal for them.
  std::function<JvmConfig(JvmConfig config)> common_part;
  // Several threads may call it at once.
  std::function<std::unique_ptr<Deriver>(const JvmConfig& simulated, const JvmConfig& derived)> make_deriver;
};

}  // namespace gcsim
