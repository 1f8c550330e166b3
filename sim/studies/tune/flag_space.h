#pragma once

// The settings among which `tune` chooses under one collector.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "model/config/tuned_flag.h"
#include "sim/studies/tune/goal.h"
#include "sim/studies/tune/tried_runs.h"

namespace gcsim {

// What --vary and the goal leave open.
struct Freedom {
  bool heap = false;
  bool collector = false;
  std::vector<std::string> flags{};  // If there are none, those of the collector's descriptor.
  bool only_flags = false;           // So that --vary Xmx changes nothing else.

  // All that --vary takes, on any JDK.
  static std::vector<std::string_view> names();
  // Throws InputError if no JDK could vary that.
  static std::string checked_name(const std::string& name);
  // Throws InputError for a name that is no flag of this JDK.
  static Freedom of(const std::vector<std::string>& names, const TuningGoal& goal, const Jdk& jdk);
};

// For each flag of a space, the index of its value, or one of the two below.
using FlagSteps = std::vector<int>;
inline constexpr int kAsGiven = -2;
inline constexpr int kLeftOut = -1;

class FlagSpace {
 public:
  // `base` are the given options, or those with another collector. Throws InputError if no JVM starts with them.
  FlagSpace(const TriedRuns& runs, OptionList base, const Freedom& freedom, const TuningGoal& goal);

  [[nodiscard]] CollectorKind collector() const { return base_jvm_.config.collector; }
  // The heap is the first, if it varies.
  [[nodiscard]] const std::vector<TunedFlag>& flags() const { return flags_; }
  [[nodiscard]] bool is_heap(std::size_t flag) const { return flag == 0 && varies_heap_; }
  // Whether the base sets it, so that it can be left out.
  [[nodiscard]] bool is_given(std::size_t flag) const;
  [[nodiscard]] FlagSteps as_given() const;

  // With a heap of that size, if there is one, whatever the steps say of it.
  [[nodiscard]] OptionList options(const FlagSteps& steps, std::optional<Bytes> heap = {}) const;
  // Whether a real JVM starts with them and has nothing new to warn of, and a simulation of it can be trusted as far.
  [[nodiscard]] bool allows(const OptionList& options) const;
  // The step whose value is nearest to the one that the JVM has under these steps.
  [[nodiscard]] int position(const FlagSteps& steps, std::size_t flag) const;

 private:
  void add_flag(const TunedFlag& flag);
  [[nodiscard]] const Jdk& jdk() const { return runs_->scenario().jdk(); }
  [[nodiscard]] std::set<std::string_view> names_behind(const TunedFlag& flag) const;

  const TriedRuns* runs_;
  OptionList base_;
  ConfiguredJvm base_jvm_;
  std::size_t base_formalities_;
  bool varies_heap_;
  std::vector<TunedFlag> flags_;
};

// That of the given options, and then those of any other collectors. Throws InputError if no collector reads a flag
// that is to be varied.
std::vector<FlagSpace> flag_spaces(const TriedRuns& runs, const OptionList& given, const Freedom& freedom,
                                   const TuningGoal& goal);

}  // namespace gcsim
