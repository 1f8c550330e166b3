#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "model/base/input_error.h"

namespace gcsim {

// Keys keep the order in which they were written.
using Json = nlohmann::ordered_json;

}  // namespace gcsim

namespace gcsim::json {

enum class Kind : std::uint8_t { null, boolean, number, text, list, object };

// An error whose message already begins with its place.
class PlacedError : public InputError {
 public:
  using InputError::InputError;
};

struct ParsedText;

// A value in a JSON document, and its place there.
class Node {
 public:
  // Comments are allowed; a key that an object repeats is not. `source` names the text in messages.
  static Node parse(std::string_view text, const std::string& source);
  Node(Json document, std::string source);

  [[nodiscard]] Kind kind() const;
  [[nodiscard]] const Json& value() const { return *value_; }
  // The characters of a string, or any other value as JSON spells it.
  [[nodiscard]] std::string spelling() const;
  [[nodiscard]] std::optional<double> number() const;
  [[nodiscard]] std::optional<std::uint64_t> whole_number() const;
  [[nodiscard]] std::vector<Node> items() const;
  [[nodiscard]] std::vector<std::pair<std::string, Node>> members() const;
  [[nodiscard]] std::optional<Node> member(std::string_view key) const;
  // This value and all those inside it.
  [[nodiscard]] std::size_t value_count() const;

  // Another value in this place. Text that is not JSON is taken as a string.
  [[nodiscard]] Node holding(std::string_view text) const;
  // The same document after a change. What is still as its text has it keeps its line.
  [[nodiscard]] Node changed_to(Json document) const;
  // A list of this value alone.
  [[nodiscard]] Node in_list() const;

  // Throws "FILE:LINE: workload.phases.0.size: MESSAGE".
  [[noreturn]] void fail(std::string_view message) const;
  // Throws "FILE:LINE: PATH: expected WHAT, not VALUE".
  [[noreturn]] void fail_expecting(std::string_view what) const;

  // Calls `function`, and puts this place in front of any InputError that has none.
  template <class Function>
  auto blame(Function&& function) const {
    try {
      return std::forward<Function>(function)();
    } catch (const PlacedError&) {
      throw;
    } catch (const InputError& error) {
      fail(error.what());
    }
  }

 private:
  [[nodiscard]] std::string place() const;
  [[nodiscard]] Node child(const Json& value, std::string_view step) const;

  std::shared_ptr<const Json> value_;  // Shares the ownership of the whole document.
  std::shared_ptr<const ParsedText> text_;
  std::string source_;
  std::string path_;
};

}  // namespace gcsim::json
