#pragma once

// HotSpot's six scoped guards. Each changes one setting of a reference processor, and puts it back at the scope's end.

#include <utility>

#include "model/references/reference_processor.h"

namespace gcsim {

template <class T, T ReferenceProcessor::Settings::*Setting>
class SettingGuard {
 public:
  SettingGuard(ReferenceProcessor& processor, T value)
      : setting_(processor.settings.*Setting), saved_(std::exchange(setting_, value)) {}
  SettingGuard(const SettingGuard&) = delete;
  SettingGuard& operator=(const SettingGuard&) = delete;
  ~SettingGuard() { setting_ = saved_; }

 private:
  T& setting_;
  T saved_;
};

using ReferenceProcessorSpanMutator = SettingGuard<Span, &ReferenceProcessor::Settings::span>;
using ReferenceProcessorIsAliveMutator =
    SettingGuard<const Liveness*, &ReferenceProcessor::Settings::is_alive_non_header>;
using ReferenceProcessorAtomicMutator = SettingGuard<bool, &ReferenceProcessor::Settings::discovery_is_atomic>;
using ReferenceProcessorMTDiscoveryMutator = SettingGuard<bool, &ReferenceProcessor::Settings::discovery_is_mt>;
using ReferenceProcessorMTProcMutator = SettingGuard<bool, &ReferenceProcessor::Settings::processing_is_mt>;

class NoRefDiscovery : SettingGuard<bool, &ReferenceProcessor::Settings::discovering> {
 public:
  explicit NoRefDiscovery(ReferenceProcessor& processor) : SettingGuard(processor, false) {}
};

}  // namespace gcsim
