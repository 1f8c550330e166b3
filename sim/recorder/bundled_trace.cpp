#include "sim/recorder/bundled_trace.h"

#include <cerrno>
#include <string>
#include <system_error>

#include <sys/mman.h>
#include <unistd.h>

asm(".pushsection .rodata\n"
    "gcsim_bundled_trace: .incbin \"" GCSIM_BUNDLED_TRACE
    "\"\n"
    "1: .balign 4\n"
    "gcsim_bundled_trace_size: .int 1b - gcsim_bundled_trace\n"
    ".popsection");
extern "C" const char gcsim_bundled_trace[];
extern "C" const int gcsim_bundled_trace_size;

namespace gcsim {

// A file in memory, so that the trace is read like any other and nothing is left on a disk.
std::filesystem::path bundled_trace_file() {
  static const int descriptor = [] {
    const int file = memfd_create("bundled-trace", MFD_CLOEXEC);
    const ssize_t size = gcsim_bundled_trace_size;
    if (file < 0 || write(file, gcsim_bundled_trace, size) != size) {
      throw std::system_error(errno, std::generic_category(), "cannot unpack the bundled trace");
    }
    return file;
  }();
  return "/proc/self/fd/" + std::to_string(descriptor);
}

}  // namespace gcsim
