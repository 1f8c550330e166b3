#include "sim/cli/trace_output.h"

#include <algorithm>
#include <ostream>

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/recorder/trace_limits.h"
#include "sim/system/byte_reader.h"
#include "sim/system/drafts.h"
#include "sim/system/output_file.h"
#include "sim/traces/create_trace.h"
#include "sim/traces/open_trace.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

using Notes = decltype(TraceInfo::notes);

// A trace with this note can be made again from its scenario.
Notes generated_note() { return {{"origin", "generated"}}; }

bool is_recording(const Notes& notes) { return notes.contains(std::string(kJvmNote)); }
bool is_generated(const Notes& notes) { return std::ranges::includes(notes, generated_note()); }

// Once both are unpacked.
bool have_same_content(const fs::path& older, const fs::path& newer) try {
  for (ByteReader first(older), second(newer);;) {
    const bool first_goes_on = first.grow_to(1);
    const bool second_goes_on = second.grow_to(1);
    if (!first_goes_on || !second_goes_on) return first_goes_on == second_goes_on;
    const std::size_t size = std::min(first.window().size(), second.window().size());
    if (first.window().substr(0, size) != second.window().substr(0, size)) return false;
    first.consume(size);
    second.consume(size);
  }
} catch (const InputError&) {
  return false;
}

// "app" of "traces/app.gctb.xz".
fs::path name_without_endings(const fs::path& trace) {
  const fs::path stem = trace.stem();
  return is_named_as_trace(stem) ? stem.stem() : stem;
}

[[noreturn]] void refuse_to_replace_recording(const fs::path& path) {
  throw InputError(path.string() +
                   ": this is a recording, which cannot be made again; choose another output, or give --overwrite");
}

// Only the new trace shows whether the older one is the same, so that stays until the new one is whole.
std::uint64_t write_beside(EventSource& source, const fs::path& path, const Notes& notes, bool must_be_the_same,
                           const Console& console) {
  const fs::path older = behind_links(path);
  fs::path draft = new_draft_in(older.parent_path());
  draft += path.filename().native().substr(name_without_endings(path).native().size());
  const absl::Cleanup remove_draft = [&] { unlink(draft.c_str()); };
  const std::uint64_t events = write_trace(source, draft, notes);
  if (!have_same_content(older, draft)) {
    if (must_be_the_same) refuse_to_replace_recording(path);
    std::error_code ignored;
    fs::permissions(draft, fs::status(older).permissions(), ignored);
    console.warn(fmt::format("{} held something else, which is now {}; --overwrite would have replaced it",
                             path.string(), set_aside(older).string()));
  }
  replace_file(older, draft);
  return events;
}

}  // namespace

void TraceOutput::declare(Arguments& arguments) {
  arguments.operand("OUT", into(path_), "Ends in .gctrace (text) or .gctb (binary); add .gz, .zst or .xz to compress.");
  arguments.flag("--overwrite", overwrite_, "Replace OUT whatever it holds, even a recording.");
}

void TraceOutput::write(EventSource& source, const std::string& input, const Console& console) const {
  refuse_to_replace_input(input, path_);
  const Notes added = input.empty() ? generated_note() : Notes{};
  const bool needs_care = !overwrite_ && is_named_as_trace(path_) && would_replace_content(path_);
  const Notes older = needs_care ? info_of_trace(path_).value_or(TraceInfo{}).notes : Notes{};
  // Whoever records app.gctb anew, and converts it to app.gctb.xz again, means that to be the new copy.
  const bool is_new_copy =
      is_recording(source.info().notes) && name_without_endings(input) == name_without_endings(path_);
  const bool must_be_the_same = is_recording(older) && !is_new_copy;
  if (must_be_the_same && older != source.info().notes) refuse_to_replace_recording(path_);

  const std::uint64_t events = needs_care && !is_generated(older)
                                   ? write_beside(source, path_, added, must_be_the_same, console)
                                   : write_trace(source, path_, added);
  console.warn(source.warnings());
  console.out << fmt::format("Wrote {} events to {}\n", events, path_);
}

}  // namespace gcsim
