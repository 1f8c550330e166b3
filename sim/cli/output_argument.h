#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "model/base/input_error.h"
#include "sim/cli/command.h"

namespace gcsim {

// -o and --overwrite, for a command that writes one file.
struct OutputArgument {
  void declare(Arguments& arguments, const std::string& help) {
    arguments.option("-o,--output", "FILE", into(path), help, Occurs::once);
    arguments.flag("--overwrite", overwrite, "Replace that file if it is there.");
  }

  void require_free() const {
    if (std::error_code ignored; !overwrite && std::filesystem::is_regular_file(path, ignored)) {
      throw InputError(path + ": this file is there already; choose another, or give --overwrite");
    }
  }

  std::string path;
  bool overwrite = false;
};

}  // namespace gcsim
