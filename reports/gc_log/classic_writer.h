#pragma once

#include <iosfwd>
#include <string_view>
#include <utility>
#include <vector>

#include "model/config/jvm_setup.h"
#include "model/events/listener.h"

namespace gcsim {

// Writes what the JVM would print under -XX:+PrintGCDetails and -XX:+PrintGCTimeStamps, and under whichever other
// Print flags the setup has.
class GcLogWriter final : public Listener {
 public:
  GcLogWriter(std::ostream& out, JvmSetup setup) : out_(out), setup_(std::move(setup)) {}

  void on_scope_opened(const ScopeTitle& title, Duration uptime) override;
  void on_scope_closed(Duration elapsed, bool newline) override;
  void on_cpu_times(const CpuTimes& times, bool newline) override;
  void on_note(const LogNote& note) override;

 private:
  [[nodiscard]] bool shows(std::string_view scope) const;

  std::ostream& out_;
  JvmSetup setup_;
  std::vector<bool> scope_is_shown_;  // For each open scope, outermost first.
};

}  // namespace gcsim
