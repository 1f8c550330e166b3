#pragma once

// A promotion estimator says, from what young collections have promoted, how much the next one will. HotSpot's is the
// default, and docs/new-estimator.md shows how to add another.

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <variant>

namespace gcsim {

inline constexpr std::string_view kHotSpotEstimator = "hotspot";

struct PromotionSample {
  float bytes = 0;
  bool refused = false;  // Serial and CMS sample a refused collection as 0 bytes. Parallel takes no sample of one.
};

// In bytes. Before the first sample all are 0.
struct PromotionEstimate {
  float average = 0;         // What is likely. CMS reckons by it how fast the old generation fills.
  float deviation = 0;       // For the tables alone.
  float padded_average = 0;  // What to keep room for. Every other decision reads this.
};

struct CollectionOutcome;

// It is given either samples, as HotSpot's is, or the outcome of every collection. It owns all its state, so a copy
// goes its own way.
template <class Input>
using EstimatorOf = std::function<PromotionEstimate(const Input&)>;
using Estimator = std::variant<EstimatorOf<PromotionSample>, EstimatorOf<CollectionOutcome>>;

using GivenParameters = std::map<std::string_view, double>;  // By name.

// A number that an estimator reads. It becomes a flag of this name.
struct EstimatorParameter {
  std::string_view name;
  double by_default = 0;
  std::uint32_t min = 0;
  std::uint64_t max = 0;
  bool fractional = false;
  std::string_view help;

  // Not for the two below.
  [[nodiscard]] double value_in(const GivenParameters& given) const;
};

// Any estimator may also read these two, which stand for flags of HotSpot's. The weight is CMSExpAvgFactor under CMS,
// and otherwise AdaptiveSizePolicyWeight.
inline constexpr EstimatorParameter kWeight{.name = "weight"};
inline constexpr EstimatorParameter kPadding{.name = "PromotedPadding"};

constexpr bool is_own_flag(const EstimatorParameter& parameter) {
  return parameter.name != kWeight.name && parameter.name != kPadding.name;
}

class EstimatorSettings;

struct EstimatorSpec {
  std::string_view name;
  std::string_view help;
  std::span<const EstimatorParameter> parameters;
  Estimator (*make)(const EstimatorSettings&);
  bool takes_outcomes = false;  // No table or log has all of those, so only a simulation can say what it decides.

  [[nodiscard]] bool reads(std::string_view parameter) const;
};

// The values of an estimator's parameters, for its constructor. Sweeps and `explain` rely on the list of parameters, so
// asking for one that is not in it is an error.
class EstimatorSettings {
 public:
  EstimatorSettings(const EstimatorSpec& spec, unsigned weight, unsigned padding, GivenParameters given = {})
      : spec_(spec), weight_(weight), padding_(padding), given_(std::move(given)) {}

  [[nodiscard]] const EstimatorSpec& spec() const { return spec_; }
  [[nodiscard]] double number(const EstimatorParameter& parameter) const;
  [[nodiscard]] std::uint64_t whole(const EstimatorParameter& parameter) const {
    return static_cast<std::uint64_t>(number(parameter));
  }

 private:
  const EstimatorSpec& spec_;
  unsigned weight_;
  unsigned padding_;
  GivenParameters given_;
};

// Each estimator's file instantiates this from estimators/definition.h, so that the registry needs only a class's name.
template <class T>
EstimatorSpec spec_of();

// All that are registered, HotSpot's first.
std::span<const EstimatorSpec> estimators();
// Null if there is none of this name.
const EstimatorSpec* find_estimator(std::string_view name);

}  // namespace gcsim
