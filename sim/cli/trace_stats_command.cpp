#include <optional>
#include <ostream>

#include "reports/figures/draw.h"
#include "sim/cli/command.h"
#include "sim/cli/trace_input.h"
#include "sim/files/drafts.h"
#include "sim/inspection/stats_figures.h"
#include "sim/inspection/stats_report.h"

namespace gcsim {
namespace {

class TraceStatsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    input_.declare(arguments, "FILE");
    arguments.flag("--json", json_, "Print every figure in full, as JSON.");
    arguments.option("-o,--output", "DIR", into(folder_), "Draw live bytes, survival and sizes in this folder.");
  }

  void run(const Console& console) override {
    const std::unique_ptr<EventSource> source = input_.open();
    const TraceStats stats = measure_trace(*source);
    console.warn(source->warnings());
    console.out << (json_ ? stats_as_json(stats, source->warnings()) : stats_as_text(stats));
    if (!folder_) return;
    const std::vector<Figure> figures = stats_figures(stats);
    if (figures.empty()) return console.warn("this trace allocates nothing, so there is nothing to draw");
    const DraftFolder draft(*folder_);
    if (const std::optional<std::string> warning = draw_figures(figures, draft.path())) console.warn(*warning);
    draft.publish();
  }

 private:
  TraceInput input_;
  bool json_ = false;
  std::optional<std::string> folder_;
};

}  // namespace

std::unique_ptr<Command> make_trace_stats_command() { return std::make_unique<TraceStatsCommand>(); }

}  // namespace gcsim
