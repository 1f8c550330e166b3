#include "sim/system/json/json_form.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/nearest_name.h"

namespace gcsim::json {
namespace {

using Shape = Form::Shape;

bool takes(const Form& form, Kind kind) {
  switch (form.shape) {
    case Shape::anything: return true;
    case Shape::boolean: return kind == Kind::boolean;
    case Shape::whole_number:
    case Shape::number: return kind == Kind::number;
    case Shape::text: return kind == Kind::text;
    case Shape::quantity: return kind == Kind::number || kind == Kind::text;
    case Shape::list: return kind == Kind::list;
    case Shape::dictionary:
    case Shape::object: return kind == Kind::object;
    case Shape::deferred: return takes(form.resolved(), kind);
    case Shape::alternatives: break;
  }
  return std::ranges::any_of(form.parts, [&](const FormPtr& part) { return takes(*part, kind); });
}

// What tells an object from its alternatives.
struct Marks {
  std::vector<std::string_view> tags;  // Any of these keys.
  bool needs_no_tag = false;
  std::vector<std::string_view> keys;
};

void collect_marks(const Form& form, Marks& marks) {
  if (!takes(form, Kind::object)) return;
  if (form.shape == Shape::alternatives) {
    for (const FormPtr& part : form.parts) collect_marks(part->resolved(), marks);
    return;
  }
  const auto tag = std::ranges::find_if(form.keys, &KeyForm::required);
  if (tag == form.keys.end()) marks.needs_no_tag = true;
  if (tag != form.keys.end()) marks.tags.emplace_back(tag->name);
  for (const KeyForm& key : form.keys) {
    if (std::ranges::count(marks.keys, key.name) == 0) marks.keys.emplace_back(key.name);
  }
}

void reject_unknown_keys(const Node& node, const std::vector<std::string_view>& known) {
  for (const auto& [name, value] : node.members()) {
    if (std::ranges::count(known, name) == 0) value.fail("unknown key" + suggest_name(name, known));
  }
}

}  // namespace

void check_keys(const Form& form, const Node& node) {
  Marks marks;
  collect_marks(form, marks);
  reject_unknown_keys(node, marks.keys);
  for (const KeyForm& key : form.keys) {
    if (key.required && !node.member(key.name)) {
      node.fail(fmt::format("the key \"{}\" is missing; it is {}", key.name, key.form->resolved().expected));
    }
  }
}

std::size_t pick_alternative(const Form& form, const Node& node) {
  std::optional<std::size_t> untagged;
  for (std::size_t i = 0; i < form.parts.size(); ++i) {
    const Form& part = form.parts[i]->resolved();
    if (!takes(part, node.kind())) continue;
    if (node.kind() != Kind::object) return i;
    Marks marks;
    collect_marks(part, marks);
    if (std::ranges::any_of(marks.tags, [&](std::string_view tag) { return node.member(tag).has_value(); })) return i;
    if (marks.needs_no_tag && !untagged) untagged = i;
  }
  if (!takes(form, node.kind())) node.fail_expecting(form.expected);
  Marks all;
  collect_marks(form, all);
  if (!untagged || form.parts[*untagged]->resolved().shape == Shape::object) reject_unknown_keys(node, all.keys);
  if (!untagged) node.fail(fmt::format("expected one of the keys {}", fmt::join(all.tags, ", ")));
  return *untagged;
}

}  // namespace gcsim::json
