#include <ostream>

#include <fmt/core.h>

#include "sim/cli/command.h"
#include "sim/cli/trace_input.h"
#include "sim/files/output_file.h"
#include "sim/traces/trace_writer.h"

namespace gcsim {
namespace {

class TraceConvertCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    input_.declare(arguments, "IN");
    arguments.operand("OUT", into(output_),
                      "Ends in .gctrace (text) or .gctb (binary); add .gz, .zst or .xz to compress.");
  }

  void run(const Console& console) override {
    refuse_to_replace_input(input_.path(), output_);
    const std::unique_ptr<EventSource> source = input_.open();
    const std::uint64_t events = write_trace(*source, output_);
    console.warn(source->warnings());
    console.out << fmt::format("Wrote {} events to {}\n", events, output_);
  }

 private:
  TraceInput input_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_trace_convert_command() { return std::make_unique<TraceConvertCommand>(); }

}  // namespace gcsim
