#pragma once

#include <optional>

#include "sim/cli/command.h"
#include "sim/engine/engine.h"

namespace gcsim {

// -j, for every command that simulates.
struct JobsArgument {
  void declare(Arguments& arguments) {
    arguments.option("-j,--jobs", "N", whole_number_into(given, 1, 4096),
                     "Host threads. The default is one for each processor.");
  }

  [[nodiscard]] unsigned threads() const { return given.value_or(host_processors()); }

  std::optional<unsigned> given;
};

}  // namespace gcsim
