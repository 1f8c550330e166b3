#include <memory>
#include <ostream>

#include <fmt/format.h>

#include "model/config/estimator_flags.h"
#include "reports/text/readable.h"
#include "sim/cli/command.h"

namespace gcsim {
namespace {

std::string describe(const EstimatorParameter& parameter) {
  const FlagSpec& flag = flag_of(parameter, CollectorKind{});
  if (!is_own_flag(parameter)) {
    std::string names(flag.name);
    for (const CollectorKind collector : collectors()) {
      if (collector->promotion_weight == nullptr || &flag_of(parameter, collector) == &flag) continue;
      names += fmt::format(", or under {} {}", collector->title, flag_of(parameter, collector).name);
    }
    return names;
  }
  return fmt::format("{}={}  {} It takes {}.", flag.name, flag.text_in({}), parameter.help, flag.expected());
}

class EstimatorsCommand final : public Command {
 public:
  void declare(Arguments& /*arguments*/) override {}

  void run(const Console& console) override {
    for (const EstimatorSpec& estimator : estimators()) {
      console.out << wrapped(fmt::format("{}: {}", estimator.name, estimator.help), "  ");
      for (const EstimatorParameter& each : estimator.parameters) {
        console.out << wrapped("  * " + describe(each), "    ");
      }
      console.out << '\n';
    }
    console.out << "-XX:PromotionEstimator=NAME chooses one. It and the parameters can be swept like any flag.\n";
  }
};

}  // namespace

std::unique_ptr<Command> make_estimators_command() { return std::make_unique<EstimatorsCommand>(); }

}  // namespace gcsim
