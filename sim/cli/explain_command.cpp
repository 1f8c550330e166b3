#include <algorithm>
#include <limits>
#include <memory>
#include <ostream>

#include <fmt/format.h>

#include "model/input_error.h"
#include "reports/explain/explanation.h"
#include "sim/cli/command.h"
#include "sim/results/own_files.h"

namespace gcsim {
namespace {

class ExplainCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    constexpr std::uint64_t kLargest = std::numeric_limits<std::uint32_t>::max();
    arguments.operand("DIR", into(folder_), "A results folder.");
    arguments.option("--gc", "N", whole_number_into(gc_, 1, kLargest),
                     "One collection, as collections.csv numbers it. The default is to sum up all full ones.");
    arguments.option("--cycle", "N", whole_number_into(cycle_, 1, kLargest), "A CMS cycle instead.");
    arguments.option("--run", "N", whole_number_into(run_, 1, kLargest),
                     "The run, as runs.csv numbers it. The default is 1.");
  }

  void run(const Console& console) override {
    if (gc_ && cycle_) throw InputError("expected --gc N or --cycle N, not both");
    const std::filesystem::path folder = folder_;
    const Manifest manifest = read_results(folder);
    if (!manifest.finished)
      throw InputError(folder_ + ": the study is not finished; resume it, or merge its shards with `gcsim report`");
    const Detail table = cycle_ ? Detail::cycles : Detail::collections;
    if (std::ranges::count(manifest.details, table) == 0) {
      throw InputError(fmt::format(
          "{}: the study did not keep {}; ask for it with the scenario's `tables`, or run that setting alone", folder_,
          file_name_of(table)));
    }
    require_unchanged(folder, manifest, std::vector{std::string(kRunsFile), file_name_of(table)});
    const std::uint64_t number = run_.value_or(1);
    const CsvTable runs(folder / kRunsFile, number);
    if (runs.rows().empty())
      throw InputError(fmt::format("--run: expected a run from 1 to {}, not {}", manifest.runs, number));
    const CsvTable rows(folder / file_name_of(table), number);
    const CsvRow& run = runs.rows().front();
    console.out << (gc_      ? explain_collection(manifest.study, run, rows, *gc_)
                    : cycle_ ? explain_cycle(manifest.study, run, rows, *cycle_)
                             : explain_run(manifest.study, run, rows));
    if (!run_ && manifest.runs > 1)
      console.err << fmt::format("\nThe study has {} runs; --run chooses another.\n", manifest.runs);
  }

 private:
  std::string folder_;
  std::optional<std::uint64_t> gc_;
  std::optional<std::uint64_t> cycle_;
  std::optional<std::uint64_t> run_;
};

}  // namespace

std::unique_ptr<Command> make_explain_command() { return std::make_unique<ExplainCommand>(); }

}  // namespace gcsim
