#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/cli/command.h"
#include "sim/cli/jobs_argument.h"
#include "sim/cli/results_arguments.h"
#include "sim/cli/scenario_arguments.h"
#include "sim/studies/sweep/plan.h"

namespace gcsim {

// A command that does the runs of a plan and writes a results folder. `run` and `compare` differ only in their design.
class StudyCommand : public Command {
 public:
  void declare(Arguments& arguments) final;
  void run(const Console& console) final;

 private:
  virtual void declare_design(Arguments& /*arguments*/) {}
  // What its own options set in the scenario, before the JVM's options are added.
  [[nodiscard]] virtual std::vector<Assignment> assignments() const { return {}; }
  // It may change the scenario, which the manifest then stores.
  [[nodiscard]] virtual StudyDesign design(ScenarioFile& file) const = 0;

  [[nodiscard]] std::uint64_t runs_in_shard(const Plan& plan) const;
  void describe(const Plan& plan, const Console& console) const;
  [[nodiscard]] std::uint64_t slurm_tasks(const Plan& plan) const;
  void check_for_slurm(const Plan& plan, const Console& console) const;
  void submit(const Plan& plan, ResultsFolder& folder, const Console& console) const;
  // Adds to the plan's caveats those that the runs bring.
  void do_runs(Plan& plan, const std::vector<std::uint64_t>& runs, ResultsFolder& folder, const Console& console) const;

  ScenarioArguments scenario_;
  ResultsArguments results_;
  JobsArgument jobs_;
  std::optional<Shard> shard_;
  std::optional<std::uint64_t> slurm_shards_;
  bool dry_run_ = false;
};

}  // namespace gcsim
