#include "sim/scenario/known_options.h"

#include "model/base/input_error.h"
#include "model/config/options.h"

namespace gcsim {
namespace {

bool accepts(Request request, std::span<const std::string> options) try {
  add_options(request, options);
  return true;
} catch (const InputError&) {
  return false;
}

}  // namespace

std::vector<std::string> options_known_to(const Jdk& jdk, std::span<const std::string> options) {
  if (accepts(parse_options({}, jdk), options)) return {options.begin(), options.end()};
  std::vector<std::string> known;
  Request so_far = parse_options({}, jdk);
  so_far.ignores_unknown = ignores_unknown_flags(options);
  for (const std::string& option : options) {
    if (!accepts(so_far, {&option, 1})) continue;
    add_options(so_far, {&option, 1});
    known.push_back(option);
  }
  return known;
}

}  // namespace gcsim
