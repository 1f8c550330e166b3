#include "sim/recorder/bundled_trace.h"

#include <cerrno>
#include <map>
#include <mutex>
#include <system_error>
#include <vector>

#include <sys/mman.h>
#include <unistd.h>

#include "model/base/input_error.h"
#include "model/base/nearest_name.h"

namespace gcsim {

struct BundledTrace {
  const char* name;
  const char* bytes;
  ssize_t size;
};
// From the assembly that sim/CMakeLists.txt writes. The last has no name.
extern "C" const BundledTrace gcsim_bundled_traces[];

namespace {

const BundledTrace& find_bundled(const std::string& name) {
  std::vector<std::string_view> names;
  for (const BundledTrace* trace = gcsim_bundled_traces; trace->name != nullptr; ++trace) {
    if (names.emplace_back(trace->name) == name) return *trace;
  }
  throw InputError(name + ": no such bundled trace" + suggest_name(name, names));
}

// A file in memory, so that the trace is read like any other and nothing is left on a disk.
std::filesystem::path file_in_memory(const BundledTrace& trace) {
  const int file = memfd_create(trace.name, MFD_CLOEXEC);
  if (file < 0 || write(file, trace.bytes, trace.size) != trace.size) {
    throw std::system_error(errno, std::generic_category(), "cannot unpack a bundled trace");
  }
  return "/proc/self/fd/" + std::to_string(file);
}

}  // namespace

std::filesystem::path file_of_trace(const std::string& trace) {
  if (!is_bundled_trace(trace)) return trace;
  static std::mutex mutex;
  static std::map<std::string, std::filesystem::path> files;
  const std::scoped_lock lock(mutex);
  if (!files.contains(trace)) files[trace] = file_in_memory(find_bundled(trace));
  return files[trace];
}

}  // namespace gcsim
