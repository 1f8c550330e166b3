#include <memory>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/promotion/weight_cases.h"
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

std::vector<std::string> parse_compared_weights(const std::string& list) {
  std::vector<std::string> weights;
  for (const std::string& item : split_at_commas(list)) {
    if (absl::AsciiStrToLower(item) == kDefaultWeightLabel) {
      weights.push_back(weight_as_json(std::nullopt));
      continue;
    }
    for (const std::uint64_t weight : parse_weights(item)) weights.push_back(std::to_string(weight));
  }
  return weights;
}

std::vector<unsigned> parse_jdks(const std::string& list) {
  const json::Node place = json::Node::parse("null", "--jdks");
  std::vector<unsigned> versions;
  for (const std::string& item : split_at_commas(list)) versions.push_back(jdk_type().read(place.holding(item)));
  return versions;
}

class CompareCommand final : public StudyCommand {
  void declare_design(Arguments& arguments) override {
    arguments.option(
        "--weights", "LIST", [this](const std::string& list) { weights_ = parse_compared_weights(list); },
        "Such as 10,50,90 or 0-100, or `default` for each collector's own. The table of differences compares with the "
        "first. For confidence intervals, add --set replications=N.");
    std::vector<std::string_view> names;
    for (const CollectorKind collector : weighted_collectors()) names.push_back(collector->name);
    arguments.option("--collectors", "COLLECTORS", into(collectors_), fmt::format("Any of {}.", fmt::join(names, ",")));
    arguments.option("--jdks", "JDKS", into(jdks_),
                     fmt::format("Any of {}, to put side by side.", fmt::join(jdk_versions(), ",")));
  }

  // The JDKs decide which JVM options the command line may have.
  [[nodiscard]] std::vector<Assignment> assignments() const override {
    if (!jdks_) return {};
    return {{"compare.jdks", fmt::format("[{}]", fmt::join(parse_jdks(*jdks_), ","))}};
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

  std::vector<std::string> weights_;  // As JSON.
  std::optional<std::string> collectors_;
  std::optional<std::string> jdks_;
};

}  // namespace

std::unique_ptr<Command> make_compare_command() { return std::make_unique<CompareCommand>(); }

}  // namespace gcsim
