#include <memory>
#include <ostream>

#include "sim/cli/command.h"
#include "sim/scenario/schema.h"

namespace gcsim {
namespace {

class SchemaCommand final : public Command {
 public:
  void declare(Arguments& /*arguments*/) override {}
  void run(const Console& console) override { console.out << scenario_schema(); }
};

}  // namespace

std::unique_ptr<Command> make_schema_command() { return std::make_unique<SchemaCommand>(); }

}  // namespace gcsim
