#include <iostream>

#include <unistd.h>

#include "sim/cli/command_line.h"

int main(int argc, char** argv) {
  return gcsim::run_command_line({std::cout, std::cerr, isatty(STDERR_FILENO) == 1, {argv + 1, argv + argc}});
}
