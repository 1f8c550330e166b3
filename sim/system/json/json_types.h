#pragma once

// A JSON vocabulary is declared once, as types. Each gives the parsing, the errors, the schema and the reference page:
//
//   json::object<Burst>("burst", "Objects that arrive together.", {
//       json::required("count", &Burst::count, json::whole_number<unsigned>(1, 1000), "How many."),
//       json::optional("size", &Burst::size, json::size(), "Of each."),  // The default is the member's initialiser.
//   });

#include <algorithm>
#include <limits>
#include <type_traits>

#include "model/base/units.h"
#include "sim/system/json/json_form.h"
#include "sim/system/json/json_node.h"
#include "sim/system/limits.h"

namespace gcsim::json {

template <class T>
struct Type {
  FormPtr form;
  std::function<T(const Node&)> read;
  std::function<std::string(const T&)> show{};  // Spells a default, if this type can.
};

Type<Node> anything(std::string expected);
Type<bool> boolean();
Type<std::string> text();
Type<double> number(double min, double max);
Type<Bytes> size(Bytes min = {}, Bytes max = limits::kJsonSize);
Type<Duration> duration(Duration min = {}, Duration max = limits::kJsonTime);
Type<Picoseconds> fine_duration(Picoseconds max);

namespace detail {
Type<std::uint64_t> whole_number(std::uint64_t min, std::uint64_t max);
Type<std::size_t> choice(std::vector<std::string> names);
FormPtr share(Form form);
FormPtr list(FormPtr item, std::size_t min_items);
FormPtr alternatives(std::string title, std::string help, std::vector<FormPtr> parts);
}  // namespace detail

// The same JSON as `type`, passed through `function`. That may check it too: its InputErrors get the value's place.
template <class From, class Function>
auto convert(Type<From> type, Function function) -> Type<std::invoke_result_t<Function, From>> {
  return {type.form, [read = std::move(type.read), function = std::move(function)](const Node& node) {
            return node.blame([&] { return function(read(node)); });
          }};
}

// For example, to make one alternative of a std::variant.
template <class To, class From>
Type<To> as(Type<From> type) {
  return convert(std::move(type), [](From value) { return To(std::move(value)); });
}

template <class Number = std::uint64_t>
Type<Number> whole_number(std::uint64_t min = 0, std::uint64_t max = std::numeric_limits<Number>::max()) {
  Type<Number> type = as<Number>(detail::whole_number(min, max));
  type.show = [](const Number& value) { return std::to_string(value); };
  return type;
}

// One of some words, in any letter case.
template <class T>
Type<T> choice(const std::vector<std::pair<std::string, T>>& options) {
  std::vector<std::string> names(options.size());
  std::ranges::transform(options, names.begin(), &std::pair<std::string, T>::first);
  Type<T> type = convert(detail::choice(names), [options](std::size_t index) { return options[index].second; });
  type.show = [options](const T& value) {
    const auto found = std::ranges::find(options, value, &std::pair<std::string, T>::second);
    return found == options.end() ? std::string() : '"' + found->first + '"';
  };
  return type;
}

template <class T>
Type<std::vector<T>> list(Type<T> item, std::size_t min_items = 0) {
  const FormPtr form = detail::list(item.form, min_items);
  return {form, [form, min_items, read = std::move(item.read)](const Node& node) {
            std::vector<T> values;
            for (const Node& each : node.items()) values.push_back(read(each));
            if (values.size() < min_items) node.fail_expecting(form->expected);
            return values;
          }};
}

// An object whose keys are the user's own names, in the order written.
template <class T>
Type<std::vector<std::pair<std::string, T>>> dictionary(Type<T> item) {
  return {detail::share({.shape = Form::Shape::dictionary, .expected = "an object", .parts = {item.form}}),
          [read = std::move(item.read)](const Node& node) {
            std::vector<std::pair<std::string, T>> values;
            for (const auto& [name, each] : node.members()) values.emplace_back(name, read(each));
            return values;
          }};
}

template <class Owner>
struct Key {
  KeyForm form;
  std::function<void(Owner&, const Node&)> read;
};

// The member may be a T, or anything that a T can be assigned to, such as a std::optional<T>. `default_value` is for
// the page, where the member's initialiser cannot be spelt.
template <class Owner, class Member, class T>
Key<Owner> optional(std::string name, Member Owner::*member, Type<T> type, std::string help,
                    std::string default_value = {}) {
  if constexpr (std::is_same_v<Member, T>) {
    static const Owner defaults{};
    if (type.show && default_value.empty()) default_value = type.show(defaults.*member);
  }
  return {{std::move(name), type.form, std::move(help), std::move(default_value)},
          [member, read = std::move(type.read)](Owner& owner, const Node& node) { owner.*member = read(node); }};
}

template <class Owner, class Member, class T>
Key<Owner> required(std::string name, Member Owner::*member, Type<T> type, std::string help) {
  Key<Owner> key = json::optional(std::move(name), member, std::move(type), std::move(help));
  key.form.required = true;
  key.form.default_value.clear();
  return key;
}

// Keys are read in the order declared. `title` must be unique in the vocabulary.
template <class T>
Type<T> object(std::string title, std::string help, std::vector<Key<T>> keys) {
  Form form{.shape = Form::Shape::object, .expected = "an object", .title = std::move(title), .help = std::move(help)};
  for (const Key<T>& key : keys) form.keys.push_back(key.form);
  const FormPtr shared = detail::share(std::move(form));
  return {shared, [shared, keys = std::move(keys)](const Node& node) {
            check_keys(*shared, node);
            T value{};
            for (const Key<T>& key : keys) {
              if (const std::optional<Node> given = node.member(key.form.name)) key.read(value, *given);
            }
            return value;
          }};
}

// Several spellings of one thing; `pick_alternative` says how they are told apart. `title` may be empty.
template <class T>
Type<T> one_of(std::string title, std::string help, std::vector<Type<T>> alternatives) {
  std::vector<FormPtr> parts(alternatives.size());
  std::ranges::transform(alternatives, parts.begin(), &Type<T>::form);
  const FormPtr form = detail::alternatives(std::move(title), std::move(help), std::move(parts));
  return {form, [form, alternatives = std::move(alternatives)](const Node& node) {
            return alternatives[pick_alternative(*form, node)].read(node);
          }};
}

// For a type that contains itself. `get` is not called until a value is read or described.
template <class T>
Type<T> deferred(const Type<T>& (*get)()) {
  return {
      detail::share({.shape = Form::Shape::deferred, .expected = "an object", .target = [get] { return get().form; }}),
      [get](const Node& node) { return get().read(node); }};
}

}  // namespace gcsim::json
