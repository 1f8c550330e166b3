#include <memory>

#include "sim/cli/command.h"
#include "sim/cli/trace_input.h"
#include "sim/cli/trace_output.h"

namespace gcsim {
namespace {

class TraceConvertCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    input_.declare(arguments, "IN");
    output_.declare(arguments);
  }

  void run(const Console& console) override { output_.write(*input_.open(), input_.path(), console); }

 private:
  TraceInput input_;
  TraceOutput output_;
};

}  // namespace

std::unique_ptr<Command> make_trace_convert_command() { return std::make_unique<TraceConvertCommand>(); }

}  // namespace gcsim
