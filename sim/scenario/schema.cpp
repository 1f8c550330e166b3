#include "sim/scenario/schema.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "model/config/flag_table.h"
#include "sim/scenario/scenario.h"

namespace gcsim {
namespace {

using json::Form;

// In the order in which a reader meets them.
void collect_titled(const Form& form, std::vector<const Form*>& titled) {
  if (!form.title.empty()) {
    if (std::ranges::count(titled, form.title, &Form::title) > 0) return;
    titled.push_back(&form);
  }
  for (const json::KeyForm& key : form.keys) collect_titled(key.form->resolved(), titled);
  for (const json::FormPtr& part : form.parts) collect_titled(part->resolved(), titled);
}

std::vector<const Form*> titled_forms() {
  std::vector<const Form*> titled;
  collect_titled(*scenario_type().form, titled);
  return titled;
}

std::string anchor_of(const Form& form) { return absl::StrReplaceAll(form.title, {{" ", "-"}}); }

Json define(const Form& form);

Json refer_to(const json::FormPtr& part) {
  const Form& form = part->resolved();
  if (form.title.empty()) return define(form);
  return {{"allOf", Json::array({{{"$ref", "#/definitions/" + anchor_of(form)}}})}};  // A bare $ref hides its siblings.
}

Json define_object(const Form& form) {
  Json schema{{"type", "object"}, {"properties", Json::object()}, {"additionalProperties", false}};
  for (const json::KeyForm& key : form.keys) {
    Json& property = schema["properties"][key.name] = refer_to(key.form);
    property["description"] = key.help;
    if (Json::accept(key.default_value)) property["default"] = Json::parse(key.default_value);
    if (key.required) schema["required"].push_back(key.name);
  }
  return schema;
}

Json define_number(const Form& form) {
  const bool whole = form.shape == Form::Shape::whole_number;
  const auto bound = [&](double value) { return whole ? Json(static_cast<std::uint64_t>(value)) : Json(value); };
  Json schema{{"type", whole ? "integer" : "number"}};
  if (form.min) schema["minimum"] = bound(*form.min);
  if (form.max) schema["maximum"] = bound(*form.max);
  return schema;
}

Json define(const Form& form) {
  Json parts = Json::array();
  for (const json::FormPtr& part : form.parts) parts.push_back(refer_to(part));
  switch (form.shape) {
    case Form::Shape::boolean: return {{"type", "boolean"}};
    case Form::Shape::whole_number:
    case Form::Shape::number: return define_number(form);
    case Form::Shape::text: return form.choices.empty() ? Json{{"type", "string"}} : Json{{"enum", form.choices}};
    case Form::Shape::quantity: return {{"type", {"number", "string"}}, {"minimum", 0}};
    case Form::Shape::list: return {{"type", "array"}, {"items", parts[0]}, {"minItems", static_cast<int>(*form.min)}};
    case Form::Shape::dictionary: return {{"type", "object"}, {"additionalProperties", parts[0]}};
    case Form::Shape::object: return define_object(form);
    case Form::Shape::alternatives: return {{"anyOf", parts}};
    case Form::Shape::anything:
    case Form::Shape::deferred: break;
  }
  return Json::object();
}

// So that an editor completes the flags' names in a sweep, and says what each does.
void offer_flags_as_axes(Json& sweep) {
  for (const FlagSpec& flag : flag_table()) {
    sweep["properties"][std::string(flag.name)] = {
        {"type", {"array", "object"}},
        {"description", fmt::format("{} Each value is {}.", flag.help, flag.expected())}};
  }
}

std::string describe(const json::FormPtr& part);

std::string spell_out(const Form& form) {
  std::vector<std::string> parts(form.parts.size());
  std::ranges::transform(form.parts, parts.begin(), describe);
  if (form.shape == Form::Shape::list) return "a list, each " + parts[0];
  if (form.shape == Form::Shape::dictionary) return "an object, each value " + parts[0];
  return form.shape == Form::Shape::alternatives ? fmt::to_string(fmt::join(parts, "; or ")) : form.expected;
}

std::string describe(const json::FormPtr& part) {
  const Form& form = part->resolved();
  return form.title.empty() ? spell_out(form) : fmt::format("[{}](#{})", form.title, anchor_of(form));
}

}  // namespace

std::string scenario_schema() {
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "gcsim scenario"}};
  for (const Form* form : titled_forms()) {
    Json& definition = form == scenario_type().form.get() ? schema : schema["definitions"][anchor_of(*form)];
    definition["description"] = form->help;
    definition.update(define(*form));
  }
  // A sweep may give the workloads.
  schema["anyOf"] = {{{"required", schema["required"]}}, {{"required", Json::array({"sweep"})}}};
  schema.erase("required");
  offer_flags_as_axes(schema["properties"]["sweep"]);
  return schema.dump(2) + '\n';
}

std::string scenario_reference_page() {
  std::string page =
      "# Scenario keys\n\nEvery key of a scenario file. [Scenarios](scenarios.md) explains how they work together.\n"
      "This page is generated from the declarations that read the files.\n";
  for (const Form* form : titled_forms()) {
    page += fmt::format("\n## {}\n\n{}\n\n", form->title, form->help);
    if (form->shape != Form::Shape::object) {
      page += fmt::format("It is {}.\n", spell_out(*form));
      continue;
    }
    page += "| key | value | default | meaning |\n| --- | --- | --- | --- |\n";
    for (const json::KeyForm& key : form->keys) {
      const std::string by_default = key.default_value.empty() ? "" : '`' + key.default_value + '`';
      page += fmt::format("| `{}` | {} | {} | {} |\n", key.name, describe(key.form),
                          key.required ? "required" : by_default, key.help);
    }
  }
  return page;
}

}  // namespace gcsim
