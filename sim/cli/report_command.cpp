#include <memory>

#include "sim/cli/results_arguments.h"

namespace gcsim {
namespace {

class ReportCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.operand("DIR", into(folder_), "A results folder.");
    arguments.flag("--no-report", no_report_, "Merge the shards alone: no figures and no page.");
  }

  void run(const Console& console) override { present_results(folder_, !no_report_, console); }

 private:
  std::string folder_;
  bool no_report_ = false;
};

}  // namespace

std::unique_ptr<Command> make_report_command() { return std::make_unique<ReportCommand>(); }

}  // namespace gcsim
