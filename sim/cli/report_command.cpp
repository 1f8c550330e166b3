#include <memory>

#include "sim/cli/results_arguments.h"

namespace gcsim {
namespace {

class ReportCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.operand("DIR", into(folder_), "A results folder.");
    const auto read_runs = [this](const std::string& list) {
      shown_runs_.clear();
      for (const std::string& run : split_at_commas(list))
        shown_runs_.push_back(parse_whole_number(run, 1, UINT32_MAX));
    };
    arguments.option("--runs", "N,N", read_runs,
                     "The runs that figures show one by one, by their numbers in runs.csv.");
    arguments.flag("--no-report", no_report_, "Merge the shards alone: no figures and no page.");
  }

  void run(const Console& console) override {
    present_results(FinishedResults(FolderLock(folder_)), !no_report_, console, shown_runs_);
  }

 private:
  std::string folder_;
  std::vector<std::uint64_t> shown_runs_;
  bool no_report_ = false;
};

}  // namespace

std::unique_ptr<Command> make_report_command() { return std::make_unique<ReportCommand>(); }

}  // namespace gcsim
