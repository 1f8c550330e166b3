#include <memory>
#include <ostream>

#include <fmt/format.h>

#include "sim/cli/command.h"
#include "sim/scenario/examples.h"

namespace gcsim {
namespace {

class ExamplesCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.operand("EXAMPLE", into(name_), "The scenario to print. Without it, all are listed.",
                      Occurs::at_most_once);
  }

  void run(const Console& console) override {
    if (name_) {
      console.out << find_example(*name_, "no such bundled scenario").text;
      return;
    }
    std::string studies;
    std::string programs;
    for (const Example& example : examples())
      (is_recorded_program(example) ? programs : studies) +=
          fmt::format("{:<22} {}\n", example.name, summary_of(example));
    console.out << "Studies:\n" << studies << "\nRecorded programs:\n" << programs;
  }

 private:
  std::optional<std::string> name_;
};

}  // namespace

std::unique_ptr<Command> make_examples_command() { return std::make_unique<ExamplesCommand>(); }

}  // namespace gcsim
