#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/system/json/json_node.h"

namespace gcsim::json {

struct Form;
using FormPtr = std::shared_ptr<const Form>;

struct KeyForm {
  std::string name;
  FormPtr form;
  std::string help;
  std::string default_value{};  // As a file would spell it; empty if there is none to show.
  bool required = false;
};

// What a value may look like. Messages, the schema and the reference page are all made from this.
struct Form {
  enum class Shape : std::uint8_t {
    anything,
    boolean,
    whole_number,
    number,
    text,
    quantity,  // A number, or a string with a unit.
    list,
    dictionary,
    object,
    alternatives,
    deferred
  };

  Shape shape{};
  std::string expected{};  // "a whole number from 1 to 64"
  std::string title{};     // A form with a title has its own section of the page, and definition in the schema.
  std::string help{};
  std::optional<double> min{};
  std::optional<double> max{};
  std::vector<std::string> choices{};
  std::vector<KeyForm> keys{};
  std::vector<FormPtr> parts{};  // The items of a list or dictionary, or the alternatives.
  std::function<FormPtr()> target{};

  [[nodiscard]] const Form& resolved() const { return target ? target()->resolved() : *this; }
};

// Fails unless `node` is an object with all the keys that `form` requires, and with no key that it lacks.
void check_keys(const Form& form, const Node& node);

// The index of the alternative that `node` is meant to be: the first that takes its kind of value and, among objects,
// the first whose first required key it has, or else one that requires none.
std::size_t pick_alternative(const Form& form, const Node& node);

}  // namespace gcsim::json
