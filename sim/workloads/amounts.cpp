#include "sim/workloads/amounts.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include "sim/system/json/quantities.h"
#include "sim/workloads/limits.h"

namespace gcsim {
namespace {

using Measure = Lifetime::Measure;

constexpr double kHighestRate = 0x1p40;
constexpr const char* kSizeOrTime = R"(a size or a time, such as "64m" or "20ms")";

// A number, or a string that `parse` reads.
template <class Parse>
auto spelt(const std::string& expected, Parse parse) {
  const json::FormPtr form = json::detail::share({.shape = json::Form::Shape::quantity, .expected = expected});
  return json::Type<std::invoke_result_t<Parse, std::string>>{
      form, [form, parse](const json::Node& node) {
        if (node.kind() != json::Kind::number && node.kind() != json::Kind::text) node.fail_expecting(form->expected);
        const std::string text = absl::AsciiStrToLower(absl::StripAsciiWhitespace(node.spelling()));
        try {
          return parse(text);
        } catch (const InputError&) {
          node.fail_expecting(form->expected);
        }
      }};
}

// Bytes or nanoseconds. Zero is either.
struct Amount {
  std::uint64_t count = 0;
  Measure measure = Measure::bytes;
};

Amount parse_amount(const std::string& text) {
  try {
    return {parse_size(text).count, Measure::bytes};
  } catch (const InputError&) {
    try {
      return {static_cast<std::uint64_t>(to_duration(parse_time(text)).count()), Measure::time};
    } catch (const InputError&) {
      throw InputError(fmt::format(R"(expected {}, not "{:.60}")", kSizeOrTime, text));
    }
  }
}

json::Type<Amount> amount_type() { return spelt(kSizeOrTime, parse_amount); }

// A distribution, and the amounts that were typed to describe it.
struct Described {
  Distribution distribution;
  std::vector<Amount> amounts;

