#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "model/config/jvm_setup.h"
#include "model/events/listener.h"

namespace gcsim {

// Writes what JDK 7 or 8 would print under -XX:+PrintGCDetails and -XX:+PrintGCTimeStamps, and under whichever other
// Print flags the setup has. The blanks are the JVM's: log readers depend on them.
class ClassicLogWriter final : public Listener {
 public:
  ClassicLogWriter(std::ostream& out, JvmSetup setup);

  void on_event(const GcEvent& event) override;

 private:
  void write(const event::PhaseBegan& began);
  void write(const event::PhaseEnded& ended);
  void write(const event::CpuTimes& times);
  void write(const event::TlabsRetired& tlabs);
  void write(const event::TenuringThresholdSet& tenuring);
  void write(const event::ReferencesDiscovered& references);
  void write(const event::PromotionFailed& failure);
  void write(const event::GenerationCollected& step);
  void write(const event::PauseSizes& pause);
  void write(const event::ConcurrentPhaseBegan& began);
  void write(const event::ConcurrentPhaseEnded& ended);
  void write(const event::PrecleanTimedOut& time_out);
  void write(const event::RemarkBegan& remark);
  void write(const event::CycleCutShort& cycle);
  void write(const event::Exited& /*exit*/) {}

  [[nodiscard]] bool shows(GcPhase phase) const;
  void write_unloading(Duration uptime);
  [[nodiscard]] std::string_view class_metadata() const;

  std::ostream& out_;
  JvmSetup setup_;
  bool is_jdk7_;
  // Parallel's entries and CMS's have a style of their own. Any other collector's are written as Serial's are.
  bool in_parallel_style_;
  bool in_cms_style_;
  std::string after_title_;  // Lines that wait for the next pause to have begun.
};

}  // namespace gcsim
