#include "sim/system/json/json_types.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/nearest_name.h"
#include "sim/system/json/quantities.h"

namespace gcsim::json {
namespace {

using Shape = Form::Shape;

std::string in_quotes(const std::string& text) { return '"' + text + '"'; }

// "8" can only mean 8.
Node unquoted(const Node& node) { return node.kind() == Kind::text ? node.holding(node.spelling()) : node; }

template <class T, class Parse>
Type<T> quantity(std::string_view noun, T min, T max, Parse parse) {
  const FormPtr form = detail::share({.shape = Shape::quantity, .expected = std::string(noun)});
  return {form,
          [=](const Node& node) {
            if (node.kind() != Kind::number && node.kind() != Kind::text) node.fail_expecting(form->expected);
            const T value = node.blame([&] { return parse(node.spelling()); });
            if (value < min || value > max) {
              node.fail_expecting(fmt::format("{} from {} to {}", form->expected, spell(min), spell(max)));
            }
            return value;
          },
          [](const T& value) { return in_quotes(spell(value)); }};
}

}  // namespace

Type<Node> anything(std::string expected) {
  return {detail::share({.shape = Shape::anything, .expected = std::move(expected)}),
          [](const Node& node) { return node; }};
}

Type<bool> boolean() {
  const FormPtr form = detail::share({.shape = Shape::boolean, .expected = "true or false"});
  return {form,
          [form](const Node& node) {
            if (node.kind() != Kind::boolean) node.fail_expecting(form->expected);
            return node.spelling() == "true";
          },
          [](const bool& value) { return fmt::to_string(value); }};
}

Type<std::string> text() {
  const FormPtr form = detail::share({.shape = Shape::text, .expected = "a string"});
  return {form,
          [form](const Node& node) {
            if (node.kind() != Kind::text) node.fail_expecting(form->expected);
            return node.spelling();
          },
          [](const std::string& value) { return value.empty() ? value : in_quotes(value); }};
}

Type<double> number(double min, double max) {
  const FormPtr form = detail::share(
      {.shape = Shape::number, .expected = fmt::format("a number from {} to {}", min, max), .min = min, .max = max});
  return {form,
          [form, min, max](const Node& node) {
            const std::optional<double> value = unquoted(node).number();
            if (!value || *value < min || *value > max) node.fail_expecting(form->expected);
            return *value;
          },
          [](const double& value) { return fmt::to_string(value); }};
}

Type<Bytes> size(Bytes min, Bytes max) { return quantity("a size", min, max, parse_size); }

Type<Duration> duration(Duration min, Duration max) {
  return quantity("a time", min, max, [](std::string_view text) { return to_duration(parse_time(text)); });
}

Type<Picoseconds> fine_duration(Picoseconds max) { return quantity("a time", Picoseconds{}, max, parse_time); }

namespace detail {

FormPtr share(Form form) { return std::make_shared<const Form>(std::move(form)); }

Type<std::uint64_t> whole_number(std::uint64_t min, std::uint64_t max) {
  Form form{.shape = Shape::whole_number, .expected = fmt::format("a whole number from {}", min), .min = min};
  if (max != std::numeric_limits<std::uint64_t>::max()) {
    form.expected += fmt::format(" to {}", max);
    form.max = static_cast<double>(max);
  }
  const FormPtr shared = share(std::move(form));
  return {shared, [shared, min, max](const Node& node) {
            const std::optional<std::uint64_t> value = unquoted(node).whole_number();
            if (!value || *value < min || *value > max) node.fail_expecting(shared->expected);
            return *value;
          }};
}

Type<std::size_t> choice(std::vector<std::string> names) {
  std::string expected = fmt::format("one of \"{}\"", fmt::join(names, "\", \""));
  const FormPtr form = share({.shape = Shape::text, .expected = std::move(expected), .choices = std::move(names)});
  return {form, [form](const Node& node) {
            if (node.kind() != Kind::text) node.fail_expecting(form->expected);
            const std::string given = node.spelling();
            const std::vector<std::string_view> known(form->choices.begin(), form->choices.end());
            const auto found = std::ranges::find(known, absl::AsciiStrToLower(absl::StripAsciiWhitespace(given)));
            if (found == known.end())
              node.fail(fmt::format("unknown value \"{:.60}\"{}", given, suggest_name(given, known)));
            return static_cast<std::size_t>(found - known.begin());
          }};
}

FormPtr list(FormPtr item, std::size_t min_items) {
  return share({.shape = Shape::list,
                .expected = min_items == 0 ? "a list" : fmt::format("a list of at least {}", min_items),
                .min = min_items,
                .parts = {std::move(item)}});
}

FormPtr alternatives(std::string title, std::string help, std::vector<FormPtr> parts) {
  std::vector<std::string_view> kinds;
  for (const FormPtr& part : parts) {
    if (std::ranges::count(kinds, part->expected) == 0) kinds.emplace_back(part->expected);
  }
  return share({.shape = Shape::alternatives,
                .expected = fmt::to_string(fmt::join(kinds, " or ")),
                .title = std::move(title),
                .help = std::move(help),
                .parts = std::move(parts)});
}

}  // namespace detail
}  // namespace gcsim::json
