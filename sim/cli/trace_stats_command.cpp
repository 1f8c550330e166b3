#include <optional>
#include <ostream>

#include "sim/cli/command.h"
#include "sim/cli/layout_arguments.h"
#include "sim/cli/trace_input.h"
#include "sim/inspection/stats_figures.h"
#include "sim/inspection/stats_report.h"
#include "sim/studies/results/draw.h"
#include "sim/studies/results/edits.h"

namespace gcsim {
namespace {

class TraceStatsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    input_.declare(arguments, "FILE");
    layout_.declare(arguments);
    arguments.flag("--json", json_, "Print every figure in full, as JSON.");
    arguments.option("-o,--output", "DIR", into(folder_), "Draw live bytes, survival and sizes in this folder.");
  }

  void run(const Console& console) override {
    const std::unique_ptr<EventSource> source = input_.open();
    const TraceStats stats = measure_trace(*source, layout_.layout_for(source->info(), input_.path(), console));
    console.warn(source->warnings());
    console.out << (json_ ? stats_as_json(stats, source->warnings()) : stats_as_text(stats));
    if (!folder_) return;
    const std::vector<Figure> figures = stats_figures(stats);
    if (figures.empty()) return console.warn("this trace allocates nothing, so there is nothing to draw");
    const DraftFolder draft(*folder_);
    const std::optional<std::string> not_drawn = draw_figures(figures, draft.path());
    if (not_drawn) console.warn(*not_drawn);
    std::vector<std::string> names;
    for (const Figure& figure : figures) {
      for (const std::string_view ending : kFigureEndings) names.push_back(figure.name + '.' + std::string(ending));
    }
    console.warn(publish_keeping_edits(draft, {names, not_drawn.has_value()}));
  }

 private:
  TraceInput input_;
  LayoutArguments layout_;
  bool json_ = false;
  std::optional<std::string> folder_;
};

}  // namespace

std::unique_ptr<Command> make_trace_stats_command() { return std::make_unique<TraceStatsCommand>(); }

}  // namespace gcsim
