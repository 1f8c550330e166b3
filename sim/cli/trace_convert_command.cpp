#include <memory>

#include "sim/cli/command.h"
#include "sim/cli/trace_input.h"
#include "sim/cli/trace_output.h"
#include "sim/files/output_file.h"

namespace gcsim {
namespace {

class TraceConvertCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    input_.declare(arguments, "IN");
    output_.declare(arguments);
  }

  void run(const Console& console) override {
    refuse_to_replace_input(input_.path(), output_.path());
    output_.write(*input_.open(), console);
  }

 private:
  TraceInput input_;
  TraceOutput output_;
};

}  // namespace

std::unique_ptr<Command> make_trace_convert_command() { return std::make_unique<TraceConvertCommand>(); }

}  // namespace gcsim
