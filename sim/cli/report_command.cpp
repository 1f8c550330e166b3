#include <memory>

#include <absl/strings/ascii.h>

#include "model/base/input_error.h"
#include "sim/cli/results_arguments.h"
#include "sim/studies/excerpt/excerpt.h"

namespace gcsim {
namespace {

RunCondition parse_condition(const std::string& text) {
  const std::size_t sign = text.find('=');
  if (sign == std::string::npos || sign + 1 == text.size())
    throw InputError("expected a column and its values, such as collector=serial,cms, not " + text);
  return {std::string(absl::StripAsciiWhitespace(text.substr(0, sign))), split_at_commas(text.substr(sign + 1))};
}

class ReportCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.operand("DIR", into(request_.folders), "A results folder. Several are joined in a new one.",
                      Occurs::at_least_once);
    arguments.option(
        "--where", "COLUMN=VALUES",
        [this](const std::string& text) { request_.conditions.push_back(parse_condition(text)); },
        "Take only these runs, such as jdk=21,25, to a new folder. Repeat it for several columns.", Occurs::any_number);
    const auto read_runs = [this](const std::string& list) {
      shown_runs_.clear();
      for (const std::string& run : split_at_commas(list))
        shown_runs_.push_back(parse_whole_number(run, 1, UINT32_MAX));
    };
    arguments.option("--runs", "N,N", read_runs,
                     "The runs that figures show one by one, by their numbers in runs.csv.");
    results_.declare(arguments);
  }

  void run(const Console& console) override {
    for (const std::string& folder : request_.folders) reject_other_than_results(folder);
    request_.command = console.command();
    const bool is_excerpt = request_.folders.size() > 1 || !request_.conditions.empty() || results_.destination.folder;
    if (!is_excerpt && results_.destination.overwrite)
      throw InputError("--overwrite is for a new folder; expected -o, --where or several folders with it");
    present_results(is_excerpt ? write_excerpt(request_, results_.destination)
                               : FinishedResults(FolderLock(request_.folders.front())),
                    !results_.no_report, console, shown_runs_);
  }

 private:
  ExcerptRequest request_;
  ResultsArguments results_;
  std::vector<std::uint64_t> shown_runs_;
};

}  // namespace

std::unique_ptr<Command> make_report_command() { return std::make_unique<ReportCommand>(); }

}  // namespace gcsim
