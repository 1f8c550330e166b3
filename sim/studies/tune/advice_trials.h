#pragma once

// Tries the advice of `explain` on a simulation.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reports/explain/advised_changes.h"
#include "sim/studies/tune/tried_runs.h"

namespace gcsim {

class AdviceTrials final : public AdviceTester {
 public:
  // `make_scenario` is called only if there is advice to try. With `expected`, nothing is tried unless the scenario
  // pauses for exactly that long.
  AdviceTrials(std::function<Scenario()> make_scenario, std::optional<Duration> expected, Engine& engine);

  [[nodiscard]] bool is_able() override;
  [[nodiscard]] std::optional<std::string> helpful_step(const Remedy& remedy, RemedyAim aim) override;
  [[nodiscard]] std::string summary() const override;

  // Those of the scenario, once it has run.
  [[nodiscard]] std::vector<std::string> caveats() const;

 private:
  struct Step {
    std::string name;
    const TriedRun* run;

    friend bool operator==(const Step&, const Step&) = default;
  };

  void start();
  [[nodiscard]] std::string table() const;

  std::function<Scenario()> make_scenario_;
  std::optional<Duration> expected_;
  Engine& engine_;
  std::optional<TriedRuns> runs_;
  OptionList given_;
  std::optional<std::string> obstacle_;
  std::vector<Step> helpful_;
  std::uint64_t useless_ = 0;
};

}  // namespace gcsim
