#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/cli/study_command.h"
#include "sim/studies/compare/comparison.h"

namespace gcsim {
namespace {

std::vector<std::string_view> parse_collectors(const std::string& list) {
  const json::Node place = json::Node::parse("null", "--collectors");
  std::vector<std::string_view> names;
  for (const std::string& item : split_at_commas(list))
    names.push_back(collector_type().read(place.holding(item))->name);
  return names;
}

class CompareCommand final : public StudyCommand {
  void declare_design(Arguments& arguments) override {
    arguments.option(
        "--weights", "LIST", [this](const std::string& list) { weights_ = parse_weights(list); },
        "Such as 10,50,90 or 0-100. The first is the baseline.");
    std::vector<std::string_view> names;
    for (const CollectorKind collector : weighted_collectors()) names.push_back(collector->name);
    arguments.option("--collectors", "COLLECTORS", into(collectors_), fmt::format("Any of {}.", fmt::join(names, ",")));
  }

  [[nodiscard]] StudyDesign design(ScenarioFile& file) const override {
    if (!weights_.empty())
      file.set("compare.weights", file.root().holding(fmt::format("[{}]", fmt::join(weights_, ","))));
    if (collectors_) {
      const std::string list = fmt::format(R"(["{}"])", fmt::join(parse_collectors(*collectors_), R"(",")"));
      file.set("compare.collectors", file.root().holding(list));
    }
    return design_comparison(file);
  }

  std::vector<std::uint64_t> weights_;
  std::optional<std::string> collectors_;
};

}  // namespace

std::unique_ptr<Command> make_compare_command() { return std::make_unique<CompareCommand>(); }

}  // namespace gcsim
