#include "sim/cli/options_files.h"

#include "model/base/input_error.h"
#include "sim/options/base/pattern.h"

namespace gcsim {
namespace {

Take parse_take(const std::string& text) {
  static const Pattern form(R"((?:(.+):)?([1-9]\d{0,8})(?:\.([1-9]\d{0,3}))?)");
  const auto found = form.whole(text);
  if (!found) throw InputError("expected the number of a line, such as 12 or start.sh:12");
  return {std::string((*found)[1]), std::stoul(std::string((*found)[2])),
          found->back().empty() ? 1 : std::stoul(std::string(found->back()))};
}

void add_variable(GivenVariables& variables, const std::string& assignment) {
  static const Pattern form(R"((?s)(\w[\w.]*)=(.*))");
  const auto found = form.whole(assignment);
  if (!found) throw InputError("expected NAME=VALUE, such as HEAP=2g");
  variables[std::string((*found)[1])] = found->back();
}

}  // namespace

void declare_option_sources(Arguments& arguments, OptionSources& sources, const std::string& help) {
  arguments.jvm_options(sources.typed);
  arguments.option("--options-file", "FILE", into(sources.files), help, Occurs::any_number);
  arguments.option(
      "--take", "LINE", [&sources](const std::string& text) { sources.takes.push_back(parse_take(text)); },
      "Of that file's branches, containers or java commands, take the one that has this line.", Occurs::any_number);
  arguments.option(
      "--var", "NAME=VALUE", [&sources](const std::string& text) { add_variable(sources.variables, text); },
      "A variable that the file reads and does not set.", Occurs::any_number);
}

}  // namespace gcsim
