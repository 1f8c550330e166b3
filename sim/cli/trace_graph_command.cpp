#include <fstream>
#include <limits>
#include <optional>

#include "model/base/input_error.h"
#include "sim/cli/command.h"
#include "sim/cli/layout_arguments.h"
#include "sim/cli/trace_input.h"
#include "sim/inspection/graph_report.h"
#include "sim/inspection/graphviz.h"
#include "sim/system/json/quantities.h"
#include "sim/system/output_file.h"

namespace gcsim {
namespace {

constexpr std::uint64_t kAnyNumber = std::numeric_limits<std::uint64_t>::max();
constexpr std::size_t kMostListed = 1'000'000;

void require_replaceable(const std::string& path) {
  if (!would_replace_content(path)) return;
  if (std::ifstream older(path, std::ios::binary); is_unedited_graphviz(older)) return;
  throw InputError(path +
                   ": this file is not a graph as gcsim writes it, and would be lost; choose another, or give "
                   "--overwrite");
}

class TraceGraphCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    input_.declare(arguments, "FILE");
    layout_.declare(arguments);
    arguments.option("--at", "N", whole_number_into(query_.point.events, 0, kAnyNumber),
                     "Look after N events, not at the end.");
    arguments.option(
        "--at-allocated", "SIZE", [this](const std::string& size) { query_.point.allocated = parse_size(size); },
        "Look when this much has been allocated, such as 64m.");
    arguments.option("--top", "N", whole_number_into(query_.top, 0, kMostListed),
                     "List this many retainers and cycles. The default is 10.");
    arguments.option(
        "--object", "ID",
        [this](const std::string& id) { query_.object = ObjectId{parse_whole_number(id, 1, kAnyNumber)}; },
        "Show what this object retains, and a path to it from a root.");
    arguments.option("--dot", "FILE", into(dot_file_),
                     "Write for Graphviz what surrounds --object, or else what retains most.");
    arguments.option("--dot-objects", "N", whole_number_into(dot_objects_, 1, kMostListed),
                     "Draw at most this many. The default is 50.");
    arguments.flag("--overwrite", overwrite_, "Replace the file of --dot whatever it holds.");
    arguments.flag("--json", json_, "Print JSON, with sizes in bytes and the whole path.");
  }

  void run(const Console& console) override {
    const std::unique_ptr<EventSource> source = input_.open();
    query_.layout = layout_.layout_for(source->info(), input_.path(), console);
    std::optional<OutputFile> dot;
    if (dot_file_) {
      refuse_to_replace_input(input_.path(), *dot_file_);
      if (!overwrite_) require_replaceable(*dot_file_);
      dot.emplace(*dot_file_);
      query_.drawn = dot_objects_;
    }
    const GraphAnswer answer = query_graph(*source, query_);
    console.warn(source->warnings());
    if (source->info().lifetimes_only) console.warn("this trace has lifetimes alone, so its graph has no pointers");
    (json_ ? print_graph_json : print_graph_text)(answer, console.out);
    if (dot) {
      dot->write(answer.graphviz);
      dot->complete();
    }
  }

 private:
  TraceInput input_;
  LayoutArguments layout_;
  GraphQuery query_;
  std::optional<std::string> dot_file_;
  std::size_t dot_objects_ = 50;
  bool overwrite_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_trace_graph_command() { return std::make_unique<TraceGraphCommand>(); }

}  // namespace gcsim
