#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/base/units.h"
#include "model/events/events.h"
#include "model/events/records.h"

namespace gcsim {

struct ScopeTitle {
  std::string_view name;           // "GC", "Full GC", "DefNew", "SoftReference", ...
  std::optional<GcCause> cause{};  // For the outermost scope of a pause.
};

// What a TraceCPUTime measured, in the operating system's steps of 10 ms.
struct CpuTimes {
  enum class Status : std::uint8_t { valid, first_reading_failed, second_reading_failed };

  Status status = Status::valid;
  Duration user{};
  Duration system{};
  Duration real{};
};

// The model's only way out. Arguments are valid during the call alone.
class Listener {
 public:
  virtual ~Listener() = default;

  virtual void on_collection(const CollectionRecord& /*collection*/) {}
  virtual void on_cycle(const CycleRecord& /*cycle*/) {}
  virtual void on_pause(const PauseRecord& /*pause*/) {}

  // The log: timed scopes, which nest, and the notes between their brackets.
  virtual void on_scope_opened(const ScopeTitle& /*title*/, Duration /*uptime*/) {}
  virtual void on_scope_closed(Duration /*elapsed*/, bool /*newline*/) {}
  virtual void on_cpu_times(const CpuTimes& /*times*/, bool /*newline*/) {}
  virtual void on_note(const LogNote& /*note*/) {}
};

}  // namespace gcsim
