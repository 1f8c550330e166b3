#include <memory>

#include "sim/cli/study_command.h"
#include "sim/studies/compare/comparison.h"

namespace gcsim {
namespace {

class RunCommand final : public StudyCommand {
  [[nodiscard]] StudyDesign design(ScenarioFile& /*file*/) const override { return design_without_comparison(); }
};

}  // namespace

std::unique_ptr<Command> make_run_command() { return std::make_unique<RunCommand>(); }

}  // namespace gcsim
