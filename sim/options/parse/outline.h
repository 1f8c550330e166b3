#pragma once

// The keys and lists of YAML or JSON. People paste fragments and templates, which a strict parser would refuse.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/options/parse/script.h"

namespace gcsim {

struct OutlineNode {
  std::string key;  // Empty for an item of a list.
  LineRange lines;
  Word value;  // As tokens_of takes text.
  std::vector<OutlineNode> children;

  [[nodiscard]] const OutlineNode* child(std::string_view name) const;
};

// Whether the text begins as YAML or JSON does.
bool has_outline(std::string_view text);

// The root has a child for each document. An alias becomes a copy of its anchor. Throws InputError only if the nodes
// are nested too deep or repeated too often.
OutlineNode outline_of(std::string_view text, const std::string& file);

}  // namespace gcsim
