#include <iostream>

#include <fcntl.h>
#include <unistd.h>

#include "sim/cli/command_line.h"

int main(int argc, char** argv) {
  // A closed stream's number would go to the next file that is opened, and so would all that is printed.
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  return gcsim::run_command_line({std::cout, std::cerr, isatty(STDERR_FILENO) == 1, {argv + 1, argv + argc}});
}
