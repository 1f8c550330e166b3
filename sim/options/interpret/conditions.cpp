#include "sim/options/interpret/conditions.h"

#include <algorithm>
#include <charconv>

#include <absl/strings/ascii.h>
#include <fnmatch.h>

#include "sim/options/base/named_jdk.h"
#include "sim/system/words.h"

namespace gcsim {
namespace {

// Whether a sign such as -le, LEQ or <= holds for two numbers. Nothing if it is no such sign.
std::optional<bool> compare(std::string_view sign, double left, double right) {
  const auto is = [&](std::string_view shell, std::string_view batch, std::string_view symbol) {
    return same_word(sign, shell) || same_word(sign, batch) || sign == symbol;
  };
  if (is("-lt", "lss", "<")) return left < right;
  if (is("-le", "leq", "<=")) return left <= right;
  if (is("-gt", "gtr", ">")) return left > right;
  if (is("-ge", "geq", ">=")) return left >= right;
  if (is("-eq", "equ", "==") || sign == "=") return left == right;
  if (is("-ne", "neq", "!=")) return left != right;
  return std::nullopt;
}

std::optional<double> number_in(const std::string& text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

class TestEvaluator {
 public:
  TestEvaluator(Variables& variables, unsigned jdk) : variables_(variables), jdk_(jdk) {}

  [[nodiscard]] bool is_assumed() const { return is_assumed_; }

  std::optional<bool> holds(std::span<const Word> test) {
    bool is_denied = false;
    for (; !test.empty() && !test[0].quoted; test = test.subspan(1)) {
      const std::string& first = test[0].text;
      if (first == "!" || first == "-not" || same_word(first, "not")) {
        is_denied = !is_denied;
      } else if (same_word(first, "/i")) {
        ignores_case_ = true;
      } else if (first != "test") {
        break;
      }
    }
    const std::optional<bool> result = holds_plainly(test);
    return result ? std::optional(*result != is_denied) : std::nullopt;
  }

  std::optional<bool> matches_any(const Word& subject, std::span<const Word> patterns) {
    bool any = false;
    for (const Word& pattern : patterns) {
      const std::optional<bool> matches = holds_between(subject, "=", pattern);
      if (!matches) return std::nullopt;
      any = any || *matches;
    }
    return any;
  }

 private:
  std::optional<bool> holds_plainly(std::span<const Word> test) {
    if (test.size() == 1 && (test[0].text == "true" || test[0].text == "false")) return test[0].text == "true";
    if (test.size() == 3) return holds_between(test[0], test[1].text, test[2]);
    if (test.size() == 2 && same_word(test[0].text, "defined")) return holds_between({'$' + test[1].text}, "!=", {});
    if (test.size() == 2 && (test[0].text == "-z" || test[0].text == "-n")) {
      return holds_between(test[1], test[0].text == "-z" ? "=" : "!=", {});
    }
    const std::size_t sign = test.size() == 1 ? test[0].text.find("==") : std::string::npos;
    if (sign == std::string::npos) return std::nullopt;
    return holds_between({test[0].text.substr(0, sign)}, "=", {test[0].text.substr(sign + 2)});
  }

  std::optional<bool> holds_between(const Word& left, std::string_view sign, const Word& right) {
    constexpr std::size_t kLongestPattern = 100;
    const std::optional<std::string> expected = text_of(right);
    if (!expected || expected->size() > kLongestPattern || !compare(sign, 0, 0).has_value()) return std::nullopt;
    if (const std::optional<unsigned> version = major_version(*expected); version && stands_for_jdk(left)) {
      is_assumed_ = true;
      return compare(sign, jdk_, *version);
    }
    const std::optional<std::string> actual = text_of(left);
    if (!actual) return std::nullopt;
    if (number_in(*actual) && number_in(*expected)) return compare(sign, *number_in(*actual), *number_in(*expected));
    if (compare(sign, 0, 1) != compare(sign, 1, 0)) return std::nullopt;  // Only numbers have an order.
    return compare(sign, 0, fnmatch(expected->c_str(), actual->c_str(), FNM_NOESCAPE) == 0 ? 0 : 1);
  }

  bool stands_for_jdk(const Word& word) {
    if (!holds_jdk_version(variable_of(word.text))) return false;
    return std::ranges::any_of(variables_.peek(word), [](const Word& each) { return !each.unknown.empty(); });
  }

  std::optional<std::string> text_of(const Word& word) {
    std::string text;
    for (const Word& each : variables_.peek(word)) {
      is_assumed_ = is_assumed_ || !each.unknown.empty() || !each.defaulted.empty();
      if (!text.empty()) text += ' ';
      for (std::string_view rest = each.text; !rest.empty();) {
        const std::size_t length = reference_length(rest);
        if (length > 0 && variable_of(rest.substr(0, length)).empty()) return std::nullopt;
        if (length == 0) text += rest.front();
        rest.remove_prefix(std::max<std::size_t>(length, 1));
      }
    }
    return ignores_case_ ? absl::AsciiStrToLower(text) : text;
  }

  Variables& variables_;
  unsigned jdk_;
  bool is_assumed_ = false;
  bool ignores_case_ = false;
};

}  // namespace

std::optional<TestResult> result_of_test(const Arm& arm, Variables& variables, unsigned jdk) {
  if (arm.when == Arm::When::otherwise) return TestResult{true, false};
  if (arm.when == Arm::When::never_known) return std::nullopt;
  TestEvaluator evaluator(variables, jdk);
  const std::optional<bool> holds = arm.when == Arm::When::subject_matches
                                        ? evaluator.matches_any(arm.test.front(), std::span(arm.test).subspan(1))
                                        : evaluator.holds(arm.test);
  if (!holds) return std::nullopt;
  return TestResult{*holds != (arm.when == Arm::When::test_fails), evaluator.is_assumed()};
}

}  // namespace gcsim
