#include "sim/scenario/input_files.h"

#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/system/byte_reader.h"
#include "sim/system/limits.h"
#include "sim/traces/binary/binary_reader.h"
#include "sim/traces/events/event_syntax.h"

namespace gcsim {
namespace {

// Consumes only a byte-order mark.
std::string_view start_of_text(ByteReader& bytes) {
  constexpr std::size_t kStart = 1 << 16;
  bytes.begin_text();
  bytes.grow_to(kStart);
  return bytes.window().substr(0, kStart);
}

// gcsim's other inputs are easily given in a scenario's place.
void reject_other_input(ByteReader& bytes) {
  const std::string_view start = start_of_text(bytes);
  const auto has = [&](std::string_view word) { return start.find(word) != std::string_view::npos; };
  if (has("\"workload\"")) return;
  if (start.starts_with(kTextMagic) || starts_binary_trace(start)) {
    throw InputError(bytes.name() + ": this is a trace; end its name in .gctrace or .gctb, or name it in a scenario");
  }
  if (std::ranges::any_of(std::array{"[GC ", "[GC[", "[Full GC", "][gc", " GC(0) ", "CommandLine flags:"}, has)) {
    throw InputError(bytes.name() + ": this is a GC log: use `gcsim log` to read it, or `gcsim fit` for a scenario");
  }
}

}  // namespace

std::string read_json_text(const std::string& path) {
  ByteReader bytes(path);
  reject_other_input(bytes);
  if (bytes.grow_to(limits::kJsonFile.count + 1)) {
    throw InputError(
        fmt::format("{}: larger than {} MiB; expected a short file of JSON", path, limits::kJsonFile / kMiB));
  }
  return std::string(bytes.window());
}

bool may_be_trace_file(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  ByteReader bytes(path);
  const std::string_view start = start_of_text(bytes);
  return start.find_first_of("{/") != start.find_first_not_of(" \t\r\n");
}

}  // namespace gcsim
