#include <memory>
#include <ostream>

#include <fmt/format.h>

#include "sim/cli/command.h"
#include "sim/scenario/examples.h"
#include "sim/scenario/scenario_file.h"

namespace gcsim {
namespace {

std::string first_sentence(const std::string& text) {
  const std::size_t end = text.find(". ");
  return end == std::string::npos ? text : text.substr(0, end + 1);
}

class ExamplesCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.operand("NAME", into(name_), "The scenario to print. Without it, all are listed.", Occurs::at_most_once);
  }

  void run(const Console& console) override {
    if (name_) {
      console.out << find_example(*name_, "no such bundled scenario").text;
      return;
    }
    for (const Example& example : examples()) {
      const Scenario scenario = ScenarioFile::parse(example.text, std::string(example.name)).read();
      console.out << fmt::format("{:<22} {}\n", example.name, first_sentence(scenario.description));
    }
  }

 private:
  std::optional<std::string> name_;
};

}  // namespace

std::unique_ptr<Command> make_examples_command() { return std::make_unique<ExamplesCommand>(); }

}  // namespace gcsim
