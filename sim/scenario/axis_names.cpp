#include "sim/scenario/axis_names.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "sim/scenario/scenario.h"

namespace gcsim {
namespace {

bool is_heap_option(std::string_view name) { return name == "Xmx" || name == "Xms" || name == "Xmn"; }

}  // namespace

std::string_view without_dashes(std::string_view name) {
  if (name.starts_with("-XX:")) return name.substr(4);
  return name.starts_with('-') ? name.substr(1) : name;
}

const FlagSpec* flag_named(std::string_view name) {
  name = without_dashes(name);
  if (name == "Xmx") return &flag_of(&Flags::max_heap_size);
  if (name == "Xms") return &flag_of(&Flags::initial_heap_size);
  return name == "Xmn" ? &flag_of(&Flags::new_size) : find_flag(name);
}

bool names_jvm_options(std::string_view name) {
  return name == kOptionsAxis || name.starts_with('-') || (!name.empty() && absl::ascii_isupper(name.front()));
}

std::vector<std::string> options_for(const std::string& name, const json::Node& value) {
  if (name == kOptionsAxis) return jvm_options_type().read(value);
  const std::string_view bare = without_dashes(name);
  const std::string text = value.spelling();
  if (is_heap_option(bare)) return {fmt::format("-{}{}", bare, text)};
  if (text == "true" || text == "false") return {fmt::format("-XX:{}{}", text == "true" ? '+' : '-', bare)};
  return {fmt::format("-XX:{}={}", bare, text)};
}

}  // namespace gcsim