  // The one measure that they are in.
  [[nodiscard]] std::optional<Measure> measure() const {
    std::optional<Measure> found;
    for (const Amount& amount : amounts) {
      if (amount.count == 0) continue;
      if (found && found != amount.measure) throw InputError("expected all sizes or all times, not some of each");
      if (amount.measure == Measure::bytes && Bytes{amount.count} > limits::kWorkloadBytes) {
        throw InputError(fmt::format("expected a size of at most {}", spell(limits::kWorkloadBytes)));
      }
      if (amount.measure == Measure::time && Duration{amount.count} > limits::kWorkloadTime) {
        throw InputError(fmt::format("expected a time of at most {}", spell(Duration{limits::kWorkloadTime})));
      }
      found = amount.measure;
    }
    return found;
  }
};

struct Parameters {
  Amount first;
  Amount second;
  double spread = 2;
  std::vector<std::pair<std::string, double>> survival;
};

Described uniform(const Parameters& given) {
  if (given.first.count > given.second.count) throw InputError(R"("from" must not be above "to")");
  return {Distribution::uniform(given.first.count, given.second.count), {given.first, given.second}};
}

Described exponential(const Parameters& given) { return {Distribution::exponential(given.first.count), {given.first}}; }

Described log_normal(const Parameters& given) {
  return {Distribution::log_normal(given.first.count, given.spread), {given.first}};
}

Described survival_curve(const Parameters& given) {
  if (given.survival.empty()) throw InputError(R"(expected at least one age, as in {"survival": {"8m": "5%"}})");
  Described curve;
  std::vector<Distribution::SurvivalPoint> points;
  for (const auto& [age, alive] : given.survival) {
    points.push_back({curve.amounts.emplace_back(parse_amount(age)).count, alive});
  }
  std::ranges::stable_sort(points, {}, &Distribution::SurvivalPoint::age);
  if (!std::ranges::is_sorted(points, std::greater{}, &Distribution::SurvivalPoint::alive)) {
    throw InputError("the share that is alive must not rise with age");
  }
  curve.distribution = Distribution::survival(points);
  return curve;
}

const json::Type<Described>& distribution_type() {
  using P = Parameters;
  static const auto type = json::one_of<Described>(
      "distribution", "A size or a time that is drawn afresh each time.",
      {json::convert(json::object<P>("uniform", "Every value in a range is equally likely.",
                                     {json::required("from", &P::first, amount_type(), "The least."),
                                      json::required("to", &P::second, amount_type(), "The greatest.")}),
                     uniform),
       json::convert(json::object<P>("exponential", "Small values are the most likely.",
                                     {json::required("mean", &P::first, amount_type(), "The average.")}),
                     exponential),
       json::convert(
           json::object<P>("log-normal", "Values crowd round the median, with a long tail.",
                           {json::required("median", &P::first, amount_type(), "Half the values are below it."),
                            json::optional("spread", &P::spread, json::number(1, 100),
                                           "Two values in three are within this factor of the median.")}),
           log_normal)});
  return type;
}

Described fixed(Amount amount) { return {Distribution::fixed(amount.count), {amount}}; }

// `fixed_type` is declared apart, so that the plainest spelling gets the plainest message.
json::Type<Described> fixed_or_random(json::Type<Described> fixed_type) {
  return json::one_of<Described>("", "", {std::move(fixed_type), distribution_type()});
}

Lifetime as_lifetime(const Described& given) { return {given.measure().value_or(Measure::bytes), given.distribution}; }

Lifetime parse_lifetime(const std::string& text) {
  if (text == "forever") return {.length = Distribution::fixed(Distribution::kEndless)};
  if (text == "phase") return {.measure = Measure::phase};
  return as_lifetime(fixed(parse_amount(text)));
}

}  // namespace

json::Type<double> share_type() {
  return spelt(R"(a share from 0 to 1, such as 0.05 or "5%")", [](std::string_view text) {
    const bool percent = text.ends_with('%');
    const double whole = percent ? 100 : 1;
    if (percent) text.remove_suffix(1);
    double value = 0;
    if (!absl::SimpleAtod(std::string(text), &value) || !(value >= 0 && value <= whole)) throw InputError("no share");
    return value / whole;
  });
}

json::Type<double> rate_type() {
  return spelt(R"(a rate of at most "1t/s", such as "100m/s" or "64k/20ms")", [](const std::string& text) {
    if (text == "0") return 0.0;
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) throw InputError("no time");
    const std::string per(absl::StripAsciiWhitespace(text.substr(slash + 1)));
    const Picoseconds time = parse_time(per.find_first_of("0123456789") == std::string::npos ? "1" + per : per);
    if (time.count == 0) throw InputError("no time");
    const double rate = static_cast<double>(parse_size(text.substr(0, slash)).count) / (as_number(time) / 1e12);
    if (rate > kHighestRate) throw InputError("too fast");
    return rate;
  });
}

json::Type<Distribution> random_size_type(Bytes min, Bytes max) {
  const auto one_size = json::convert(json::size(min, max), [](Bytes size) { return fixed({size.count}); });
  return json::convert(fixed_or_random(one_size), [min, max](const Described& given) {
    const auto is_outside = [&](const Amount& amount) { return amount.count < min.count || amount.count > max.count; };
    if (given.measure() == Measure::time || std::ranges::any_of(given.amounts, is_outside)) {
      throw InputError(fmt::format("expected sizes from {} to {}", spell(min), spell(max)));
    }
    return given.distribution;
  });
}

json::Type<Distribution> random_time_type() {
  const auto one_time = json::convert(json::duration(), [](Duration time) {
    return fixed({static_cast<std::uint64_t>(time.count()), Measure::time});
  });
  return json::convert(fixed_or_random(one_time), [](const Described& given) {
    if (given.measure() == Measure::bytes) throw InputError(R"(expected times with their unit, such as "20ms")");
    return given.distribution;
  });
}

json::Type<Lifetime> lifetime_type() {
  static const auto curve = json::object<Parameters>(
      "survival curve", "A lifetime that follows a measured curve.",
      {json::required("survival", &Parameters::survival, json::dictionary(share_type()),
                      "The share still alive at each age, joined by straight lines. What outlives the last age lives "
                      "forever.")});
  static const auto type = json::one_of<Lifetime>(
      "lifetime",
      "How long the program holds something: while it allocates a number of bytes, for a time, to the end of the "
      "phase, or forever.",
      {spelt(R"(a size such as "64m", a time such as "20ms", "phase" or "forever")", parse_lifetime),
       json::convert(distribution_type(), as_lifetime),
       json::convert(json::convert(curve, survival_curve), as_lifetime)});
  return type;
}

}  // namespace gcsim
